"""How the lab counts a game's units and losses. The default reads the scene; a game may override it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, islice, pairwise
from typing import Generic, NamedTuple, TypeVar

from counterfire.engine import BadInput, Event, Json
from counterfire.engine.errors import unknown
from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.dials import Dial, around, counting
from counterfire.gamebase.scene import Point, Scene

T = TypeVar("T")

_MOST_OF_A_KIND = 99


class Fighter(NamedTuple):
    """A unit as the lab counts it."""

    seat: str
    """Empty for an enemy that the rules play."""
    kind: str
    at: Point | None = None
    """Where it is drawn, if it is on the board."""
    worth: float = 1
    number: int = 1
    id: str = ""
    """Its piece's id, for one that shares the credit for a loss."""
    symbol: str = ""
    """Its drawing, if it shares that credit and has no piece."""


class Kind(NamedTuple):
    seat: str
    id: str
    name: str


class Loss(NamedTuple):
    victim: Fighter
    """Its `worth` is the worth that was lost, and its `at` is where that happened."""
    by: Sequence[Fighter] = ()
    """Those who share the credit, each in proportion to its `worth`."""


UnitCensus = Mapping[str, Fighter]
"""The units that are still in the game, by their ids."""


class Analyst(Generic[S]):
    currency = ""
    """The unit of `worth`, such as points. If it is empty, each unit is worth one."""
    grain = 40
    """The side of a heat map's squares, in board units. At 0, units stand at the centres of the board's own cells."""

    def __init__(self, scene: Callable[[View[S]], Scene]) -> None:
        self._scene = scene

    def census(self, state: S, /) -> UnitCensus:
        pieces = self._scene(View(state, None)).pieces
        return {piece.id: Fighter(piece.seat, piece.caption or piece.symbol, piece.at) for piece in pieces}

    def losses(self, end: S, events: Sequence[Event], censuses: Sequence[UnitCensus], /) -> Iterator[Loss]:
        """The losses of a whole game, given its last position and a census from each turn's start and the end."""
        for before, after in pairwise(censuses):
            yield from (Loss(fighter) for name, fighter in before.items() if name not in after)

    def turns(self, end: S, events: Sequence[Event], censuses: Sequence[UnitCensus], /) -> int:
        return len(censuses) - 1

    def forces(self, start: S, /) -> Counter[Kind]:
        """The number of units at the start, for each kind that `resize` can change."""
        return Counter()

    def resize(self, content: Json, options: Mapping[str, object], seat: str, kind: str, count: int, /) -> None:
        """Change the content in place, so that the seat has `count` units of this kind."""
        raise BadInput("this game cannot change the size of a force; sweep a setting of its scenario instead")

    def dials(self, start: S, content: Json, /) -> Iterator[Dial]:
        """What Make it fair may change in the scenario's file."""
        return iter(())

    def unit_dial(self, kind: Kind, now: int, group: str, note: str) -> Dial:
        """For a game whose `resize` changes only the scenario's own file."""

        def turn(content: Json, count: int) -> None:
            self.resize(content, {}, kind.seat, kind.id, count)

        label, settings, says = f"How many: {kind.name}", around(now, 0, _MOST_OF_A_KIND), counting("unit")
        return Dial(f"{kind.seat}.units.{kind.id}", group, label, now, settings, turn, says, note)


def resized(entries: Sequence[T], chosen: Callable[[T], bool], count: int, extra: Sequence[T]) -> list[T]:
    """The entries, with exactly `count` that are `chosen`. The last are dropped, or more are copied from `extra`."""
    surplus = [number for number, entry in enumerate(entries) if chosen(entry)][count:]
    missing = max(0, count - sum(map(chosen, entries)))
    return [*(entry for number, entry in enumerate(entries) if number not in surplus), *islice(cycle(extra), missing)]


def check_kind(kind: str, known: Mapping[str, object]) -> None:
    if kind not in known:
        raise BadInput(unknown("unit", kind, known))
