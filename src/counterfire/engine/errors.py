"""How input is refused."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Refusal(NamedTuple):
    """Why a choice is not allowed, and the id of the rule that says so, if one does."""

    reason: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Tightened(Refusal):
    """A refusal of what an earlier revision allowed, and today's code can still carry out. In a saved game it stands.

    It must be the last of a question's tests, or it would hide the others.
    """

    __slots__ = ()


class BadInput(ValueError):
    """Input was refused and nothing changed. The message is written for the person who gave it."""


class IllegalChoice(BadInput):
    """The rules do not allow this choice now. `rule` is the rule's id, or empty."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.reason, self.rule = refusal


def quoted(text: object) -> str:
    """Users' text, cut short and with control characters escaped, for use in a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else f"{shown[:60]}...")


def nearest(name: object, known: Iterable[str], likeness: float = 0.6) -> str:
    """The known name that this one is probably a typo of, or an empty string."""
    return next(iter(get_close_matches(str(name)[:60].lower(), list(known), 1, likeness)), "")


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """A message for a name that is not known, with the nearest one that is."""
    names = list(known)
    if close := nearest(name, names):
        return f"unknown {what} {quoted(name)}; did you mean '{close}'?"
    listing = f"; choose from {', '.join(names)}" if 0 < len(names) <= 30 else ""
    return f"unknown {what} {quoted(name)}{listing}"
