"""Where things lie on the briefing table."""

from typing import NamedTuple

from counterfire.gamebase.scene import Point
from counterfire.games.air_assault.scenario import MOST_AIRCRAFT
from counterfire.games.air_assault.values import BANDS, BandId


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def at(self, across: float, down: float) -> Point:
        """A point, measured from the top left corner."""
        return round(self.left + across), round(self.top + down)

    def part(self, across: float, down: float, width: float, height: float) -> "Box":
        return Box(*self.at(across, down), width, height)

    @property
    def middle(self) -> Point:
        return self.at(self.width / 2, self.height / 2)

    @property
    def outline(self) -> str:
        return f"M{self.left:g} {self.top:g}h{self.width:g}v{self.height:g}h{-self.width:g}z"

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height


TARGET = Box(0, 0, 270, 352)
SECTOR = Box(0, 364, 270, 270)
PURSE = Box(284, 0, 672, 40)
CAMPAIGN, SITUATION, FLEET = Box(0, 0, 270, 340), Box(0, 352, 270, 282), Box(284, 0, 672, 634)
_BAY, _GAP, _MARGIN, _ROWS = (330, 186), 12, 14, 3
_FOR_ZOOM = 58
"""The zoom buttons lie over the right margin."""


def band(id_: BandId) -> Box:
    depth = SECTOR.height / len(BANDS)
    return SECTOR.part(0, BANDS.index(id_) * depth, SECTOR.width, depth)


def bay(number: int) -> Box:
    """Two columns are filled row by row, and then further columns."""
    row, column = divmod(number, 2) if number < 2 * _ROWS else (number % _ROWS, number // _ROWS)
    return Box(PURSE.left + column * (_BAY[0] + _GAP), PURSE.height + _GAP + row * (_BAY[1] + _GAP), *_BAY)


def bays(aircraft: int) -> list[Box]:
    """Those on the table for a squadron of this size. More than six aircraft need a wider table."""
    return [bay(number) for number in range(min(MOST_AIRCRAFT, max(2, -(-aircraft // _ROWS)) * _ROWS))]


def table(aircraft: int) -> Box:
    last = bays(aircraft)[-1]
    return Box(-_MARGIN, -_MARGIN, last.left + last.width + _MARGIN + _FOR_ZOOM, last.top + last.height + 2 * _MARGIN)


def chits(bay: Box, count: int) -> list[Box]:
    """The places of an aircraft's kinds of counter, in two rows."""
    across = max(4, -(-count // 2))
    pitch = (bay.width - 8) / across
    return [bay.part(6 + n % across * pitch, 108 + n // across * 38, round(pitch - 4), 35) for n in range(count)]
