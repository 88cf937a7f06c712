"""The tables of games and aces, the chart's labels, and an ace's card."""

import re
from itertools import pairwise

import pytest

from counterfire.campaign import sample
from counterfire.campaign.changes import Disputed, Listed, Merged, Struck, TurnReopened
from counterfire.campaign.forces import Force, Platoon
from counterfire.campaign.players import Player
from counterfire.games.tank_aces.values import standard_values
from counterfire.hosts.web.campaign import tables
from counterfire.hosts.web.campaign.chart import chart
from counterfire.hosts.web.campaign.mounts import mount
from tests.campaign.browsing import report_form
from tests.campaign.club import ANNA, BORIS, CLEO, DIETER, NOW, PLAYERS, SWEEP, Club, facts
from tests.campaign.tabs import Tab

EMILE = 5


@pytest.fixture(scope="module")
def campaign():
    """The scores are 6–1, 1–6, 1–1, 2–1, and one that is struck out."""
    club = Club((*PLAYERS, Player(name="Émile", ace="Fox", side="allies")))
    club.play(day=9)
    club.play(CLEO, allies=facts(), axis=SWEEP, players=(CLEO, BORIS), route="B", day=2)
    club.close()
    club.play(allies=facts(), players=(ANNA, DIETER), day=20)
    club.play(EMILE, allies=facts(survived=True), players=(EMILE, DIETER), route="B", day=20)
    club.play(day=21)
    club.do(Struck(game=5))
    club.do(Disputed(game=1, player=BORIS, reason="I won"), BORIS)
    return club.campaign


@pytest.mark.parametrize(
    ("asked", "games"),
    [
        ({}, [4, 3, 1, 2]),
        ({"sort": "date"}, [2, 1, 3, 4]),
        ({"sort": "-score"}, [2, 1, 4, 3]),
        ({"sort": "allies"}, [3, 1, 2, 4]),
        ({"sort": "-axis"}, [4, 3, 2, 1]),
        ({"sort": "area"}, [1, 2, 3, 4]),
        ({"find": " BOR"}, [1, 2]),
        ({"find": "boris, anna"}, [1]),
        ({"find": "emile"}, [4]),
        ({"find": "fox"}, [4]),
        ({"area": "2"}, [4, 3]),
        ({"area": "1B"}, [2]),
        ({"winner": "draw"}, [3]),
        ({"winner": "allies", "find": "dieter"}, [4]),
        ({"state": "disputed"}, [1]),
        ({"state": "struck out"}, [5]),
    ],
)
def test_games_are_sorted_and_filtered(campaign, asked, games):
    assert [game.number for game in tables.games(campaign, tables.GamesAsked(**asked)).rows] == games


def test_an_ace_keeps_his_place_whatever_the_sort_and_filter(campaign):
    """With 4 for two promotions, Anna and Boris have 11, Dieter and Émile 6, and Cleo 5. Émile has won a game."""
    rows = tables.aces(campaign, tables.AcesAsked(side="allies", sort="-name")).rows
    records = [(place, ace.player, ace.wins, ace.draws, ace.losses) for place, ace in rows]
    assert records == [(3, EMILE, 1, 0, 0), (5, CLEO, 0, 0, 1), (1, ANNA, 1, 1, 0)]


def test_pages_keep_the_filter_and_one_past_the_end_is_the_last():
    table = tables.Table(tables.GamesAsked(find="a&b", page=9), list(range(101)))
    assert (table.page, table.rows, table.address(page=2)) == (3, [100], "?find=a%26b&page=2")


def test_the_pages_show_scores_and_name_a_bad_address(host, links):
    host.post(f"{links.anna}/players/1/report", data=report_form(), follow_redirects=False)
    assert Tab(host, f"{links.public}/games").tree.xpath("//td//b/text()") == ["5", "1"]
    assert "<b>" not in host.get(f"{links.public}/aces", params={"find": '"><b>'}).raise_for_status().text
    assert Tab(host, f"{links.organiser}/roster?side=allies").tree.xpath("//li/@aria-label") == ["Anna", "Cleo"]
    for query in ("sort=luck", "area=4", "winner=me", "page=0"):
        assert host.get(f"{links.public}/games?{query}").status_code == 422


@pytest.mark.parametrize("days", [(1, 1, 1), (1, 2, 30), (1, 30, 31), (30, 2, 1)])
def test_the_charts_turn_labels_stay_apart_and_inside_it(days):
    club = Club()
    for day in days:
        club.play(day=day, winner="allies")
        club.close()
    places = sorted(mark.label_x for mark in chart(club.campaign).turns)
    assert all(later - earlier >= 48 for earlier, later in pairwise([*places, 420]))


def force(unit, name="Tanks"):
    return Force(platoons=(Platoon(role="combat", name=name, unit=unit, count=3, points=300),), ace_in=0)


def test_each_turn_keeps_its_force_list_through_a_reopening_and_a_merge():
    club, first, second = Club(), force("sherman-75"), force("sherman-76")
    club.do(Listed(number=ANNA, force=first))
    club.close()
    assert club.campaign.force_in(ANNA, 2) == first
    club.do(Listed(number=ANNA, force=second))
    club.do(TurnReopened(turn=1))
    club.close(2)
    club.do(Merged(number=ANNA, into=CLEO, fills_blanks=True))
    assert [club.campaign.force_in(CLEO, turn) for turn in (1, 2, 3)] == [first, second, second]


def test_an_aces_picture_is_of_his_own_tank_and_has_all_its_parts():
    club = Club()
    club.do(Listed(number=BORIS, force=force("tiger-i")))
    club.do(Listed(number=DIETER, force=force(None, "Maus")))
    unlisted, tiger, typed = (mount(club.campaign, player, standard_values()) for player in (ANNA, BORIS, DIETER))
    assert (unlisted.is_his, tiger.is_his, typed.is_his, typed.name) == (False, True, False, "Maus")
    assert 'href="#ot-model-tiger-turret"' in tiger.picture
    assert set(re.findall(r"#(ot-[\w-]+)", tiger.picture)) <= set(re.findall(r'id="([^"]+)"', tiger.picture))


def test_the_samples_forces_are_legal_in_both_turns():
    club = Club(sample.players())
    for change in sample.changes(NOW.date()):
        club.do(change)
        if change.kind == "listed":
            assert not club.campaign.force_faults(standard_values(), change.number)
