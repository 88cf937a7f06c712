"""The tables of the rule reference, and a scenario's briefing."""

from collections.abc import Container
from dataclasses import replace

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Briefing, Seat, Table
from counterfire.gamebase.wording import capital, counted, listing
from counterfire.games.airstrike.scenario import ScenarioFile, VictoryLevel
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.values import (
    Blast,
    BlastRow,
    CombatResults,
    Figure,
    Terrain,
    Turning,
    UnitType,
    Values,
    standard_values,
)

TURNING, BLASTS = "Turning", "Cruise missile blasts, by distance"
MODES = {
    "infantry": "Infantry",
    "gev": "GEV",
    "light": "Light tank",
    "heavy": "Heavy tank",
    "ogre": "Ogre",
    "wheeled": "Truck",
}
_MOVERS = {
    "infantry": "infantry",
    "gev": "GEVs",
    "light": "light tanks",
    "heavy": "heavy tanks",
    "ogre": "Ogres",
    "wheeled": "trucks",
}
_MOVES_AS = {"light": ", on light tracks", "heavy": ", on heavy tracks", "gev": ", hovering"}
_BLAST_TARGETS: dict[BlastRow, str] = {
    "gev": "GEV, copter, or defence 0",
    "defence-1": "Plane, or defence 1",
    "defence-2": "Defence 2",
    "defence-3": "Defence 3 or more",
    "infantry": "Each squad",
    "town": "Town or forest",
    "road": "Road or bridge",
    "ogre": "Each part of an Ogre",
    "building-20": "Building, up to 20 SP",
    "building-50": "Building, 21 to 50 SP",
    "building-over-50": "Building, over 50 SP",
}


def briefing(battle: Battle) -> Briefing:
    scenario = battle.setting.scenario
    seats = tuple(Seat(side.id, side.name, side.aim) for side in scenario.sides)
    return Briefing(
        scenario.title, scenario.summary, scenario.briefing, scenario.minutes, seats, victory_facts(scenario)
    )


def victory_facts(scenario: ScenarioFile) -> tuple[Fact, ...]:
    facts, most = [], None
    for level in scenario.victory:
        if level.conditional:
            facts.append(Fact(level.name, capital(conditions(scenario, level)), "house"))
        else:
            facts.append(Fact(level.name, _margin(scenario.sides[0].name, level.lead, most), "house"))
            most = None if level.lead is None else level.lead - 1
    return tuple(_with_winner(fact, level, scenario) for fact, level in zip(facts, scenario.victory, strict=True))


def _with_winner(fact: Fact, level: VictoryLevel, scenario: ScenarioFile) -> Fact:
    """A level's name need not say who wins it."""
    winner = next((side.name for side in scenario.sides if side.id == level.winner), "")
    if (winner or "draw").casefold() in level.name.casefold():
        return fact
    return replace(fact, value=f"{fact.value}: {f'a win for {winner}' if winner else 'a draw'}")


def conditions(scenario: ScenarioFile, level: VictoryLevel, past: bool = False) -> str:
    is_, leaves = ("was", "left") if past else ("is", "leaves")
    names = {side.id: side.name for side in scenario.sides}
    terms = [f"the {_words(type_id)} {is_} destroyed" for type_id in level.destroyed]
    terms += [f"the {_words(type_id)} {leaves} the map" for type_id in level.escaped]
    terms += [f"nothing {is_} left of {names[level.wiped_out]}"] if level.wiped_out else []
    terms += [f"{least} attack strength {is_} left to {names[side]}" for side, least in level.strength.items()]
    terms += [] if level.lead is None else [_margin(scenario.sides[0].name, level.lead)]
    return listing(terms)


def _words(type_id: str) -> str:
    known = standard_values().units.get(type_id)
    return known.name if known else type_id


def _margin(side: str, least: int | None, most: int | None = None) -> str:
    """A range of the first side's lead. It has no verb, since a side's name may be a plural."""
    if least is None:
        return "Any other outcome" if most is None else f"{side} {standing(most)}, or worse"
    if most is None:
        return f"{side} {standing(least)}, or better"
    if least == most:
        return f"{side} {standing(least)}" if least else "Equal points"
    return f"{side} from {standing(least)} to {standing(most)}"


def standing(lead: int) -> str:
    return f"{counted(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"


def tables(values: Values) -> list[Table]:
    return [
        Table("Units", [(Fact("Unit", unit.name), *unit_facts(unit)) for unit in values.units.values()]),
        Table("Combat results", [_results(values.combat_results, face) for face in range(1, 7)]),
        Table("Terrain", [(Fact("Terrain", kind.name), *terrain_facts(kind)) for kind in values.terrain.values()]),
        Table(TURNING, [_turning(values.turning, speed) for speed in values.turning.straight]),
        Table(BLASTS, [_blast(values.blast, row) for row in values.blast.rows]),
        Table("Other figures", [_figure(figure) for _, figure in values.figures]),
    ]


