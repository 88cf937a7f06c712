"""Victory points and the end of the battle (O-100, O-101, O-104, O-105, O-109)."""

from counterfire.engine import Result
from counterfire.games.airstrike.rules import spoils
from counterfire.games.airstrike.rules.exits import must_leave
from counterfire.games.airstrike.rules.losses import lose
from counterfire.games.airstrike.rules.ogres import intact
from counterfire.games.airstrike.scenario import Objective, VictoryLevel
from counterfire.games.airstrike.state import Battle, Unit, type_of


def in_the_fight(unit: Unit) -> bool:
    """A unit that is due to enter counts as on the map (AS-4.031). An unarmed building does not."""
    return not unit.type.building or bool(unit.type.weapons)


def stranded(unit: Unit) -> bool:
    """O-105: an Ogre that ends the battle with no treads is scored as destroyed."""
    return unit.ogre and not unit.treads


def attack_strength(unit: Unit) -> int:
    """O-103."""
    arms = unit.type.weapons.items()
    return unit.squads * sum(arm.attack * intact(unit, name) for name, arm in arms if not arm.overrun_only)


def holds(battle: Battle, side: str, objective: Objective) -> bool:
    hex_ = int(objective.at)
    if battle.map.intact.river_bridge(hex_) and not battle.map.river_bridge(hex_):
        return False
    return {unit.side for unit in battle.at(hex_) if unit.holds_ground and not unit.flying} == {side}


def points(battle: Battle, side: str) -> int:
    """Its score if the battle ended now."""
    return battle.score[side] + sum(worth for worth, _ in _awards(battle, side))


def _awards(battle: Battle, side: str) -> list[tuple[int, str]]:
    """The points that are counted only at the end, each with what it is for."""
    goals = battle.setting.side(side).objectives
    awards = [(goal.points, f"holding {goal.name}") for goal in goals if holds(battle, side, goal)]
    awards += [(site.points, f"wrecking {site.name}") for site in spoils.wrecked(battle, side)]
    return awards + [(unit.points, f"stranding {unit.name}") for unit in battle.enemies(side) if stranded(unit)]


def end_if_wiped_out(battle: Battle) -> None:
    """O-101."""
    for side in battle.setting.sides:
        if not _has_forces(battle, side):
            _end(battle, f"{battle.setting.side(side).name} has nothing left on the map")
            return


def end_at_turn_limit(battle: Battle) -> None:
    if battle.last_player_turn:
        _lose_stragglers(battle)
        _end(battle, "the last turn is over")


def _lose_stragglers(battle: Battle) -> None:
    """O-108. Passengers go first, so that each is scored once."""
    stragglers = [unit for unit in battle.units.values() if must_leave(battle, unit)]
    for name in [unit.id for unit in sorted(stragglers, key=lambda unit: not unit.aboard)]:
        unit = battle.units[name]
        points = lose(battle, unit, unit.squads)
        battle.log("cut-off", "O-108", side=unit.side, unit=name, hex=unit.hex, points=points)


def lead_of_first_side(battle: Battle) -> int:
    first, second = battle.setting.sides
    return points(battle, first) - points(battle, second)


def victory_level(battle: Battle) -> VictoryLevel:
    return level_at(battle, lead_of_first_side(battle))


def level_at(battle: Battle, lead: int) -> VictoryLevel:
    """O-104: the first level whose conditions hold, if the first side leads by so much."""
    levels = battle.setting.scenario.victory
    return next(level for level in levels if (level.lead is None or lead >= level.lead) and _met(battle, level))


def _has_forces(battle: Battle, side: str) -> bool:
    for unit in battle.units.values():  # noqa: SIM110 (asked after every order, and `any` takes twice as long)
        if unit.side == side and in_the_fight(unit):
            return True
    return False


def _met(battle: Battle, level: VictoryLevel) -> bool:
    escaped = {type_id for _, type_id in battle.escaped}
    alive = (type_of(unit.id) for unit in battle.units.values() if not stranded(unit))
    return (
        escaped.isdisjoint(level.destroyed)
        and not (level.destroyed and any(type_id in level.destroyed for type_id in alive))
        and escaped.issuperset(level.escaped)
        and not (level.wiped_out and _has_forces(battle, level.wiped_out))
        and all(sum(map(attack_strength, battle.force(side))) >= least for side, least in level.strength.items())
    )


def _end(battle: Battle, cause: str) -> None:
    level = victory_level(battle)
    score = ", ".join(f"{side.name} {points(battle, side.id)}" for side in battle.setting.scenario.sides)
    text = f"{level.name} ({score}; {cause})"
    sides = battle.setting.scenario.sides
    awards = [[side.name, *award] for side in sides for award in _awards(battle, side.id)]
    battle.log("end", "O-104" if level.conditional else "O-101", text=text, awards=awards)
    battle.clear_turn()
    battle.finish(Result((level.winner,) if level.winner else (), text))
