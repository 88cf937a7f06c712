"""Where things are drawn, and the ten hexes on the desert. Ridges change, so they belong to the scene."""

from functools import cache
from math import sqrt

from counterfire.gamebase.scene import Board, Point, Shape, line_through, toward
from counterfire.games.air_assault.field import AXIAL, HEXES, HOVER, SIDES
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.view.desert import EVERYWHERE, desert

RADIUS = 150
APOTHEM = RADIUS * sqrt(3) / 2
MARGIN = 26
BOUNDS = (-MARGIN, -MARGIN, round(8 * APOTHEM) + 2 * MARGIN, 5 * RADIUS + 2 * MARGIN)
WHOLE = (BOUNDS[:2], (BOUNDS[0] + BOUNDS[2], BOUNDS[1] + BOUNDS[3]))
_ROW = (*((across, 54) for across in (-21, 21, -63, 63, -105, 105)), (0, 97), (-42, 97), (42, 97))
ROW_PLACES = len(_ROW)


@cache
def centre(hex_: int) -> Point:
    q, r = AXIAL[hex_]
    return round(APOTHEM * (2 * q + r), 1), RADIUS * (1 + 1.5 * r)


def heading(side: int) -> int:
    return 30 + 60 * side


@cache
def spot(hex_: int, place: int, crowded: bool = False) -> Point:
    """Where an aircraft stands. In a crowded hex it goes out to a slanting edge, clear of the rows of counters."""
    if place == HOVER:
        return centre(hex_)
    by_a_row = crowded and heading(place) % 180 != 90
    return toward(centre(hex_), heading(place), APOTHEM - (4 if by_a_row else 31))


def abreast(hex_: int, side: int, second: bool, facing_a_row: bool) -> Point:
    """Two aircraft on one edge stand side by side along it, and farther in if the next hex is crowded."""
    middle = toward(centre(hex_), heading(side), APOTHEM - (24 if facing_a_row else 14))
    return toward(middle, heading(side) + (90 if second else -90), 37)


def alongside(hex_: int, crowded: bool) -> Point:
    """Where a second aircraft hovers: on the side that the hex's counters leave free."""
    return toward(centre(hex_), 90 if crowded else 270, 74)


@cache
def outline(at: Point, inset: float = 0) -> str:
    return line_through((toward(at, 60 * corner, RADIUS - inset) for corner in range(6)), close=True)


@cache
def slot(hex_: int, index: int) -> Point:
    """Ground counters stand in two rings, toward the corners, which leaves the edges and the centre to aircraft."""
    index = min(index, 10)
    return toward(centre(hex_), (0, 180, 60, 240, 120, 300, 180, 60, 240, 120, 300)[index], 68 if index < 6 else 124)


@cache
def in_row(hex_: int, index: int, friendly: bool) -> Point:
    """A crowded hex has a row of six enemies above its centre and one of soldiers below, each with three behind."""
    across, out = _ROW[index % len(_ROW)]
    x, y = centre(hex_)
    return round(x + across, 1), y + (out if friendly else -out)


def beside_centre(hex_: int) -> Point:
    return toward(centre(hex_), 270, 57)


def numbers() -> list[Shape]:
    places = {hex_: toward(centre(hex_), 0, RADIUS - 33) for hex_ in HEXES}
    return [Shape("aa-number printed solid", text=str(hex_), at=at) for hex_, at in places.items()]


def around(hex_: int) -> tuple[Point, ...]:
    (x, y), wide, high = centre(hex_), round(APOTHEM) + 6, RADIUS - 25
    return (x - wide, y - high), (x + wide, y + high)


def board(state: AirAssaultState) -> Board:
    return Board(BOUNDS, _ground(), [], outline((0, 0)))


@cache
def _ground() -> list[Shape]:
    hexes = "".join(outline(centre(hex_)) for hex_ in HEXES)
    return [
        *desert(),
        Shape("aa-beyond", EVERYWHERE + hexes),
        Shape("aa-tile-light", hexes),
        Shape("aa-tile-edge", hexes),
    ]


def ridges(state: AirAssaultState) -> list[Shape]:
    """Each tile's own ridges, which also give its units cover, and so lie a little inside it."""
    found = [
        Shape("aa-ridge", symbol=f"aa-ridge-{side % 3}", at=toward(centre(hex_), heading(side), APOTHEM - 8))
        for hex_, tile in enumerate(state.mission.tiles, 1)
        for side in map(SIDES.index, state.values.tiles[tile].ridges)
    ]
    return sorted(found, key=lambda shape: shape.at[1])
