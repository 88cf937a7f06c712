"""What is put on paper. Lengths are in points, from the top left, and a colour is `#rrggbb` or `#rrggbbaa`."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

MM = 72 / 25.4
BLACK, GREY, RULED, WHITE, AMBER = "#171d20", "#565d60", "#b9bcb8", "#ffffff", "#eda528"
SEAT_COLOURS = ("#1f5fa8", "#b3352b", "#27703f", "#7a4aa0", "#8a5a12", "#126d75", "#a3366f", "#4c5560")

Face = Literal["text", "bold", "display"]
Matrix = tuple[float, float, float, float, float, float]


class Ink(NamedTuple):
    fill: str = ""
    stroke: str = ""
    width: float = 0.5
    dashes: tuple[float, ...] = ()
    cap: str = "butt"
    join: str = "miter"
    even_odd: bool = False


class Path(NamedTuple):
    outline: str
    """As SVG writes a path."""
    ink: Ink


class Text(NamedTuple):
    words: str
    x: float
    y: float
    size: float
    face: Face = "text"
    colour: str = BLACK
    anchor: float = 0
    """The share of its width that lies to the left of `x`."""
    halo: bool = False
    """It is edged in white, to be read over a drawing."""


class Group(NamedTuple):
    marks: Sequence["Mark"]
    matrix: Matrix = (1, 0, 0, 1, 0, 0)
    window: tuple[float, float] | None = None
    """Only what lies within this width and height is seen."""
    shared: bool = False
    """It is on several pages, and is stored once. Nothing in it is see-through."""


Mark = Path | Text | Group


class Drawing(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]

    def fitted(self, x: float, y: float, width: float, height: float) -> Group:
        """As large as fits in that box, and in the middle of it."""
        scale = min(width / self.width, height / self.height)
        return moved(self.marks, x + (width - scale * self.width) / 2, y + (height - scale * self.height) / 2, scale)

    def mirrored(self) -> "Drawing":
        return self._replace(marks=[Group(self.marks, (-1, 0, 0, 1, self.width, 0))])


def moved(marks: Iterable[Mark], x: float, y: float, scale: float = 1) -> Group:
    return Group(tuple(marks), (scale, 0, 0, scale, x, y))


def box(x: float, y: float, width: float, height: float, ink: Ink) -> Path:
    return Path(f"M{x:.2f} {y:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z", ink)


def disc(x: float, y: float, radius: float, ink: Ink) -> Path:
    half = f"a{radius:.2f} {radius:.2f} 0 1 0"
    return Path(f"M{x - radius:.2f} {y:.2f}{half} {2 * radius:.2f} 0{half} {-2 * radius:.2f} 0z", ink)


def rule(x: float, y: float, length: float, colour: str = RULED, width: float = 0.4) -> Path:
    return Path(f"M{x:.2f} {y:.2f}h{length:.2f}", Ink(stroke=colour, width=width))


def channels(colour: str) -> tuple[float, ...]:
    """Red, green, blue and opacity, each from 0 to 1."""
    return tuple(byte / 255 for byte in bytes.fromhex(f"{colour[1:]}ff")[:4])


def from_channels(shares: Iterable[float]) -> str:
    return "#" + bytes(round(255 * share) for share in shares).hex()


def tint(colour: str, strength: float) -> str:
    return from_channels(1 - strength * (1 - share) for share in channels(colour)[:3])
