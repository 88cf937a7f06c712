"""A measured plan of the table, to set it up by: the terrain, the zones and the objectives on a grid of inches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from counterfire.gamebase.open_table import measuring, scenery
from counterfire.gamebase.open_table.drawing import SCALE, path, xy
from counterfire.gamebase.open_table.measuring import briefly, tape
from counterfire.gamebase.open_table.paper_art import art
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.printing.blocks import Block, Figure, Grid, Paragraph
from counterfire.gamebase.printing.lettering import shrunk, width_of
from counterfire.gamebase.printing.marks import (
    BLACK,
    GREY,
    WHITE,
    Drawing,
    Group,
    Ink,
    Mark,
    Path,
    Text,
    box,
    disc,
    moved,
)
from counterfire.gamebase.printing.pages import Section
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point

_WIDEST, _HIGHEST = 490, 360
"""The room for the table itself, in points."""
_RIM = 19
_SQUARE = 6
_TOO_DARK = ("ot-puddle",)
_LABEL = 9.5
_KEY = (
    'A square of the grid is 6". Measure from the edges that are named: W 9" S 12" is 9" from the west edge and 12" '
    "from the south edge. A size is west to east, then north to south, and an angle is clockwise from north."
)


class Feature(NamedTuple):
    name: str
    patch: Patch


class Zone(NamedTuple):
    name: str
    outline: Sequence[Point]
    colour: str
    filled: bool = True


class Spot(NamedTuple):
    """Something at a point, such as an objective. Without a picture it is only a name on the plan."""

    name: str
    at: Point
    picture: Drawing | None = None
    inches: float = 3
    """How large its picture is."""


@dataclass(frozen=True)
class TablePlan:
    name: str
    table: Box
    features: Sequence[Feature]
    zones: Sequence[Zone] = ()
    spots: Sequence[Spot] = ()
    rings: Sequence[str] = ()
    """Paths on the board that are dotted in, such as the reach of an objective."""

    def section(self, *notes: Block) -> Section:
        blocks: list[Block] = [Figure([self._drawing()], _HIGHEST + 2 * _RIM), Paragraph(_KEY, note=True), *notes]
        blocks += self._lists()
        subtitle = f"{self.name}, {tape(self.table[2])} × {tape(self.table[3])}"
        return Section("Table plan", blocks, subtitle, size=10, one_sheet=True)

    @property
    def _scale(self) -> float:
        """Points to a hundredth of an inch."""
        return min(_WIDEST / self.table[2], _HIGHEST / self.table[3])

    @property
    def _numbered(self) -> Iterator[tuple[int, Feature]]:
        """In the order of the lists, which have the areas before the lines."""
        return enumerate(sorted(self.features, key=lambda own: own.patch.linear), 1)

    def _at(self, at: Point) -> tuple[float, float]:
        return at[0] * self._scale, at[1] * self._scale

    def _drawing(self) -> Drawing:
        wide, deep = self._at(self.table[2:])
        unit = self._scale * INCH / SCALE
        painted = scenery.table(self.table, (own.patch for own in self.features))
        ground = art().shapes(shape for shape in painted if shape.symbol not in _TOO_DARK)
        ground += (Path(own.patch.outline, Ink(stroke=GREY, width=0.5 / unit)) for own in self.features if _edged(own))
        for zone in self.zones:
            ink = Ink(f"{zone.colour}14" * zone.filled, zone.colour, 1.3 / unit, (5 / unit, 3 / unit))
            ground.append(Path(path(zone.outline, True), ink))
        ground += (Path(ring, Ink("", BLACK, 1.1 / unit, (0.1, 3 / unit), "round")) for ring in self.rings)
        marks = [Group([moved(ground, 0, 0, unit)], window=(wide, deep)), *self._grid(), *self._labels()]
        return Drawing(wide + 2 * _RIM, deep + 2 * _RIM, [moved(marks, _RIM, _RIM)])

    def _grid(self) -> Iterator[Mark]:
        """The figures on each side count from its north or west end, and there is a tick for every inch."""
        (wide, deep), inch = self._at(self.table[2:]), self._scale * INCH
        lines = ticks = ""
        for axis, whole in enumerate(self.table[2:]):
            for count in range(whole // INCH + 1):
                at, long = count * inch, 2 if count % _SQUARE else 4
                if axis:
                    ticks += f"M0 {at:.2f}h{-long}M{wide:.2f} {at:.2f}h{long}"
                else:
                    ticks += f"M{at:.2f} 0v{-long}M{at:.2f} {deep:.2f}v{long}"
                if not count % _SQUARE:
                    lines += f"M0 {at:.2f}h{wide:.2f}" if axis else f"M{at:.2f} 0v{deep:.2f}"
                    places = ((-11, at + 2.5), (wide + 11, at + 2.5)) if axis else ((at, -6), (at, deep + 11))
                    yield from (Text(str(count), x, y, 7, "text", GREY, 0.5) for x, y in places)
        yield Path(lines, Ink(stroke=f"{BLACK}38", width=0.35))
        yield Path(ticks, Ink(stroke=BLACK, width=0.4))
        yield box(0, 0, wide, deep, Ink(stroke=BLACK, width=1))
        yield Text("↑ North", wide / 2, -13.5, 8, "display", BLACK, 0.5)

    def _labels(self) -> Iterator[Mark]:
        taken: list[tuple[float, float, float]] = []
        for spot in self.spots:
            if spot.picture:
                (x, y), side = self._at(spot.at), spot.inches * INCH * self._scale
                taken.append((x, y, side / 2))
                yield spot.picture.fitted(x - side / 2, y - side / 2, side, side)
        for number, feature in self._numbered:
            x, y = self._clear(self._at(self._label_place(feature.patch)), 6, taken)
            yield disc(x, y, 5.5, Ink(WHITE, BLACK, 0.6))
            yield shrunk(Text(str(number), x, y + 2.6, 7.5, "bold", BLACK, 0.5), 9)
        for spot in (spot for spot in self.spots if spot.name):
            x, y = self._at(spot.at)
            yield self._named(spot.name, x, y + 14 * bool(spot.picture), BLACK, taken)
        for zone in (zone for zone in self.zones if zone.name):
            bounds = plane.box_within(zone.outline, self.table)
            (west, north), (east, south) = self._at(bounds[:2]), self._at(bounds[2:])
            half = width_of(zone.name, _LABEL, "display") / 2 + 4
            # Inside, by the side that faces the middle of the table; or above it, if it is too narrow.
            y = south - 8 if bounds[1] + bounds[3] < self.table[3] else north + 8
            place = (west + half, y) if 2.5 * half < east - west else ((west + east) / 2, north - 7)
            yield self._named(zone.name, *place, zone.colour, taken)

    def _named(self, name: str, x: float, y: float, colour: str, taken: list[tuple[float, float, float]]) -> Text:
        text = shrunk(Text(name, 0, 0, _LABEL, "display", colour, 0.5, halo=True), _WIDEST / 2)
        x, y = self._clear((x, y), width_of(name, text.size, "display") / 2 + 1, taken)
        return text._replace(x=x, y=y + 3)

    def _clear(
        self, at: tuple[float, float], half: float, taken: list[tuple[float, float, float]]
    ) -> tuple[float, float]:
        """The nearest place above or below that is on the table and free. It is then taken."""
        wide, deep = self._at(self.table[2:])
        x = min(max(at[0], half), wide - half)
        outward = 1 if 2 * at[1] > deep else -1
        rows = [min(max(at[1] + outward * shift, 7), deep - 7) for shift in (0, 12, -12, 24, -24, 36, -36)]
        free = (y for y in rows if all(abs(x - own[0]) >= half + own[2] or abs(y - own[1]) >= 11.5 for own in taken))
        taken.append((x, next(free, rows[0]), half))
        return taken[-1][:2]

    def _label_place(self, patch: Patch) -> Point:
        if patch.linear and (line := measuring.course(patch, self.table))[1:]:
            places = [plane.cut_short(line, share * plane.length(line))[-1] for share in (0.4, 0.25, 0.6, 0.75, 0.1)]
            others = [own.patch.region for own in self.features if own.patch is not patch]
            return next((at for at in places if all(own.distance_to(at) > INCH for own in others)), places[0])
        west, north, east, south = plane.box_within(patch.region.corners, self.table)
        # A number in the middle of a small feature would hide it.
        return (east, north) if max(east - west, south - north) < 5 * INCH else plane.middle((west, north, east, south))

    def _lists(self) -> Iterator[Block]:
        rows = [(zone.name, *self._zone(zone.outline)) for zone in self.zones if zone.name]
        rows += [(own.name, "", briefly(own.at, self.table)) for own in self.spots if own.name and own.picture]
        if rows:
            yield Grid(("Zone or objective", "Size", "Where"), rows)
        lines, areas = [], []
        for number, (name, patch) in self._numbered:
            if patch.linear and (line := measuring.course(patch, self.table)):
                size = f"{tape(plane.length(line))} long, {tape(measuring.breadth(patch))} wide".replace(" ", "\xa0")
                lines.append((f"{number}. {name}", size, " to ".join(briefly(at, self.table) for at in line)))
            else:
                centre = briefly(plane.middle(plane.box_within(patch.region.corners, self.table)), self.table)
                areas.append((f"{number}. {name}", measuring.size(patch.region.corners, self.table), centre))
        if areas:
            half = -(-len(areas) // 2)
            abreast = [(*left, *right) for left, right in zip_longest(areas[:half], areas[half:], fillvalue=("",) * 3)]
            heads = ("Terrain", "Size", "Centre")
            yield Grid(heads * 2, abreast, bold=(0, 3)) if areas[1:] else Grid(heads, areas)
        if lines:
            yield Grid(("Terrain", "Size", "Course"), lines)

    def _zone(self, outline: Sequence[Point]) -> tuple[str, str]:
        square = set(outline) == set(plane.corners(plane.box_round(outline)))
        corners = "Corners at " + ", ".join(briefly(at, self.table) for at in outline)
        where = measuring.placing(plane.box_within(outline, self.table), self.table) if square else corners
        return measuring.size(outline, self.table), where


def _edged(feature: Feature) -> bool:
    """A road has its verges, which leave its junctions open."""
    return feature.patch.kind not in ("road", "track")


def flag(colour: str) -> Drawing:
    """An objective."""
    return Drawing(40, 44, [moved(art().symbol("ot-flag", colour=colour), 20, 22)])


def sketch(table: Box, zones: Sequence[Zone], caption: str) -> Drawing:
    """A small plan of zones alone."""
    wide, deep = xy(table[2:])
    size = min(wide / 14, deep / 12)
    marks: list[Mark] = []
    for zone in zones:
        x, y = xy(plane.middle(plane.box_within(zone.outline, table)))
        marks.append(Path(path(zone.outline, True), Ink(f"{zone.colour}14", zone.colour, wide / 250)))
        marks.append(Text(zone.name, x, y + size / 3, size, "display", zone.colour, 0.5))
    marks.append(box(0, 0, wide, deep, Ink(stroke=BLACK, width=wide / 170)))
    marks.append(shrunk(Text(caption, wide / 2, deep + 1.3 * size, size, "bold", BLACK, 0.5), wide))
    return Drawing(wide, deep + 1.7 * size, marks)
