"""The things about a scenario that a designer can turn up or down to make it fair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from counterfire.engine import Json

GENERAL = "The whole battle"


@dataclass(frozen=True, slots=True)
class Dial:
    id: str
    group: str
    """Its heading in the menu, such as a side's name."""
    label: str
    now: int
    settings: Sequence[int]
    """In order, with `now` among them. Some may turn out to make the scenario illegal."""
    turn: Callable[[Json, int], None]
    """Changes the `scenario` of a content in place, to have that setting."""
    says: Callable[[int], str] = str
    """A setting in words, such as "8 turns"."""
    note: str = ""


def around(now: int, least: int, most: int, reach: int = 4) -> range:
    """The settings worth trying: up to twice today's, or `reach` more than it."""
    return range(min(now, least), max(now, min(most, max(2 * now, now + reach))) + 1)


def setter(*path: str | int) -> Callable[[Json, int], None]:
    """For a dial that is one number of the scenario file."""

    def turn(content: Json, setting: int) -> None:
        table: Any = content["scenario"]
        for key in path[:-1]:
            table = table.setdefault(key, {}) if isinstance(key, str) else table[key]
        table[path[-1]] = setting

    return turn


def counting(one: str, many: str = "") -> Callable[[int], str]:
    return lambda count: f"{count} {one if count == 1 else many or f'{one}s'}"


def turn_limit(now: int, most: int, *path: str) -> Dial:
    return Dial("turns", GENERAL, "Turn limit", now, around(now, (now + 2) // 3, most), setter(*path), counting("turn"))


def rewritten(written: Any, before: Any, after: Any) -> Any:
    """A file's data as its author wrote it, changed only where `after` differs from `before`.

    `before` is that data as it was read, which may leave out defaults and respell names.
    """
    if before == after:
        return written
    if isinstance(written, dict) and isinstance(after, dict):
        before = before or {}
        changed = [key for key, new in after.items() if new != before.get(key, [])]
        kept = {key: old for key, old in written.items() if key in after or key not in before}
        return kept | {key: rewritten(written.get(key), before.get(key), after[key]) for key in changed}
    if isinstance(written, list) and isinstance(before, list) and len(written) == len(before):
        if len(after) == len(before):
            return [rewritten(*each) for each in zip(written, before, after, strict=True)]
        return [written[before.index(item)] if item in before else item for item in after]
    return after
