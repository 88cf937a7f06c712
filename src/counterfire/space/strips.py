"""What lies between two places on an open table, found without tracing a line through any of it."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Generic, TypeVar

from counterfire.space.plane import Point, Region, direction

T = TypeVar("T")

_SLACK = 2
"""Points are rounded to whole hundredths, so one that is meant to be on a strip's rim may lie just outside it."""


class Strips(Generic[T]):
    """An index of things that never move. It remembers how far each reaches across and along each heading."""

    __slots__ = ("_reaches", "_things")

    def __init__(self, things: Iterable[tuple[T, Region]]) -> None:
        self._things = tuple(things)
        self._reaches: dict[int, list[tuple[float, float, float, float, T]]] = {}

    def between(self, start: Point, end: Point, heading: int, half: float, clear: float) -> tuple[list[T], list[T]]:
        """Looks down a strip that runs on `heading` from `start` to `end`, and is `half` wide on either side of them.

        Gives all that may reach into it, and those of them that lie right across it, more than `clear` from both ends.
        """
        x, y = direction(heading)
        near, far = start[0] * x + start[1] * y - _SLACK, end[0] * x + end[1] * y + _SLACK
        left, right = start[1] * x - start[0] * y, end[1] * x - end[0] * y
        if left > right:
            left, right = right, left
        left, right, clear = left - half - _SLACK, right + half + _SLACK, clear + 2 * _SLACK
        met, across = [], []
        for its_left, its_right, its_near, its_far, thing in self._reaches.get(heading) or self._measure(heading):
            if its_left >= right:
                break
            if left < its_right and its_near < far and near < its_far:
                met.append(thing)
                if its_left < left and right < its_right and near + clear < its_near and its_far < far - clear:
                    across.append(thing)
        return met, across

    def _measure(self, heading: int) -> list[tuple[float, float, float, float, T]]:
        """From left to right."""
        x, y = direction(heading)
        reaches = []
        for thing, region in self._things:
            aside = [south * x - east * y for east, south in region.corners]
            ahead = [east * x + south * y for east, south in region.corners]
            reaches.append((min(aside), max(aside), min(ahead), max(ahead), thing))
        reaches.sort(key=itemgetter(0))
        self._reaches[heading] = reaches
        return reaches
