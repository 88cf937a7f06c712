"""Painting roads, bridges, houses and field defences."""

from collections.abc import Iterator, Sequence
from random import Random

from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.open_table.land import trees
from counterfire.gamebase.open_table.patches import Patch, plain, rows, scattered, shifted, within
from counterfire.gamebase.scene import Shape
from counterfire.space import plane
from counterfire.space.plane import Point

_ROOFS = ("tile", "tile", "old-tile", "slate")


def roadway(patch: Patch) -> Iterator[Shape]:
    yield Shape(f"ot-{patch.kind}", patch.ragged(6 if patch.kind == "track" else 3))
    yield Shape(f"ot-{patch.kind}-crown", patch.lanes(0.5))
    yield Shape(f"ot-{patch.kind}-ruts", patch.lanes(0.27, 0.73))
    yield Shape("ot-wheel-marks", patch.lanes(0.22, 0.33, 0.69, 0.79))


def crossing(way: Patch, water: Patch) -> Iterator[Shape]:
    """A road crosses water by a stone bridge, and a track by a ford."""
    if not way.linear:
        return
    sides = [within(water.region, way.lane(share)) for share in (0, 1)]
    if way.kind == "track" and all(sides):
        yield Shape("ot-ford", path([*sides[0], *sides[1][::-1]], True))
    elif all(sides):
        bearings = [plane.bearing(side[0], side[-1]) for side in sides]
        walls = [
            (plane.step(side[0], on, -45), plane.step(side[-1], on, 45))
            for side, on in zip(sides, bearings, strict=True)
        ]
        yield Shape("ot-bridge-deck", path([*walls[0], *walls[1][::-1]], True))
        yield Shape("ot-wall-shadow", "".join(path(shifted(wall, 16)) for wall in walls))
        yield from (Shape(style, "".join(map(path, walls))) for style in ("ot-wall", "ot-coping"))


def village(patch: Patch) -> Iterator[Shape]:
    yield Shape("ot-weeds", patch.ragged(10))
    yield from plain(patch)
    yield Shape("ot-weathered", patch.outline)
    yield from (Shape(f"{style} ot-low", patch.outline) for style in ("ot-wall", "ot-coping"))


def houses(village: Patch, ways: list[Patch]) -> Iterator[Shape]:
    chance = village.chance()
    for at in scattered(village, 196, 75, wander=0.04):
        turned = chance.choice((0, 90, 90)) + chance.randint(-5, 5)
        house = plane.rectangle(at, turned, chance.randint(145, 175), chance.randint(100, 120))
        if all(plane.gap(house, way.region) for way in ways):
            garden = chance.random() < 0.15
            yield from trees(village, [at], ("tree",)) if garden else building(Patch("building", house))


def building(patch: Patch) -> Iterator[Shape]:
    corners, chance = patch.region.corners, patch.chance()
    height = round(min(55, plane.distance(patch.region.box[:2], patch.region.box[2:]) / 9))
    swept = (sorted(edge, key=lambda at: at[0] - at[1]) for edge in patch.region.edges)
    yield Shape("ot-cast-shadow", "".join(path([*edge, *shifted(edge[::-1], height)], True) for edge in swept))
    yield Shape(f"ot-building shunned ot-{chance.choice(_ROOFS)}", patch.outline)
    if len(corners) == 4:
        if plane.distance(*corners[:2]) < plane.distance(*corners[1:3]):
            corners = (*corners[1:], corners[0])
        yield from _roof(corners, chance)


def _roof(corners: Sequence[Point], chance: Random) -> Iterator[Shape]:
    """The ridge runs the way of the first side."""

    def on(along: float, across: float) -> Point:
        sides = plane.between(corners[0], corners[1], along), plane.between(corners[3], corners[2], along)
        return plane.between(*sides, across)

    long, wide = plane.distance(*corners[:2]), plane.distance(*corners[1:3])
    runs, courses = max(2, round(long / 17)), max(2, round(wide / 28))
    yield Shape("ot-tile-runs", "".join(path([on(at / runs, 0), on(at / runs, 1)]) for at in range(1, runs)))
    yield Shape("ot-courses", "".join(path([on(0, at / courses), on(1, at / courses)]) for at in range(1, courses)))
    hip = chance.choice((0, min(0.3, wide / long / 2.5)))
    ridge = on(hip, 0.5), on(1 - hip, 0.5)
    slopes: list[Sequence[Point]] = [(*eaves, *ridge[::-1]) for eaves in (corners[:2], corners[:1:-1])]
    slopes += [(corners[0], corners[3], ridge[0]), (corners[1], corners[2], ridge[1])] * bool(hip)
    for slope in slopes:
        sunny = sum(slope[0]) + sum(slope[1]) < 2 * sum(on(0.5, 0.5))
        yield Shape("ot-sunny-slope" if sunny else "ot-shady-slope", path(slope, True))
    yield Shape("ot-weathered", path(corners, True))
    yield Shape("ot-ridge", path(ridge))
    for along in (0.27, 0.76)[: 1 + (long > 380)]:
        yield Shape("ot-small" * (long < 200), symbol="ot-chimney", at=xy(on(along, chance.choice((0.36, 0.62)))))


def trench(patch: Patch) -> Iterator[Shape]:
    yield Shape("ot-area ot-trench", patch.ragged(7))
    line = patch.lane(0.5) if patch.linear else [*patch.region.corners, patch.region.corners[0]]
    bays = [plane.cut_short(line, far) for far in range(30, plane.length(line), 60)]
    zigzag = [
        plane.step(bay[-1], plane.bearing(*bay[-2:]), 0, 20 if number % 4 < 2 else -20)
        for number, bay in enumerate(bays)
    ]
    if zigzag:
        yield from (Shape(f"ot-dug ot-{style}", path(zigzag)) for style in ("sandbags", "ditch", "duckboards"))


def bunker(patch: Patch) -> Iterator[Shape]:
    centre = plane.middle(patch.region.box)
    yield Shape("ot-cast-shadow", path(shifted(patch.region.corners, 20), True))
    yield from plain(patch)
    yield Shape("ot-slope", patch.outline)
    for style, share in (("ot-slits", 0.84), ("ot-slab", 0.7)):
        yield Shape(style, path([plane.between(centre, corner, share) for corner in patch.region.corners], True))


def belt(patch: Patch) -> Iterator[Shape]:
    """A minefield or a row of dragon's teeth, fenced with wire."""
    yield from plain(patch)
    prop = "ot-mine" if patch.kind == "minefield" else "ot-tooth"
    places = scattered(patch, 66, 24, wander=0.2 if patch.kind == "minefield" else 0)
    yield from (Shape("", symbol=prop, at=xy(at)) for at in places)
    yield from (Shape(style, patch.outline) for style in ("ot-wire", "ot-posts"))
    if patch.kind == "minefield":
        yield from (Shape("", symbol="ot-mine-sign", at=xy(at)) for at in patch.region.corners[::2])


def bridge(patch: Patch) -> Iterator[Shape]:
    yield Shape("ot-cast-shadow", path(shifted(patch.region.corners, 14), True))
    yield from plain(patch)
    yield Shape("ot-planks", "".join(map(path, rows(patch.region, 20, crosswise=True))))
