"""From a click, a dragged box or a stroke to a shape as files give it: in half inches, and with few points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from counterfire.engine import Json
from counterfire.gamebase import scene
from counterfire.gamebase.open_table.drawing import SCALE
from counterfire.gamebase.open_table.features import LARGEST, MOST_LINE_POINTS, Shaped, Spot, point
from counterfire.space import plane
from counterfire.space.plane import INCH

HALF = 0.5
_STRAY = 0.4
"""A line may stray so many inches from the stroke that drew it."""
_SHARPEST_BEND = 100
_MOST_LINES = 4
"""A scribble is smoothed until it makes no more than these."""
_OVERHANG = 2
_CLICKED_LINE = 10


def snapped(inches: float, step: float = HALF) -> float:
    """A whole number is written without a point."""
    near = round(inches / step) * step
    return int(near) if near == int(near) else near


def in_inches(at: scene.Point) -> Spot:
    return at[0] / SCALE, at[1] / SCALE


def on_table(at: Sequence[float], table: Spot, step: float = HALF, margin: float = 0) -> list[float]:
    return [snapped(min(max(far, margin), side - margin), step) for far, side in zip(at, table, strict=True)]


def shape(form: str, centre: Sequence[float], size: Sequence[float]) -> Json:
    """A box that is larger than a file allows is given by its corners."""
    (x, y), (wide, deep) = centre, size
    if form == "box" and max(size) > LARGEST:
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return {"outline": [[snapped(x + east * wide / 2), snapped(y + south * deep / 2)] for east, south in corners]}
    return {form: [snapped(x), snapped(y), *(snapped(min(max(side, HALF), LARGEST)) for side in size)]}


def boxed(form: str, points: Sequence[Spot], usual: Spot, table: Spot, step: float = HALF) -> Json:
    """It fills the box between the first point and the last. A click gives the usual size."""
    one, other = (on_table(at, table, step) for at in (points[0], points[-1]))
    if dist(one, other) < 1:
        return shape(form, one, usual)
    size = [max(1, abs(near - far)) for near, far in zip(one, other, strict=True)]
    return shape(form, [(near + far) / 2 for near, far in zip(one, other, strict=True)], size)


def is_a_sound_line(line: Sequence[Sequence[float]], width: float) -> bool:
    points = [point((x, y)) for x, y in line]
    apart = len(points) > 1 and all(one != other for one, other in pairwise(points))
    return apart and len(points) <= MOST_LINE_POINTS and not plane.ribbon(points, round(width * INCH)).crosses_itself()


def lines(stroke: Sequence[Spot], width: float, table: Spot, room: int) -> list[list[list[float]]]:
    """A stroke that doubles back or crosses itself makes several lines, but no more than there is `room` for."""
    points, stray = [on_table(at, table, 0.01) for at in stroke], _STRAY
    while True:
        few = [on_table(at, table) for at in _simplified(points, stray)]
        few = [at for number, at in enumerate(few) if not number or at != few[number - 1]]
        if max(dist(few[0], at) for at in few) < 1:
            x, y = few[0]
            return [[on_table((x + way * _CLICKED_LINE / 2, y), table) for way in (-1, 1)]]
        first, last = _run_off(few[0], few[1], table), _run_off(few[-1], few[-2], table)
        found = list(_stretches([first, *few[1:-1], last], width))
        if len(found) <= max(1, min(room, _MOST_LINES)):
            return found
        stray *= 2


def _simplified(points: list[list[float]], stray: float) -> list[list[float]]:
    """Douglas and Peucker's method: keep the point that lies farthest from the chord, and so on for each half."""
    exact = [point((x, y)) for x, y in points]
    kept, pending = {0, len(points) - 1}, [(0, len(points) - 1)]
    while pending:
        first, last = pending.pop()
        gaps = ((plane.off_line(exact[n], exact[first], exact[last]), n) for n in range(first + 1, last))
        gap, farthest = max(gaps, default=(0, 0))
        if gap > stray * INCH:
            kept.add(farthest)
            pending += [(first, farthest), (farthest, last)]
    return [points[n] for n in sorted(kept)]


def _run_off(end: list[float], before: list[float], table: Spot) -> list[float]:
    """A line that comes to an edge goes on beyond it, so that no grass shows at its end."""
    for axis, side in enumerate(table):
        for edge, beyond in ((0, -_OVERHANG), (side, side + _OVERHANG)):
            if abs(end[axis] - edge) <= 1 < abs(before[axis] - edge) - 1:
                return [beyond if each == axis else far for each, far in enumerate(end)]
    return end


def _stretches(points: list[list[float]], width: float) -> Iterator[list[list[float]]]:
    line = points[:2]
    for at in points[2:]:
        before, bend, after = (point((x, y)) for x, y in (*line[-2:], at))
        gentle = plane.angle_between(plane.bearing(before, bend), plane.bearing(bend, after)) <= _SHARPEST_BEND
        if not (gentle and is_a_sound_line([*line, at], width)):
            yield line
            line = [line[-1]]
        line.append(at)
    yield line


def as_written(feature: Shaped) -> Json:
    """A generated feature, as if it had been drawn."""
    drawn = {"line": [[snapped(x), snapped(y)] for x, y in feature.line]} if feature.line else {}
    for form, figures in (("box", feature.box), ("oval", feature.oval)):
        drawn |= shape(form, figures[:2], figures[2:]) if figures else {}
    return {"terrain": feature.terrain, **drawn, **({"turned": feature.turned} if feature.turned else {})}
