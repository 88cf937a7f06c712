"""A game's table aid: a phone page that walks people with miniatures through a procedure, question by question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar


@dataclass(slots=True)
class TableAid(ABC):
    """One walk through it. The game's `view/aid.html` shows this as `walk`, with the styles of `view/aid.css`."""

    link: ClassVar[tuple[str, str]]
    """The lobby's sentence about it: the words that are the link, and the rest."""
    short_link: ClassVar[str]
    """What a guest's page calls it, in the middle of a sentence."""

    values: Any
    answers: list[str] = field(default_factory=list)
    """Those that were accepted so far."""

    @abstractmethod
    def follow(self, answers: Sequence[str]) -> None:
        """Raises BadInput at the first answer that does not fit, and stays at its question."""

    @abstractmethod
    def answer(self, button: str, dice: str, picks: Sequence[str], roll_die: Callable[[], int]) -> str | None:
        """The next answer, from the filled form. None if nothing is being asked."""

    @abstractmethod
    def entries(self, answer: str) -> tuple[str, list[str]]:
        """The dice and the picks that would give this answer to the present question. Both are empty if none would."""
