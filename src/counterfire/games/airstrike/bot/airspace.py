"""The turning rule as tables of whole numbers, since a pilot weighs thousands of courses for each move."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from counterfire.games.airstrike.rules.flight_paths import Course
from counterfire.space import hexes
from counterfire.space.hexes import Grid, Hex

Pose = int
"""A hex, a facing, and the hexes flown straight as far as they count, packed as the digits HHHHFSS."""

PER_HEX, PER_FACING = 1000, 100
GONE: Pose = 0
"""Off the map."""
LOOK_AHEAD = 4


def pose_of(grid: Grid, course: Course) -> Pose:
    if course.hex not in grid:
        return GONE
    return course.hex * PER_HEX + course.facing * PER_FACING + min(course.straight, course.radius)


def place(pose: Pose) -> tuple[Hex, int]:
    """Its hex and its facing."""
    return pose // PER_HEX, pose % PER_HEX // PER_FACING


class Leg(NamedTuple):
    """A moment of the turn: flying into a hex with `left` to fly, that one included, or ending a move if none is."""

    radius: int
    left: int
    second: int
    """The length of the move that is still to come after the one in hand."""

    def following(self) -> "Leg":
        radius, left, second = self
        if not left:
            return Leg(radius, second, 0)
        return Leg(radius, left - 1, second) if left > 1 or second else AT_REST


AT_REST = Leg(0, 0, 0)


class Fan(NamedTuple):
    """Where some poses lead on the next leg."""

    poses: list[Pose]
    ways: list[tuple[Pose, ...]]
    """For each, one pose, or three if it may turn."""
    ends: frozenset[Pose]


@lru_cache(maxsize=512)
def fan_out(grid: Grid, leg: Leg, starts: frozenset[Pose]) -> Fan:
    onward, turned, settled = _tables(grid, leg.radius)
    poses = list(starts)
    ways = list(map(onward if leg.left != 1 else turned if leg.second else settled, poses))
    return Fan(poses, ways, frozenset().union(*ways) - {GONE})


@lru_cache(maxsize=32)
def _tables(grid: Grid, radius: int) -> tuple[Callable[[Pose], tuple[Pose, ...]], ...]:
    def onward(pose: Pose) -> tuple[Pose, ...]:
        """One more hex."""
        course = Course(*place(pose), pose % PER_FACING, radius, 1)
        return tuple(pose_of(grid, further) for _, further in course.next_hexes())

    def turned(pose: Pose) -> tuple[Pose, ...]:
        """The end of the first move."""
        course = Course(*place(pose), pose % PER_FACING, radius, 0)
        return (pose, *(pose_of(grid, course.after(turn)) for turn in course.options()))

    def settled(pose: Pose) -> tuple[Pose, ...]:
        """The end of the turn, when the pilot no longer asks how far it has flown straight."""
        return tuple(each - each % PER_FACING for each in turned(pose))

    return cache(onward), cache(turned), cache(settled)


@lru_cache(maxsize=8)
def nose(grid: Grid) -> Callable[[Pose], Hex]:
    """The hex some way ahead of a pose, or 0 if the map ends first."""

    @cache
    def ahead_of(pose: Pose) -> Hex:
        hex_, facing = place(pose)
        line = [hexes.ahead(hex_, facing, count + 1) for count in range(LOOK_AHEAD)]
        return line[-1] if all(each in grid for each in line) else 0

    return ahead_of
