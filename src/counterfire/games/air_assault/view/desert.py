"""The desert under the ten hexes and beyond them. It is scenery only: ridges are the one terrain that counts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, cos, dist, sin, tau
from random import Random

from counterfire.gamebase.scene import Point, Shape, line_through

EVERYWHERE = "M-3000-3000h7000v7000h-7000z"
_WEST, _NORTH, _EAST, _SOUTH = -700, -260, 1750, 1000
# What is strewn over the desert, lowest first: the side of a square that holds one of each.
_WASHES = {"red-sand": 330, "pale-sand": 300, "ripples": 170}
_LITTER = {"stones": 190, "scrub": 210}
_WADI = ((-900, 90), (-420, 60), (-120, 190), (120, 310), (330, 340), (500, 470), (790, 510), (1080, 680), (1900, 770))
_GULLIES = (((330, 340), (350, 220), (290, 90), (330, -300)), ((790, 510), (700, 640), (740, 790), (660, 1050)))
_ROAD = ((-900, 690), (-200, 690), (170, 580), (400, 440), (590, 290), (900, 180), (1300, 130), (1900, 40))
# Each is a middle and a radius.
_GRAVEL = ((610, 120, 150), (130, 430, 110), (930, 380, 130), (-330, 480, 190), (1380, 420, 200), (480, 830, 150))
_DUNES = ((250, 130, 130), (330, 660, 140), (830, 660, 90), (-430, 250, 170), (1250, -30, 190), (1330, 860, 160))
_MESAS = ((-20, 10, 95), (-210, 560, 70), (1170, 250, 70), (1330, 560, 110), (-520, 800, 130), (1030, 850, 70))
_OASES = ((452, 452), (955, 590), (-150, 215))
_HAMLETS = ((1010, 110), (20, 680), (-250, 110))


def desert() -> Iterator[Shape]:
    luck = Random(4)
    yield Shape("aa-sand", EVERYWHERE)
    yield from _strewn(_WASHES, luck)
    for size in (1.15, 0.9, 0.6):
        plains = "".join(_closed(_blob((x, y), size * radius, luck)) for x, y, radius in _GRAVEL)
        yield Shape("aa-gravel", plains)
    yield Shape("aa-pebbles", plains)
    for x, y, radius in _DUNES:
        yield from _dunes((x, y), radius, luck)
    yield from _wadi(luck)
    yield from _strewn(_LITTER, luck)
    road = _line(_curve(_ROAD))
    yield from (Shape(f"aa-road aa-road-{part}", road) for part in ("verge", "bed", "ruts", "crown"))
    for x, y, radius in _MESAS:
        yield from _mesa((x, y), radius, luck)
    yield from (Shape("", symbol="aa-oasis", at=at) for at in _OASES)
    yield from (Shape("", symbol="aa-hamlet", at=at) for at in _HAMLETS)
    yield Shape("aa-grit", EVERYWHERE)


def _strewn(sides: dict[str, int], luck: Random) -> Iterator[Shape]:
    for name, side in sides.items():
        for x in range(_WEST, _EAST, side):
            for y in range(_NORTH, _SOUTH, side):
                yield Shape("", symbol=f"aa-{name}", at=(x + luck.randrange(side), y + luck.randrange(side)))


def _wadi(luck: Random) -> Iterator[Shape]:
    """A dry river bed. Its northern bank shades it, and scrub follows the damp."""
    courses = [_wander(_curve(course), 9, luck) for course in (_WADI, *_GULLIES)]
    widths = (21, *[7] * len(_GULLIES))
    beds = [_ribbon(course, width, luck) for course, width in zip(courses, widths, strict=True)]
    yield from (Shape(f"aa-damp aa-damp-{reach}", _line(courses[0])) for reach in ("far", "near"))
    yield from (Shape("aa-bank", _closed(bed)) for bed in beds)
    yield from (Shape("aa-bed", _closed([(x + 2, y + 4) for x, y in bed])) for bed in beds)
    yield Shape("aa-channel", "".join(_line(_wander(courses[0], 12, luck)) for _ in range(3)))
    for x, y in luck.sample(beds[0], 60):
        yield Shape("", symbol=luck.choice(("aa-scrub", "aa-bush", "aa-palm")), at=(round(x), round(y)))


def _dunes(middle: Point, radius: int, luck: Random) -> Iterator[Shape]:
    """Long crests lie across the wind, each with a bright slope before it and a steep, shaded one behind."""
    slopes, lees = "", ""
    for row in range(-3, 4):
        half, swing = radius * (1.25 - (row / 3.6) ** 2) * luck.uniform(0.7, 1), luck.uniform(0, tau)
        x, y = middle[0] + row * radius / 7 + luck.uniform(-20, 20), middle[1] + row * radius / 4.5
        steps = [step / 10 for step in range(-10, 11)]
        crest = [(x + step * half, y - 0.45 * step * half + 8 * sin(swing + step * half / 19)) for step in steps]
        depths = [(1 - step**2) * (1 + 0.4 * sin(swing + step * half / 19)) for step in steps]
        before, behind = (
            [(x + 0.5 * far * depth, y + far * depth) for (x, y), depth in zip(crest, depths, strict=True)]
            for far in (-15, 9)
        )
        slopes, lees = slopes + _closed(crest + before[::-1]), lees + _closed(crest + behind[::-1])
    yield from (Shape("aa-slope", slopes), Shape("aa-lee", lees))


def _mesa(middle: Point, radius: int, luck: Random) -> Iterator[Shape]:
    """Tables of rock stand only beyond the hexes, where none can be taken for a ridge."""
    yield Shape("aa-scree", _closed(_blob(middle, 1.35 * radius, luck)))
    for size in (1, 0.55):
        top = [(x + luck.uniform(-4, 4), y + luck.uniform(-4, 4)) for x, y in _blob(middle, size * radius, luck)]
        for style, fall in (("aa-mesa-shadow", 19), ("aa-cliff", 8), ("aa-cliff", 4), ("aa-mesa", 0)):
            yield Shape(style, _closed([(x + size * fall, y + size * fall) for x, y in top]))


def _blob(middle: Point, radius: float, luck: Random) -> list[Point]:
    waves = [(lobes, luck.uniform(0, tau), luck.uniform(0.1, 0.4) / lobes) for lobes in (2, 3, 5, 9)]
    turns = [tau * step / 44 for step in range(44)]
    radii = [radius * (1 + sum(size * sin(lobes * turn + start) for lobes, start, size in waves)) for turn in turns]
    return [
        (middle[0] + far * cos(turn), middle[1] + 0.7 * far * sin(turn)) for turn, far in zip(turns, radii, strict=True)
    ]


def _curve(points: Sequence[Point]) -> list[Point]:
    """Corners are cut until the line is smooth."""
    line = list(points)
    for _ in range(4):
        cuts = (_between(one, other, share) for one, other in pairwise(line) for share in (0.25, 0.75))
        line = [line[0], *cuts, line[-1]]
    return line


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1])


def _wander(line: Sequence[Point], far: float, luck: Random) -> list[Point]:
    start = luck.uniform(0, tau)
    return [(x + far * sin(start + y / 31), y + far * sin(start + x / 37)) for x, y in line]


def _ribbon(line: Sequence[Point], half: float, luck: Random) -> list[Point]:
    """The outline of a band along the line, whose width comes and goes."""
    left, right = [], []
    for (x, y), following in pairwise(line):
        turn = atan2(following[1] - y, following[0] - x)
        wide = half * (1 + 0.3 * sin(dist((x, y), line[0]) / 53)) + luck.uniform(-2, 2)
        left.append((x + wide * sin(turn), y - wide * cos(turn)))
        right.append((x - wide * sin(turn), y + wide * cos(turn)))
    return left + right[::-1]


def _line(points: Sequence[Point]) -> str:
    return line_through((round(x, 1), round(y, 1)) for x, y in points)


def _closed(points: Sequence[Point]) -> str:
    return _line(points) + "Z"
