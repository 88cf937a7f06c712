"""A club night: who came, its rounds and their tables, and the clock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from counterfire.campaign.results import Result
from counterfire.campaign.terms import Route, Serial
from counterfire.files.schema import Schema

USUAL_MINUTES = 60
"""A house value."""
MOST_MINUTES = 600


class Table(Schema):
    number: Serial
    allies: Serial
    """The player who represents the Allies, which may not be their own side."""
    axis: Serial
    route: Route

    @property
    def players(self) -> tuple[int, int]:
        return self.allies, self.axis

    def with_players(self, new: Mapping[int, int]) -> "Table":
        allies, axis = (new.get(player, player) for player in self.players)
        return self.model_copy(update={"allies": allies, "axis": axis})


class Clock(Schema):
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)]
    """The length that the round was given."""
    seconds: Annotated[int, Field(ge=0, le=10**6)]
    """What was left when it was last started or paused."""
    since: AwareDatetime | None = None
    """None while it is paused."""

    @property
    def ends(self) -> float | None:
        return self.since.timestamp() + self.seconds if self.since else None

    def left(self, now: datetime) -> int:
        return self.seconds if self.ends is None else max(0, round(self.ends - now.timestamp()))


@dataclass(frozen=True, slots=True)
class Round:
    turn: int
    after_game: int
    """The last game on record when it was paired. Only a later one can be a table's."""
    tables: tuple[Table, ...] = ()
    waiting: tuple[int, ...] = ()

    @property
    def seated(self) -> set[int]:
        return {player for table in self.tables for player in table.players}

    def table_of(self, player: int) -> Table | None:
        return next((table for table in self.tables if player in table.players), None)

    def merged(self, double: int, kept: int) -> "Round":
        """If both were given a table, the double's is cleared."""
        tables = (table for table in self.tables if double not in table.players or kept not in self.seated)
        merged = replace(self, tables=tuple(table.with_players({double: kept}) for table in tables))
        waiting = {kept if player == double else player for player in self.waiting} - merged.seated
        return replace(merged, waiting=tuple(sorted(waiting)))


@dataclass(frozen=True, slots=True)
class Night:
    day: date
    present: frozenset[int] = frozenset()
    rounds: tuple[Round, ...] = ()
    clock: Clock | None = None
    minutes: int = USUAL_MINUTES
    ended: bool = False

    def merged(self, double: int, kept: int) -> "Night":
        present = frozenset(kept if player == double else player for player in self.present)
        return replace(self, present=present, rounds=tuple(each.merged(double, kept) for each in self.rounds))

    def games(self, results: Mapping[int, Result]) -> dict[tuple[int, int], int]:
        """By round and table, the game that was reported there: the first of its two players' that no other has."""
        first = self.rounds[0].after_game if self.rounds else 10**9
        free = {game: set(results[game].players) for game in sorted(results) if game > first}
        found = {}
        for number, each in enumerate(self.rounds, 1):
            for table in each.tables:
                theirs = (game for game, two in free.items() if game > each.after_game and two == set(table.players))
                if game := next(theirs, None):
                    found[number, table.number] = game
                    del free[game]
        return found


def streaks(nights: Iterable[Night]) -> dict[int, int]:
    """The rounds that each player has played since they last sat out."""
    played: dict[int, int] = {}
    for each in (each for night in nights for each in night.rounds):
        played |= {player: played.get(player, 0) + 1 for player in each.seated} | dict.fromkeys(each.waiting, 0)
    return played
