"""What a host provides: somewhere to keep games, and somewhere for bots to think."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol, TypeVar

from counterfire.api.session import GameSession
from counterfire.service.seating import Seating
from counterfire.service.stored_game import Change, StoredGame

T = TypeVar("T")

_BEFORE_VARIANT = " · "


@dataclass(frozen=True, slots=True)
class Listing:
    """What can be said of a game without replaying it."""

    id: str
    title: str
    """The scenario's, and then any variant."""
    seating: Seating
    status: str
    waiting: list[str]
    over: bool
    updated: float

    @staticmethod
    def title_of(session: GameSession) -> str:
        variant = session.title.variant(session.header.content, session.header.options)
        return _BEFORE_VARIANT.join(filter(None, [session.briefing.title, variant]))

    @property
    def scenario_title(self) -> str:
        return self.title.partition(_BEFORE_VARIANT)[0]

    @property
    def variant(self) -> str:
        return self.title.partition(_BEFORE_VARIANT)[2]

    @property
    def open_seat(self) -> str | None:
        """The seat that it offers, if it is an open challenge."""
        free = (seat for seat, place in self.seating.places.items() if place.open and not place.is_bot)
        return next(free, None) if self.seating.challenge and not self.over else None


@dataclass(frozen=True, slots=True)
class Message:
    number: int
    seat: str
    """Empty for a note, such as who has taken a seat."""
    text: str
    when: float


class Store(Protocol):
    """A method that writes returns only once all of its change is safe. Any method may raise StorageError."""

    def add(self, game: StoredGame) -> None: ...

    def get(self, game_id: str) -> StoredGame:
        """The latest revision. Raises NoSuchGame."""

    def find(self, link: str, expected: int | None = None) -> StoredGame:
        """The game that a link leads or once led to. A copy at the expected revision need not be checked for age."""

    def save(self, change: Change) -> None:
        """Raises Stale, and stores nothing, if the game is no longer at the revision that the change was made to."""

    def remove(self, game_id: str) -> None: ...

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """A game that is gone is left out."""

    def running(self) -> list[Listing]: ...

    def linked_by(self, links: Collection[str]) -> list[Listing]: ...

    def say(self, game_id: str, seat: str, text: str, most: int) -> bool:
        """False if the chat already has so many messages, or the game is gone."""

    def chat(self, game_id: str, most: int) -> list[Message]:
        """The latest messages, in the order in which they were said."""


class BotRunner(Protocol):
    """Slow jobs are those of bots that search. A runner should not let them hold up the others."""

    def warm_up(self, slow: bool) -> None:
        """A job is likely soon."""

    def run(self, job: Callable[[], T], slow: bool, done: Callable[[Callable[[], T]], None]) -> None:
        """The job can be pickled. `done` is called with a function that gives its result, or raises its error."""

    def call_later(self, seconds: float, call: Callable[[], None]) -> None:
        """Never at once, even after 0 seconds."""
