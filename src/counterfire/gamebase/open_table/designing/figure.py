"""A piece of terrain or a zone in the editor's hands: its handles, and what dragging each of them does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import cos, dist, radians, sin

from counterfire.engine import Json
from counterfire.files.schema import validate
from counterfire.gamebase.designing.vocabulary import Handle, Thing
from counterfire.gamebase.open_table.designing.sketching import HALF, is_a_sound_line, on_table, shape, snapped
from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.open_table.features import (
    FARTHEST,
    LARGEST,
    MOST_CORNERS,
    MOST_LINE_POINTS,
    NEAREST,
    Area,
    Shaped,
    Spot,
    point,
)
from counterfire.gamebase.scene import Point, Shape
from counterfire.space import plane
from counterfire.space.plane import INCH, Region

_SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_CORNERS = {"north-west": (-1, -1), "north-east": (1, -1), "south-east": (1, 1), "south-west": (-1, 1)}
_ROOM_FOR_A_HANDLE = 5
"""A side of fewer inches has no handle in its middle, which would leave nothing to pick it up by."""
_TURNING_ARM = 2.5
_ONTO = 1
"""A corner that is dropped within so many inches of the next one is taken away."""
_NARROWEST_GRIP = 1.5
_BOX_HINT = "Drag it to move it, an amber dot to resize it, or the green dot to turn it."
_POINTS_HINT = "Drag an amber dot to reshape it, or on to the next one to take it away. A white dot makes a new one."


@dataclass(frozen=True)
class Figure:
    entry: Json
    """As its file has it. A drag changes this."""
    table: Spot
    width: float = 1
    """In inches, if it is a line."""
    step: float = HALF

    @property
    def form(self) -> str:
        return next(form for form in Shaped.forms if self.entry.get(form))

    @property
    def region(self) -> Region:
        if self.form == "line":
            return plane.ribbon([point((x, y)) for x, y in self._points], round(self.width * INCH))
        return validate(Area, {self.form: self.entry[self.form], "turned": self._turned}).region()

    @property
    def extent(self) -> float:
        """Of two that overlap, a click picks the one with less."""
        return abs(sum(x * south - y * east for (x, y), (east, south) in self.region.edges)) / 2

    @property
    def _is_boxed(self) -> bool:
        return self.form in ("box", "oval")

    @property
    def _points(self) -> list[list[float]]:
        return list(self.entry[self.form])

    @property
    def _turned(self) -> int:
        return int(self.entry.get("turned", 0))

    @property
    def middle(self) -> Spot:
        x, y = point(self.entry[self.form][:2]) if self._is_boxed else plane.middle(self.region.box)
        return x / INCH, y / INCH

    def thing(self, path_: str, name: str, shapes: tuple[Shape, ...] = ()) -> Thing:
        grip = Figure(self.entry, self.table, max(self.width, _NARROWEST_GRIP)).region
        handles = (*(self._box_handles() if self._is_boxed else self._point_handles()), self._turning_handle())
        at, hint = _shown(on_table(self.middle, self.table)), _BOX_HINT if self._is_boxed else _POINTS_HINT
        return Thing(path_, name, at, shapes=shapes, grip=path(grip.corners, True), handles=handles, hint=hint)

    def _rim(self, east: int, south: int) -> Spot:
        """A corner of its box, or the middle of a side."""
        x, y, wide, deep = self.entry[self.form]
        across, down = _rotated((east * wide / 2, south * deep / 2), self._turned)
        return x + across, y + down

    def _box_handles(self) -> Iterator[Handle]:
        wide, deep = self.entry[self.form][2:]
        # An oval's corners lie outside it, so a large one does without them.
        corners = {} if self.form == "oval" and min(wide, deep) >= _ROOM_FOR_A_HANDLE else _CORNERS
        for name, (east, south) in (_SIDES | corners).items():
            if (east and south) or (deep if east else wide) >= _ROOM_FOR_A_HANDLE:
                ties = (_shown(self._rim(-east, -south)),)
                yield Handle(name, _shown(self._rim(east, south)), "Drag to resize it", ties=ties)

    def _point_handles(self) -> Iterator[Handle]:
        points, closed = self._points, self.form == "outline"
        if len(points) < (MOST_CORNERS if closed else MOST_LINE_POINTS):
            for number, (one, other) in enumerate(pairwise([*points, *points[:closed]]), 1):
                if dist(one, other) >= _ROOM_FOR_A_HANDLE - 2:
                    at, ties = _shown(_between(one, other, 0.5)), (_shown(one), _shown(other))
                    yield Handle(f"spare {number}", at, "Drag to make a new corner", "spare", ties)
        for number, corner in enumerate(points):
            title = "Drag to move this corner, or on to the next one to take it away"
            yield Handle(f"corner {number}", _shown(corner), title, ties=tuple(map(_shown, self._beside(number))))

    def _beside(self, number: int) -> list[list[float]]:
        points = self._points
        near = (n for n in (number - 1, number + 1) if self.form == "outline" or 0 <= n < len(points))
        return [points[n % len(points)] for n in near]

    def _turning_handle(self) -> Handle:
        """It stands out on the first side that has room for it on the table."""
        west, north, east, south = self.region.box
        size = self.entry[self.form][2:] if self._is_boxed else ((east - west) / INCH, (south - north) / INCH)
        (x, y), (long, deep), turned = self.middle, self.table, self._turned * self._is_boxed
        arms = [(a * (size[0] / 2 + _TURNING_ARM), b * (size[1] / 2 + _TURNING_ARM)) for a, b in _SIDES.values()]
        ends = [(x + across, y + down) for across, down in (_rotated(arm, turned) for arm in arms)]
        at = next((end for end in ends if 0 <= end[0] <= long and 0 <= end[1] <= deep), on_table(ends[0], self.table))
        return Handle("turn", _shown(at), "Drag to turn it", "turn", (_shown(self.middle),))

    def drag(self, handle: str, start: Spot, end: Spot) -> None:
        kind, _, number = handle.partition(" ")
        if handle == "turn":
            centre = point(self.middle)
            self._turn(plane.bearing(centre, point(end)) - plane.bearing(centre, point(start)))
        elif self._is_boxed and (side := (_SIDES | _CORNERS).get(handle)):
            self._resize(side, end)
        elif handle in (each.id for each in (() if self._is_boxed else self._point_handles())):
            self._reshape(int(number), kind == "spare", start, end)
        else:
            to = on_table(end, self.table, 0.01)
            self.shift(to[0] - start[0], to[1] - start[1])

    def shift(self, east: float, south: float) -> None:
        points = [self.entry[self.form][:2]] if self._is_boxed else self._points
        by = [
            min(max(snapped(far, self.step), NEAREST - min(each)), FARTHEST - max(each))
            for far, each in zip((east, south), zip(*points, strict=True), strict=True)
        ]
        moved = [[snapped(x + by[0]), snapped(y + by[1])] for x, y in points]
        if self._is_boxed:
            self.entry[self.form] = [*moved[0], *self.entry[self.form][2:]]
        else:
            self._take(moved)

    def stretch(self, factor: float) -> None:
        """From west to east, with the table."""
        if self._is_boxed:
            x, y, wide, deep = self.entry[self.form]
            self._become(shape(self.form, (min(x * factor, FARTHEST), y), (wide * factor, deep)))
        else:
            self._take([[_in_range(x * factor), y] for x, y in self._points])

    def reform(self, form: str) -> None:
        """It keeps its place and its size, as a box, an oval or an outline."""
        west, north, east, south = self.region.box
        if form == "outline":
            corners = [[_in_range(x / INCH), _in_range(y / INCH)] for x, y in self.region.corners]
            corners = [corner for number, corner in enumerate(corners) if corner != corners[number - 1]]
            self._become({"outline": corners})
        elif self._is_boxed:
            self._become({form: self.entry[self.form]})
        else:
            size = min((east - west) / INCH, LARGEST), (south - north) / INCH
            self._become(shape(form, self.middle, size))

    def _become(self, shape_: Json) -> None:
        if self.form not in shape_:
            del self.entry[self.form]
        if "outline" in shape_:
            self.entry.pop("turned", None)
        self.entry.update(shape_)

    def _turn(self, degrees: int) -> None:
        if not self._is_boxed:
            x, y = self.middle
            arms = (_rotated((east - x, south - y), degrees) for east, south in self._points)
            self._take([[_in_range(x + across), _in_range(y + down)] for across, down in arms])
        elif turned := (round((self._turned + degrees) / 5) * 5 + 180) % 360 - 180:
            self.entry["turned"] = turned
        else:
            self.entry.pop("turned", None)

    def _resize(self, side: tuple[int, int], to: Spot) -> None:
        """The opposite corner or side stays where it is."""
        fixed, (x, y) = self._rim(-side[0], -side[1]), on_table(to, self.table, 0.01)
        reach = _rotated((x - fixed[0], y - fixed[1]), -self._turned)
        sizes = zip(side, reach, self.entry[self.form][2:], strict=True)
        wide, deep = (max(1, snapped(way * far, self.step)) if way else old for way, far, old in sizes)
        across, down = _rotated((side[0] * wide / 2, side[1] * deep / 2), self._turned)
        self._become(shape(self.form, (_in_range(fixed[0] + across), _in_range(fixed[1] + down)), (wide, deep)))

    def _reshape(self, number: int, is_new: bool, start: Spot, end: Spot) -> None:
        before, after = self._points[:number], self._points[number + (not is_new) :]
        if not is_new and any(dist(end, near) <= _ONTO for near in self._beside(number)):
            self._take([*before, *after])
            return
        # It goes as far as it can without the shape crossing itself.
        for tenths in range(10, 0, -1):
            at = on_table(_between(start, end, tenths / 10), self.table, self.step, margin=-2 * (self.form == "line"))
            if self._take([*before, at, *after]):
                return

    def _take(self, points: list[list[float]]) -> bool:
        """Returns whether they make a sound shape. If not, it stays as it was."""
        if self.form == "line":
            sound = is_a_sound_line(points, self.width)
        else:
            sound = len(points) > 2 and not Region([point((x, y)) for x, y in points]).crosses_itself()
        if sound:
            self.entry[self.form] = points
        return sound


def _shown(at: Sequence[float]) -> Point:
    return xy(point((at[0], at[1])))


def _in_range(inches: float) -> float:
    return snapped(min(max(inches, NEAREST), FARTHEST))


def _between(one: Sequence[float], other: Sequence[float], share: float) -> Spot:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _rotated(arm: Spot, degrees: float) -> Spot:
    """Clockwise, as south is down."""
    along, aside = cos(radians(degrees)), sin(radians(degrees))
    return arm[0] * along - arm[1] * aside, arm[0] * aside + arm[1] * along
