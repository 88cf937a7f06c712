"""Tank Aces' values in the card editor."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from counterfire.gamebase.card_set import CardSet, names_of
from counterfire.gamebase.open_table import models
from counterfire.gamebase.scene import Card, Fact
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.games.tank_aces.view.diagrams import price_list, with_counts
from counterfire.games.tank_aces.view.likeness import model_of_type
from counterfire.games.tank_aces.view.reference import team_facts


class TankAcesCards(CardSet):
    values: Values
    uncopied = ("code", "doubt")
    headings = MappingProxyType(
        {
            "troops": "Infantry and gun teams",
            "support": "Infantry and gun platoons",
            "platoons": "Tank platoons",
            "ratings": "Prices by rating",
            "weapons": "Other weapons",
            "figures": "Other figures",
        }
    )

    def cards(self, table: str, id_: str) -> dict[str, Card]:
        values = self.values
        if table in ("vehicles", "troops"):
            kind = getattr(values, table)[id_]
            price = Fact("Points", f"{kind.points}, {values.ratings[kind.rating].name}", kind.source_of("points"))
            facts = (*team_facts(kind, values.mobility[kind.mobility]), *[price] * (table == "vehicles"))
            return {"": Card(kind.name, facts, symbol=self._symbol(id_, kind))}
        if table == "platoons":
            platoon = values.platoons[id_]
            made_of = Fact("Made of", " or ".join(values.vehicles[tank].name for tank in platoon.tanks))
            facts = (made_of, Fact("Points", price_list(values, platoon), platoon.source))
            return {"": Card(platoon.name, facts, symbol=self._symbol(id_, values.vehicles[platoon.tanks[0]]))}
        if table == "support":
            troops = values.support[id_]
            teams = [values.troops[team] for team in troops.teams]
            facts = (
                Fact("Made of", with_counts(team.name for team in teams)),
                Fact("Points", str(troops.points), troops.source),
            )
            return {"": Card(troops.name, facts, symbol=self._symbol(id_, teams[-1]))}
        return {}

    def menus(self, table: str, id_: str) -> Mapping[str, Mapping[str, str]]:
        values = self.values
        tanks, units = names_of(values.vehicles), names_of(values.vehicles, values.support)
        if table == "platoons":
            own = {tank: tanks[tank] for tank in values.platoons[id_].tanks}
            return {"tanks": tanks, "sizes.*.free": tanks, "attached": tanks, "at_least": own, "at_most": own}
        if table == "companies":
            platoons = names_of(values.platoons, values.support)
            lists = {"combat": tanks, "weapons": tanks, "support": units}
            return lists | {"versions": units, "versions.*": units, "diagram.*.platoons": platoons}
        return {"mobility": names_of(values.mobility), "teams": names_of(values.troops), "fits": tanks}

    @cached_property
    def _nations(self) -> dict[str, str]:
        return nations(self.values)

    def _symbol(self, id_: str, kind: TeamType) -> str:
        return models.symbol(model_of_type(self.values, kind), self._nations.get(id_, "us"))


def nations(values: Values) -> dict[str, str]:
    """For each platoon, vehicle and team, the nation of the first company with it in its diagram, or else its lists."""
    found: dict[str, str] = {}
    for company in values.companies.values():
        names = [name for box in company.diagram for name in box.platoons]
        tanks = (tank for name in names if name in values.platoons for tank in values.platoons[name].vehicles)
        teams = (team for name in names if name in values.support for team in values.support[name].teams)
        found = dict.fromkeys((*names, *tanks, *teams), company.nation) | found
    for company in values.companies.values():
        found = dict.fromkeys((*company.combat, *company.weapons, *company.support), company.nation) | found
        found = dict.fromkeys(company.versions.values(), company.nation) | found
    return found
