"""Missions that are flown with the box, and reported."""

from random import Random

import pytest

from counterfire.api.game import load, new_game
from counterfire.engine import IllegalChoice
from counterfire.engine.view import view
from counterfire.games.air_assault.state import SEAT
from counterfire.games.air_assault.title import TITLE
from counterfire.games.air_assault.values import BANDS, LEVELS
from counterfire.service.pauses import past_sole_choices
from tests.air_assault.table import Table, arming

pytestmark = pytest.mark.rule("H-2")


def times(count, line):
    return [f"{line} +1"] * count


def send(table, aircraft, pilot, target):
    table.play(f"send {aircraft}", f"on {target}")
    if table.state.aircraft[aircraft].pilot != pilot:
        table.play(f"crew {aircraft} {pilot}")


def figures(table, *pilots):
    """SO, VP, and each pilot's stress and XP."""
    state = table.state
    return state.so, state.vp, *((state.pilots[id_].stress, state.pilots[id_].xp) for id_ in pilots)


def bands(table):
    return {each.id: BANDS[each.band] for each in table.state.battalions.values()}


def test_a_boxed_campaign_of_four_days_ends_with_the_figures_worked_out_from_the_rules():
    """Iraq 1991, Rapid Deployment. Any event that is not named is Clear Skies.

    At Average, Halo has Cool 1 and the others 0. Rock needs 5 XP to be Skilled, and then has Cool 1.
    """
    drawn = ("infantry-force", "tank-force", "artillery-unit", "command-unit", "mixed-force", "dismounted")
    table = Table("set-up", 25).begin(*drawn)
    # T-4: 25 - 8 - 4 - 3 = 10 SO.
    table.play("buy a-10a", "buy ah-64a", "buy uh-60", "done").play("done", dice=["quiet-day"])

    # Day 1, the Artillery Unit at Enemy Transit. 12 ordnance points cost 2 SO, which leaves 8 (T-13).
    send(table, "a-10a-1", "thor", "artillery-unit")
    send(table, "ah-64a-2", "rock", "artillery-unit")
    send(table, "uh-60-3", "pepper", "cargo")
    table.play("done", "arm a-10a-1 mk-20*6 agm-114*2", "arm ah-64a-2 agm-114*4", "launch table")
    table.play(*times(6, "destroyed scud"), *times(4, "destroyed spa"), *times(2, "destroyed sam"))
    table.play("damage a-10a-1 bullet-holes +1", "damage a-10a-1 structure +1", *times(2, "stress thor"))
    table.play("stress rock +1", "file", "continue")
    # 4 Infantry are left, and it is destroyed at 5: 6 VP (T-50). The band adds 2 stress (T-51). XP is 1 + 1 (T-53).
    assert figures(table, "thor", "rock") == (8, 6, (2 + 2, 2), (1 + 2, 2))
    # Transport 6 earns 2 SO and 1 XP (AA-4), supply is 5 (T-55) and a repair 1 (T-57). Nothing moves on day 1 (T-1).
    table.play("continue", "repair a-10a-1 structure")
    assert figures(table, "pepper") == (8 + 2 + 5 - 1, 6, (0, 1))

    # Day 2. Allied VIP brings 3 SO, to 17 (AA-12). Its 8 ordnance points cost 1.
    table.play("done", dice=["allied-vip"])
    send(table, "uh-60-3", "pepper", "allied-vip")
    send(table, "ah-64a-2", "rock", "allied-vip")
    send(table, "a-10a-1", "thor", "tank-force")
    table.play("done", "fly allied-vip", "arm uh-60-3 riflemen*3 medic*1", "arm ah-64a-2 agm-114*4")
    table.play("launch table", dice=[5])
    table.play(*times(3, "guards infantry"), *times(2, "guards building"), "fate objective uh-60-3")
    table.play("fate riflemen-1 killed", *times(3, "stress pepper"), "damage uh-60-3 engine +1", "wound rock +1")
    table.play("file", "continue")
    # Success is 3 VP, and 2 - 3 stress. A wound is 4 stress, and a wounded pilot sheds none (T-45).
    assert figures(table, "pepper", "rock") == (16, 6 + 3, (3 - 1, 1 + 2), (3 + 4, 2 + 2))
    # The Tank Force at the Front Line, for 1 SO. Its 36 points less 6 Tanks and a SAM are 21, and Half is 22.
    table.play("continue", "arm a-10a-1 mk-20*10", "launch table")
    table.play(*times(6, "destroyed tank"), "destroyed sam +1", "stress thor +1", "file")
    table.play("continue", dice=["headwind"])
    # Thor gains 1 each for the Bullet Holes (T-15), a hit, the Headwind and the band.
    assert figures(table, "thor") == (15, 9, (4 + 4, 2 + 1))
    # Supply 5, the wound 1, the engine 1, and R&R 2, which takes 2 stress from all (T-58).
    table.play("continue", "treat rock", "repair uh-60-3 engine", "rest")
    assert figures(table, "thor", "rock", "pepper") == (15 + 5 - 1 - 1 - 2, 9, (6, 3), (5, 4), (0, 3))
    # Assault battalions advance on 5, with 1 for the Command Unit and -3 at Half (T-59). Only the Infantry Force does.
    table.play("done", dice=[4, 6, 5, 3, 1, "supply-surplus"])

    # Day 3. Friendly Transit has cost 1 SO (T-8), the surplus gives 2, and 10 ordnance points cost 1: 16.
    send(table, "a-10a-1", "halo", "infantry-force")
    send(table, "ah-64a-2", "rock", "infantry-force")
    table.play("done", "arm a-10a-1 mk-20*8", "arm ah-64a-2 agm-114*2", "launch table")
    for unit, count in {"aaa": 4, "apc": 8, "command": 2, "infantry": 10}.items():
        table.play(*times(count, f"destroyed {unit}"))
    table.play("fate a-10a-1 crashed", *times(2, "stress halo"), "left ah-64a-2 agm-114 +1", "file", "continue")
    table.play("spend ah-64a-2 agm-114", dice=[7])
    # 4 Trucks are left: 5 VP, less 1 for the crash (T-49), which also costs the second XP. The rescue's 7 + 1 is
    # 4 stress (T-48), after 1 for the Bullet Holes and 2 from hits. Halo's Cool cancels the band's 1.
    assert figures(table, "halo", "rock") == (16, 9 + 5 - 1, (1 + 2 + 4, 1), (5 + 1, 0))
    assert LEVELS[table.state.pilots["rock"].level] == "skilled"
    # A new A-10A costs 2 VP (T-56). Thor sheds 2 for his day off (T-54).
    table.play("continue", "replace a-10a-1")
    assert figures(table, "thor") == (16 + 5, 11, (4, 3))
    # The Tank Force advances on 7 + 1 - 3, the Command Unit on 8, and the Mixed Force. Two battalions cost 2 SO: 19.
    table.play("done", dice=[7, 8, 9, 2, "quiet-day"])

    # Day 4. The Mixed Force's 30 points less 2 Commands and 2 SPAs are 18, which is Half. The load costs 1 SO.
    send(table, "a-10a-1", "thor", "mixed-force")
    send(table, "ah-64a-2", "rock", "tank-force")
    table.play("done", "fly mixed-force", "arm a-10a-1 mk-20*5", "launch table")
    table.play(*times(2, "destroyed command"), *times(2, "destroyed spa"), "file", "continue", "continue")
    # At Half the Tank Force fields 18 points (T-20). Less 5 Tanks and a SAM that is 5: 5 VP. The event repays the load.
    table.play("arm ah-64a-2 agm-114*6", "launch table", *times(5, "destroyed tank"), "destroyed sam +1")
    table.play(*times(2, "stress rock"), "file").play("continue", dice=["supply-road"])
    assert figures(table, "thor", "rock") == (18, 16, (4 + 1, 4), (6 + 2 + 1 - 1, 2))
    # The Command Unit retreats on 1, the Mixed Force holds on 5 + 1 - 3, and the Dismounted advance on 4 + 1.
    table.play("continue").play("done", dice=[1, 5, 4])
    assert bands(table) == {"command-unit": "enemy-rear"} | dict.fromkeys(drawn[4:], "friendly-transit")
    # Supply 5, less 2 for the sector map. The Mixed Force at Half scores 3 / 2, rounded down. Halo sheds 1 + 2.
    assert figures(table, "halo") == (18 + 5 - 2, 16 + 1, (7 - 3, 1))
    assert table.state.result.text == "Good: 17 victory points in Iraq 1991."


