"""Airstrike as the lab counts it: in victory points, which are six to the armour unit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from counterfire.engine import Event, Json
from counterfire.files.schema import validate
from counterfire.gamebase.analyst import Analyst, Fighter, Kind, Loss, UnitCensus, check_kind, resized
from counterfire.gamebase.dials import Dial
from counterfire.games.airstrike import dials
from counterfire.games.airstrike.state import Battle, Unit, type_of
from counterfire.games.airstrike.values import Values
from counterfire.games.airstrike.view.geometry import centre


class AirstrikeAnalyst(Analyst[Battle]):
    currency = "points"
    grain = 0

    def census(self, battle: Battle) -> UnitCensus:
        return {name: _fighter(unit) for name, unit in battle.units.items()}

    def losses(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> Iterator[Loss]:
        for event in events:
            if event.facts.get("points", 0) > 0 and (loss := _loss(battle, event)):
                yield loss

    def turns(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> int:
        return battle.turn

    def forces(self, battle: Battle) -> Counter[Kind]:
        types, sides = battle.setting.values.units, battle.setting.scenario.sides
        return Counter(Kind(side.id, unit.type, types[unit.type].name) for side in sides for unit in side.units)

    def dials(self, battle: Battle, content: Json) -> Iterator[Dial]:
        yield from dials.of_the_terms(battle)
        note = "Added units are set up, or enter by the side's edge. The latest are the first to be taken away."
        for kind, count in self.forces(battle).items():
            if not battle.setting.values.units[kind.id].building:
                yield self.unit_dial(kind, count, battle.setting.side(kind.seat).name, note)

    def resize(self, content: Json, options: Mapping[str, object], seat: str, kind: str, count: int) -> None:
        """Added units enter by the side's edge or are set up. Those that cannot move join the others of their kind."""
        types = validate(Values, content["values"]).units
        check_kind(kind, types)
        side = next(side for side in content["scenario"]["sides"] if side["id"] == seat)
        listed = side.get("units", [])
        models = [unit for unit in listed if unit["type"] == kind] or [{"type": kind}]
        if types[kind].move:
            models = [{key: value for key, value in unit.items() if key not in ("at", "landed")} for unit in models]
        side["units"] = resized(listed, lambda unit: unit["type"] == kind, count, models)


def _fighter(unit: Unit) -> Fighter:
    at = centre(unit.hex) if unit.hex else None
    return Fighter(unit.owner or unit.side, unit.type.name, at, unit.points * unit.squads, unit.squads)


def _loss(battle: Battle, event: Event) -> Loss | None:
    facts = event.facts
    if "guns" in facts:
        victim, guns = facts["target"]["of"], [(gun["of"], gun["value"]) for gun in facts["guns"]]
        loser = facts["side"] if facts.get("friendly") else battle.opponent(facts["side"])
    elif event.kind == "crush":
        victim, guns, loser = facts["other"], [(facts["unit"], 1)], battle.opponent(facts["side"])
    elif event.kind in ("destroyed", "squad-lost", "cut-off"):
        victim, guns, loser = facts["unit"], [], facts["side"]
    else:
        return None
    at = centre(facts["hex"]) if facts.get("hex") else None
    by = [
        Fighter(facts["side"], _kind(battle, gun), worth=strength, id=gun.partition("/")[0]) for gun, strength in guns
    ]
    return Loss(Fighter(loser, _kind(battle, victim), at, facts["points"]), by)


def _kind(battle: Battle, mark: str) -> str:
    """A mark is a unit's id, perhaps with a weapon after a slash."""
    kind = battle.setting.values.units.get(type_of(mark.partition("/")[0]))
    return kind.name if kind else "Other"
