"""Stored games. The database is the truth: two servers may share one, and the later of two rival orders is refused."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, true

from counterfire.api.session import GameSession
from counterfire.api.upgrading import upgraded_record
from counterfire.engine import BadInput, Json
from counterfire.files import records
from counterfire.files.records import Header
from counterfire.files.schema import reading, validate
from counterfire.hosts.sqlite import chat
from counterfire.hosts.sqlite.company import LAPSED, Company
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.link_secrets import hashed, new_secret
from counterfire.hosts.sqlite.recent import Recent
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.sqlite.tables import contents, game_links, game_rows, games

_KEPT_IN_MEMORY = 400

_UPDATE = """
UPDATE games SET revision = :revision, notice = coalesce(:notice, notice), status = :status, waiting = :waiting,
"over" = :over, updated = :updated WHERE id = :id AND revision = :earlier
"""

Listener = Callable[[StoredGame | None, StoredGame], None]
"""Told of a game before and after a change, once it is on disk."""


class NoSuchGame(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such game here. It may have been deleted, or this link replaced.")


class Stale(BadInput):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that order was made, so it was not played.")


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    title: str
    company: Company
    status: str
    waiting: list[str]
    over: bool
    updated: float


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = Recent[str, StoredGame](_KEPT_IN_MEMORY)
        self._linked = Recent[str, str](10 * _KEPT_IN_MEMORY)
        self.listeners: list[Listener] = []

    def add(self, session: GameSession, players: Mapping[str, str], from_record: bool = False) -> StoredGame:
        """A game at one screen, whose id is its link."""
        link = new_secret()
        return self.add_for(session, Company.at_one_screen(players, link).but(from_record=from_record), link)

    def add_for(self, session: GameSession, company: Company, game_id: str = "") -> StoredGame:
        game = StoredGame.of(game_id or new_secret(), 1, company, session, time.time())
        header, content = _header_and_content(session.header)
        row = {"id": game.id, "company": _dumped(company), "title": session.briefing.title, **header, **_state(game)}
        with self._database.transaction(writing=True) as connection:
            connection.execute(insert(contents).prefix_with("OR IGNORE"), content)
            connection.execute(insert(games), row)
            connection.execute(insert(game_rows), _rows_from(game, 0))
            connection.execute(insert(game_links), _links(game))
        return self._changed(None, game)

    def get(self, game_id: str, expected: int | None = None) -> StoredGame:
        """With the revision that a page has, the disk need not be asked: a write will check it anyway."""
        known = self._recent.get(game_id)
        if known and known.revision == expected:
            return known
        with self._database.transaction() as connection:
            revision = connection.scalar(select(games.c.revision).where(games.c.id == game_id))
            if revision is None:
                raise NoSuchGame
            if known and known.stored_revision == revision:
                return known
            with reading("this saved game cannot be opened"):
                return self._recent.put(game_id, _load(connection, game_id))

    def find(self, link: str, expected: int | None = None) -> StoredGame:
        """The game that a link once led to. Its company says what the link opens now."""
        if not (game_id := self._linked.get(link)):
            with self._database.transaction() as connection:
                game_id = connection.scalar(select(game_links.c.game).where(game_links.c.hash == hashed(link)))
            if not game_id:
                raise NoSuchGame
            self._linked.put(link, game_id)
        return self.get(game_id, expected)

    def at_hand(self, link: str, expected: int) -> bool:
        """Whether `find` would answer from memory."""
        known = self._recent.get(self._linked.get(link) or "")
        return known is not None and known.revision == expected

    def advance(self, game: StoredGame, later: GameSession, note: str = "") -> StoredGame:
        """Store the session that follows from this revision, by an order or an undo. Raises Stale if another has."""
        return self._write(game, _advanced(game, later), note)

    async def advance_unblocked(self, game: StoredGame, session: GameSession) -> StoredGame:
        """As `advance`, for an event loop, which serves others while the disk works."""
        later = _advanced(game, session)
        if not await asyncio.wrap_future(self._begin_writing(game, later)):
            raise Stale
        return self._changed(game, later)

    def reseat(self, game: StoredGame, company: Company, note: str = "") -> StoredGame:
        """The note goes into the chat, so that no change of seats is made unseen."""
        return self._write(game, game.then(game.session, company), note)

    def remove(self, game_id: str) -> None:
        with self._database.transaction(writing=True) as connection:
            if not (digest := connection.scalar(select(games.c.content).where(games.c.id == game_id))):
                raise NoSuchGame
            connection.execute(delete(games).where(games.c.id == game_id))
            unused = ~exists().where(games.c.content == digest)
            connection.execute(delete(contents).where(contents.c.hash == digest, unused))
        self._recent.drop(game_id)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        with self._database.transaction() as connection:
            found = connection.execute(select(games.c.id, games.c.revision).where(games.c.id.in_(ids)))
            return {row.id: row.revision for row in found}

    def listings(self, most: int | None = None, before: float | None = None) -> list[Listing]:
        """The latest first."""
        return self._list(true() if before is None else games.c.updated < before, most)

    def linked_by(self, links: Collection[str]) -> list[Listing]:
        return self._list(games.c.id.in_(select(game_links.c.game).where(game_links.c.hash.in_(map(hashed, links)))))

    def waiting_for_bots(self) -> list[str]:
        running = self._list(~games.c.over)
        return [game.id for game in running if any(game.company.places[seat].is_bot for seat in game.waiting)]

    def _list(self, wanted: ColumnElement[bool], most: int | None = None) -> list[Listing]:
        with self._database.transaction() as connection:
            found = connection.execute(select(games).where(wanted).order_by(games.c.updated.desc()).limit(most)).all()
        return [
            Listing(row.id, row.title, _company(row.company), row.status, row.waiting.split(), row.over, row.updated)
            for row in found
        ]

    def _write(self, game: StoredGame, later: StoredGame, note: str = "") -> StoredGame:
        if not self._begin_writing(game, later, note).result():
            raise Stale
        return self._changed(game, later)

    def _begin_writing(self, game: StoredGame, later: StoredGame, note: str = "") -> Future[bool]:
        rewrites = game.unstored and not later.unstored
        kept = 0 if rewrites else later.kept
        changes, rows = _state(later) | {"id": game.id, "earlier": game.stored_revision}, _rows_from(later, kept)

        def write(connection: sqlite3.Connection) -> bool:
            if not connection.execute(_UPDATE, changes).rowcount:
                return False
            if rewrites:
                _rewrite_header(connection, later)
            if kept < len(game.rows):
                connection.execute("DELETE FROM game_rows WHERE game = ? AND number >= ?", (game.id, kept))
            connection.executemany("INSERT INTO game_rows VALUES (:game, :number, :data)", rows)
            if later.company is not game.company:
                connection.execute("UPDATE games SET company = ? WHERE id = ?", (_dumped(later.company), game.id))
                connection.execute("DELETE FROM game_links WHERE game = ?", (game.id,))
                connection.executemany("INSERT INTO game_links VALUES (:hash, :game)", _links(later))
            if said := note or LAPSED * bool(game.company.taking_back and not later.company.taking_back):
                chat.add(connection, game.id, "", said)
            return True

        return self._database.write_with_others(write)

    def _changed(self, before: StoredGame | None, game: StoredGame) -> StoredGame:
        self._recent.put(game.id, game)
        for listener in self.listeners:
            listener(before, game)
        return game


def _advanced(game: StoredGame, later: GameSession) -> StoredGame:
    """A request to take back stands while others play. It ends if its own seat plays on, or anything is struck out."""
    advanced = game.then(later, game.company)
    if asked := game.company.taking_back:
        own = any(row.seat == asked[0] for row in advanced.rows[advanced.kept :])
        if own or advanced.over or advanced.kept < len(game.rows):
            return replace(advanced, company=game.company.but(taking_back=()))
    return advanced


def _load(connection: Connection, game_id: str) -> StoredGame:
    with_content = select(games, contents.c.data).join(contents, contents.c.hash == games.c.content)
    stored = connection.execute(with_content.where(games.c.id == game_id)).one()
    lines = select(game_rows.c.data).where(game_rows.c.game == game_id).order_by(game_rows.c.number)
    rows = [records.parse_row(json.loads(line)) for line in connection.scalars(lines)]
    header = validate(Header, json.loads(stored.header) | {"content": json.loads(stored.data)})
    session = GameSession.resume(*upgraded_record(header, rows))
    ahead = 1 if session.notice else 0
    session.notice = session.notice or stored.notice
    game = StoredGame.of(game_id, stored.revision + ahead, _company(stored.company), session, stored.updated)
    return replace(game, unstored=bool(ahead) or session.header != header, ahead=ahead)


def _header_and_content(header: Header) -> tuple[Json, Json]:
    """The game's columns, and the row of the content that many games share."""
    content = json.dumps(header.content, ensure_ascii=False)
    digest = sha256(content.encode()).hexdigest()
    return {"header": header.model_dump_json(exclude={"content"}), "content": digest}, {"hash": digest, "data": content}


def _rewrite_header(connection: sqlite3.Connection, game: StoredGame) -> None:
    header, content = _header_and_content(game.session.header)
    connection.execute("INSERT OR IGNORE INTO contents VALUES (:hash, :data)", content)
    connection.execute("UPDATE games SET header = :header, content = :content WHERE id = :id", header | {"id": game.id})
    connection.execute("DELETE FROM contents WHERE hash NOT IN (SELECT content FROM games)")


def _company(stored: str) -> Company:
    return Company.model_validate_json(stored)


def _dumped(company: Company) -> str:
    return company.model_dump_json(exclude_defaults=True)


def _state(game: StoredGame) -> Json:
    session = game.session
    notice = None if game.unstored else session.notice
    state = {"revision": game.revision, "notice": notice, "status": session.status, "over": game.over}
    return state | {"waiting": " ".join(session.match.waiting), "updated": game.updated}


def _rows_from(game: StoredGame, first: int) -> list[Json]:
    new = enumerate(game.rows[first:], first)
    return [{"game": game.id, "number": number, "data": records.dump_row(row)} for number, row in new]


def _links(game: StoredGame) -> list[Json]:
    return [{"hash": link, "game": game.id} for link in game.company.links]