def strike(*load, **fields):
    table = arming(("ah-64a-1", "rock"), **fields).begin()
    return table.play(" ".join(["arm ah-64a-1", *load]), "launch table")


def raid(load="riflemen*2 medic*1"):
    table = arming(("uh-60-1", "pepper"), ("a-10a-2", "thor"), target="allied-vip")
    table.state.assault = "allied-vip"
    return table.begin().play(f"arm uh-60-1 {load}", "arm a-10a-2 mk-20*1").play("launch table", dice=[5])


CLEARED = (*times(3, "guards infantry"), *times(2, "guards building"))


def test_a_battle_on_the_table_and_the_same_on_the_screen_leave_the_same_campaign():
    on_table = strike().play("file", "continue", "continue")
    on_screen = strike().play("screen", "start 10 e", "low", "leave", "continue")
    assert on_screen.state.diary
    assert on_table.rules.dump(on_table.state) == on_screen.rules.dump(on_screen.state)


def test_impossible_strikes_are_refused():
    table = strike("agm-114*7")
    table.refuses("T-20", *times(3, "destroyed tank")).refuses("H-2", "destroyed scud +1")
    table.refuses("H-2", "stress rock -1").refuses("H-2", "stress thor +1").refuses("H-2", "fate objective left")
    table.refuses("T-47", *times(3, "damage ah-64a-1 structure")).refuses("T-45", *times(2, "wound rock"))
    table.refuses("T-13", *times(8, "left ah-64a-1 agm-114"))
    # It carries 8, less 1 for the band and 2 for the Pylon.
    assert table.allows("damage ah-64a-1 pylon +1", *times(5, "left ah-64a-1 agm-114"), "file")
    table.refuses("T-45", "damage ah-64a-1 pylon +1", *times(6, "left ah-64a-1 agm-114"), "file")
    strike(damage=("structure",) * 2).refuses("T-47", "damage ah-64a-1 structure +1")
    arming(("uh-60-1", "pepper")).begin().play("launch table").refuses("T-37", "destroyed tank +1")


