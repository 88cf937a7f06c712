"""Flat-topped hexes in columns, the even columns half a hex lower.

A hex is the number printed on it, column then row: 507 is hex 0507. Directions run clockwise from north, 0 to 5.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from math import prod, sqrt

Hex = int
Zone = int
"""A set of hexes as the bits of an integer, so that a union or an intersection is one operation."""
Cube = tuple[int, int, int]
Point = tuple[float, float]

MAX_SIDE = 98
DIRECTIONS = ("n", "ne", "se", "s", "sw", "nw")
INWARD = {"north": (2, 3, 4), "east": (4, 5), "south": (5, 0, 1), "west": (1, 2)}
"""The directions that lead away from each edge of a map."""

_UNIT_CUBES = ((0, -1, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1))
_STEPS_FROM_EVEN = (-1, 100, 101, 1, -99, -100)
_STEPS_FROM_ODD = (-1, 99, 100, 1, -100, -101)


def label(hex_: Hex) -> str:
    return f"{hex_:04d}"


def parse(text: str) -> Hex | None:
    return int(text) if len(text) == 4 and text.isascii() and text.isdigit() else None


def step(hex_: Hex, direction: int) -> Hex:
    """The next hex that way, which may be off the map."""
    return hex_ + (_STEPS_FROM_ODD if hex_ // 100 % 2 else _STEPS_FROM_EVEN)[direction]


def ahead(hex_: Hex, direction: int, count: int) -> Hex:
    """The hex `count` steps away in a direction. Far off the map, its number may wrap round to another hex's."""
    odd, even = _STEPS_FROM_ODD[direction], _STEPS_FROM_EVEN[direction]
    return hex_ + count // 2 * (odd + even) + count % 2 * (odd if hex_ // 100 % 2 else even)


