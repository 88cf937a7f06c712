"""Where a plane can fly: the turning rule (AS-4.039) and room to end its move (AS-4.034)."""

from collections.abc import Iterator
from typing import NamedTuple

from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.space import hexes
from counterfire.space.hexes import Hex

TURNS = {"left": -1, "right": 1}


class Course(NamedTuple):
    """A plane in mid-move. It has flown `straight` hexes since it turned, and must fly `radius` to turn again."""

    hex: Hex
    facing: int
    straight: int
    radius: int
    left: int

    def options(self) -> list[str]:
        return (["ahead"] if self.left else []) + (list(TURNS) if self.straight >= self.radius else [])

    def after(self, option: str) -> "Course":
        if option == "ahead":
            return Course(hexes.step(self.hex, self.facing), self.facing, self.straight + 1, self.radius, self.left - 1)
        return Course(self.hex, (self.facing + TURNS[option]) % 6, 0, self.radius, self.left)

    def next_hexes(self) -> Iterator[tuple[tuple[str, ...], "Course"]]:
        """Each way to fly one more hex: straight on, or after a turn."""
        for option in self.options() if self.left else ():
            course = self.after(option)
            yield ((option,), course) if option == "ahead" else ((option, "ahead"), course.after("ahead"))


def endings(battle: Battle, course: Course) -> Iterator[Hex]:
    """The hexes where the move can end, with repeats. A hex off the map means that the plane has left."""
    if not course.left or course.hex not in battle.map.grid:
        yield course.hex
        return
    for _, further in course.next_hexes():
        yield from endings(battle, further)


def has_room(battle: Battle, plane: Unit, hex_: Hex) -> bool:
    return hex_ not in battle.stacks or not why_no_room(battle, [plane], hex_, flying=True)


def can_end_well(battle: Battle, plane: Unit, course: Course) -> bool:
    return any(has_room(battle, plane, hex_) for hex_ in endings(battle, course))


def may_overstack(battle: Battle, plane: Unit, course: Course) -> bool:
    """A plane is never made to leave the map for want of room."""
    return not any(hex_ in battle.map.grid and has_room(battle, plane, hex_) for hex_ in endings(battle, course))
