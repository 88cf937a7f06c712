import json
import socket
import sqlite3
import time
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import httpx
import pytest

from counterfire import BadInput
from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.hosts.sqlite.database import FILE_NAME, Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.migrating import revision_of
from counterfire.hosts.sqlite.migrations import STEPS
from counterfire.hosts.web.http_protocol import MOST_HEADER_BYTES
from counterfire.service.errors import Stale
from counterfire.service.stored_game import StoredGame
from tests.web.server import Seated, Server, record

FIXTURES = Path(__file__).parent.parent / "fixtures"
PEOPLE = {"blue": "person", "red": "person"}


def opening():
    return GameSession.start(catalogue.built_in("airstrike/first-strike"), seed=1)


def test_killing_the_server_loses_nothing_that_it_acknowledged(own_server, tmp_path):
    server = own_server
    client = server.client()
    game = Seated.upload(client, record(tmp_path).read_bytes())
    mirror, acknowledged = opening(), []

    def play_until_it_dies():
        picks = cycle([0, 3, 1, 7, 2])
        with suppress(httpx.TransportError):
            while choices := mirror.match.choices():
                choice = choices[next(picks) % len(choices)]
                game.post("orders", choice).raise_for_status()
                mirror.match.play(choice)
                acknowledged.append(choice)

    player = Thread(target=play_until_it_dies)
    player.start()
    while len(acknowledged) < 60 and player.is_alive():
        time.sleep(0.001)
    server.kill()
    player.join()
    with Server(server.folder, server.port), closing(client):
        stored = [row["choice"] for row in json.loads(game.record())["rows"] if "choice" in row]
        assert len(acknowledged) >= 60
        assert stored[: len(acknowledged)] == acknowledged
        assert len(stored) <= len(acknowledged) + 1


def test_a_bot_that_was_waiting_plays_at_start_up(tmp_path):
    with closing(Database(tmp_path)) as database:
        games = GameStore(database)
        games.add(game := StoredGame.at_one_screen(opening(), {"blue": "regular", "red": "person"}))
        with Server(tmp_path):
            deadline = time.monotonic() + 60
            while games.get(game.id).waits_for_bot:
                assert time.monotonic() < deadline, "the bot never moved"
                time.sleep(0.1)


def test_a_taken_port_is_said_and_the_next_free_one_used(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Server(tmp_path, port) as server, server.client() as client:
            assert f"Port {port} is taken" in server.said
            assert port < server.port < port + 20
            assert "First Strike" in client.get("/").text


def test_headers_that_never_end_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ".ljust(MOST_HEADER_BYTES + 1, b"x"))
        assert line.recv(100).startswith(b"HTTP/1.1 400")


def test_of_two_servers_on_one_folder_the_later_order_is_stale(tmp_path):
    with closing(Database(tmp_path)) as first, closing(Database(tmp_path)) as second:
        one, other = GameStore(first), GameStore(second)
        one.add(game := StoredGame.at_one_screen(opening(), PEOPLE))
        seen = other.get(game.id)
        one.save(moved := game.advanced(game.session.after("blue", ["move gev-8", "to 1510"])))
        with pytest.raises(Stale):
            other.save(seen.advanced(seen.session.after("blue", ["move gev-9", "to 0410"])))
        assert other.get(game.id).session.record() == moved.after.session.record()


def test_a_database_of_revision_0001_is_backed_up_and_opens_whole_in_todays_tables(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript((FIXTURES / "database-0001.sql").read_text(encoding="utf-8"))
    with closing(Database(tmp_path)) as database:
        games = GameStore(database)
        (listing,) = games.listings()
        game = games.find(listing.id)
    with ZipFile(database.backup) as backup:
        assert revision_of(Path(backup.extract(FILE_NAME, tmp_path / "earlier"))) == "0001"
    assert game.seating.seats_of(listing.id) == ("blue",)
    assert game.players == {"blue": "person", "red": "regular"}
    assert (game.session.match.state.units["gev-8"].hex, game.session.notice) == (1510, "")


def layout(folder, dump=""):
    """Every column, key and index, after the dump has been opened or a new database made."""
    folder.mkdir()
    if dump:
        with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
            connection.executescript((FIXTURES / dump).read_text(encoding="utf-8"))
    parts = (
        'p.name, p.type, p."notnull", p.dflt_value, p.pk FROM sqlite_master t, pragma_table_info(t.name) p',
        'p."from", p."table", p."to", p.on_delete FROM sqlite_master t, pragma_foreign_key_list(t.name) p',
        "t.tbl_name, p.seqno, p.name FROM sqlite_master t, pragma_index_info(t.name) p",
    )
    with closing(Database(folder)) as database, database.reading() as connection:
        return [set(connection.rows(f"SELECT t.name, {part}")) for part in parts]


@pytest.mark.parametrize("dump", ["database-0001.sql", "database-0003.sql"])
def test_a_new_database_has_the_tables_of_a_migrated_one(tmp_path, dump):
    new = layout(tmp_path / "new")
    assert all(new)
    assert layout(tmp_path / "migrated", dump) == new


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript((FIXTURES / "database-0001.sql").read_text(encoding="utf-8"))
        before = list(connection.iterdump())
    monkeypatch.setitem(STEPS, max(STEPS), lambda connection: connection.run("DELETE FROM nowhere"))
    with pytest.raises(BadInput, match="no such table: nowhere"):
        Database(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        assert list(connection.iterdump()) == before


def test_a_foreign_or_newer_database_is_refused(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(BadInput, match="newer Counterfire"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before
    (tmp_path / FILE_NAME).write_bytes(b"not a database at all" * 100)
    with pytest.raises(BadInput, match="not a database"):
        Database(tmp_path)
    with pytest.raises(BadInput, match="data folder"):
        Database(tmp_path / FILE_NAME)
