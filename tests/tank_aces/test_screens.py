"""What the battle screens say, and what their bundled offers do."""

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.session import GameSession
from counterfire.engine import Note, Result
from counterfire.engine import view as views
from counterfire.gamebase.open_table.drawing import SCALE
from counterfire.games.tank_aces.plain_notes import plainly
from counterfire.games.tank_aces.rules.paces import RECCE
from counterfire.games.tank_aces.state import BUSY, Work
from counterfire.games.tank_aces.title import TITLE
from counterfire.games.tank_aces.view.reach import reach
from tests.tank_aces.table import box, table


def scene(game, *draft):
    seen = views.preview(game.match, game.match.waiting[0], draft)
    assert not seen.refusal
    return TITLE.scene(seen)


def piece(drawn, name):
    return next(piece for piece in drawn.pieces if piece.id == name)


def start(seed=1):
    return GameSession.start(catalogue.built_in("tank-aces/scrapyard-500"), seed)


def figures(drawn):
    return [shape.text for shape in drawn.over if shape.style == "ta-chance"]


def test_a_drag_shows_the_chance_that_the_shot_will_have_after_the_move():
    game = table("m10 24,22 0; m10 40,44 0", step="movement")
    halted, moving = figures(scene(game, "move a1")), figures(scene(game, "move a1", "to 24,21"))
    kills = game.play("move a1; to 24,21; go; end").odds("fire a1; at b1")["destroyed"]
    assert moving == [f"{float(kills):.0%}"]
    assert int(halted[0][:-1]) > int(moving[0][:-1])


@pytest.mark.parametrize(("terrain", "offered"), [([], True), ([box("hill", 24, 22, 6, 6)], False)])
def test_the_double_is_offered_only_on_good_ground(terrain, offered):
    game = table("m10 24,22 0; m10 40,44 0", step="movement", terrain=terrain)
    assert any(button.label == "At the double" for button in scene(game, "move a1").buttons) == offered


def test_a_move_at_the_double_shows_no_shot():
    drawn = scene(table("m10 24,30 0", step="movement"), "move a1", "double", "to 24,28")
    assert (figures(drawn), "seen by 1 enemy, no shot" in [shape.text for shape in drawn.over]) == ([], True)


def test_a_tank_that_could_do_no_harm_shoots_last():
    game = table("stuart 24,20 0 ace; m10 28,20 0", "panther 24,10 180")
    assert piece(scene(game), "b1").offer.choices[0] == "fire a2"


def test_one_click_fires_a_whole_platoon_at_the_chance_shown():
    game = table("m10 24,20 0; m10 27,20 0", name="free-for-all")
    target, kills = piece(scene(game), "b1"), game.odds("fire a1; at b1; all")["destroyed"]
    assert (target.offer.choices, target.figures) == (("fire a1", "at b1", "all", "go"), f"{float(kills):.0%}")


def test_a_tank_that_has_moved_looks_spent_until_it_is_time_to_shoot():
    game = table("m10 24,22 0; m10 30,22 0", step="movement").play("move a1; to 24,21; go")
    assert ["spent" in piece(scene(game), name).styles for name in ("a1", "a2", "b1")] == [True, False, False]
    assert "spent" not in piece(scene(game.play("end")), "a1").styles


def test_the_score_says_how_many_kills_would_win():
    """With one tank to two, a kill earns 2 for more kills, and takes away the enemy's 2 for more tanks (TA-C10)."""
    game = table("m10 24,22 0 ace", "panzer-iv-h 24,10 180 ace; panzer-iv-h 30,10 180")
    assert [(own.value, own.needs) for own in scene(game).scores] == [("2", "needs 1 kill"), ("4", "2 tanks to 1")]


def test_an_edge_in_hand_is_named_to_its_holder_alone():
    game = table("m10 24,22 0", edges={"allies": ["ammo-dump"]})
    ours, theirs = (repr(TITLE.scene(views.view(game.match, seat)).scores) for seat in ("allies", "axis"))
    assert ("Ammo Dump" in ours, "Ammo Dump" in theirs) == (True, False)


@pytest.mark.parametrize(("area", "rows"), [(0, (-60, 0)), (1, (960, 1020))])
def test_waiting_tanks_stand_behind_their_own_area(area, rows):
    game = start()
    while not (choices := game.match.choices())[0].startswith("place"):
        game.match.play(choices[area if choices[0].startswith("area") else 0])
    drawn, (_, top, _, high) = scene(game), TITLE.board(game.match.state).bounds
    assert drawn.pieces
    assert all(rows[0] < own.at[1] < rows[1] for own in drawn.pieces)
    assert all(top + 20 < own.at[1] < top + high - 20 for own in drawn.pieces)


def test_a_battle_is_told_in_names_and_its_result_accounts_for_every_point():
    game = start()
    play_out(game, {"allies": "regular", "axis": "regular"})
    events = [event for row in game.match.rows for event in row.events]
    lines, battle = views.lines(game.match.rules, events, "allies"), game.match.state
    names = [team.name for team in battle.teams.values()]
    assert len(set(names)) == len(names)
    assert not any(text in line.text for line in lines for text in ("(A1)", "[", "None"))
    assert sum(line.headline and line.upshot.endswith(" destroyed") for line in lines) == len(battle.kills)
    parts = [int(part.split()[-1]) for part in lines[-1].text.split(" for ")[:-1]]
    assert sum(parts) == sum(int(own.value) for own in TITLE.scene(views.view(game.match, None)).scores)
    dice = [own for own in TITLE.scene(views.View(battle, None, tuple(events))).effects if own.kind == "dice"]
    assert all(any(what in own.text for own in dice) for what in ("+ to hit", "to save", "+ for Firepower"))


