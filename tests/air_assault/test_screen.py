"""What a player reads and sees."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
from pydantic_core import to_json

from counterfire.api import autoplay, catalogue
from counterfire.api.session import GameSession
from counterfire.engine.view import preview, view
from counterfire.games.air_assault.state import SEAT
from counterfire.games.air_assault.title import TITLE
from counterfire.games.air_assault.view import counters, effects, pictures
from counterfire.service.suggestion import _sequel
from tests.air_assault.table import Table, battle


@pytest.fixture(scope="module")
def campaign():
    """A whole campaign, with a scene from every tenth order."""
    game, scenes = GameSession.start(catalogue.built_in("air-assault/campaign"), seed=1), []
    for number, _ in enumerate(autoplay.orders(game, {SEAT: "regular"})):
        if not number % 10:
            scenes.append(TITLE.scene(view(game.match, SEAT)))
    return game.match, scenes


def log(match):
    return [match.rules.describe(event).text for row in match.rows for event in row.events]


def scene(table, *draft):
    return TITLE.scene(preview(table.match, SEAT, draft) if draft else view(table.match, SEAT))


def test_the_log_accounts_for_every_point(campaign):
    """Rapid Deployment starts with 25 option points."""
    match, _ = campaign
    text = " ".join(log(match)).replace("−", "-")
    won, spent = (sum(map(int, re.findall(rf"([+-]\d+) {kind} point", text))) for kind in ("victory", "option"))
    assert (won, 25 + spent) == (match.state.vp, match.state.so)


def test_no_code_is_left_for_a_player_to_work_out(campaign):
    match, scenes = campaign
    shown = re.findall(
        r'"(?:text|label|value|note|title|hint|needs|figures|warning)":"(.*?)"', to_json(scenes).decode()
    )
    assert len(shown) > 1000
    assert [text for text in (*log(match), *shown) if re.search(r"\b(SO|VP|WP|OP|XP|\d+[HL](\d+L)?)\b", text)] == []


def test_skipped_steps_say_why(campaign):
    assert "No battalion moves this early in Iraq 1991." in log(campaign[0])
    lines = " ".join(log(battle().flying("ah-64a-1", "rock", 1).enemy("truck", 10).begin().match))
    assert "No enemy can pop up" in lines
    assert "The enemy holds fire" in lines
    assert "holds fire" not in " ".join(log(battle().flying("ah-64a-1", "rock", 1).enemy("truck", 1).begin().match))


def test_a_lone_weapon_and_a_lone_target_are_not_asked_for():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("scud", 5).begin()
    assert next(each.offer.choices for each in scene(table).pieces if each.id == "scud-1") == ("aim 5", "add cannon")
    table = Table().battalion().aircraft("a-10a-1", "thor").begin()
    [target] = table.state.battalions
    assert next(each.offer.choices for each in scene(table).pieces if each.offer) == ("send a-10a-1", f"on {target}")


@pytest.mark.parametrize(("units", "close"), [(3, False), (4, True)])
def test_an_attack_on_a_crowded_hex_is_seen_close_up(units, close):
    table = battle().flying("ah-64a-1", "rock", 5)
    for _ in range(units):
        table.enemy("scud", 5)
    assert bool(scene(table.begin(), "aim 5").close_up) == close


def test_every_drawing_exists_and_no_two_pilots_of_a_type_look_alike(campaign):
    state, art = campaign[0].state.copy(), TITLE.art()
    values, [someone, *_] = state.values, state.pilots.values()
    state.pilots = {id_: someone.but(id=id_, stress=0, wounded=False) for id_ in values.pilots}
    faces = {(card.crew, pictures.portrait(state, id_)) for id_, card in values.pilots.items()}
    assert len(faces) == len(values.pilots)
    symbols = {part.symbol for _, face in faces for part in face}
    symbols |= {draw(values, id_) for id_ in values.aircraft for draw in (pictures.profile, pictures.from_above)}
    symbols |= {pictures.weapon(values, id_)[0] for id_ in values.weapons}
    symbols |= {pictures.enemy(values, id_)[0] for id_ in values.enemies}
    assert [symbol for symbol in symbols if f'id="{symbol}"' not in art] == []


def test_an_altitude_hit_is_logged_with_the_new_altitude_and_summed_up():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("pop-up-apc", 5)
    hit = next(
        id_ for id_, face in table.state.values.hits.items() if face.effect == "altitude" and not face.ignored_by
    )
    match = table.begin(1, hit).match
    lines = [match.rules.describe(event) for row in match.rows for event in row.events]
    assert "The hit forces AH-64A #1 to High." in [line.text for line in lines]
    assert [line.deed for line in lines if line.deed] == ["attack"]


def test_options_show_the_names_on_their_cards():
    [card] = TITLE.options(GameSession.start(catalogue.built_in("air-assault/allied-vip"), seed=1).header.content)
    assert card.name_of("allied-vip") == "Allied VIP"


def raid():
    """Two Riflemen and a weakened Medic face two guards, under a hovering Black Hawk."""
    table = battle("allied-vip", band="enemy-transit", objective_hex=5).flying("uh-60-1", "pepper", 5)
    table.soldiers("riflemen-1", "riflemen-2", hex=5).soldiers("medic-3", hex=5, flipped=True)
    table.enemy("building", 5, "same-hex").enemy("building", 5, "same-hex")
    return table.begin().play("end", dice=["riflemen-1", "no-effect"] * 2)


def test_the_objectives_hex_has_a_row_for_each_side_and_no_stacks():
    at = {piece.id: piece.at for piece in scene(raid()).pieces}
    assert len(set(at.values())) == 7
    assert at["building-1"][1] == at["building-2"][1] < at["uh-60-1"][1] < at["riflemen-1"][1] == at["medic-3"][1]


def test_a_shot_that_cannot_hit_is_not_offered_and_a_miss_stays_on_the_board():
    """A weakened Medic hits on 10, and a Building takes from the roll."""
    table = raid().play("end")
    assert [button.label for button in scene(table).buttons] == ["Riflemen at Building: 30%", "Cease fire"]
    table.play("shoot riflemen-1 building-1", dice=[1])
    events = [event for row in table.match.rows for event in row.events]
    assert [shape.text for shape in effects.misses(counters.places(table.state), events)] == ["Missed"]


def test_abandoned_soldiers_are_losses_and_a_kill_names_its_piece():
    table = raid().play("end").play("shoot riflemen-1 building-1", dice=[10]).play("end").play("withdraw uh-60-1")
    events = [event for row in table.match.rows for event in row.events]
    kill, *own = TITLE.analyst().losses(table.state, events, [])
    assert [firer.id for firer in kill.by] == ["riflemen-1"]
    assert [loss.victim.kind for loss in own] == ["Riflemen", "Riflemen", "Medic"]


def test_damage_and_stress_stay_in_view():
    table = battle().flying("ah-64a-1", "rock", 5, stress=2, damage=("hud",)).enemy("scud", 5).begin()
    assert "Gunsight damaged; stress 2" in scene(table).trays[0].heaps[0].name


def test_a_prompt_offers_more_weapons_only_if_there_are_any():
    table = battle().flying("ah-64a-1", "rock", 5, load=("agm-114",) * 2).enemy("scud", 5).enemy("scud", 6).begin()
    prompts = [
        preview(table.match, SEAT, draft).prompt for draft in (["aim 5", "add cannon"], ["aim 6", "add agm-114"])
    ]
    assert prompts == ["Attack hex 5 with Cannon?", "Attack hex 6 with AGM-114. Add more, or fire."]


@pytest.mark.parametrize(("hex_", "invited"), [(5, True), (6, False)])
def test_deploying_is_invited_only_over_the_objective(hex_, invited):
    table = battle("allied-vip", band="enemy-transit", objective_hex=5).flying("uh-60-1", "pepper", hex_)
    table.soldiers("riflemen-1", aboard="uh-60-1").enemy("building", 5, "same-hex").begin()
    in_view = [button.label for button in scene(table).buttons if not button.folded]
    assert "deploy riflemen-1" in view(table.match, SEAT).choices
    assert ("deploy" in view(table.match, SEAT).prompt.lower(), "Deploy everyone" in in_view) == (invited, invited)


def test_each_different_number_in_a_hex_is_drawn_in_full_and_the_markers_have_a_key():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("truck", 7).begin()
    markers = [shape for shape in scene(table).over if shape.title.startswith("Hex 6")]
    in_full = {shape.title.partition(":")[2] for shape in markers if "aa-minor" not in shape.style}
    assert in_full == {shape.title.partition(":")[2] for shape in markers}
    assert len(in_full) > 1
    assert {shape.symbol for shape in markers} <= {shape.symbol for shape in scene(table).key}


def test_only_a_vehicle_leaves_a_wreck():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("truck", 7).enemy("infantry", 8).enemy("aaa-site", 9).begin()
    for enemy in list(table.state.enemies.values()):
        table.state.put(enemy.but(destroyed=True))
    remains = {shape.symbol for shape in scene(table).ground if shape.style == "aa-wreck"}
    assert remains == {"aa-wreck", "aa-fallen", "aa-rubble"}


def test_a_crowded_hex_keeps_the_place_of_the_fallen_for_its_labels():
    table = raid().play("end").play("shoot riflemen-1 building-1", dice=[10])
    assert table.state.enemies["building-1"].destroyed
    assert [shape for shape in scene(table).ground if shape.style == "aa-wreck"] == []


@pytest.mark.parametrize("start", [1, 2, 5, 9])
def test_markers_do_not_touch_round_a_crowded_hex(start):
    """An arrow reaches 24 from its middle, and a ridge's edge adds 2.5."""
    table = battle("allied-vip", band="enemy-transit", objective_hex=5).flying("uh-60-1", "pepper", start)
    markers = [shape.at for shape in scene(table.enemy("building", 5, "same-hex").begin()).over if shape.offer]
    assert min(dist(*pair) for pair in combinations(markers, 2)) > 53


