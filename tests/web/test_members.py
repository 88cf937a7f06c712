"""A club's members, through its pages."""

import re
import sqlite3
from contextlib import closing

import pytest

from counterfire.hosts.sqlite.backups import FILE_NAME
from counterfire.service.club import limits
from tests.stored.released import FIXTURES
from tests.web.club import (
    between,
    challenges_in_lobby,
    games_in_lobby,
    id_of,
    joining,
    member,
    members_link,
    scenario_called,
    shown_link,
    signed_in,
)
from tests.web.devices import laptop, phone
from tests.web.server import Seated

GUEST = "Are you the host?"


@pytest.fixture
def host(tmp_path):
    with laptop(tmp_path) as host:
        yield host


def opens(game):
    return game.client.get(f"/api{game.page}").status_code == 200


def restore(host, backup):
    assert host.post("/hosting/restore", files={"backup": ("b.zip", backup)}, data={"sure": "on"}).status_code == 200


def test_a_replaced_link_lets_nobody_join_and_leaves_the_members(host):
    old = members_link(host)
    anna = member(host, "<b>Anna</b>")
    new = members_link(host)
    assert "no longer lets anyone join" in phone(host).get(old).text
    assert joining(host, old, "Boris").status_code == 422
    assert joining(host, new, "Boris").status_code == 200
    host.post("/hosting/members/link", data={"action": "close"})
    assert joining(host, new, "Clara").status_code == 422
    for page in (anna.get("/").text, host.get("/hosting/members").text):
        assert "&lt;b&gt;Anna" in page
        assert "<b>Anna" not in page


def test_a_member_has_their_games_on_another_device_until_they_sign_out(host):
    anna = member(host, "Anna")
    game = Seated.new(anna)
    assert "Welcome back" in (visitor := phone(host)).get(anna.own_link).text
    assert GUEST in visitor.get("/").text
    tablet = signed_in(host, f" https://old-tunnel.example{anna.own_link} ")
    assert games_in_lobby(tablet) == [game.page]
    tablet.get(game.page)
    assert GUEST in tablet.post("/club/me/out").text
    assert games_in_lobby(tablet) == []


def test_a_new_link_shuts_out_whoever_had_the_old_one_or_a_seats(host):
    anna = member(host, "Anna")
    old = Seated.new(anna)
    link = shown_link(host.post(f"/hosting/members/{anna.id}/link"))
    assert (GUEST in anna.get("/").text, opens(old)) == (True, False)
    assert "no member&#39;s link" in signed_in(host, anna.own_link).answer.text
    (page,) = games_in_lobby(again := signed_in(host, link))
    assert Seated(again, page).position()["seat"] == "blue"


def test_a_challenge_is_seen_by_members_and_the_host_and_taken_up_once(host):
    anna, boris, clara = (member(host, name) for name in ("Anna", "Boris", "Clara"))
    hers = Seated.new(anna, opponent="challenge")
    (challenge,) = challenges_in_lobby(boris)
    assert [challenges_in_lobby(each) for each in (host, anna, phone(host))] == [[challenge], [], []]
    assert "only a member" in phone(host).post(f"{challenge}/join", data={"once": "x" * 16}).text
    his = hers.joined_by(boris, "Somebody else", challenge)
    assert "Boris has taken this seat" in clara.post(f"{challenge}/join", data={"once": "x" * 16}).text
    assert [games_in_lobby(each) for each in (anna, boris, clara)] == [[hers.page], [his.page], []]
    assert challenges_in_lobby(clara) == []


def test_the_host_can_post_a_challenge_and_withdraw_a_members(host):
    anna = member(host, "Anna")
    form = {"scenario": "airstrike/first-strike", "seat": "blue", "opponent": "challenge-over-days"}
    assert "Nobody has taken it up" in host.post("/games", data=form).text
    assert "The host</bdi> wants an opponent" in anna.get("/").text
    hers = Seated.new(anna, opponent="challenge")
    host.post(f"/club/games/{id_of(hers)}/withdraw")
    assert not opens(hers)


