"""One revision of a game that is kept on the server."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from counterfire.api.sitting import Sitting
from counterfire.engine.history import Row
from counterfire.hosts.sqlite.company import PERSON, Company


@dataclass(frozen=True, slots=True)
class StoredGame:
    """Its sitting is never played on: a change is made to a copy."""

    id: str
    revision: int
    company: Company
    sitting: Sitting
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
    """Opening it upgraded it or withdrew rows. The database keeps it as it was until the next order."""
    ahead: int = 0
    """1 if opening it withdrew rows. That counts as a revision, so that a page that was left open is known as stale."""

    @classmethod
    def of(cls, game_id: str, revision: int, company: Company, sitting: Sitting, updated: float) -> StoredGame:
        rows = sitting.match.rows
        return cls(game_id, revision, company, sitting, updated, rows, _numbered(rows, 1))

    def then(self, sitting: Sitting, company: Company) -> StoredGame:
        kept, new = self._shared_with(sitting)
        unstored = self.unstored and sitting is self.sitting
        rows, orders = self.rows[:kept] + new, self.orders[:kept] + _numbered(new, self.complete_in(kept) + 1)
        updated = self.updated if sitting is self.sitting and self._waits_on(company) else time.time()
        return StoredGame(self.id, self.revision + 1, company, sitting, updated, rows, orders, kept, {}, unstored)

    @property
    def stored_revision(self) -> int:
        return self.revision - self.ahead

    def name_of(self, seat: str) -> str:
        return self.company.places[seat].name or self.sitting.seat_name(seat)

    def complete_in(self, rows: int) -> int:
        """How many whole orders the first so many rows hold."""
        return self.orders[rows - 1] - self.rows[rows - 1].draft if rows else 0

    @property
    def players(self) -> dict[str, str]:
        """For each seat, PERSON or a bot's level."""
        return self.company.players

    @property
    def people(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == PERSON]

    @property
    def bots(self) -> dict[str, str]:
        return {seat: player for seat, player in self.players.items() if player != PERSON}

    @property
    def over(self) -> bool:
        return self.sitting.match.state.result is not None

    @property
    def waits_for_bot(self) -> bool:
        return any(self.company.places[seat].is_bot for seat in self.sitting.match.waiting)

    @property
    def in_campaign(self) -> bool:
        return bool(self.sitting.header.content.get("link"))

    def _waits_on(self, company: Company) -> bool:
        """Whether the seats that are asked are in the same hands in that company."""
        return all(self.company.places[seat] == company.places[seat] for seat in self.sitting.match.waiting)

    def _shared_with(self, later: Sitting) -> tuple[int, list[Row]]:
        """How many rows the later sitting keeps, and those that follow them."""
        new, link = [], later.match.history
        while link and link.length > len(self.rows):
            new.append(link.row)
            link = link.earlier
        if link is self.sitting.match.history:
            return len(self.rows), new[::-1]
        rows = later.match.rows
        pairs = enumerate(zip(self.rows, rows, strict=False))
        changed = (n for n, (old, row) in pairs if old is not row and old._replace(consulted=row.consulted) != row)
        kept = next(changed, min(len(rows), len(self.rows)))
        return kept, rows[kept:]


def _numbered(rows: list[Row], first: int) -> list[int]:
    return list(accumulate((not row.draft for row in rows), initial=first))[:-1]
