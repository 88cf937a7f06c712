"""What happened, as data. The text is made only when someone reads it."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Event(NamedTuple):
    """`facts` is JSON-ready (lists, never tuples), since stored events are compared with replayed ones."""

    kind: str
    rule: str
    facts: dict[str, Any]
    dice: tuple[int, ...] = ()
    seen_by: tuple[str, ...] | None = None

    def shown_to(self, seat: str | None) -> bool:
        return self.seen_by is None or seat in self.seen_by


@dataclass(frozen=True, slots=True)
class Note:
    """One step of a calculation, such as a modifier, with its rule."""

    text: str
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """An event in words."""

    text: str
    rule: str = ""
    dice: tuple[int, ...] = ()
    notes: tuple[Note, ...] = ()
    seat: str = ""
    heading: bool = False
