"""A club night, from the first check-in to its end."""

from datetime import date, timedelta
from functools import partial
from random import Random

import pytest

from counterfire.campaign import archive, seating
from counterfire.campaign.changes import CheckedIn, Joined, Merged, NightEnded, NightOpened, Retired, Struck, Undone
from counterfire.campaign.night import Clock
from counterfire.campaign.players import Player
from counterfire.engine import BadInput
from tests.campaign.club import ANNA, BORIS, CLEO, DIETER, NOW, Club
from tests.campaign.tabs import Tab

EDDA, FRANZ = 5, 6


class Evening(Club):
    def __init__(self, *came):
        super().__init__()
        self.die = partial(Random(1).randint, 1, 6)
        self.do(Joined(player=Player(name="Edda", side="allies")))
        self.do(Joined(player=Player(name="Franz", side="axis")))
        self.do(NightOpened(day=date(2026, 10, 1)))
        self.do(CheckedIn(came=came))

    def seat(self, how=seating.next_round, *players):
        self.do(how(self.campaign, *players, self.die))
        return self.tables

    @property
    def tables(self):
        return {table.number: table.players for table in self.campaign.open_round().tables}


def test_the_next_round_has_new_opponents_and_areas_even_before_the_reports_are_in():
    night = Evening(ANNA, BORIS, CLEO, DIETER)
    rounds = [*night.seat().values(), *night.seat().values()]
    assert sorted(rounds) == [(ANNA, BORIS), (ANNA, DIETER), (CLEO, BORIS), (CLEO, DIETER)]
    assert [table.route for each in night.campaign.night.rounds for table in each.tables] == ["A", "B", "R", "A"]


def test_everyone_sits_out_once_before_anyone_does_twice_from_night_to_night():
    night, rested = Evening(), []
    for week in range(1, 6):
        night.do(NightOpened(day=date(2026, 10, 1) + timedelta(weeks=week)))
        night.do(CheckedIn(came=(ANNA, BORIS, CLEO, DIETER, EDDA)))
        night.seat()
        rested += night.campaign.waiting
    assert (sorted(rested[:3]), sorted(rested[3:])) == ([ANNA, CLEO, EDDA], [BORIS, DIETER])


def test_a_latecomer_meets_the_one_who_waited_and_nobody_else_moves():
    night = Evening(ANNA, BORIS, CLEO, DIETER, EDDA)
    before, (odd,) = night.seat(), night.campaign.waiting
    with pytest.raises(BadInput, match="two who are waiting"):
        night.seat(seating.seat_waiting)
    night.do(CheckedIn(came=(FRANZ,)))
    assert night.seat(seating.seat_waiting) == before | {3: (odd, FRANZ)}
    night.do(CheckedIn(left=before[1]))
    assert set(night.seat(seating.seat_waiting)) == {2, 3}


def test_a_swap_keeps_players_on_their_own_sides_and_leaves_a_reported_table_alone():
    night = Evening(ANNA, BORIS, CLEO, DIETER)
    (a, b), (c, d) = night.seat().values()
    assert night.seat(seating.swap, b, d) == {1: (a, d), 2: (c, b)}
    assert [set(two) for two in night.seat(seating.swap, d, c).values()] == [{a, c}, {b, d}]
    assert night.tables[1][::-1] == night.seat(seating.swap, a, c)[1]
    assert night.seat(seating.swap, a, b) == {1: (c, b), 2: (a, d)}
    night.play(players=(c, b))
    for one, other, why in ((c, a, "has reported"), (a, d, "play each other"), (a, EDDA, "not here"), (a, a, "differ")):
        with pytest.raises(BadInput, match=why):
            night.seat(seating.swap, one, other)
    night.do(CheckedIn(came=(EDDA,)))
    assert (night.seat(seating.swap, a, EDDA)[2], night.campaign.waiting) == ((EDDA, d), [a])


def test_a_table_takes_its_own_report_and_is_open_again_if_that_is_struck_out():
    night = Evening(ANNA, BORIS)
    night.play()
    night.seat()
    night.seat()
    assert night.campaign.table_games == {}
    night.play()
    night.play()
    assert night.campaign.table_games == {(1, 1): 2, (2, 1): 3}
    night.do(Struck(game=3))
    assert night.campaign.table_games == {(1, 1): 2}


def test_a_night_travels_in_the_file_and_bears_undoing_merging_and_retiring():
    night = Evening(ANNA, BORIS, CLEO, DIETER, FRANZ)
    first = night.seat()
    night.seat()
    night.do(Undone(entry=len(night.log.entries)))
    assert night.tables == first
    night.do(Merged(number=CLEO, into=ANNA))
    night.do(Retired(number=FRANZ))
    assert ([two[0] for two in night.tables.values()], night.campaign.present) == ([ANNA], [ANNA, BORIS, DIETER])
    assert archive.parse(archive.dump(night.log)).campaign.night == night.campaign.night
    night.do(NightEnded())
    with pytest.raises(BadInput, match="No club night"):
        night.do(CheckedIn(came=(ANNA,)))


def test_the_clock_runs_down_to_nothing_unless_it_is_paused():
    running, paused = Clock(minutes=10, seconds=600, since=NOW), Clock(minutes=10, seconds=90)
    assert [running.left(NOW + timedelta(minutes=minutes)) for minutes in (0, 4, 11)] == [600, 360, 0]
    assert paused.left(NOW + timedelta(days=1)) == 90


def test_a_night_through_its_pages(host, links):
    desk = Tab(host, links.organiser).press("Start a club night")
    Tab(host, links.anna).press("I am here")
    # The desk has not seen Anna check in, and must not send her home.
    paired = desk.press("Pair round 1", **{"here.3": "on"})
    assert "sent already" in desk.press("Pair round 1", **{"here.3": "on"}).text
    (only,) = links.log.campaign.night.rounds
    report = Tab(host, Tab(host, links.anna).link("Report this game"))
    won_the_roll = only.tables[0].allies == 1
    assert [report.value(name) for name in ("player_b", "route", "chooser")] == ["3", "A", "a" if won_the_roll else "b"]
    paused = paired.press("Start the clock", minutes=45).press("Pause").press("5 more minutes")
    assert 49 * 60 < links.log.campaign.night.clock.seconds <= 50 * 60
    assert "paused" in Tab(host, f"{links.public}/wall").text
    paused.press("Pair round 2")
    assert "Round 2 was paired" in paired.press("Pair round 2").alert


def test_closing_a_turn_warns_of_tables_that_have_not_reported(host, links):
    def question():
        return Tab(host, links.organiser).tree.xpath("string(//@data-confirm[contains(., 'Close turn')])")

    night = Tab(host, links.organiser).press("Start a club night")
    assert "not reported" not in question()
    night.press("Pair round 1", **{"here.1": "on", "here.3": "on"})
    assert "have not reported: 1." in question()
