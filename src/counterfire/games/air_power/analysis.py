"""Air Power as the lab counts it. Its units have no price, so each counts as one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from counterfire.engine import Event, Json
from counterfire.files.schema import validate
from counterfire.gamebase.analyst import Analyst, Fighter, Kind, Loss, UnitCensus, check_kind, resized
from counterfire.gamebase.dials import Dial
from counterfire.gamebase.open_table import models
from counterfire.gamebase.open_table.drawing import SCALE, xy
from counterfire.games.air_power import dials
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.values import Values
from counterfire.games.air_power.view.likeness import aircraft_of, nation_of


def _from_above(battle: Battle, side: str, flying: bool) -> Fighter:
    kind, model = ("Aircraft", aircraft_of(battle.setting, side)) if flying else ("Artillery", "medium-gun")
    return Fighter(side, kind, symbol=models.symbol(model, nation_of(battle.setting, side)))


class AirPowerAnalyst(Analyst[Battle]):
    grain = 3 * SCALE

    def census(self, battle: Battle) -> UnitCensus:
        units = [*battle.units.values(), *(unit for army in battle.armies.values() for unit in army.hidden.value or ())]
        units += [unit.but(at=blind.at) for blind in battle.blinds.values() for unit in blind.units.value or ()]
        waiting = {name: Fighter(unit.side, unit.type.name) for name, unit in battle.reserves.items()}
        return waiting | {unit.id: Fighter(unit.side, unit.type.name, xy(unit.at)) for unit in units}

    def losses(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> Iterator[Loss]:
        """A loss goes to whoever gave the last blow."""
        roster, by = battle.roster, list[Fighter]()
        for kind, _, facts, *_ in events:
            if kind in ("fire", "wins-fight") and facts.get("unit") in roster and facts.get("target") in roster:
                by = [Fighter(facts["side"], roster[facts["unit"]].type.name, id=facts["unit"])]
            elif kind in ("sortie", "call"):
                by = [_from_above(battle, facts["side"], flying=kind == "sortie")]
            elif kind == "dispersed" and (unit := roster.get(facts["unit"])):
                yield Loss(Fighter(unit.side, unit.type.name, xy(tuple(facts["at"]))), by)

    def turns(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> int:
        return battle.turn

    def forces(self, battle: Battle) -> Counter[Kind]:
        units = battle.roster.values()
        return Counter(Kind(unit.side, unit.id.rpartition("-")[0], unit.type.name) for unit in units)

    def dials(self, battle: Battle, content: Json) -> Iterator[Dial]:
        yield from dials.of_the_terms(battle.setting.scenario)
        names = {side.id: side.name for side in battle.setting.scenario.sides}
        note = "Units are added to the reserves, and taken from the reserves first."
        for kind, count in self.forces(battle).items():
            yield self.unit_dial(kind, count, names[kind.seat], note)

    def resize(self, content: Json, options: Mapping[str, object], seat: str, kind: str, count: int) -> None:
        """Units are removed from the reserves first, and added to the reserves."""
        check_kind(kind, validate(Values, content["values"]).units)
        side = next(side for side in content["scenario"]["sides"] if side["id"] == seat)
        groups = [(side, "units"), *((blind, "units") for blind in side.get("blinds", ())), (side, "hidden")]
        for holder, key in groups:
            kept = min(count, sum(unit["type"] == kind for unit in holder.get(key, ())))
            holder[key] = resized(holder.get(key, ()), lambda unit: unit["type"] == kind, kept, ())
            count -= kept
        side["reserves"] = resized(side.get("reserves", ()), lambda unit: unit["type"] == kind, count, [{"type": kind}])