def test_impossible_assaults_are_refused():
    table = raid().refuses("AA-16", *CLEARED[1:], "fate objective uh-60-1", "file")
    table.refuses("H-2", "fate objective a-10a-2").refuses("AA-17", "fate objective guard", "file")
    table.refuses("AA-25", "fate uh-60-1 crashed", "file")
    raid("riflemen*2").refuses("AA-13", "fate objective uh-60-1")
    arming(("uh-60-1", "pepper")).begin().play("arm uh-60-1 medic*1", "launch table").refuses(
        "AA-35", "fate medic-1 friendly"
    )


@pytest.mark.parametrize(
    ("entries", "failure", "vp"),
    [
        (["fate objective uh-60-1", "fate riflemen-1 friendly"], "", 3 - 1),
        (["fate objective uh-60-1", "fate riflemen-1 left"], "AA-25", -3),
        (["fate objective left"], "AA-25", -3),
        (["fate objective guard"], "AA-17", -3),
        (["fate objective friendly"], "AA-35", -3),
        ([], "AA-13", -3),
        (
            [f"fate {id_} killed" for id_ in ("uh-60-1", "riflemen-1", "riflemen-2", "medic-3")]
            + ["fate objective uh-60-1"],
            "AA-34",
            -3 - 2,
        ),
    ],
)
def test_each_end_of_an_assault(entries, failure, vp):
    state = raid().play(*CLEARED, *entries, "file", "continue").state
    assert (state.mission.failure, state.vp) == (failure, vp)


def test_a_pilot_who_ran_dry_is_searched_for_as_one_who_came_down_on_the_way_home():
    # 5 + 1 is the least that finds him, with 6 stress (T-48). The band adds 1.
    assert strike().play("fate ah-64a-1 dry", "file").play("continue", dice=[5]).stress("rock") == 7


def test_no_bot_is_offered_the_table_and_one_that_is_put_there_flies_on_the_screen():
    assert "launch table" not in arming(("ah-64a-1", "rock")).begin().match.choices()
    match = strike().match
    assert match.choices() == TITLE.regular_bot().choose(view(match, SEAT), Random(0)) == ["screen"]
    with pytest.raises(IllegalChoice, match="Only a campaign"):
        new_game("air-assault/strike", seed=1).play("launch table")


def test_the_set_up_names_each_hexs_tile_and_counters_the_event_and_the_loiter_turns():
    table = arming(("ah-64a-1", "rock")).begin().play("arm ah-64a-1 fuel-tank*1")
    table.play("launch table", dice=["tailwind", "tile-13", 1, 1, *[7] * 10])
    hexes, mission, flight = TITLE.scene(view(table.match, SEAT)).sheets
    assert (hexes.cards[0].picture[-1].text, hexes.cards[0].text) == ("Tile 13", "2 AAA")
    assert hexes.cards[6].text == "4 APC\n4 Infantry\n2 Tank"
    turns, event, *_ = mission.cards[0].facts
    assert (turns.value[0], event.value[:8], flight.cards[0].facts[-1].value) == ("6", "Tailwind", "8")


def test_a_report_is_in_the_record_and_can_be_undone(tmp_path):
    game = new_game("air-assault/campaign", seed=3, options={"missions": "table"})
    for choice in ("buy a-10a", "done", "done"):
        game.play(choice)
    for wanted in ("decline", "send", "on", "done"):
        for choice in [each for each in game.choices() if each.startswith(wanted)][-1:]:
            game.play(choice)
    game.play("launch table")
    while game.choices() != ["screen"]:
        game.play(game.choices()[-1])
    assert past_sole_choices(session := game._session, [SEAT]) is session
    game.play("damage a-10a-1 hud +1")
    filled = game.digest()
    game.play("file")
    game.save(tmp_path / "game.json")
    assert load(tmp_path / "game.json").digest() == game.digest() != filled
    assert "New damage: Gunsight" in game.log()[-1]
    game.undo()
    assert game.digest() == filled
