"""The three kinds of step. Each concrete step is an immutable value, named after the rule that it carries out."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, Literal, Self, TypeVar

from counterfire.engine.chance import Roll, Rolled
from counterfire.engine.errors import Refusal
from counterfire.engine.odds import Odds
from counterfire.engine.state import State
from counterfire.engine.values import Value

S = TypeVar("S", bound=State)


class Step(Value, Generic[S]):
    """Not an ABC, which would slow every `isinstance`. The type check still finds a missing method."""

    __slots__ = ()

    waits_for: ClassVar[Literal["nothing", "chance", "a player"]]
    """The kind of step. The engine's inner loop reads this, which is quicker than `isinstance`."""

    def odds(self, state: S, /) -> Sequence[Odds]:
        """The chances of what is about to be rolled for, if anything."""
        return ()

    def masked(self, state: S, seat: str | None, /) -> Self:
        """The step without what this seat may not know of it."""
        return self


class Action(Step[S]):
    """Runs at once."""

    __slots__ = ()

    waits_for = "nothing"

    @abstractmethod
    def run(self, state: S, /) -> None: ...


class Chance(Step[S]):
    """Waits for dice or a draw."""

    __slots__ = ()

    waits_for = "chance"

    @abstractmethod
    def roll(self, state: S, /) -> Roll: ...

    @abstractmethod
    def resolve(self, state: S, rolled: Rolled, /) -> None: ...


class Decision(Step[S]):
    """Waits for a player. It is off the stack when `apply` runs, and pushes itself again if it has more to ask."""

    __slots__ = ()

    waits_for = "a player"
    drafting: ClassVar[bool] = False
    """True for the later parts of an order (the destination, after the unit). These are never answered for the player,
    so that an order can be drafted in full, and its odds seen, before it is given."""

    @abstractmethod
    def seats(self, state: S, /) -> tuple[str, ...]:
        """Who may answer. This must depend on public facts alone."""

    @abstractmethod
    def prompt(self, state: S, seat: str, /) -> str: ...

    @abstractmethod
    def choices(self, state: S, seat: str, /) -> list[str]:
        """Legal choices, never none. Where there are too many to list, a sample."""

    def offers_several(self, state: S, /) -> bool:
        """True if public facts quickly show two legal choices. The rest are then listed only if someone asks.

        It is then never answered for the player, even if only one of its choices is ever listed.
        """
        return False

    @abstractmethod
    def refusal(self, state: S, seat: str, choice: str, /) -> Refusal | None:
        """Why any text at all is not a legal choice, or None if it is one."""

    @abstractmethod
    def apply(self, state: S, seat: str, choice: str, /) -> None: ...
