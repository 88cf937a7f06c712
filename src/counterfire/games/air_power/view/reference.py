"""The tables of the rule reference, and a scenario's briefing."""

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Briefing, Seat, Table
from counterfire.games.air_power.dice import in_words
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.values import Aircraft, Entry, Terrain, UnitType, Values

_WEAPONS = {"AT": "Anti-Tank", "FP": "Firepower"}


def briefing(battle: Battle) -> Briefing:
    setting = battle.setting
    scenario, goal = setting.scenario, setting.scenario.objective
    units = "a unit" if goal.units == 1 else f"{goal.units} units"
    holding = f"{units} in {setting.objective.name}, not suppressed (pinned by fire), and the enemy has no unit there"
    victory = [Fact("Morale Collapse", "A side with no Morale Points at the end of a turn loses.", "base")]
    if scenario.attacker:
        stake = setting.values.take_and_hold.morale
        text = f"The first capture of {setting.objective.name} gains {stake} Morale Points. After that, each capture"
        victory.append(Fact("Take and Hold", f"{text} takes {stake} from the enemy.", "base"))
    if goal.side:
        taker, other = setting.sides[goal.side].name, setting.sides[setting.enemy(goal.side)].name
        victory.append(Fact(f"{taker} victory", f"At the end of any turn it has {holding}.", "house"))
        victory.append(Fact(f"{other} victory", f"That has not happened after {scenario.turns} turns.", "house"))
    elif scenario.attacker:
        taker, other = setting.sides[scenario.attacker].name, setting.sides[setting.enemy(scenario.attacker)].name
        victory.append(Fact(f"{taker} victory", f"After {scenario.turns} turns it has {holding}.", "base"))
        victory.append(Fact(f"{other} victory", f"The {taker} side does not hold it then.", "base"))
    else:
        text = f"After {scenario.turns} turns a side wins if it has {holding}. Otherwise it is a draw."
        victory.append(Fact("The objective", text, "house"))
    seats = tuple(Seat(side.id, side.name, side.aim) for side in scenario.sides)
    return Briefing(scenario.title, scenario.summary, scenario.briefing, scenario.minutes, seats, tuple(victory))


def tables(values: Values) -> list[Table]:
    figures = (
        values.fire,
        values.command,
        values.assault,
        values.smoke,
        values.take_and_hold,
        values.concealment,
        values.air,
    )
    return [
        Table("Units", [(Fact("Unit", kind.name), *unit_facts(kind)) for kind in values.units.values()]),
        Table("Aircraft", [(Fact("Aircraft", kind.name), *aircraft_facts(kind)) for kind in values.aircraft.values()]),
        Table("Terrain", [(Fact("Terrain", kind.name), *terrain_facts(kind)) for kind in values.terrain.values()]),
        *(Table(table.name, _figures(table)) for table in figures),
    ]


def unit_facts(kind: UnitType) -> tuple[Fact, ...]:
    move = f'{kind.move}" + ' * bool(kind.move) + "1 die" + f" × {kind.move_factor}" * (kind.move_factor > 1)
    reaction = " or ".join(map(str, kind.reaction))
    flak = f'{in_words(kind.flak)} within {kind.flak_range}"'
    limit = f' within {kind.anti_tank_range}"' if kind.anti_tank_range else ""
    return (
        Fact("Move", move, kind.source_of("move")),
        Fact("Reaction", f"{reaction} dice to resist {_WEAPONS[kind.target]}", kind.source_of("reaction")),
        Fact("Range", 'close {}", effective {}", long {}"'.format(*kind.range), kind.source_of("range")),
        Fact("Firepower", in_words(kind.firepower), kind.source_of("firepower")),
        Fact("Anti-Tank", in_words(kind.anti_tank) + limit, kind.source_of("anti_tank")),
        Fact("Flak", flak, kind.source_of("flak")) if kind.flak else Fact("Flak", "–"),
    )


def aircraft_facts(kind: Aircraft) -> tuple[Fact, ...]:
    figures = {"Firepower": "firepower", "Anti-Tank": "anti_tank", "Reaction": "reaction"}
    return tuple(Fact(label, in_words(getattr(kind, key)), kind.source_of(key)) for label, key in figures.items())


def terrain_facts(kind: Terrain) -> tuple[Fact, ...]:
    going = {"none": "normal", "vehicles": "double for vehicles", "all": "double"}[kind.slows]
    sight = "a little way in or out" if kind.screens else "blocked between lower units" if kind.high else "clear"
    return (
        Fact("Cover", kind.cover + ("" if kind.covers_vehicles else ", but not for vehicles"), kind.source_of("cover")),
        Fact(
            "Movement",
            f'{kind.crossing}" to enter' if kind.crossing else going,
            kind.source_of("crossing" if kind.crossing else "slows"),
        ),
        Fact("Sight", sight, kind.source_of("screens")),
    )


def _figures(table: Entry) -> list[tuple[Fact, ...]]:
    fields = type(table).model_fields.items()
    return [
        (Fact("Figure", field.description), Fact("Value", str(getattr(table, key)), table.source_of(key)))
        for key, field in fields
        if field.description and key not in Entry.model_fields
    ]
