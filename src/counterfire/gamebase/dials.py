"""The things about a scenario that a designer can turn up or down to make it fair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from counterfire.engine import Json
from counterfire.gamebase.wording import counted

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
    return lambda count: counted(count, one, many)


def turn_limit(now: int, most: int, *path: str) -> Dial:
    return Dial("turns", GENERAL, "Turn limit", now, around(now, (now + 2) // 3, most), setter(*path), counting("turn"))