def test_a_tap_on_an_enemy_is_no_attack_for_an_unarmed_aircraft():
    shown = scene(battle().flying("uh-60-1", "pepper", 2).enemy("truck", 5).begin())
    assert [piece.offer for piece in shown.pieces if piece.id == "truck-1"] == [None]


def test_an_aircraft_is_not_invited_to_attack_the_guards():
    table = battle("allied-vip", band="enemy-transit", objective_hex=6).flying("ah-64a-1", "rock", 5, load=("agm-114",))
    shown = scene(table.enemy("building", 6, "same-hex").enemy("scud", 9).begin())
    assert [piece.card.title for piece in shown.pieces if "target" in piece.styles] == ["SCUD"]
    attacks = {button.label: button.folded for button in shown.buttons if button.label.startswith("Attack")}
    assert attacks == {"Attack the guards in hex 6": True, "Attack hex 9": False}


def test_an_aircraft_that_has_fired_is_told_why_it_must_move():
    table = battle().flying("ah-64a-1", "rock", 5, "e").enemy("scud", 5).begin()
    assert any("aa-angle" in shape.style for shape in scene(table).key)
    shown = scene(table.play("aim 5", "add cannon", "fire"))
    assert (shown.topic, "so it must move" in shown.hint) == ("attacked", True)


