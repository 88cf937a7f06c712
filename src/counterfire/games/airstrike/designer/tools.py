"""The shelves of brushes, pens and counters."""

from collections.abc import Mapping
from functools import cache

from counterfire.files.schema import Problems
from counterfire.gamebase.designing.vocabulary import Nib, Shelf, Tool, Way
from counterfire.gamebase.scene import Shape
from counterfire.gamebase.wording import capital
from counterfire.games.airstrike.designer.generator import BLANK, LANDS
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import MapFile
from counterfire.games.airstrike.values import Terrain, UnitType, Values, standard_values
from counterfire.games.airstrike.view import geometry
from counterfire.games.airstrike.view.board import drawn
from counterfire.games.airstrike.view.counters import symbol
from counterfire.games.airstrike.view.reference import unit_facts

FILL = "fill"
RADII = {"1": 0, "7": 1, "19": 2}
"""For each brush, by the hexes that it covers."""
_NIBS = (Nib("1", "1 hex", 66), Nib("7", "7 hexes", 200), Nib("19", "19 hexes", 336), Nib(FILL, "Fill", 0))
_PEN = (Nib("", "", 10),)
_ACROSS = "0201/0302 0202/0302 0202/0303 0202/0203"
_LINES = (
    ("roads", "Road", "Drag through the hexes that it joins. Over water it makes a bridge.", "0102 0202 0302"),
    ("streams", "Stream", "Drag along the borders between hexes.", _ACROSS),
    ("ridges", "Ridge", "Drag along the borders between hexes.", _ACROSS),
    ("beaches", "Beach", "Drag along a shore. A GEV crosses a beach without stopping.", _ACROSS),
    ("ramps", "Ramp", "Click a shore where a road meets the water.", "0202/0302"),
)
_SAMPLE_BOX = (16, 97, 128, 84)
_OUTLINE = f"M0 0{geometry.OUTLINE}"
_GROUND = Shape("ground", "M-90 -45h180v90h-180z")
_MARK_BOX = (-56, -42, 112, 84)


def map_shelves(kinds: Mapping[str, Terrain]) -> tuple[Shelf, ...]:
    brushes = (
        Tool(f"paint {id_}", kind.name, "stroke", "Click or drag over the map.", "", _sample(id_), _SAMPLE_BOX, _NIBS)
        for id_, kind in kinds.items()
    )
    pens = (
        Tool(f"draw {key}", name, "stroke", hint, "", _sample("clear", key, line), _SAMPLE_BOX, _PEN)
        for key, name, hint, line in _LINES
    )
    cross = Shape("as-exit", "M-18 -18l36 36m0 -36l-36 36")
    rubber = _mark("rub", "Rub out", "Drag over a road, stream, ridge or beach.", cross, "stroke")
    place = _mark(
        "place", "Name", "Click a hex, and then type the name.", Shape("as-edge", "M-14 16L0 -18L14 16M-9 5H9")
    )
    lands = (
        Tool(f"generate {land}", "Clear the map" if land == BLANK else name, "press") for land, name in LANDS.items()
    )
    return (
        Shelf("Terrain", tuple(brushes)),
        Shelf("Roads, streams and names", (*pens, rubber, place)),
        Shelf("Make a map at random", tuple(lands)),
    )


def side_shelves(values: Values, side: int) -> tuple[Shelf, ...]:
    shelves: dict[str, list[Tool]] = {
        name: [] for name in ("Vehicles", "Infantry", "Aircraft", "Posts and guns", "Ogres")
    }
    for id_, type_ in values.units.items():
        shelves[_shelf_of(type_)].append(
            Tool(f"unit {side} {id_}", type_.name, "stamp", _hint(type_), symbol(id_, type_))
        )
    band = Shape("as-zone", "M-50 -10h100v44h-100z")
    line = Shape("as-exit", "M-50 -24h100M0 26v-38m-12 12l12 -12l12 12")
    marks = (
        _mark(
            f"objective {side}",
            "Objective",
            "Click a hex that this side scores for holding.",
            Shape("as-objective", _OUTLINE),
        ),
        _mark(f"zone {side}", "Set-up area", "Click how far from its edge this side may place its own units.", band),
        _mark(f"exit {side}", "Way out", "Click near the edge by which this side may leave the map.", line),
    )
    units = (Shelf(name, tuple(tools), folded=name == "Ogres") for name, tools in shelves.items())
    return Shelf("Marks on the map", marks), *units


def _shelf_of(type_: UnitType) -> str:
    if type_.treads or type_.infantry:
        return "Ogres" if type_.treads else "Infantry"
    if type_.mode in ("plane", "copter"):
        return "Aircraft"
    return "Vehicles" if type_.move and not type_.command_post else "Posts and guns"


def _hint(type_: UnitType) -> str:
    figures = "; ".join(f"{fact.label.lower()} {fact.value}" for fact in unit_facts(type_)[:3])
    where = (
        "A plane waits at its side's edge."
        if type_.mode == "plane"
        else "Click a hex, or beside the map to have it enter."
    )
    return f"{where} {capital(figures)}; worth {type_.points} points."


def _mark(id_: str, name: str, hint: str, shape: Shape, way: Way = "stamp") -> Tool:
    nibs = (Nib("", "", 40),) if way == "stroke" else ()
    return Tool(id_, name, way, hint, picture=(_GROUND, shape), box=_MARK_BOX, nibs=nibs)


@cache
def _sample(terrain: str, key: str = "", line: str = "") -> tuple[Shape, ...]:
    """A scrap of map. A user's own kind of terrain is drawn as clear ground, as it is in a game."""
    kinds = standard_values().terrain
    middle, east = kinds.get(terrain, kinds["clear"]).letter, "w" if key in ("beaches", "ramps") else "."
    rows = f"..{east}\n.{middle}{east}\n.{east}{east}"
    file = MapFile.model_validate({"name": "Sample", "terrain": rows} | ({key: [line]} if key else {}))
    return tuple(shape for shape in drawn(HexMap(file, kinds, Problems())) if not shape.text)
