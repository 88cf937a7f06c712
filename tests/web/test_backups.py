"""Backups are sound, and restoring one loses nothing and revives nothing."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from counterfire import BadInput
from counterfire.hosts.sqlite import backups, restoring
from counterfire.hosts.sqlite.database import FILE_NAME, Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.service.stored_game import StoredGame
from tests.campaign.browsing import Links
from tests.web.devices import laptop, phone
from tests.web.server import Seated
from tests.web.test_friends import MOVE
from tests.web.test_server import PEOPLE, opening

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes, and moves no file that is open")
_SCRIBBLE = "import sys; f = open(sys.argv[1], 'r+b'); f.seek(int(sys.argv[2])); f.write(b'ruined' * 100)"


def scribble(folder, on="game_rows"):
    """From another process, since closing a file would drop this one's locks on it."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (on,)).fetchone() or (1,)
    subprocess.run([sys.executable, "-S", "-c", _SCRIBBLE, folder / FILE_NAME, str((page - 1) * 4096)], check=True)


def sql(statement):
    def change(folder):
        with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
            connection.executescript(statement)

    return change


DAMAGE = {
    "a table": scribble,
    "the list of games": lambda folder: scribble(folder, "games"),
    "the header": lambda folder: scribble(folder, "the header"),
    "emptied": lambda folder: os.truncate(folder / FILE_NAME, 0),
    "a lost table": sql("DROP TABLE host_notes"),
    "a lost column": sql("ALTER TABLE games RENAME notice TO ruined"),
    "a garbled schema": sql("PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = CAST(x'ff' AS TEXT)"),
    "garbled seats": sql("UPDATE games SET company = 'ruined'"),
}
LOSS = DAMAGE | {"deleted": lambda folder: (folder / FILE_NAME).unlink()}


