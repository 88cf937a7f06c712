"""Airstrike's values in the card editor."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import get_args

from counterfire.gamebase.card_set import CardSet
from counterfire.gamebase.scene import Card
from counterfire.games.airstrike.state import Unit
from counterfire.games.airstrike.values import Mode, Values
from counterfire.games.airstrike.view import ogre_model
from counterfire.games.airstrike.view.counters import symbol
from counterfire.games.airstrike.view.reference import terrain_facts, unit_facts

_MODES = {"gev": "GEV", "light": "Light tracks", "heavy": "Heavy tracks"}


class AirstrikeCards(CardSet):
    values: Values
    headings = MappingProxyType({"blast": "Cruise missile blast", "figures": "Other figures"})

    def cards(self, table: str, id_: str) -> dict[str, Card]:
        if table == "units":
            unit = self.values.units[id_]
            drawing, whole = symbol(id_, unit), Unit(f"{id_}-1", unit, "blue", treads=unit.treads)
            guns = ogre_model.fittings(whole, drawing) if unit.treads else ()
            return {"": Card(unit.name, unit_facts(unit), symbol=drawing, picture=guns)}
        if table == "terrain":
            return {"": Card(self.values.terrain[id_].name, terrain_facts(self.values.terrain[id_]))}
        return {}

    def menus(self, table: str, id_: str) -> Mapping[str, Mapping[str, str]]:
        modes = {mode: _MODES.get(mode, mode.capitalize()) for mode in get_args(Mode)}
        return dict.fromkeys(("cost", "stops", "disables", "sticks") if table == "terrain" else ("mode",), modes)
