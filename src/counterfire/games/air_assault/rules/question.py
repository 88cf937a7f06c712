"""What every decision of the game shares, and the d10."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Chance, Decision, Refusal, Roll, Rolled
from counterfire.engine.errors import quoted
from counterfire.games.air_assault.state import SEAT, AirAssaultState

D10 = Roll(tuple(str(face) for face in range(1, 11)))


class Question(Decision[AirAssaultState]):
    """A choice is a verb and its words. `why_not` and `act` only ever see one of the `candidates`."""

    __slots__ = ()

    rule: ClassVar[str]

    @abstractmethod
    def ask(self, state: AirAssaultState) -> str: ...

    @abstractmethod
    def candidates(self, state: AirAssaultState) -> Iterable[str]:
        """Every choice that makes sense here, legal or not."""

    def unlisted(self, state: AirAssaultState, choice: str) -> bool:
        """Whether this is a candidate that only a person would want, and so is left out of `choices`."""
        return False

    def why_not(self, state: AirAssaultState, verb: str, words: list[str]) -> Refusal | None:
        return None

    @abstractmethod
    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None: ...

    def seats(self, state: AirAssaultState) -> tuple[str, ...]:
        return (SEAT,)

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return self.ask(state)

    def choices(self, state: AirAssaultState, seat: str) -> list[str]:
        candidates = dict.fromkeys(self.candidates(state))
        return [*candidates] if type(self).why_not is Question.why_not else self.legal(state, candidates)

    def legal(self, state: AirAssaultState, candidates: Iterable[str]) -> list[str]:
        choices = []
        for choice in candidates:
            verb, words = _parse(choice)
            if not self.why_not(state, verb, words):
                choices.append(choice)
        return choices

    def refusal(self, state: AirAssaultState, seat: str, choice: str) -> Refusal | None:
        if choice not in self.candidates(state) and not self.unlisted(state, choice):
            return Refusal(f"{quoted(choice)} is not an answer to this: {self.ask(state)}", self.rule)
        return self.why_not(state, *_parse(choice))

    def apply(self, state: AirAssaultState, seat: str, choice: str) -> None:
        verb, words = _parse(choice)
        self.act(state, verb, words)


@lru_cache(maxsize=4096)
def _parse(choice: str) -> tuple[str, list[str]]:
    verb, *words = choice.split(" ")
    return verb, words


class Die(Chance[AirAssaultState]):
    """One d10."""

    __slots__ = ()

    def roll(self, state: AirAssaultState) -> Roll:
        return D10

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        self.read(state, rolled.faces[0])

    @abstractmethod
    def read(self, state: AirAssaultState, face: int) -> None: ...


def why_too_dear(state: AirAssaultState, cost: int) -> Refusal | None:
    """T-7."""
    return Refusal(f"That costs {cost} SO, and you have {state.so}.", "T-7") if cost > state.so else None