def test_options_have_names_that_players_can_read():
    options = {own.key: own for own in TITLE.options(catalogue.built_in("tank-aces/scrapyard-500").content)}
    assert options["allies_force"].name_of("us-500") == "Shermans, 500 points"
    assert (options["light"].name_of("fog"), options["mud"].name_of(False)) == ("Fog", "Off")


def test_a_drop_is_the_whole_move_only_if_undo_could_take_it_back():
    game = table("m10 24,22 0; m10 30,22 0", step="movement")
    assert scene(game, "move a1", "to 24,21").after_drop.choices == ("go",)
    assert scene(game, "move a1", "to 24,21", "to 22,20").after_drop is None
    last = table("m10 4,46 0", "panzer-iv-h 44,2 180", step="movement")
    del last.battle.steps[0]
    drawn = scene(last, "move a1", "to 4,44")
    assert (drawn.after_drop, drawn.buttons[0].label) == (None, "Move and end turn")
    assert drawn.buttons[0].note == "nobody has a shot"
    mined = table("m10 24,30 0; m10 30,30 0", step="movement", works=[Work("minefield", (2400, 2700), 90, 800, 200)])
    assert scene(mined, "move a1", "to 24,24").after_drop is None


def test_a_re_roll_is_offered_with_its_dice_on_show():
    game = table("sherman-75 24,24.5 0", edges={"allies": ["experimental-optics"]}).play("fire a1; at b1; go", 6, 1)
    faces = {button.offer.choices[0]: [die.face for die in button.dice] for button in scene(game).buttons}
    assert (faces["keep"], faces["spend experimental-optics 1"]) == ([6, 1], [1])


@pytest.mark.parametrize(("moves", "skipped"), [("move a1; double; to 24,21; go", 1), ("end; end", 0)])
def test_the_log_says_when_nobody_had_a_shot(moves, skipped):
    assert len(table("m10 24,22 0", step="movement").play(moves).events("no-shot")) == skipped


@pytest.mark.rule("TA-C10")
def test_the_ending_accounts_for_experience_and_the_ace():
    session = start()
    while not session.match.state.played:
        session.match.play(session.match.choices(session.match.waiting[0])[0])
    battle = session.match.state.copy()
    battle.finish(Result(("allies",), "Allies won"))
    # Six tanks face five, and nothing has been shot.
    assert {fact.label: fact.value for fact in TITLE.final_facts(battle, "allies")} == {
        "Experience": "4 in all: 1 for playing, 2 for more tanks in action, 1 for the ace's survival",
        "Tanks": "6 in action, 0 kills",
        "The ace": "Survived, with no kills",
    }


def test_the_stabiliser_reads_as_a_penalty_and_is_stored_as_it_always_was():
    game = table("sherman-75 24,24.5 0 moved").play("fire a1; at b1; stabiliser on; go", 1, 1)
    stored = next(note for note in game.events("fires")[0]["notes"] if note[1] == "F-39")
    assert stored[0] == "+1 for the Stabiliser, which keeps the full ROF"
    assert plainly(Note(*stored)).text.startswith("1 harder to hit")


def test_a_re_roll_in_the_enemys_turn_says_what_is_at_stake_and_leaves_the_turn_his():
    game = table("sherman-75 24,24.5 0", edges={"axis": ["ammo-dump"]}).play("fire a1; at b1; go", 6, 6, 1)
    game = game.play("keep", 6)
    name = game.battle.teams["b1"].name
    assert (game.match.waiting, scene(game).seat) == (("axis",), "allies")
    assert views.view(game.match, "axis").prompt.startswith(f"{name} is hit, and is destroyed if this roll stands.")


def test_a_move_that_may_bog_does_not_say_that_nobody_has_a_shot():
    wire = Work("obstacle", (2400, 2700), 90, 800, 200)
    game = table("m10 24,30 0; m10 4,46 0", "panzer-iv-h 24,10 180", step="movement", works=[wire])
    game.battle.put(game.battle.teams["a2"].marked(BUSY))
    del game.battle.steps[0]
    last = next(button for button in scene(game, "move a1", "to 24,24").buttons if button.ends)
    assert (last.label, last.note) == ("Last move", "the rest stay put")


def test_the_outline_of_a_recce_move_keeps_as_far_from_the_enemy_as_the_rule_does():
    game = table("m8-greyhound 24,34 0", "panzer-iv-h 24,10 180", step="movement")
    scout = game["a1"]
    outline, _ = reach(game.battle, scout, (scout.at,), RECCE)
    x, y = map(float, outline.path.removeprefix("M").split("L")[0].split())
    # F-63: it stays 16" from an enemy that sees it. Each hull is 2.5" long.
    assert (x / SCALE, y / SCALE) == (24, 10 + 16 + 2.5)
