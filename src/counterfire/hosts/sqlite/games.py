"""The service's store. Two servers may share one database, and the later of two rival orders is refused."""

import asyncio
import json
import math
import time
from collections.abc import Collection
from concurrent.futures import Future
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache

from counterfire.engine import Json
from counterfire.files import records
from counterfire.files.records import Header
from counterfire.files.schema import reading, validate
from counterfire.hosts.sqlite.connecting import Connection
from counterfire.hosts.sqlite.database import Database
from counterfire.service.errors import NoSuchGame, Stale
from counterfire.service.link_secrets import hashed
from counterfire.service.ports import Listing, Message
from counterfire.service.seating import Seating
from counterfire.service.stored_game import Change, StoredGame

_KEPT_IN_MEMORY = 600

_INSERT = """
INSERT INTO games (id, title, header, company, revision, notice, status, waiting, "over", updated)
VALUES (:id, :title, '', '', :revision, :notice, :status, :waiting, :over, :updated)
"""
_UPDATE = """
UPDATE games SET revision = :revision, notice = coalesce(:notice, notice), status = :status, waiting = :waiting,
"over" = :over, updated = :updated WHERE id = :id AND revision = :earlier
"""
_EACH = "(SELECT value FROM json_each(?))"


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = LRUCache[str, StoredGame](_KEPT_IN_MEMORY)
        self._linked = LRUCache[str, str](10 * _KEPT_IN_MEMORY)
        self._cache_lock = Lock()

    def add(self, game: StoredGame) -> None:
        with self._database.writing() as connection:
            connection.execute(_INSERT, _state(game) | {"title": Listing.title_of(game.session)})
            _write_header(connection, game)
            connection.executemany("INSERT INTO game_rows VALUES (?, ?, ?)", _rows_from(game, 0))
            write_seating(connection, game.id, game.seating)
        self._remember(game)

    def get(self, game_id: str) -> StoredGame:
        with self._cache_lock:
            known = self._recent.get(game_id)
        with self._database.reading() as connection:
            if (revision := connection.value("SELECT revision FROM games WHERE id = ?", game_id)) is None:
                raise NoSuchGame
            if known and known.stored_revision == revision:
                return known
            with reading("this saved game cannot be opened"):
                return self._remember(_load(connection, game_id))

    def find(self, link: str, expected: int | None = None) -> StoredGame:
        return self.in_memory(link, expected) or self.get(self._id_of(link))

    def in_memory(self, link: str, expected: int | None) -> StoredGame | None:
        """With the revision that a page has, the disk need not be asked: a write will check it anyway."""
        with self._cache_lock:
            known = self._recent.get(self._linked.get(link, ""))
        return known if known and known.revision == expected else None

    def save(self, change: Change) -> None:
        if not self._begin_saving(change).result():
            raise Stale
        self._remember(change.after)

    async def save_unblocked(self, change: Change) -> None:
        """As `save`, for an event loop, which serves others while the disk works."""
        if not await asyncio.wrap_future(self._begin_saving(change)):
            raise Stale
        self._remember(change.after)

    def remove(self, game_id: str) -> None:
        with self._database.writing() as connection:
            if not connection.run("DELETE FROM games WHERE id = ?", game_id):
                raise NoSuchGame
            _drop_unused_contents(connection)
        with self._cache_lock:
            self._recent.pop(game_id, None)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        with self._database.reading() as connection:
            return dict(connection.rows(f"SELECT id, revision FROM games WHERE id IN {_EACH}", json.dumps([*ids])))

    def listings(self, most: int = -1, before: float | None = None) -> list[Listing]:
        """The latest first."""
        return self.where("updated < ?", math.inf if before is None else before, most=most)

    def running(self) -> list[Listing]:
        return self.where('NOT "over"')

    def linked_by(self, links: Collection[str]) -> list[Listing]:
        return self.where(
            f"id IN (SELECT game FROM game_links WHERE hash IN {_EACH})", json.dumps([*map(hashed, links)])
        )

    def where(self, wanted: str, *values: object, most: int = -1) -> list[Listing]:
        query = f'SELECT id, title, company, status, waiting, "over", updated FROM games WHERE {wanted}'
        with self._database.reading() as connection:
            found = connection.rows(f"{query} ORDER BY updated DESC LIMIT ?", *values, most)
        return [
            Listing(game_id, title, Seating.model_validate_json(seating), status, waiting.split(), bool(over), updated)
            for game_id, title, seating, status, waiting, over, updated in found
        ]

    def say(self, game_id: str, seat: str, text: str, most: int) -> bool:
        return self._database.write_with_others(lambda writer: _say(writer, game_id, seat, text, most)).result()

    def chat(self, game_id: str, most: int) -> list[Message]:
        latest = "SELECT number, seat, text, said FROM game_chat WHERE game = ? ORDER BY number DESC LIMIT ?"
        with self._database.reading() as connection:
            return [Message(*row) for row in reversed(connection.rows(latest, game_id, most))]

    def _id_of(self, link: str) -> str:
        with self._cache_lock:
            game_id = self._linked.get(link)
        if not game_id:
            with self._database.reading() as connection:
                game_id = connection.value("SELECT game FROM game_links WHERE hash = ?", hashed(link))
            if not game_id:
                raise NoSuchGame
            with self._cache_lock:
                self._linked[link] = game_id
        return game_id

    def _remember(self, game: StoredGame) -> StoredGame:
        with self._cache_lock:
            self._recent[game.id] = game
        return game

    def _begin_saving(self, change: Change) -> Future[bool]:
        game, later = change.before, change.after
        rewrites = game.unstored and not later.unstored
        kept = 0 if rewrites else later.kept
        state, rows = _state(later) | {"earlier": game.stored_revision}, _rows_from(later, kept)

        def write(connection: Connection) -> bool:
            if not connection.execute(_UPDATE, state).rowcount:
                return False
            if rewrites or later.session.header is not game.session.header:
                _write_header(connection, later)
                _drop_unused_contents(connection)
            if kept < len(game.rows):
                connection.run("DELETE FROM game_rows WHERE game = ? AND number >= ?", game.id, kept)
            connection.executemany("INSERT INTO game_rows VALUES (?, ?, ?)", rows)
            if later.seating is not game.seating:
                write_seating(connection, game.id, later.seating)
            if change.note:
                _say(connection, game.id, "", change.note)
            return True

        return self._database.write_with_others(write)