def direction(start: Hex, neighbour: Hex) -> int:
    return (_STEPS_FROM_ODD if start // 100 % 2 else _STEPS_FROM_EVEN).index(neighbour - start)


@lru_cache(maxsize=10_000)
def _cube(hex_: Hex) -> Cube:
    column, row = divmod(hex_, 100)
    slant = row - (column + 1) // 2
    return column, slant, -column - slant


def _offset(start: Hex, end: Hex) -> Cube:
    (q1, r1, s1), (q2, r2, s2) = _cube(start), _cube(end)
    return q2 - q1, r2 - r1, s2 - s1


def carried(hex_: Hex, origin: Hex, to: Hex, turns: int) -> Hex:
    """Where a hex lands if the map is rotated `turns` hexsides clockwise about `origin`, which then moves to `to`."""
    (q, r, _), (dq, dr, ds) = _cube(to), _offset(origin, hex_)
    for _ in range(turns % 6):
        dq, dr, ds = -dr, -ds, -dq
    return (q + dq) * 100 + r + dr + (q + dq + 1) // 2


@lru_cache(maxsize=1 << 16)
def distance(start: Hex, end: Hex) -> int:
    (q1, r1, s1), (q2, r2, s2) = _cube(start), _cube(end)
    return (abs(q2 - q1) + abs(r2 - r1) + abs(s2 - s1)) // 2


@lru_cache(maxsize=2048)
def distances(start: Hex) -> bytes:
    """A table of the distance to every hex, indexed by its number. In a loop it is quicker than `distance`."""
    q, r, _ = _cube(start)
    tops = (200 - r - (column + 1) // 2 for column in range(100))
    return b"".join([_column(column - q)[top : top + 100] for column, top in enumerate(tops)])


@cache
def _column(dq: int) -> bytes:
    return bytes(min(255, (abs(dq) + abs(dr) + abs(dq + dr)) // 2) for dr in range(-200, 200))


@lru_cache(maxsize=512)
def within(centre: Hex, radius: int) -> frozenset[Hex]:
    """The hexes within the radius, on a map of the largest size."""
    return frozenset().union(*_columns_within(centre, radius))


@lru_cache(maxsize=4096)
def zone(centre: Hex, radius: int) -> Zone:
    """The hexes within the radius, and perhaps more: any beyond the top or bottom row wrap to the next column."""
    disc, middle = _disc(centre // 100 % 2, radius)
    return disc << centre - middle if centre > middle else disc >> middle - centre


@lru_cache(maxsize=256)
def _disc(parity: int, radius: int) -> tuple[Zone, Hex]:
    """The zone of this radius round a hex with a number large enough to keep every bit, and that hex."""
    middle = 100 * (2 * radius + 2 + parity)
    disc = 0
    for across in range(-radius, radius + 1):
        top = middle + 100 * across + (parity + across + 1) // 2 - parity - radius + max(0, -across)
        disc |= (1 << 2 * radius + 1 - abs(across)) - 1 << top
    return disc, middle


def as_zone(hexes: Iterable[Hex]) -> Zone:
    zone = 0
    for hex_ in hexes:
        zone |= 1 << hex_
    return zone


def hexes_of(zone: Zone) -> Iterator[Hex]:
    while zone:
        yield (hex_ := zone.bit_length() - 1)
        zone ^= 1 << hex_


def _columns_within(centre: Hex, radius: int) -> Iterator[range]:
    q, r, _ = _cube(centre)
    for column in range(max(1, q - radius), min(MAX_SIDE, q + radius) + 1):
        level = r + (column + 1) // 2
        top, bottom = level - radius + max(0, q - column), level + radius - max(0, column - q)
        yield range(100 * column + max(1, top), 100 * column + min(MAX_SIDE, bottom) + 1)


def in_arc(start: Hex, facing: int, target: Hex, degrees: int) -> bool:
    """Whether the target's centre is within a 60 or 120 degree wedge ahead, its borders and tip included."""
    return _in_arc(start // 100 % 2, target // 100 - start // 100, target % 100 - start % 100, facing, degrees)


@lru_cache(maxsize=8192)
def _in_arc(column: int, across: int, down: int, facing: int, degrees: int) -> bool:
    q, r = across, down - (column + across + 1) // 2 + column
    s, (a, b, c) = -q - r, _UNIT_CUBES[facing]
    ahead = a * q + b * r + c * s
    # cos² of half the wedge is 3/4 or 1/4; whole numbers keep the borders exact.
    quarters = {60: 3, 120: 1}[degrees]
    return ahead >= 0 and 2 * ahead * ahead >= quarters * (q * q + r * r + s * s)


def between(start: Hex, end: Hex) -> Iterator[tuple[Hex, ...]]:
    """The hexes that the line from centre to centre crosses: singly, or in pairs where it runs along their hexside."""
    for shifts in _crossed(start // 100 % 2, _offset(start, end)):
        yield (start + shifts[0],) if len(shifts) == 1 else (start + shifts[0], start + shifts[1])


@lru_cache(maxsize=4096)
def _crossed(column: int, offset: Cube) -> tuple[tuple[int, ...], ...]:
    """The crossed hexes, as numbers to add to the starting hex. `column` is 0 if its column is even, or 1 if odd."""
    return tuple(
        tuple(100 * dq + dr + (column + dq + 1) // 2 - column for dq, dr in crossing) for crossing in _crossings(offset)
    )


def _crossings(offset: Cube) -> tuple[tuple[tuple[int, int], ...], ...]:
    dq, dr, ds = offset
    # The line can only change hex where one of these three differences passes a whole number, so it is enough to
    # look midway between such points. Scaling keeps every one of them a whole number.
    rates = [abs(rate) for rate in (dq - dr, dr - ds, ds - dq) if rate]
    scale = 2 * prod(rates)
    marks = sorted({n * scale // rate for rate in rates for n in range(rate + 1)})
    found = [_nearest(dq, dr, (low + high) // 2, scale) for low, high in pairwise(marks)]
    return tuple(crossing for crossing in dict.fromkeys(found) if crossing not in (((0, 0),), ((dq, dr),)))


def _nearest(dq: int, dr: int, part: int, whole: int) -> tuple[tuple[int, int], ...]:
    """The one or two hexes nearest to the point `part / whole` of the way to (dq, dr)."""
    q, r = dq * part, dr * part
    gaps = {}
    for near_q in (q // whole, q // whole + 1):
        for near_r in (r // whole, r // whole + 1):
            x, y = near_q * whole - q, near_r * whole - r
            gaps[near_q, near_r] = x * x + x * y + y * y
    return tuple(near for near, gap in gaps.items() if gap == min(gaps.values()))


def centre(hex_: Hex) -> Point:
    """For drawing, in units of one hexside, with hex 0101 touching both axes."""
    column, row = divmod(hex_, 100)
    return 1.5 * column - 0.5, sqrt(3) * (row - column % 2 / 2)


@dataclass(frozen=True, slots=True)
class Grid:
    columns: int
    rows: int

    def __contains__(self, hex_: Hex) -> bool:
        return 1 <= hex_ // 100 <= self.columns and 1 <= hex_ % 100 <= self.rows

    def __iter__(self) -> Iterator[Hex]:
        return (column * 100 + row for column in range(1, self.columns + 1) for row in range(1, self.rows + 1))

    def neighbours(self, hex_: Hex) -> list[Hex]:
        return [near for direction in range(6) if (near := step(hex_, direction)) in self]

    def rim(self) -> frozenset[Hex]:
        """The hexes just off the map."""
        border = (hex_ for edge in INWARD for hex_ in self.along(edge))
        return frozenset(near for hex_ in border for way in range(6) if (near := step(hex_, way)) not in self)

    def edge_beyond(self, outside: Hex) -> str:
        """The edge that was crossed to reach a hex just off the map."""
        column, row = divmod(outside, 100)
        if not 1 <= column <= self.columns:
            return "west" if column < 1 else "east"
        return "north" if row < 1 else "south"

    def steps_to(self, edge: str, hex_: Hex) -> int:
        column, row = divmod(hex_, 100)
        if edge in ("north", "south"):
            return row - 1 if edge == "north" else self.rows - row
        return column - 1 if edge == "west" else self.columns - column

    def along(self, edge: str) -> range:
        if edge in ("north", "south"):
            row = 1 if edge == "north" else self.rows
            return range(100 + row, 100 * self.columns + row + 1, 100)
        column = 100 if edge == "west" else 100 * self.columns
        return range(column + 1, column + self.rows + 1)
