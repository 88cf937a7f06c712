"""A game's history: a row per choice, and a row with a snapshot at the start of each turn and at the end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from counterfire.engine.events import Event
from counterfire.engine.state import Json, Result

RESIGN = "resign"


class Snapshot(NamedTuple):
    """A position with no step pending. Steps are never stored, so they stay free to change."""

    data: Json
    result: Result | None = None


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
    """Kept to be read, but no longer part of the game. Its dice stay used up."""
    consulted: bool = False
    """A rule read another side's secret. Not stored: replay finds it again."""

    def agrees_with(self, other: Row) -> bool:
        return (self.snapshot, self.dice, self.events) == (other.snapshot, other.dice, other.events)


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
