"""What the engine needs from a game."""

from abc import ABC, abstractmethod
from typing import Generic

from counterfire.engine.events import Event, Line
from counterfire.engine.state import Json
from counterfire.engine.steps import S


class Rules(ABC, Generic[S]):
    """One scenario of one game with its options settled. It never changes, so matches share it."""

    seats: tuple[str, ...]
    die = 6
    """How many sides the game's dice have."""

    def rivals(self, seat: str, /) -> tuple[str, ...]:
        """Who wins if this seat resigns."""
        return tuple(other for other in self.seats if other != seat)

    @abstractmethod
    def set_up(self) -> S:
        """The position before the first turn, with no step pending."""

    @abstractmethod
    def begin_turn(self, state: S, /) -> None:
        """Push the next turn's steps. Called whenever none is pending and the game is not over."""

    @abstractmethod
    def mask(self, state: S, seat: str | None, /) -> S:
        """A copy with all that the seat cannot know blanked, in its steps too. None is a spectator."""

    @abstractmethod
    def dump(self, state: S, /) -> Json:
        """The game's own data, without steps or result. Leaving out default values keeps digests stable."""

    @abstractmethod
    def restore(self, data: Json) -> S:
        """The reverse of `dump`. The data may come from a user's file: raise BadInput if it is not a position."""

    @abstractmethod
    def describe(self, event: Event) -> Line: ...