def _results(table: CombatResults, face: int) -> tuple[Fact, ...]:
    columns = table.columns.items()
    return Fact("Roll", str(face)), *(Fact(name, results[face - 1], table.source) for name, results in columns)


def _turning(turning: Turning, speed: str) -> tuple[Fact, ...]:
    hexes = str(turning.straight[speed])
    return Fact("Speed", speed), Fact("Hexes straight before a turn", hexes, turning.source_of(speed))


def _blast(blast: Blast, row: BlastRow) -> tuple[Fact, ...]:
    blows = enumerate(blast.rows[row], 1)
    return Fact("Target", _BLAST_TARGETS[row]), *(Fact(str(hexes), blow, blast.source) for hexes, blow in blows)


def _figure(figure: Figure) -> tuple[Fact, ...]:
    return Fact("Figure", figure.name), Fact("Value", str(figure.value), figure.source), Fact("Rule", figure.rule)


def unit_facts(unit: UnitType) -> tuple[Fact, ...]:
    arms = [
        f"{weapon.barrels} {name} {weapon.attack} / {weapon.range}"
        if unit.treads
        else f"{'' if name == 'gun' else f'{name} '}{weapon.attack * weapon.barrels} / {weapon.range}"
        for name, weapon in unit.weapons.items()
    ]
    if unit.bombloads:
        arms.append("bombs")
    move = ", ".join(unit.speeds) or " then ".join(map(str, unit.move)) or "0"
    each = " a squad" if unit.infantry else ""
    arms += ["a cruise missile"] * unit.cruise_missile
    guard = f"{unit.treads} treads" if unit.treads else f"{unit.sp} SP" if unit.building else f"{unit.defence}{each}"
    return (
        Fact("Attack / range", (", ".join(arms) or "none") + each, unit.source_of("weapons")),
        Fact("Defence", guard, unit.source_of("sp" if unit.building else "defence")),
        Fact("Move", move + _MOVES_AS.get(unit.mode, ""), unit.source_of("move")),
        Fact("Cost", f"{unit.cost}{each}" if unit.cost else "not bought", unit.source_of("cost")),
        Fact("Points", f"{unit.points}{each}", unit.source_of("points")),
    )


def modes_in_play(setting: Setting) -> Container[str]:
    """The columns of the terrain table that this battle can use. A side that buys its force may use any."""
    sides = setting.scenario.sides
    if any(side.buy for side in sides):
        return MODES
    placed = [unit for side in sides for unit in side.units]
    types = [unit.type for unit in placed] + [rider.type for unit in placed for rider in unit.carries]
    types += [name for side in sides if side.reinforcements for name in side.reinforcements.types]
    return {setting.values.units[name].mode.replace("marine", "infantry") for name in types}


def terrain_facts(kind: Terrain, modes: Container[str] = MODES) -> tuple[Fact, ...]:
    costs = (Fact(name, _cost(kind, mode), kind.source) for mode, name in MODES.items() if mode in modes)
    return (*costs, terrain_cover(kind))


def terrain_cover(kind: Terrain) -> Fact:
    cover = ", ".join(f"{'others' if who == 'other' else who} ×{factor}" for who, factor in kind.cover.items())
    return Fact("Defence", cover or "no cover", kind.source)


def going(kind: Terrain, modes: Container[str]) -> str:
    """What it takes to enter, in a sentence for each group of units that fare alike."""
    groups: dict[str, list[str]] = {}
    for mode in (mode for mode in MODES if mode in modes):
        cost = next((cost for listed, cost in kind.cost.items() if listed == mode), None)
        risks = {"must stop": kind.stops, "may be disabled": kind.disables, "may get stuck": kind.sticks}
        fate = listing([f"pay {cost} to enter", *(risk for risk in risks if mode in risks[risk])])
        groups.setdefault("cannot enter" if cost is None else fate, []).append(_MOVERS[mode])
    return " ".join(
        f"{capital(listing(who)) if len(groups) > 1 else 'Ground units'} {fate}." for fate, who in groups.items()
    )


def _cost(kind: Terrain, mode: str) -> str:
    cost = next((cost for listed, cost in kind.cost.items() if listed == mode), None)
    risks = {"stops": kind.stops, "may be disabled": kind.disables, "may stick": kind.sticks}
    return "no entry" if cost is None else ", ".join([str(cost), *(risk for risk in risks if mode in risks[risk])])
