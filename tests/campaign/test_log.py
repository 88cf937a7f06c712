import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from counterfire import BadInput
from counterfire.campaign import archive
from counterfire.campaign.changes import (
    BATTLE,
    Amended,
    Answered,
    CheckedIn,
    Confirmed,
    Corrected,
    Disputed,
    Joined,
    Merged,
    NightOpened,
    Paired,
    Picked,
    Reported,
    Retired,
    Struck,
    TurnClosed,
    TurnReopened,
    Undone,
    Upheld,
)
from counterfire.campaign.log import Log
from counterfire.campaign.night import Table
from counterfire.campaign.players import Player
from counterfire.campaign.settings import default_settings
from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.database import FILE_NAME, Database
from counterfire.hosts.sqlite.links import Grant, Links
from tests.campaign.club import ANNA, BORIS, CLEO, DIETER, PLAYERS, SWEEP, Club, facts, game

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def club():
    return Club()


def test_a_disputed_game_counts_until_the_organiser_rules(club):
    club.play()
    with pytest.raises(BadInput, match="two players"):
        club.do(Disputed(game=1, player=CLEO, reason="I saw it"), CLEO)
    club.do(Disputed(game=1, player=BORIS, reason="My ace lived"), BORIS)
    assert (list(club.campaign.disputes), club.standings.areas[1, "A"].wins["allies"]) == ([1], 1)
    for ruling in (Upheld(game=1), Corrected(game=1, result=game(axis=facts(survived=True))), Struck(game=1)):
        with pytest.raises(BadInput, match="give the reason"):
            club.do(ruling)
        entry = club.do(ruling.model_copy(update={"reason": "I watched it"}))
        assert not club.campaign.disputes
        club.do(Undone(entry=entry))
        assert club.campaign.disputes


def test_an_undo_can_be_undone_and_keeps_later_numbers(club):
    first = club.play()
    club.win("axis")
    undo = club.do(Undone(entry=first))
    assert list(club.campaign.results) == [2]
    club.do(Undone(entry=undo))
    assert list(club.campaign.results) == [1, 2]
    assert club.log.entries[-1].told.startswith(f"Entry {first} was restored")


def test_what_a_later_entry_builds_on_cannot_be_undone(club):
    club.play()
    earlier = club.do(Corrected(game=1, result=game(route="B")))
    club.do(Corrected(game=1, result=game(route="R")))
    for entry, message in ((earlier, "undo that first"), (2, "would no longer hold"), (1, "cannot be undone")):
        with pytest.raises(BadInput, match=message):
            club.do(Undone(entry=entry))


def test_a_merger_hands_over_games_abilities_and_names():
    club = Club(medal_track=(1, 2, 3, 4))
    club.play()
    club.play(players=(CLEO, BORIS))
    club.pick("make-it-work")
    club.pick("make-it-work", "forged-by-fire", player=CLEO)
    with pytest.raises(BadInput, match="met in game 1"):
        club.do(Merged(number=BORIS, into=ANNA))
    club.do(Merged(number=CLEO, into=ANNA))
    assert (club.experience(), club.campaign.named(" CLEO")) == (2 + 6 + 6, ANNA)
    assert club.campaign.picks[ANNA] == ("make-it-work", "forged-by-fire")


def test_a_name_is_taken_whatever_its_case_and_a_retired_player_plays_no_more(club):
    with pytest.raises(BadInput, match="already"):
        club.do(Joined(player=Player(name=" anna ", side="axis")))
    club.play()
    club.do(Retired(number=BORIS))
    with pytest.raises(BadInput, match="retired"):
        club.play()
    assert (club.campaign.yet_to_play(), len(club.campaign.results)) == ([CLEO, DIETER], 1)


