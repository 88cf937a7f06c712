"""The shelves of units, Blinds and whole forces, and Air Power's kinds of terrain."""

from collections.abc import Mapping

from counterfire.gamebase.designing.vocabulary import Shelf, Tool
from counterfire.gamebase.open_table import models
from counterfire.gamebase.open_table.designing.terrain_tools import SAMPLE_AREA, Kind, marker
from counterfire.gamebase.scene import Shape
from counterfire.games.air_power.values import Terrain, Values
from counterfire.games.air_power.view.board import PAINTED_AS
from counterfire.games.air_power.view.likeness import model_of_type

_WIDTHS = {"road": 2, "trench": 1.5}
_SLOWS = {"all": "it slows all units", "vehicles": "it slows vehicles"}
_UNIT_HINT = "Click the table, a Blind, or the tray of hidden units or of reserves."
OBJECTIVE = marker(
    "objective pick",
    "Pick the objective",
    "stamp",
    "Click the village, hill or other terrain that the battle is fought for, or any open ground.",
    Shape("ap-objective-edge", SAMPLE_AREA),
    Shape("ap-objective", SAMPLE_AREA),
    Shape("ot-marker", symbol="ot-flag"),
)


def kind_of(id_: str, terrain: Terrain) -> Kind:
    effects = (
        f"{terrain.cover} cover" if terrain.cover != "none" else "no cover",
        _SLOWS.get(terrain.slows, ""),
        "it blocks sight" * (terrain.screens or terrain.high),
    )
    effect = f"{'; '.join(filter(None, effects)).capitalize()}."
    return Kind(terrain.name, PAINTED_AS.get(id_, id_), _WIDTHS.get(id_, 1), effect)


def side_shelves(values: Values, side: int, nation: str, forces: Mapping[str, str]) -> tuple[Shelf, ...]:
    tanks: list[Tool] = []
    others = [Tool(f"blind {side}", "Blind", "stamp", "Click the table, and then put units on it.", "ot-model-blind")]
    looks = {id_: model_of_type(values, kind, nation) for id_, kind in values.units.items()}
    # A side's own kinds come first.
    for id_ in sorted(looks, key=lambda id_: models.models()[looks[id_]].paint not in ("", nation)):
        kind, symbol = values.units[id_], models.symbol(looks[id_], nation)
        shelf = tanks if kind.kind == "tank" and not kind.flak else others
        shelf.append(Tool(f"unit {side} {id_}", kind.name, "stamp", _UNIT_HINT, symbol))
    whole = tuple(Tool(f"force {side} {name}", title, "press") for name, title in forces.items())
    return (
        Shelf("Add a whole force", whole),
        Shelf("Tanks", tuple(tanks)),
        Shelf("Blinds, infantry, guns and flak", tuple(others)),
    )
