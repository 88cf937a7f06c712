"""A position: plain data and a stack of pending steps."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from counterfire.engine.events import Event

if TYPE_CHECKING:
    from counterfire.engine.steps import Step

Json = dict[str, Any]
T = TypeVar("T")


class Result(NamedTuple):
    """How a game ended. No winners is a draw, or a lost solitaire game."""

    winners: tuple[str, ...]
    text: str


class State:
    """A game subclasses this with its own data, and extends `copy` to cover it."""

    __slots__ = ("consulted", "logged", "result", "steps")

    def __init__(self) -> None:
        self.steps: list[Step[Any]] = []
        self.result: Result | None = None
        # The events since the last choice, and the holders of each secret read since. The engine empties both.
        self.logged: list[Event] = []
        self.consulted: list[tuple[str, ...]] = []

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self.logged)

    def push(self, *steps: Step[Any]) -> None:
        """Carry out these steps, in this order, before anything that is already pending."""
        self.steps += steps[::-1]

    def log(
        self, kind: str, rule: str, /, dice: tuple[int, ...] = (), seen_by: tuple[str, ...] | None = None, **facts: Any
    ) -> None:
        """A fact that is a tuple is logged as a list, as it would be read from a record."""
        for name, fact in facts.items():
            if isinstance(fact, tuple):
                facts[name] = list(fact)
        self.logged.append(Event(kind, rule, facts, dice, seen_by))

    def finish(self, result: Result) -> None:
        self.result = result
        self.steps.clear()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.steps = self.steps.copy()
        twin.result = self.result
        twin.logged = []
        twin.consulted = []
        return twin


class Hidden(Exception):
    """A rule needed a secret that is blank in this masked state."""


@dataclass(frozen=True, slots=True)
class Secret(Generic[T]):
    """A value that only its holders know.

    Rules read it through `open`. That is how the engine learns, with no help from the game, where undo must stop,
    where a preview must stop, and when skipping a question would give something away.
    """

    holders: tuple[str, ...]
    value: T | None = field(repr=False)

    def open(self, state: State) -> T:
        state.consulted.append(self.holders)
        if self.value is None:
            raise Hidden
        return self.value

    def masked(self, seat: str | None) -> Secret[T]:
        return self if seat in self.holders else Secret(self.holders, None)
