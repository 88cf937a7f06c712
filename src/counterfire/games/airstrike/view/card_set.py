"""Airstrike's values in the card editor."""

from types import MappingProxyType

from counterfire.gamebase.card_set import CardSet
from counterfire.gamebase.scene import Card
from counterfire.games.airstrike.values import Values
from counterfire.games.airstrike.view.counters import symbol
from counterfire.games.airstrike.view.reference import terrain_facts, unit_facts


class AirstrikeCards(CardSet):
    values: Values
    headings = MappingProxyType({"blast": "Cruise missile blast", "figures": "Other figures"})

    def cards(self, table: str, id_: str) -> dict[str, Card]:
        if table == "units":
            unit = self.values.units[id_]
            return {"": Card(unit.name, unit_facts(unit), symbol=symbol(id_, unit))}
        if table == "terrain":
            return {"": Card(self.values.terrain[id_].name, terrain_facts(self.values.terrain[id_]))}
        return {}
