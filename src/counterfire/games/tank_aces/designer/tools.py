"""The tools that Tank Aces has besides terrain, and the village that one of them builds."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import product
from random import Random

from counterfire.engine import Json
from counterfire.gamebase.designing.vocabulary import Shelf, Tool
from counterfire.gamebase.open_table import works
from counterfire.gamebase.open_table.designing.sketching import shape
from counterfire.gamebase.open_table.designing.terrain_tools import BOX_HINT, SAMPLE_AREA, Kind, marker
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.scene import Shape
from counterfire.games.tank_aces.plan import ROLES, Role
from counterfire.games.tank_aces.values import Terrain
from counterfire.space import plane
from counterfire.space.plane import Region

OWN = "own"
MAKE_OWN = Shelf("A standard mission", (Tool(f"mission {OWN}", "Make this mission my own", "press"),))
_HOUSE, _PLOT = (3, 2.5), (4.5, 4)
_GOING = {
    "road": "Fast going",
    "cross-country": "Good going",
    "impassable": "Impassable",
    "mines": "Mined",
    "obstacle": "It bars tanks",
}
_SIGHT = {
    "conceals": ", and it conceals",
    "crest": ", and its crest hides teams",
    "tall-area": ", and it hides teams",
    "tall-line": ", and it hides teams",
    "blocks": ", and it blocks sight",
}
_FLAG = Shape("ot-marker", symbol="ot-flag")


def kind_of(id_: str, terrain: Terrain) -> Kind:
    going = _GOING.get(terrain.going, f"{terrain.going.replace('-', ' ').capitalize()} going")
    crossing = {"road": " Over water it makes a bridge.", "track": " Over water it makes a ford."}.get(terrain.way, "")
    return Kind(terrain.name, id_, terrain.width, f"{going}{_SIGHT.get(terrain.sight, '')}.{crossing}")


@cache
def table_tools() -> tuple[Tool, ...]:
    plots = ((-170, -90, 0), (130, -100, 10), (-110, 110, -8), (190, 100, 90))
    houses = (Patch("building", plane.rectangle((x, y), turned, 130, 190)) for x, y, turned in plots)
    roofs = (part for house in houses for part in works.building(house))
    letter = Shape("ot-wall", "M-18 22L0 -24L18 22M-11 7H11"), Shape("ot-coping", "M-18 22L0 -24L18 22M-11 7H11")
    return (
        marker("village new", "Village", "box", f"{BOX_HINT} Its houses keep clear of roads and water.", *roofs),
        marker("place new", "Place name", "stamp", "Click the table, and then type the name.", *letter),
    )


def mission_shelf(colours: Mapping[Role, str]) -> Shelf:
    arrow = Shape("marked-zone", "M-5 18v-18h-9L0 -18L14 0h-9v18z")
    deploy = "Drag a box in which that side's teams set up."
    enter = "Drag a box along an edge, in which that side's reserves come on."
    tools = [
        marker(
            f"{key} {role}",
            f"{role.capitalize()}'s {name}",
            "box",
            hint,
            Shape(f"{style} {colours[role]}", SAMPLE_AREA),
            *more,
        )
        for key, name, hint, style, more in (
            ("zones", "deployment", deploy, "marked-zone", ()),
            ("entries", "reserves", enter, "marked-zone dashed", (arrow,)),
        )
        for role in ROLES
    ]
    placed = "Drag a box in which a player will place an objective."
    return Shelf(
        "Zones and objectives",
        (
            *tools,
            marker("objective new", "Objective", "stamp", "Click the place that must be taken.", _FLAG),
            marker(
                "objective_zones new", "Objective zone", "box", placed, Shape("marked-zone dashed", SAMPLE_AREA), _FLAG
            ),
        ),
    )


def houses(box: list[float], keep_clear: Collection[Region]) -> Iterator[Json]:
    """In rough rows. A house that would stand on a road or the like moves aside, or is left out."""
    chance, taken = Random(str(box)), list(keep_clear)
    counts = [max(1, round(side / plot)) for side, plot in zip(box[2:], _PLOT, strict=True)]
    rows = (
        [box[axis] + box[axis + 2] * ((n + 0.5) / count - 0.5) for n in range(count)]
        for axis, count in enumerate(counts)
    )
    for x, y in product(*rows):
        turned = chance.choice((0, 0, 5, -5, 90, 85))
        for east, south in sorted(product(range(-2, 3), repeat=2), key=lambda by: abs(by[0]) + abs(by[1])):
            house = shape("box", (x + east, y + south), _HOUSE)
            region = plane.rectangle(point(house["box"][:2]), turned, *point(_HOUSE)[::-1])
            if all(
                not plane.boxes_meet(plane.box_round(region.corners, 30), other.box) or plane.gap(region, other) > 25
                for other in taken
            ):
                taken.append(region)
                yield house | ({"turned": turned} if turned else {})
                break
