"""The one kind of question. What is legal is written once, in `why_not`, and the list of choices follows from it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Protocol, TypeVar, final

from counterfire.engine import Decision, Refusal, State
from counterfire.engine.errors import quoted
from counterfire.engine.steps import S

Words = list[str]
"""A choice, split at its spaces."""

NOT_NOW = Refusal("That is not a choice now.")
"""What `why_not` gives in order to have `not_now` word the refusal, which is done only if someone is to read it."""

S_contra = TypeVar("S_contra", bound=State, contravariant=True)


class StandingOrders(Protocol[S_contra]):
    """Choices that answer later questions in advance. They are no part of the play, so they are never listed."""

    def takes(self, words: Words, /) -> bool: ...

    def why_not(self, question: Question[Any], words: Words, /) -> Refusal | None: ...

    def give(self, state: S_contra, seat: str, words: Words, /) -> None: ...


class Question(Decision[S]):
    __slots__ = ()

    closed: ClassVar[bool] = False
    """Its candidates are all that makes sense here. Anything else is refused before `why_not` sees it."""
    standing_orders: ClassVar[StandingOrders[Any] | None] = None
    """Those that may be given at this question, which is then asked again."""

    @abstractmethod
    def candidates(self, state: S, /) -> Iterable[str]:
        """The choices that are worth testing, legal or not. Where there are too many to list, a sample."""

    def why_not(self, state: S, words: Words, /) -> Refusal | None:
        """Why this is not legal, or None if it is. A question that has no such test must be `closed`."""
        return None if self.closed else NOT_NOW

    @abstractmethod
    def carry_out(self, state: S, words: Words, /) -> None:
        """The question is off the stack by now, and pushes itself again if it has more to ask."""

    def not_now(self, state: S, words: Words, /) -> Refusal:
        """The refusal of what is no answer to this question at all."""
        return Refusal(f"{quoted(' '.join(words))} is not a choice now. {self.prompt(state, self.seats(state)[0])}")

    def as_asked_of(self, seat: str, /) -> Question[S]:
        """A question that several seats may answer gives the one that this seat has to."""
        return self

    @final
    def allows(self, state: S, choice: str) -> bool:
        return not self.refusal(state, self.seats(state)[0], choice)

    @final
    def allows_two(self, state: S, candidates: Iterable[str]) -> bool:
        """For `offers_several`: whether two of these distinct candidates are legal. It stops at the second."""
        found = False
        for choice in candidates:
            if not self.why_not(state, choice.split(" ")):
                if found:
                    return True
                found = True
        return False

    @final
    def choices(self, state: S, seat: str) -> list[str]:
        asked = self.as_asked_of(seat)
        why_not = asked.why_not
        return [choice for choice in dict.fromkeys(asked.candidates(state)) if not why_not(state, choice.split(" "))]

    @final
    def refusal(self, state: S, seat: str, choice: str) -> Refusal | None:
        asked, words = self.as_asked_of(seat), choice.split(" ")
        if self.standing_orders and self.standing_orders.takes(words):
            return self.standing_orders.why_not(self, words)
        refusal = NOT_NOW if asked.closed and choice not in asked.candidates(state) else asked.why_not(state, words)
        return asked.not_now(state, words) if refusal is NOT_NOW else refusal

    @final
    def apply(self, state: S, seat: str, choice: str) -> None:
        words = choice.split(" ")
        if self.standing_orders and self.standing_orders.takes(words):
            state.push(self)
            self.standing_orders.give(state, seat, words)
        else:
            self.as_asked_of(seat).carry_out(state, words)
