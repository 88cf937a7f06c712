from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import orders, play_out
from counterfire.api.session import GameSession
from counterfire.engine.view import view
from counterfire.games.airstrike.bots.regular import RegularBot
from tests.airstrike.table import Table

SEATS = [
    pytest.param(scenario.id, seat.id, marks=() if scenario.id.endswith("first-strike") else pytest.mark.long)
    for scenario in catalogue.scenarios()
    if scenario.title.id == "airstrike"
    for seat in scenario.briefing.seats
]


@pytest.mark.parametrize(("scenario", "seat"), SEATS)
def test_regular_beats_random(scenario, seat):
    session = GameSession.start(catalogue.built_in(scenario), seed=1)
    play_out(session, dict.fromkeys(session.match.rules.seats, "random") | {seat: "regular"})
    assert session.match.state.result.winners == (seat,)


class InItsHead:
    """`regular`, given only its view, as any other bot is."""

    choose = RegularBot().choose


@pytest.mark.parametrize("typed_by", [(), (0,)])
@pytest.mark.parametrize("name", ["first-strike", "vertical-envelopment"])
def test_regular_gives_the_same_orders_at_the_table_as_in_its_head(name, typed_by):
    def game(bot):
        scenario = catalogue.built_in(f"airstrike/{name}")
        seats = [seat.id for seat in scenario.briefing.seats]
        session = GameSession.start(scenario, seed=3, typed_by=tuple(seats[at] for at in typed_by))
        return list(orders(session, dict.fromkeys(seats, bot))), session.match.rows

    assert game("regular") == game(InItsHead())


def blue_plays(table, turns):
    """Red does nothing. Returns the verbs of Blue's choices."""
    table.dice.faces, match, verbs = [1] * 100, table.match, []
    while match.state.turn <= turns and not match.state.result:
        blue = match.waiting == ("blue",)
        for choice in RegularBot().choose(view(match, "blue"), Random(0)) if blue else match.choices()[-1:]:
            match.play(choice)
            verbs += choice.split()[:1] * blue
    return verbs


@pytest.mark.parametrize(
    ("carrier", "wanted"), [("gev-pc", ["mount", "dismount"]), ("transport-copter", ["load", "unload"])]
)
def test_a_transport_fetches_infantry_that_has_far_to_walk_and_sets_it_down_by_the_enemy(carrier, wanted):
    table = Table({"carrier": f"{carrier} 1223", "troops": "infantry 1022 x3"}, {"foe": "infantry 1002"}, trucks=False)
    assert [verb for verb in blue_plays(table, 8) if verb in wanted] == wanted
    assert not table["troops"].aboard
    assert table["troops"].hex % 100 <= 7


def test_infantry_that_is_near_the_enemy_walks():
    table = Table({"carrier": "gev-pc 1008", "troops": "infantry 1007 x3"}, {"foe": "infantry 1002"}, trucks=False)
    assert "mount" not in blue_plays(table, 2)
