"""The table, with room round it for reserves."""

from counterfire.gamebase.open_table import scenery
from counterfire.gamebase.open_table.drawing import circle, path, xy
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.scene import Board, Shape
from counterfire.games.air_power.ground import Feature, Ground
from counterfire.games.air_power.state import Battle
from counterfire.space import plane
from counterfire.space.plane import INCH

_MARGIN = 100
"""Reserves wait here, beyond their own edge."""
PAINTED_AS = {"woods": "wood", "field": "meadow"}


def ring(centre: plane.Point, inches: float) -> str:
    """A range ring, measured from the edge of a disc. Another disc that touches the ring is within that range."""
    return circle(centre, (inches + 0.5) * INCH)


def patches(ground: Ground) -> list[Patch]:
    return [Patch(PAINTED_AS.get(each.kind, each.kind), each.region, each.linear) for each in ground.features.values()]


def board(battle: Battle) -> Board:
    return painted(battle.ground, battle.setting.objective)


def painted(ground: Ground, objective: Feature | None) -> Board:
    wide, deep = xy((ground.width, ground.depth))
    shapes = scenery.table(ground.box, patches(ground))
    if objective:
        outline = path(objective.region.corners, close=True)
        shapes += [Shape(style, outline) for style in ("ap-objective-edge", "ap-objective objective")]
    for feature in ground.features.values():
        if feature.name != feature.terrain.name or feature is objective:
            x, y = xy(ground.clamped((feature.middle[0], feature.region.box[1])))
            shapes.append(
                Shape("ot-place" + " objective" * (feature is objective), text=feature.name, at=(x, max(10, y - 14)))
            )
    return Board((-_MARGIN, -_MARGIN, wide + 2 * _MARGIN, deep + 2 * _MARGIN), shapes, [], "")