@pytest.fixture
def data(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        GameStore(database).add(StoredGame.at_one_screen(opening(), PEOPLE))
    return tmp_path / "data"


@pytest.fixture
def good(data, tmp_path):
    backups.write(data, tmp_path / "good.zip")
    return tmp_path / "good.zip"


def put(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text)
    return path


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_replaces_no_backup_and_is_not_served(data, good, run, damage):
    DAMAGE[damage](data)
    before = good.read_bytes(), (data / FILE_NAME).read_bytes()
    ran = run("backup --data", data, good)
    assert (ran.status, "is damaged" in ran.err) == (1, True)
    with pytest.raises(BadInput, match=r"(?s)is damaged.*-m counterfire restore"):
        Database(data)
    assert (good.read_bytes(), (data / FILE_NAME).read_bytes()) == before


def test_a_backup_replaces_only_a_backup(data, good, tmp_path, run):
    scenario = put(tmp_path / "raid.toml", b"# mine")
    assert (run("backup --data", data, scenario).status, scenario.read_bytes()) == (1, b"# mine")
    assert run("backup --data", data, good).status == 0


@pytest.mark.parametrize("loss", LOSS)
def test_a_restore_mends_any_loss_and_keeps_the_newer_files(data, tmp_path, loss):
    mine = put(data / "content" / "mine.toml", b"# first")
    backups.write(data, tmp_path / "good.zip")
    put(mine, b"# newer")
    LOSS[loss](data)
    kept = restoring.restore(tmp_path / "good.zip", data)
    assert (mine.read_bytes(), (kept / "content" / "mine.toml").read_bytes()) == (b"# first", b"# newer")
    with closing(Database(data)) as database:
        assert len(GameStore(database).listings()) == 1


@posix
@pytest.mark.parametrize("loss", ["a table", "the header", "deleted"])
def test_moves_after_a_restore_under_a_running_server_are_kept(data, tmp_path, loss):
    with laptop(data) as host:
        game = Seated.new(host)
        backups.write(data, tmp_path / "good.zip")
        for _ in range(2):
            revision = game.position()["revision"]
            LOSS[loss](data)
            restoring.restore(tmp_path / "good.zip", data)
            assert game.position()["revision"] > revision
            game.post("orders", *MOVE).raise_for_status()
        played, links = game.record(), Links(host)
    with laptop(data) as host:
        assert Seated(host, game.page).record() == played
        assert host.get(links.anna).status_code == 200


@posix
def test_no_move_is_acknowledged_once_the_database_is_gone(data):
    with laptop(data) as host:
        game = Seated.new(host)
        order = {"seat": "blue", "revision": game.position()["revision"], "choices": MOVE}
        (data / FILE_NAME).unlink()
        assert host.post(f"/api{game.page}/orders", json=order).status_code == 503
        assert not (data / FILE_NAME).exists()


def as_the_first_release_wrote_it(backup, data):
    with ZipFile(backup) as archive:
        archive.extract(FILE_NAME, backup.parent)
    sql(
        "UPDATE alembic_version SET version_num = '0003'; DROP TABLE members; DROP TABLE game_members;"
        "INSERT INTO host_notes SELECT 'stand-in ' || id || ' troops Rifles', 'infantry' FROM campaigns"
    )(backup.parent)
    with ZipFile(backup, "w") as archive:
        archive.write(backup.parent / FILE_NAME, FILE_NAME)
    (data / "ended-links.txt").unlink(missing_ok=True)


@pytest.mark.parametrize("case", ["sound", "first release", "the header", "deleted"])
def test_a_restore_revives_no_link_that_was_replaced(data, tmp_path, case):
    with laptop(data) as host:
        links, anna = Links(host), Seated.new(host, opponent="friend")
        invitation, using = anna.invitation(), host.app.state.services
        boris, campaign = anna.joined_by(phone(host)), links.public.removeprefix("/c/")
        backups.write(data, backup := tmp_path / "good.zip")
        game = using.games.find(anna.page.rpartition("/")[2]).id
        host.post(f"/hosting/games/{game}", data={"seat": "red"})
        again = anna.joined_by(
            phone(host), invitation=f"/games/{using.store.get(game).seating.places['red'].invitation}"
        )
        newcomer = phone(host).post(f"{links.join}/join", data={"name": "Dora", "side": "axis"}).url.path
        grant = using.links.resolve(links.anna.removeprefix("/c/"))
        new_anna = f"/c/{using.links.issue(grant, replacing=[grant])}"
        for kind in ("join", "public"):
            host.post(f"{links.organiser}/links/{kind}")
        desk = host.post(f"{links.organiser}/links/organiser").url.path
        new = [again.page, new_anna, desk, f"/c/{using.links.public_secret(campaign)}"]
    if case == "first release":
        as_the_first_release_wrote_it(backup, data)
    LOSS.get(case, lambda _: None)(data)
    for _ in range(2):
        restoring.restore(backup, data)
    with laptop(data) as host:
        old = [boris.page, invitation, links.anna, links.join, links.public, links.organiser, newcomer]
        assert [phone(host).get(link).status_code for link in old] == [404] * 7
        assert [phone(host).get(link).status_code for link in (anna.page, links.boris)] == [200] * 2
        if case in LOSS:
            assert "What needs you" in host.post(f"/campaigns/{campaign}/open").text
            assert host.app.state.services.store.get(game).seating.places["red"].open
        else:
            assert [phone(host).get(link).status_code for link in new] == [200] * 4


def test_a_seat_that_was_taken_since_the_backup_stays_taken(data, tmp_path):
    with laptop(data) as host:
        anna = Seated.new(host, opponent="friend")
        backups.write(data, tmp_path / "good.zip")
        boris = anna.joined_by(phone(host))
        restoring.restore(tmp_path / "good.zip", data)
        assert boris.position()["seat"] == "red"


def test_studies_are_restored_and_none_is_cut_short(data, tmp_path):
    lost, grown = (put(data / "studies" / f"{mark * 12}.jsonl", b"plan\n") for mark in "ab")
    backups.write(data, tmp_path / "good.zip")
    lost.unlink()
    put(grown, b"plan\ngame\n")
    later = put(data / "studies" / f"{'c' * 12}.jsonl", b"later\n")
    restoring.restore(tmp_path / "good.zip", data)
    assert [path.read_bytes() for path in (lost, grown, later)] == [b"plan\n", b"plan\ngame\n", b"later\n"]


def test_whatever_was_backed_up_can_be_restored(data, tmp_path):
    put(data / "content" / "Copied by hand.toml", b"#" * 2_000_000)
    backups.write(data, tmp_path / "good.zip")
    assert restoring.restore(tmp_path / "good.zip", tmp_path / "new") is None
    assert (tmp_path / "new" / "content" / "Copied by hand.toml").stat().st_size == 2_000_000


@posix
def test_only_their_owner_can_read_the_database_and_backups(data, good, tmp_path):
    def open_to_others(*paths):
        return [path.name for path in paths if path.stat().st_mode & 0o077]

    kept = restoring.restore(good, data)
    restoring.restore(good, tmp_path / "new")
    assert open_to_others(good, kept, data, data / FILE_NAME, tmp_path / "new" / FILE_NAME) == []
    (data / FILE_NAME).chmod(0o644)
    kept.parent.chmod(0o755)
    with laptop(data):
        assert open_to_others(*data.glob(f"{FILE_NAME}*"), kept.parent, data / "host-key.txt") == []


def test_the_hosting_page_restores_a_large_backup_over_a_damaged_database(data, tmp_path):
    with laptop(data) as host:
        game = Seated.new(host)
        put(data / "studies" / f"{'a' * 12}.jsonl", os.urandom(300_000))
        backups.write(data, tmp_path / "good.zip")
        form = {"files": {"backup": ("good.zip", (tmp_path / "good.zip").read_bytes())}, "data": {"sure": "on"}}
        assert phone(host).post("/hosting/restore", **form).status_code == 403
        refused = host.post("/hosting/restore", files={"backup": ("notes.zip", b"no")}, data={"sure": "on"})
        assert (refused.status_code, "notes.zip is not a Counterfire backup" in refused.text) == (422, True)
        scribble(data, "the header")
        assert 'href="/hosting' in host.get("/").text
        assert 'action="/hosting/restore"' in host.get("/hosting").text
        assert "The backup was restored" in host.post("/hosting/restore", **form).text
        assert game.post("orders", *MOVE).status_code == 200
