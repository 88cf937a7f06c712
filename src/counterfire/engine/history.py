"""A game's history: a row per choice, and a row with a snapshot at the start of each turn and at the end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from counterfire.engine.events import Event
from counterfire.engine.state import Json, Result

RESIGN = "resign"


class Snapshot:
    """A position with no step pending. Steps are never stored, so they stay free to change.

    Most games that bots play are never saved, so the data may be given as a function, to be called when it is read.
    """

    __slots__ = ("_data", "result")

    def __init__(self, data: Json | Callable[[], Json], result: Result | None = None) -> None:
        self._data = data
        self.result = result

    @property
    def data(self) -> Json:
        if callable(data := self._data):
            data = self._data = data()
        return data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and (self.result, self.data) == (other.result, other.data)

    def __reduce__(self) -> tuple[type[Snapshot], tuple[Json, Result | None]]:
        return Snapshot, (self.data, self.result)


class Row(NamedTuple):
    """A choice or a snapshot, with the dice and events that followed it."""

    seat: str = ""
    choice: str = ""
    snapshot: Snapshot | None = None
    dice: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    draft: bool = False
    """The order goes on in the next row."""
    withdrawn: bool = False
    """The row stays in the log, but no longer counts in the game. Its dice are not rolled again."""
    consulted: bool = False
    """A rule read another side's secret, so undo stops here. This is not stored, as a replay finds it again."""


class History:
    """Rows in a linked list, newest first, so that copies of a game share them."""

    __slots__ = ("earlier", "length", "row")

    def __init__(self, row: Row, earlier: History | None) -> None:
        self.row = row
        self.earlier = earlier
        self.length: int = earlier.length + 1 if earlier else 1

    @staticmethod
    def of(rows: Iterable[Row], earlier: History | None = None) -> History | None:
        for row in rows:
            earlier = History(row, earlier)
        return earlier

    def newest_first(self) -> Iterator[Row]:
        link: History | None = self
        while link:
            yield link.row
            link = link.earlier
