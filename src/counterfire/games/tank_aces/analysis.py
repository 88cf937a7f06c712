"""A Tank Aces battle as the lab counts it: in the points that forces are bought with."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy

from counterfire.engine import Event, Json
from counterfire.files.schema import validate
from counterfire.gamebase.analyst import Analyst, Fighter, Kind, Loss, UnitCensus, check_kind, resized
from counterfire.gamebase.dials import Dial
from counterfire.gamebase.open_table.drawing import SCALE, xy
from counterfire.games.tank_aces import dials
from counterfire.games.tank_aces.buying import HOUSE_PLATOON_SIZES
from counterfire.games.tank_aces.scenario import Content
from counterfire.games.tank_aces.setting import Unit
from counterfire.games.tank_aces.state import AWAY, DESTROYED, TABLE, Battle
from counterfire.space.plane import Point


class TankAcesAnalyst(Analyst[Battle]):
    currency = "points"
    grain = 3 * SCALE

    def census(self, battle: Battle) -> UnitCensus:
        teams = (team for team in battle.teams.values() if team.where not in (DESTROYED, AWAY))
        return {team.id: _fighter(battle, team.unit, team.at if team.where == TABLE else None) for team in teams}

    def losses(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> Iterator[Loss]:
        """A loss goes to whoever attacked last in that turn."""
        units, by = battle.setting.units, list[Fighter]()
        for event in events:
            if event.kind in ("fires", "bombards") or event.facts.get("what") == "melee":
                unit = units[event.facts.get("team") or event.facts["who"]]
                by = [Fighter(unit.seat, unit.type.name, id=unit.id)]
            elif event.kind == "turn":
                by = []
            elif event.kind == "destroyed":
                yield Loss(_fighter(battle, units[event.facts["team"]], tuple(event.facts["at"])), by)

    def turns(self, battle: Battle, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> int:
        return battle.turn

    def forces(self, battle: Battle) -> Counter[Kind]:
        ids = {kind.name: key for key, kind in battle.setting.values.vehicles.items()}
        tanks = (team.unit for team in battle.teams.values() if team.tank and not team.ace and team.where != AWAY)
        return Counter(Kind(unit.seat, ids[unit.type.name], unit.type.name) for unit in tanks)

    def dials(self, battle: Battle, content: Json) -> Iterator[Dial]:
        return dials.of_the_terms(battle.setting, validate(Content, content).forces)

    def resize(self, content: Json, options: Mapping[str, object], seat: str, kind: str, count: int) -> None:
        """The limits on points and armour are lifted. The ace keeps his tank, and is not counted."""
        read = validate(Content, content)
        check_kind(kind, read.values.vehicles | read.scenario.vehicles)
        player = next(player for player in content["scenario"]["players"] if player["id"] == seat)
        name = str(options.get(f"{seat}_force", player["forces"][0]))
        force = deepcopy(content["forces"][name])
        force["platoons"] = _with_tanks(force["platoons"], kind, count)
        content["forces"][f"{seat}'s {name}"], player["forces"] = force, [f"{seat}'s {name}"]
        content["scenario"].pop("points", None)
        content["scenario"].pop("most_armour", None)


def _with_tanks(platoons: list[Json], kind: str, count: int) -> list[Json]:
    """Tanks are added to the last platoon that has their kind and room, or else form a new one."""
    for platoon in platoons:
        tanks, ace = platoon.get("tanks", []), int(platoon.get("ace", False))
        kept = min(count, tanks[ace:].count(kind))
        platoon["tanks"] = tanks[:ace] + resized(tanks[ace:], kind.__eq__, kept, ())
        count -= kept
    for _ in range(count):
        homes = [own for own in platoons if own["role"] != "hq" and kind in own["tanks"]]
        if homes and len(homes[-1]["tanks"]) < max(HOUSE_PLATOON_SIZES):
            homes[-1]["tanks"].append(kind)
        else:
            platoons.append({"role": "combat", "tanks": [kind]})
    return [platoon for platoon in platoons if platoon["tanks"] or platoon.get("troops")]


def _fighter(battle: Battle, unit: Unit, at: Point | None) -> Fighter:
    return Fighter(unit.seat, unit.type.name, xy(at) if at else None, unit.type.points or _share(battle, unit))


def _share(battle: Battle, unit: Unit) -> int:
    """Infantry and guns are bought by the platoon, so a team costs its share of one."""
    values = battle.setting.values
    for platoon in values.support.values():
        if any(values.troops[team].name == unit.type.name for team in platoon.teams):
            return round(platoon.points / len(platoon.teams))
    return 0