def test_a_second_report_of_a_game_is_a_likely_duplicate(club):
    club.play(day=10)
    reports = (game(players=(BORIS, ANNA), day=11), game(day=15), game(day=15, route="B"), game(players=(ANNA, DIETER)))
    assert [club.campaign.likely_duplicates(report) for report in reports] == [[1], [1], [], []]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_done_the_log_replays_to_the_same_campaign(seed):
    club, chance = Club(medal_track=(1, 2, 9, 14)), Random(seed)
    for _ in range(120):
        (one, other), number, turn = chance.sample(range(1, 8), 2), chance.randint(1, 9), chance.randint(1, 3)
        result = game(players=(one, other), turn=turn, winner="allies")
        changes = [
            *[Reported(result=result)] * 4,
            *[Undone(entry=chance.randint(1, len(club.log.entries)))] * 3,
            Corrected(game=number, result=result),
            Disputed(game=number, player=one, reason=""),
            Struck(game=number, reason="Never played"),
            Confirmed(game=number, player=one),
            Answered(game=number, player=one, answer="It was so"),
            NightOpened(day=result.date),
            CheckedIn(came=(one, other)),
            Paired(round=turn, tables=(Table(number=1, allies=one, axis=other, route="A"),)),
            Joined(player=Player(name=f"Guest {number}", side="axis")),
            Amended(number=one, player=Player(name=f"Guest {number}", side="axis")),
            Merged(number=one, into=other),
            Picked(number=one, ability=chance.choice(["make-it-work", "resourceful"])),
            TurnClosed(turn=turn),
            TurnReopened(turn=turn),
        ]
        with suppress(BadInput):
            club.do(chance.choice(changes))
        assert set(club.standings.aces) == set(club.campaign.players)
    assert len(club.log.entries) > 15
    assert archive.parse(archive.dump(club.log)) == club.log == Log.replay(club.log.entries)


def assert_is_the_stored_campaign(log):
    """Both fixtures hold one log, with every kind of entry."""
    assert len({entry.change.kind for entry in log.entries}) == 18
    assert [player.name for player in log.campaign.players.values()] == ["Anna", "Boris", "Dieter K", "Zoë"]
    assert log.campaign.standings.points == {"allies": 17, "axis": 1 + 3}
    assert log.campaign.standings.aces[ANNA].experience == 6 + 6 + 6
    assert (log.campaign.picks[ANNA], log.campaign.force(ANNA).points) == (("make-it-work",), 210)


def test_a_campaign_file_of_version_1_opens_whole():
    assert_is_the_stored_campaign(archive.parse((FIXTURES / "campaign-v1.json").read_bytes()))


def test_a_database_of_revision_0002_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript((FIXTURES / "database-0002.sql").read_text(encoding="utf-8"))
    with closing(Database(tmp_path)) as database:
        (listing,) = Campaigns(database).listings()
        assert_is_the_stored_campaign(Campaigns(database).get(listing.id))
        assert Links(database).resolve("fixture-organiser") == Grant(listing.id, "organiser")
        assert Links(database).resolve("fixture-anna") == Grant(listing.id, "player", ANNA)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:900], "cut short"),
        (lambda data: b"date,turn\n", "not a Counterfire campaign file"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer Counterfire"),
        (lambda data: data.replace(b'"rules_revision":', b'"rules_revision":9'), "newer Counterfire"),
        (lambda data: data.replace(b'"rings_for_bonus":5', b'"rings_for_bonus":0'), "entry 1: .*rings_for_bonus"),
        (lambda data: data.replace(b'"player":2', b'"player":77'), "entry 6: .* no player number 77"),
        (lambda data: data.replace(b'"route":"A"', b'"route":"Q"'), "entry 6: change.reported.result.route"),
        (lambda data: json.dumps(json.loads(data) | {"entries": []}).encode(), "starts with its settings"),
        (lambda data: b" " * (archive.MAX_BYTES + 1), "limit of 16 MB"),
    ],
)
def test_a_bad_campaign_file_is_explained(club, spoil, message):
    club.play()
    with pytest.raises(BadInput, match=message):
        archive.parse(spoil(archive.dump(club.log)))


def test_a_result_with_a_key_is_recorded_once_by_rival_servers(tmp_path):
    with closing(Database(tmp_path)) as first, closing(Database(tmp_path)) as second:
        stores = [Campaigns(first), Campaigns(second)] * 4
        campaign_id = stores[0].create(default_settings("Autumn"), PLAYERS)
        report = Reported(result=game(SWEEP))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda store: store.record(campaign_id, report, BATTLE, "battle-1"), stores))
            list(pool.map(lambda store: store.record(campaign_id, report, ANNA), stores))
        assert [len(store.get(campaign_id).campaign.results) for store in stores[:2]] == [9, 9]