def test_the_ending_of_a_mission_tells_of_the_objective_and_each_crew():
    game = GameSession.start(catalogue.built_in("air-assault/allied-vip"), seed=1)
    assert next(TITLE.final_facts(game.match.state, SEAT)).value == "Still in enemy hands"
    for _ in autoplay.orders(game, {SEAT: "regular"}):
        pass
    vip, *crews = TITLE.final_facts(game.match.state, SEAT)
    assert (vip.label, vip.value == "Flown home") == ("VIP", SEAT in game.match.state.result.winners)
    assert [crew.label for crew in crews] == ["Quill, UH-60 #1", "Eagle, AH-64A #2"]


def test_a_choice_of_targets_is_made_with_fire_and_not_after_it():
    table = battle().flying("ah-64a-1", "rock", 5).enemy("scud", 5).enemy("truck", 5).begin()
    fires = {
        button.label: button.offer.choices for button in scene(table, "aim 5", "add cannon").buttons if button.primary
    }
    assert fires == {"Fire at SCUD": ("fire", "target scud-1"), "Fire at Truck": ("fire", "target truck-2")}
    whole = preview(table.match, SEAT, ["aim 5", "add cannon", *fires["Fire at Truck"]])
    assert (whole.refusal, whole.drafting) == (None, False)


def test_flying_off_is_folded_away_and_asks_about_the_aircraft_by_name():
    table = battle().flying("ah-64a-1", "rock", 1).enemy("truck", 7).begin()
    [button] = [each for each in scene(table).buttons if each.label == "Fly off the map"]
    assert (button.folded, button.offer.warning.partition("?")[0]) == (True, "Fly Rock's AH-64A #1 off the map")


def test_cover_looks_the_same_in_a_crowded_hex_as_in_another():
    table = battle("allied-vip", band="enemy-transit", objective_hex=6).flying("ah-64a-1", "rock", 5)
    table.enemy("infantry", 6, "same-hex").enemy("truck", 9).enemy("scud", 10).begin()
    for enemy in table.state.active[:2]:
        table.state.put(enemy.but(cover=True))
    shown = scene(table)
    walls = {shape.at for shape in shown.ground if shape.symbol == counters.COVER_KEY.symbol}
    assert {piece.card.title for piece in shown.pieces if piece.at in walls} == {"Infantry", "Truck"}
    assert counters.COVER_KEY in shown.key


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (["to 5 e"], "Turn Rock's AH-64A #1 to face east."),
        (["aim 5", "add cannon", "fire"], "Attack the SCUD in hex 5 with Rock's AH-64A #1, firing Cannon."),
    ],
)
def test_a_suggested_order_is_a_sentence(order, words):
    table = battle().flying("ah-64a-1", "rock", 5).enemy("scud", 5).begin()
    assert TITLE.forecast(preview(table.match, SEAT, order[:-1]), order[-1]).text == words


def test_suggest_names_the_target_with_the_attack():
    table = battle().flying("ah-64a-1", "rock", 5, load=("agm-114",) * 2).enemy("scud", 6).enemy("sam", 6).begin()
    session = GameSession.start(catalogue.built_in("air-assault/strike"), seed=1)
    order = _sequel(
        replace(session, match=table.match), SEAT, lambda seen: seen.choices, ["aim 6", "add agm-114", "fire"]
    )
    assert order == ["target scud-1"]


def test_a_weapon_that_has_run_out_keeps_its_button():
    table = battle().flying("ah-64a-1", "rock", 5, load=("agm-114",) * 2).enemy("scud", 6).begin()
    buttons = scene(table, "aim 6", "add agm-114", "add agm-114").buttons
    assert [(each.label, each.barred) for each in buttons] == [("Fire", False), ("Add AGM-114 (0 left)", True)]
