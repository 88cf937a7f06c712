"""The board and the counters as drawings on paper."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from counterfire.gamebase.printing.art import Art, turned
from counterfire.gamebase.printing.lettering import shrunk
from counterfire.gamebase.printing.marks import (
    BLACK,
    GREY,
    SEAT_COLOURS,
    WHITE,
    Drawing,
    Group,
    Ink,
    Mark,
    Text,
    box,
    disc,
    moved,
    tint,
)
from counterfire.gamebase.scene import Piece, Shape
from counterfire.games.airstrike.state import Battle, number_of
from counterfire.games.airstrike.view import geometry
from counterfire.games.airstrike.view.board import drawn

ART = Path(__file__).parent.parent / "view" / "art"
COUNTER = 48
"""The side of a counter, in the board's units."""
MODEL_HEIGHT = 27
"""A model is shrunk to this, to fit between a counter's two lines of text."""
_THRIFT = """
.ground { fill: none; }
.ground.forest { fill: #cfe3c0; }
.ground.water { fill: #e9f4fa; }
.as-depths { fill: #deeef7; }
.as-objective { fill: none; }
"""
"""Clear ground is bare paper, and the largest areas are paler than the lab shows them."""


@cache
def _art() -> Art:
    return Art.in_folder(ART, _THRIFT, shading=False)


def map_drawing(battle: Battle) -> Drawing:
    """Without the hexes' numbers, which could not be read on a small map."""
    shapes = drawn(battle.setting.map)
    places = (shape for shape in shapes if shape.style == "place")
    names = (Text(place.text, place.at[0], place.at[1] + 3, 15, "display", BLACK, 0.5, halo=True) for place in places)
    marks = [*_art().shapes(shapes), *names]
    return Drawing(*geometry.size(battle.setting.map.grid), [Group([*marks, *_objectives(battle)], shared=True)])


def _objectives(battle: Battle) -> Iterator[Mark]:
    for hex_ in dict.fromkeys(int(goal.at) for side in battle.setting.scenario.sides for goal in side.objectives):
        x, y = geometry.centre(hex_)
        yield from _art().shapes([Shape("as-objective", geometry.area([hex_]))])
        yield Text("Objective", x, y - 10, 11, "display", BLACK, 0.5, halo=True)


def numbered(battle: Battle, map_: Drawing) -> Drawing:
    hexes = (shape for shape in drawn(battle.setting.map) if shape.text and shape.style != "place")
    numbers = [Text(hex_.text, hex_.at[0], hex_.at[1] + 3, 8.5, "text", GREY, 0.5, halo=True) for hex_ in hexes]
    return map_._replace(marks=[Group([*map_.marks, *numbers], shared=True)])


def overview(battle: Battle, map_: Drawing) -> Drawing:
    """The whole map, with the number of each unit that starts on it."""
    marks: list[Mark] = [Group(map_.marks, window=(map_.width, map_.height))]
    for side, colour in zip(battle.setting.sides, SEAT_COLOURS, strict=False):
        for hex_ in dict.fromkeys(unit.hex for unit in battle.force(side) if unit.hex):
            (x, y), here = geometry.centre(hex_), [unit for unit in battle.force(side) if unit.hex == hex_]
            number = str(number_of(here[0].id)) + "+" * (len(here) > 1)
            marks += disc(x, y - 6, 24, Ink(colour, WHITE, 3)), Text(number, x, y + 5, 32, "display", WHITE, 0.5)
    return map_._replace(marks=marks)


def counter(piece: Piece, colour: str) -> Drawing:
    caption = Text(piece.caption, 0, -15.3, 9, "display", WHITE, 0.5)
    return _square(colour, caption, _picture(piece, colour), Text(piece.figures, 0, 21, 10.5, "display", BLACK, 0.5))


def marker(name: str, letter: str) -> Drawing:
    grey = SEAT_COLOURS[-1]
    caption = Text(name, 0, -15.3, 9, "display", WHITE, 0.5)
    return _square(grey, caption, Text(letter, 0, 15, 30, "display", grey, 0.5))


def _square(colour: str, *marks: Mark) -> Drawing:
    """Pale, to save ink, with a band of the side's colour."""
    half = COUNTER / 2
    ground = box(-half, -half, COUNTER, COUNTER, Ink(tint(colour, 0.1))), box(-half, -half, COUNTER, 11, Ink(colour))
    fitted = (shrunk(mark, COUNTER - 4) if isinstance(mark, Text) else mark for mark in marks)
    return Drawing(COUNTER, COUNTER, [moved([*ground, *fitted], half, half)])


def _picture(piece: Piece, colour: str) -> Group:
    paint = tint(colour, 0.8)
    marks = [*_art().symbol(piece.symbol, colour=paint), *_art().shapes(piece.card.picture, paint)]
    scale = MODEL_HEIGHT / _art().box(piece.symbol, (0, 0, 0, MODEL_HEIGHT))[3]
    # An Ogre is long, so it lies across its counter.
    return moved([turned(marks, 90)], 0, 0, 1.5 * scale) if piece.card.picture else moved(marks, 0, 0, scale)
