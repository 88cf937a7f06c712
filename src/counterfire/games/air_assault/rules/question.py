"""What every decision of the game shares, and the d10."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Chance, Decision, Refusal, Roll, Rolled
from counterfire.engine.errors import quoted
from counterfire.games.air_assault.state import SEAT, Tour

D10 = Roll(tuple(str(face) for face in range(1, 11)))


class Question(Decision[Tour]):
    """A choice is a verb and its words. `why_not` and `act` only ever see one of the `candidates`."""

    __slots__ = ()

    rule: ClassVar[str]

    @abstractmethod
    def ask(self, tour: Tour) -> str: ...

    @abstractmethod
    def candidates(self, tour: Tour) -> Iterable[str]:
        """Every choice that makes sense here, legal or not."""

    def unlisted(self, tour: Tour, choice: str) -> bool:
        """Whether this is a candidate that only a person would want, and so is left out of `choices`."""
        return False

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        return None

    @abstractmethod
    def act(self, tour: Tour, verb: str, words: list[str]) -> None: ...

    def seats(self, tour: Tour) -> tuple[str, ...]:
        return (SEAT,)

    def prompt(self, tour: Tour, seat: str) -> str:
        return self.ask(tour)

    def choices(self, tour: Tour, seat: str) -> list[str]:
        candidates = dict.fromkeys(self.candidates(tour))
        return [*candidates] if type(self).why_not is Question.why_not else self.legal(tour, candidates)

    def legal(self, tour: Tour, candidates: Iterable[str]) -> list[str]:
        choices = []
        for choice in candidates:
            verb, words = _parse(choice)
            if not self.why_not(tour, verb, words):
                choices.append(choice)
        return choices

    def refusal(self, tour: Tour, seat: str, choice: str) -> Refusal | None:
        if choice not in self.candidates(tour) and not self.unlisted(tour, choice):
            return Refusal(f"{quoted(choice)} is not an answer to this: {self.ask(tour)}", self.rule)
        return self.why_not(tour, *_parse(choice))

    def apply(self, tour: Tour, seat: str, choice: str) -> None:
        verb, words = _parse(choice)
        self.act(tour, verb, words)


@lru_cache(maxsize=4096)
def _parse(choice: str) -> tuple[str, list[str]]:
    verb, *words = choice.split(" ")
    return verb, words


class Die(Chance[Tour]):
    """One d10."""

    __slots__ = ()

    def roll(self, tour: Tour) -> Roll:
        return D10

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        self.read(tour, rolled.faces[0])

    @abstractmethod
    def read(self, tour: Tour, face: int) -> None: ...


def why_too_dear(tour: Tour, cost: int) -> Refusal | None:
    """T-7."""
    return Refusal(f"That costs {cost} SO, and you have {tour.so}.", "T-7") if cost > tour.so else None
