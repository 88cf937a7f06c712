"""What happened, as data. The text is made only when someone reads it."""

from collections.abc import Iterable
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

    def matches(self, stored: "Event") -> bool:
        """Whether a replayed event matches the stored one. It may have more facts, or cite another rule."""
        return (self.kind, self.dice) == (stored.kind, stored.dice) and _includes(self.facts, stored.facts)


def same_outcome(replayed: Iterable[Event], stored: Iterable[Event]) -> bool:
    ours, theirs = without_remarks(replayed), without_remarks(stored)
    return len(ours) == len(theirs) and all(map(Event.matches, ours, theirs))


def without_remarks(events: Iterable[Event]) -> list[Event]:
    """An event with the fact `remark` only explains what happened, so a record may be without it."""
    return [event for event in events if "remark" not in event.facts]


def _includes(fact: object, stored: object) -> bool:
    if isinstance(fact, dict) and isinstance(stored, dict):
        return all(name in fact and _includes(fact[name], stored[name]) for name in stored)
    if isinstance(fact, list) and isinstance(stored, list):
        return len(fact) == len(stored) and all(map(_includes, fact, stored))
    return fact == stored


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
    deed: str = ""
    """A noun under which the summary of a turn counts it, such as "move" or "attack"."""
    upshot: str = ""
    """What the summary must tell in full, such as "Heavy Tank 3 destroyed"."""
    headline: bool = False
    """Its upshot is big news, such as a kill, and so is announced over the board."""
    working: str = ""
    """A line with no notes shows those of the last line that has the same name here, as a roll does its shot's."""