def write_seating(connection: Connection, game_id: str, seating: Seating) -> None:
    connection.run("UPDATE games SET company = ? WHERE id = ?", seating.model_dump_json(exclude_defaults=True), game_id)
    connection.run("DELETE FROM game_links WHERE game = ?", game_id)
    connection.executemany("INSERT INTO game_links VALUES (?, ?)", [(link, game_id) for link in seating.links])
    connection.run("DELETE FROM game_members WHERE game = ?", game_id)
    members = {place.member for place in seating.places.values() if place.member}
    connection.executemany("INSERT INTO game_members VALUES (?, ?)", [(game_id, member) for member in members])


def _load(connection: Connection, game_id: str) -> StoredGame:
    query = "SELECT header, data, company, notice, revision, updated FROM games JOIN contents ON hash = content"
    ((header, content, seating, notice, revision, updated),) = connection.rows(f"{query} WHERE id = ?", game_id)
    lines = connection.column("SELECT data FROM game_rows WHERE game = ? ORDER BY number", game_id)
    rows = [records.parse_row(json.loads(line)) for line in lines]
    whole = validate(Header, json.loads(header) | {"content": json.loads(content)})
    return StoredGame.opened(game_id, revision, Seating.model_validate_json(seating), whole, rows, notice, updated)


def _write_header(connection: Connection, game: StoredGame) -> None:
    """Its content is kept apart, by its hash, as many games share it."""
    header = game.session.header
    content = json.dumps(header.content, ensure_ascii=False)
    digest, rest = sha256(content.encode()).hexdigest(), header.model_dump_json(exclude={"content"})
    connection.run("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, content)
    connection.run("UPDATE games SET header = ?, content = ? WHERE id = ?", rest, digest, game.id)


def _drop_unused_contents(connection: Connection) -> None:
    connection.run("DELETE FROM contents WHERE hash NOT IN (SELECT content FROM games)")


def _say(connection: Connection, game_id: str, seat: str, text: str, most: float = math.inf) -> bool:
    query = "SELECT (SELECT coalesce(max(number), 0) FROM game_chat WHERE game = games.id) FROM games WHERE id = ?"
    if (last := connection.value(query, game_id)) is None or last >= most:
        return False
    connection.run("INSERT INTO game_chat VALUES (?, ?, ?, ?, ?)", game_id, last + 1, seat, text, time.time())
    return True


def _state(game: StoredGame) -> Json:
    session = game.session
    notice = None if game.unstored else session.notice
    state = {"id": game.id, "revision": game.revision, "notice": notice, "status": session.status, "over": game.over}
    return state | {"waiting": " ".join(session.match.waiting), "updated": game.updated}


def _rows_from(game: StoredGame, first: int) -> list[tuple[str, int, str]]:
    return [(game.id, number, records.dump_row(row)) for number, row in enumerate(game.rows[first:], first)]
