"""One revision of a stored game, and the change from one revision to the next."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, NamedTuple

from counterfire.api.session import GameSession
from counterfire.api.upgrading import upgraded_record
from counterfire.engine.history import Row
from counterfire.files.records import Header
from counterfire.service.link_secrets import new_secret
from counterfire.service.pauses import past_sole_choices
from counterfire.service.seating import LAPSED, PERSON, Seating


class Change(NamedTuple):
    """It counts only once the service has committed it."""

    before: StoredGame
    after: StoredGame
    note: str = ""
    """It goes into the chat, so that every player sees what was done."""


@dataclass(frozen=True, slots=True)
class StoredGame:
    """Its session is never played on: a change is made to a copy."""

    id: str
    revision: int
    seating: Seating
    session: GameSession
    updated: float
    """When the game began to wait as it does, which is what the clock of an abandoned seat counts from."""
    rows: list[Row]
    orders: list[int]
    """The number of each row's order. Players see only these, as a count of rows would tell the length of a plot."""
    kept: int = 0
    """How many rows are as they were in the revision before."""
    shown: dict[Any, Any] = field(default_factory=dict)
    """What pages were sent of this revision, so that the next need only say what differs."""
    unstored: bool = False
    """Opening it upgraded it or withdrew rows. The store keeps it as it was until the next order."""
    ahead: int = 0
    """1 if opening it withdrew rows. That counts as a revision, so that a page that was left open is known as stale."""
    unasked: frozenset[int] = frozenset()
    """The rows in which a question with one answer was answered for a person. This is not stored."""

    @classmethod
    def new(cls, session: GameSession, seating: Seating, game_id: str = "") -> StoredGame:
        rows = session.match.rows
        return cls(game_id or new_secret(), 1, seating, session, time.time(), rows, _numbered(rows, 1))

    @classmethod
    def at_one_screen(cls, session: GameSession, players: Mapping[str, str], from_record: bool = False) -> StoredGame:
        """Its id is its link."""
        link = new_secret()
        return cls.new(session, Seating.at_one_screen(players, link).but(from_record=from_record), link)

    @classmethod
    def opened(
        cls, game_id: str, revision: int, seating: Seating, header: Header, rows: list[Row], notice: str, updated: float
    ) -> StoredGame:
        """From what a store has kept, brought up to today's rules."""
        session = GameSession.resume(*upgraded_record(header, rows))
        ahead = 1 if session.notice else 0
        session.notice = session.notice or notice
        game = cls.new(session, seating, game_id)
        bridged = [(row.choice, row.dice) for row in game.rows] != [(row.choice, row.dice) for row in rows]
        unstored = bool(ahead) or bridged or session.header != header
        return replace(game, revision=revision + ahead, updated=updated, unstored=unstored, ahead=ahead)

    def advanced(self, session: GameSession, note: str = "") -> Change:
        """A request to take back stands while others play. It ends if its seat plays on, or anything is struck out."""
        later = self._then(session, self.seating)
        if asked := self.seating.taking_back:
            own = any(row.seat == asked[0] for row in later.rows[later.kept :])
            if own or later.over or later.kept < len(self.rows):
                return Change(self, replace(later, seating=self.seating.but(taking_back=())), note or LAPSED)
        return Change(self, later, note)

    def played_on(self, session: GameSession) -> Change:
        """After an order, and past any questions that follow it with only one answer."""
        later = self.advanced(past_sole_choices(session, self.people))
        unasked = later.after.unasked.union(range(session.match.length, len(later.after.rows)))
        return later._replace(after=replace(later.after, unasked=unasked))

    def reseated(self, seating: Seating, note: str) -> Change:
        return Change(self, self._then(self.session, seating), note)

    def _then(self, session: GameSession, seating: Seating) -> StoredGame:
        kept, new = self._shared_with(session)
        unstored = self.unstored and session is self.session
        rows, orders = self.rows[:kept] + new, self.orders[:kept] + _numbered(new, self.complete_in(kept) + 1)
        updated = self.updated if session is self.session and self._waits_on(seating) else time.time()
        later = StoredGame(self.id, self.revision + 1, seating, session, updated, rows, orders, kept, {}, unstored)
        return replace(later, unasked=frozenset(row for row in self.unasked if row < kept))

    @property
    def stored_revision(self) -> int:
        return self.revision - self.ahead

    def name_of(self, seat: str) -> str:
        return self.seating.places[seat].name or self.session.seat_name(seat)

    def complete_in(self, rows: int) -> int:
        """How many whole orders the first so many rows hold."""
        return self.orders[rows - 1] - self.rows[rows - 1].draft if rows else 0

    @property
    def players(self) -> dict[str, str]:
        """For each seat, PERSON or a bot's level."""
        return self.seating.players

    @property
    def people(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == PERSON]

    @property
    def bots(self) -> dict[str, str]:
        return {seat: player for seat, player in self.players.items() if player != PERSON}

    @property
    def over(self) -> bool:
        return self.session.match.state.result is not None

    @property
    def waits_for_bot(self) -> bool:
        return any(self.seating.places[seat].is_bot for seat in self.session.match.waiting)

    @property
    def in_campaign(self) -> bool:
        return bool(self.session.header.content.get("link"))

    def _waits_on(self, seating: Seating) -> bool:
        """Whether the seats that are asked are in the same hands in that seating."""
        return all(self.seating.places[seat] == seating.places[seat] for seat in self.session.match.waiting)

    def _shared_with(self, later: GameSession) -> tuple[int, list[Row]]:
        """How many rows the later session keeps, and those that follow them."""
        new, link = [], later.match.history
        while link and link.length > len(self.rows):
            new.append(link.row)
            link = link.earlier
        if link is self.session.match.history:
            return len(self.rows), new[::-1]
        rows = later.match.rows
        pairs = enumerate(zip(self.rows, rows, strict=False))
        changed = (n for n, (old, row) in pairs if old is not row and old._replace(consulted=row.consulted) != row)
        kept = next(changed, min(len(rows), len(self.rows)))
        return kept, rows[kept:]


def _numbered(rows: list[Row], first: int) -> list[int]:
    return list(accumulate((not row.draft for row in rows), initial=first))[:-1]