def test_a_members_files_are_limited(host, monkeypatch):
    anna = member(host, "Anna")
    monkeypatch.setattr(limits, "ROOM", type(limits.ROOM)(files=1, megabytes=1))
    assert anna.post("/content/upload", files=scenario_called("One")).status_code == 200
    assert "room for 1 files" in anna.post("/content/upload", files=scenario_called("Two")).text
    monkeypatch.setattr(limits, "ROOM", type(limits.ROOM)(files=2, megabytes=1))
    name, text = scenario_called("Two")["files"]
    padded = text + "#" * (2**20 - len(text.encode()) - 1)
    assert "room for 1 MB" in anna.post("/content/upload", files={"files": (name, padded)}).text
    assert anna.post("/content/upload", files={"files": (name, text)}).status_code == 200


def test_suggestions_and_printouts_use_a_members_time_and_not_the_hosts(host, monkeypatch):
    async def here(job):
        return job()

    services, anna = host.app.state.services, member(host, "Anna")
    monkeypatch.setattr(services.bot_pool, "work_out", here)
    monkeypatch.setattr(limits, "MINUTES_A_DAY", 1)
    game = Seated.new(anna)
    services.club.bot_time.spend(anna.id, 60 - 1e-6)
    assert game.post("suggestion").json()["choices"]
    assert "has done so for Anna today" in game.post("suggestion").json()["reason"]
    assert "has done so for Anna" in anna.get("/print?scenario=airstrike/first-strike&paper=a4").text
    assert "1 of 1 minutes" in anna.get("/club/me").text
    assert Seated.new(host).post("suggestion").status_code == 200


def test_the_editor_offers_its_test_only_to_the_host_who_may_run_it(host):
    copy = {"scenario": "airstrike/first-strike", "as_copy": "yes"}
    editors = [device.post("/content/drafts", data=copy).text for device in (host, member(host, "Anna"))]
    assert [re.search(r'<div id="testing"(.*?)>', page)[1] for page in editors] == [" hidden", " hidden data-closed"]


def test_a_restore_brings_back_members_with_their_games_files_and_challenges(host, tmp_path_factory):
    anna, boris = member(host, "Anna"), member(host, "Boris")
    anna.post("/content/upload", files=scenario_called("Heron"))
    game = Seated.new(anna, opponent="challenge")
    with laptop(tmp_path_factory.mktemp("other")) as other:
        restore(other, host.post("/hosting/backup").content)
        again = signed_in(other, anna.own_link)
        assert (games_in_lobby(again), "Heron" in again.answer.text) == ([game.page], True)
        assert challenges_in_lobby(signed_in(other, boris.own_link)) == [game.invitation()]
        assert shown_link(other.get("/hosting/members")) == shown_link(host.get("/hosting/members"))


def test_a_restore_lets_nobody_in_who_was_shut_out(host, tmp_path):
    old_link = members_link(host)
    anna, boris = member(host, "Anna"), member(host, "Boris")
    boris.post("/content/upload", files=scenario_called("Heron"))
    hers, his = between(anna, boris)
    backup = host.post("/hosting/backup").content
    new_link, thief = members_link(host), signed_in(host, anna.own_link)
    anna.post("/club/me/link")
    host.post(f"/hosting/members/{boris.id}/remove")
    clara = member(host, "Clara")
    restore(host, backup)
    assert [GUEST in each.get("/").text for each in (anna, thief, boris, clara)] == [False, True, True, True]
    assert (opens(hers), opens(his), list(tmp_path.glob("members/*/content/*"))) == (False, False, [])
    (page,) = games_in_lobby(anna)
    assert Seated(anna, page).position()["company"]["places"]["red"]["open"]
    assert [phone(host).get(link).status_code for link in (old_link, new_link)] == [422, 200]


def test_a_stored_club_opens_whole(tmp_path):
    stored = (FIXTURES / "database-0005.sql").read_text(encoding="utf-8")
    links = dict(line[3:].split(": ") for line in stored.splitlines() if line.startswith("-- ") and ": /" in line)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(stored)
    with laptop(tmp_path) as host:
        anna, boris = signed_in(host, links["Anna"]), signed_in(host, links["Boris"])
        assert games_in_lobby(boris) == [links["Boris's seat"]]
        assert Seated(boris, links["Boris's seat"]).position()["company"]["places"]["blue"]["name"] == "Anna"
        assert (len(games_in_lobby(anna)), len(challenges_in_lobby(boris))) == (2, 1)
        assert joining(host, links["Joining"], "Clara").status_code == 200
