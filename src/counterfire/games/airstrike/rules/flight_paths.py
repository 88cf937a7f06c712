"""Where a plane can fly: the turning rule (AS-4.039) and room to end its move (AS-4.034)."""

from collections.abc import Iterator
from functools import cache, partial

from counterfire.engine import immutable
from counterfire.games.airstrike.rules import stacking
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex

TURNS = {"left": -1, "right": 1}


@immutable
class Course:
    """A plane in mid-move. It has flown `straight` hexes since it turned, and must fly `radius` to turn again."""

    hex: Hex
    facing: int
    straight: int
    radius: int
    left: int

    def options(self) -> list[str]:
        """AS-4.039. Terrain is never asked (AS-4.033)."""
        if self.straight < self.radius:
            return ["ahead"] if self.left else []
        return ["ahead", *TURNS] if self.left else [*TURNS]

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
    pending = [(course.hex, course.facing, course.straight, course.left)]
    while pending:
        hex_, facing, straight, left = pending.pop()
        if left and hex_ in battle.map.terrain:
            for shift, turned, flown in _next_hexes(
                hex_ // 100 % 2, facing, min(straight, course.radius), course.radius
            ):
                pending.append((hex_ + shift, turned, flown, left - 1))
        else:
            yield hex_


@cache
def _next_hexes(column: int, facing: int, straight: int, radius: int) -> list[tuple[int, int, int]]:
    """`Course.next_hexes` from an even or odd column, last first, with what to add to the hex."""
    course = Course(5050 + 100 * column, facing, straight, radius, 1)
    return [(then.hex - course.hex, then.facing, then.straight) for _, then in course.next_hexes()][::-1]


def has_room(battle: Battle, plane: Unit, hex_: Hex) -> bool:
    return stacking.has_room(battle, [plane], hex_, flying=True)


def can_end_well(battle: Battle, plane: Unit, course: Course) -> bool:
    """Whether some path from here ends where there is room. The straight one mostly does, so it is tried first."""
    if has_room(battle, plane, hexes.ahead(course.hex, course.facing, course.left)):
        return True
    return any(map(partial(has_room, battle, plane), endings(battle, course)))


def may_overstack(battle: Battle, plane: Unit, course: Course) -> bool:
    """A plane is never made to leave the map for want of room."""
    end = hexes.ahead(course.hex, course.facing, course.left)
    on_the_map = end in battle.map.terrain and hexes.distance(course.hex, end) == course.left
    if on_the_map and has_room(battle, plane, end):
        return False
    return not any(hex_ in battle.map.terrain and has_room(battle, plane, hex_) for hex_ in endings(battle, course))
