"""Stored games. The database is the truth: two servers may share one, and the later of two rival orders is refused."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from secrets import token_urlsafe
from threading import Lock

from sqlalchemy import Connection, delete, insert, select, update

from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput, Json
from counterfire.engine.history import Row
from counterfire.files import records
from counterfire.files.records import Header
from counterfire.files.schema import reading, validate
from counterfire.store.database import Database
from counterfire.store.tables import game_rows, games

PERSON = "person"
_KEPT_IN_MEMORY = 256


class NoSuchGame(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such game here. It may have been deleted.")


class Stale(BadInput):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that order was made, so it was not played.")


@dataclass(frozen=True, slots=True)
class StoredGame:
    """One revision of a game. Its sitting is never played on: a change is made to a copy."""

    id: str
    revision: int
    players: Mapping[str, str]
    """For each seat, PERSON or a bot's level."""
    sitting: Sitting

    @property
    def people(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == PERSON]

    @property
    def bots(self) -> dict[str, str]:
        return {seat: player for seat, player in self.players.items() if player != PERSON}

    @property
    def waits_for_bot(self) -> bool:
        return any(seat in self.bots for seat in self.sitting.match.waiting)


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    title: str
    players: dict[str, str]
    status: str
    over: bool
    updated: float


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: dict[str, StoredGame] = {}
        self._lock = Lock()

    def add(self, sitting: Sitting, players: Mapping[str, str]) -> StoredGame:
        game = StoredGame(token_urlsafe(12), 1, players, sitting)
        fixed = {"header": sitting.header.model_dump_json(), "players": json.dumps(players)}
        with self._database.transaction(writing=True) as connection:
            connection.execute(insert(games).values(id=game.id, title=sitting.briefing.title, **fixed, **_state(game)))
            _insert_rows(connection, game.id, sitting.match.rows, 0)
        return self._remember(game)

    def get(self, game_id: str) -> StoredGame:
        with self._database.transaction() as connection:
            revision = connection.scalar(select(games.c.revision).where(games.c.id == game_id))
            if revision is None:
                raise NoSuchGame
            if (known := self._recent.get(game_id)) and known.revision == revision:
                return known
            stored = connection.execute(select(games).where(games.c.id == game_id)).one()
            lines = select(game_rows.c.data).where(game_rows.c.game == game_id).order_by(game_rows.c.number)
            with reading("this saved game cannot be opened"):
                rows = [records.parse_row(json.loads(line)) for line in connection.scalars(lines)]
                sitting = Sitting.resume(validate(Header, json.loads(stored.header)), rows)
        game = StoredGame(game_id, revision, json.loads(stored.players), sitting)
        if sitting.notice:
            # A corrected rule has withdrawn some rows, and the next order must not be stored after the old ones.
            return self._write(game, sitting, kept=0)
        sitting.notice = stored.notice
        return self._remember(game)

    def advance(self, game: StoredGame, later: Sitting) -> StoredGame:
        """Store the sitting that follows from this revision, by an order or an undo. Raises Stale if another has."""
        pairs = zip(game.sitting.match.rows, later.match.rows, strict=False)
        alike = [old is new or old._replace(consulted=new.consulted) == new for old, new in pairs]
        return self._write(game, later, kept=alike.index(False) if False in alike else len(alike))

    def remove(self, game_id: str) -> None:
        with self._database.transaction(writing=True) as connection:
            if not connection.execute(delete(games).where(games.c.id == game_id)).rowcount:
                raise NoSuchGame

    def listings(self) -> list[Listing]:
        """The latest first."""
        columns = (games.c.id, games.c.title, games.c.players, games.c.status, games.c.over, games.c.updated)
        with self._database.transaction() as connection:
            found = connection.execute(select(*columns).order_by(games.c.updated.desc())).all()
        return [Listing(row.id, row.title, json.loads(row.players), row.status, row.over, row.updated) for row in found]

    def _write(self, game: StoredGame, later: Sitting, kept: int) -> StoredGame:
        changed = replace(game, revision=game.revision + 1, sitting=later)
        unchanged_so_far = (games.c.id == game.id) & (games.c.revision == game.revision)
        with self._database.transaction(writing=True) as connection:
            if not connection.execute(update(games).where(unchanged_so_far).values(_state(changed))).rowcount:
                raise Stale
            connection.execute(delete(game_rows).where(game_rows.c.game == game.id, game_rows.c.number >= kept))
            _insert_rows(connection, game.id, later.match.rows, kept)
        return self._remember(changed)

    def _remember(self, game: StoredGame) -> StoredGame:
        with self._lock:
            self._recent.pop(game.id, None)
            self._recent[game.id] = game
            if len(self._recent) > _KEPT_IN_MEMORY:
                del self._recent[next(iter(self._recent))]
        return game


def _state(game: StoredGame) -> Json:
    sitting = game.sitting
    over = sitting.match.state.result is not None
    state = {"revision": game.revision, "notice": sitting.notice, "status": sitting.status, "over": over}
    return state | {"updated": time.time()}


def _insert_rows(connection: Connection, game_id: str, rows: list[Row], first: int) -> None:
    if new := [{"game": game_id, "number": n, "data": records.dump_row(rows[n])} for n in range(first, len(rows))]:
        connection.execute(insert(game_rows), new)
