"""The table, drawn."""

from collections.abc import Iterator

from counterfire.gamebase.open_table import scenery
from counterfire.gamebase.open_table.drawing import xy
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.open_table.scenery import EDGE
from counterfire.gamebase.scene import Board, Shape
from counterfire.games.tank_aces.ground import Feature, Ground
from counterfire.games.tank_aces.state import Battle

TRAY = 96


def board(battle: Battle) -> Board:
    return painted(battle.setting.ground)


def painted(ground: Ground) -> Board:
    wide, deep = xy(ground.box[2:])
    shapes = scenery.table(ground.box, map(patch_of, ground.features))
    shapes += [Shape("ot-place", text=place.name, at=xy(point(place.at))) for place in ground.places]
    return Board((-EDGE, -TRAY, wide + 2 * EDGE, deep + 2 * TRAY), shapes, [], "")


def terrain(feature: Feature) -> Iterator[Shape]:
    return scenery.painted(patch_of(feature))


def patch_of(feature: Feature) -> Patch:
    """A user's own kind of terrain is a plain shape, and grey if it is impassable."""
    kind = "rock" if feature.terrain.going == "impassable" and feature.kind not in scenery.KINDS else feature.kind
    return Patch(kind, feature.region, bool(feature.line))
