"""Air Power's values in the card editor."""

from counterfire.gamebase.card_set import CardSet
from counterfire.gamebase.open_table import models
from counterfire.gamebase.scene import Card, Fact
from counterfire.games.air_power import buying
from counterfire.games.air_power.scenario import UnitEntry
from counterfire.games.air_power.values import Values
from counterfire.games.air_power.view import reference
from counterfire.games.air_power.view.likeness import model_of_aircraft, model_of_type


class AirPowerCards(CardSet):
    values: Values

    def cards(self, table: str, id_: str) -> dict[str, Card]:
        values = self.values
        if table == "units":
            kind, price = values.units[id_], buying.unit_price(values, UnitEntry(type=id_))
            facts = [fact for fact in reference.unit_facts(kind) if fact.value != "–"]
            facts.append(Fact("Points", str(price), "" if kind.points else "house"))
            return {"": Card(kind.name, tuple(facts), symbol=models.symbol(model_of_type(values, kind, "us"), "us"))}
        if table == "aircraft":
            plane = values.aircraft[id_]
            facts = [*reference.aircraft_facts(plane), Fact("Points", str(buying.aircraft_price(plane)), "house")]
            return {"": Card(plane.name, tuple(facts), symbol=models.symbol(model_of_aircraft(id_), "us"))}
        if table == "terrain":
            return {"": Card(values.terrain[id_].name, reference.terrain_facts(values.terrain[id_]))}
        return {}
