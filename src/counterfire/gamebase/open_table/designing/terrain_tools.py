"""The shelves of terrain, with a painted sample of each kind."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from counterfire.files.schema import validate
from counterfire.gamebase.designing.vocabulary import Nib, Shelf, Tool, Way
from counterfire.gamebase.open_table import scenery, works
from counterfire.gamebase.open_table.drawing import SCALE
from counterfire.gamebase.open_table.features import Shaped, Spot
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.scene import Shape

_LINES = ("road", "track", "river", "stream", "hedge", "tree-line", "trench")
_AREAS: dict[str, tuple[str, Spot]] = {
    "wood": ("oval", (8, 6)),
    "hill": ("oval", (12, 8)),
    "village": ("box", (8, 6)),
    "building": ("box", (4, 2.5)),
    "field": ("box", (9, 6)),
    "meadow": ("box", (10, 8)),
    "vineyard": ("box", (8, 5)),
    "mud": ("oval", (8, 5)),
    "bunker": ("box", (3, 3)),
    "minefield": ("box", (8, 2)),
    "obstacle": ("box", (8, 2)),
    "bridge": ("box", (2, 4)),
    "lane": ("box", (2, 4)),
}
"""Each kind's shape, and the size that a click gives it."""
_ORDER = (*_AREAS, *_LINES)
SAMPLE_BOX = (-64, -42, 128, 84)
MAT = Shape("ot-mat", "M-120 -60h240v120h-240z")
SAMPLE_AREA = "M-46 -26h92v52h-92z"
BOX_HINT = "Click the table, or drag a box for its size."


class Kind(NamedTuple):
    """A kind of terrain."""

    name: str
    painted_as: str
    width: float
    """In inches, if it is drawn as a line."""
    effect: str
    """What it does in the game, in a sentence."""

    @property
    def is_a_line(self) -> bool:
        return self.painted_as in _LINES

    @property
    def usual(self) -> tuple[str, Spot]:
        return _AREAS.get(self.painted_as, ("box", (6, 4)))


def terrain_shelves(kinds: Mapping[str, Kind], more: tuple[Tool, ...]) -> tuple[Shelf, Shelf]:
    """`more` has the game's own tools for the first shelf."""
    areas, lines = [], []
    for id_, kind in sorted(kinds.items(), key=lambda entry: (*_ORDER, entry[1].painted_as).index(entry[1].painted_as)):
        tool, picture = f"lay {id_}", sample(kind.painted_as)
        if kind.is_a_line:
            hint, pen = f"Drag along its course. {kind.effect}", (Nib("", "", kind.width * SCALE),)
            lines.append(Tool(tool, kind.name, "stroke", hint, "", picture, SAMPLE_BOX, pen))
        else:
            # A village wants a name.
            stays = kind.painted_as != "village"
            areas.append(
                Tool(tool, kind.name, "box", f"{BOX_HINT} {kind.effect}", "", picture, SAMPLE_BOX, stays=stays)
            )
    return Shelf("Terrain", (*areas[:2], *more, *areas[2:])), Shelf("Roads and other lines", tuple(lines))


def marker(id_: str, name: str, way: Way, hint: str, *shapes: Shape) -> Tool:
    return Tool(id_, name, way, hint, picture=(MAT, *shapes), box=SAMPLE_BOX)


@cache
def sample(painted_as: str) -> tuple[Shape, ...]:
    form, (wide, deep) = _AREAS.get(painted_as, ("box", (6, 4)))
    line = {"line": [[-6, 1.2], [-1, 0.5], [1.5, -0.4], [6, -1]]}
    drawn = line if painted_as in _LINES else {form: [0, 0, min(wide, 5.5), min(deep, 3.6)]}
    width = {"river": 2.6, "road": 2, "track": 1.6}.get(painted_as, 1.1)
    patch = Patch(painted_as, validate(Shaped, {"terrain": "any"} | drawn).region(width), painted_as in _LINES)
    return MAT, *scenery.painted(patch), *(works.houses(patch, []) if painted_as == "village" else ())
