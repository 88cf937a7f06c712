"""Where things are drawn, and the ten bare hexes. Ridges change with each mission, so they belong to the scene."""

from math import cos, radians, sin, sqrt

from counterfire.gamebase.scene import Board, Point, Shape, line_through
from counterfire.games.air_assault.field import AXIAL, HEXES, HOVER, SIDES
from counterfire.games.air_assault.state import AirAssaultState

RADIUS = 150
APOTHEM = RADIUS * sqrt(3) / 2
MARGIN = 26
BOUNDS = (-MARGIN, -MARGIN, round(8 * APOTHEM) + 2 * MARGIN, 5 * RADIUS + 2 * MARGIN)


def polar(origin: Point, degrees: float, length: float) -> Point:
    """Degrees run clockwise from north."""
    return round(origin[0] + length * sin(radians(degrees)), 1), round(origin[1] - length * cos(radians(degrees)), 1)


def centre(hex_: int) -> Point:
    q, r = AXIAL[hex_]
    return round(APOTHEM * (2 * q + r), 1), RADIUS * (1 + 1.5 * r)


def heading(side: int) -> int:
    return 30 + 60 * side


def spot(hex_: int, place: int) -> Point:
    """Where an aircraft stands."""
    return centre(hex_) if place == HOVER else polar(centre(hex_), heading(place), APOTHEM - 31)


def outline(at: Point, inset: float = 0) -> str:
    return line_through((polar(at, 60 * corner, RADIUS - inset) for corner in range(6)), close=True)


def slot(hex_: int, index: int) -> Point:
    """Ground counters stand in two rings, toward the corners, which leaves the edges and the centre to aircraft."""
    index = min(index, 10)
    return polar(centre(hex_), (0, 180, 60, 240, 120, 300, 180, 60, 240, 120, 300)[index], 60 if index < 6 else 113)


def board(state: AirAssaultState) -> Board:
    shapes = [Shape(f"aa-sand aa-sand-{hex_ % 3}", outline(centre(hex_))) for hex_ in HEXES]
    for hex_ in HEXES:
        shapes.append(Shape("aa-scrub", symbol="aa-scrub", at=centre(hex_), angle=hex_ * 83))
        shapes.append(Shape("aa-number", text=str(hex_), at=polar(centre(hex_), 0, RADIUS - 27)))
    return Board(BOUNDS, shapes, [], outline((0, 0)))


def ridges(state: AirAssaultState) -> list[Shape]:
    """Each tile's own ridges, which also give its units cover."""
    return [
        Shape("aa-ridge", symbol="aa-ridge", at=polar(centre(hex_), heading(side), APOTHEM), angle=heading(side))
        for hex_, tile in enumerate(state.mission.tiles, 1)
        for side in map(SIDES.index, state.values.tiles[tile].ridges)
    ]
