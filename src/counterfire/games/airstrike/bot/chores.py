"""When to run each errand: riding, jumping, buildings, engineers' work and rams."""

from collections.abc import Callable

from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.bot import missions, ordnance
from counterfire.games.airstrike.bot.worth import spared
from counterfire.space.hexes import distance


def worth_doing(battle: Battle, choices: list[str]) -> str:
    for choice in choices:
        if when := _WHEN.get(choice.partition(" ")[0]):
            _, name, *what = choice.split()
            if when(battle, battle.units[name], "".join(what)):
                return choice
    return ""


def way_to_go(battle: Battle, unit: Unit) -> int:
    """Hexes to its goal or, with none, to the enemy."""
    carrier = battle.units.get(unit.aboard, unit)
    places = missions.goals(battle, carrier) or [enemy.hex for enemy in battle.enemies(unit.side) if not enemy.plane]
    return min((distance(unit.hex, place) for place in places), default=0)


def _enemy_gap(battle: Battle, unit: Unit) -> int:
    enemies = (enemy for enemy in battle.enemies(unit.side) if not enemy.flying and enemy.type.weapons)
    return min((distance(unit.hex, enemy.hex) for enemy in enemies), default=99)


def _attacking(battle: Battle, unit: Unit) -> bool:
    return battle.setting.side(unit.side).stance == "attack"


def _needs_a_lift(battle: Battle, unit: Unit, name: str) -> bool:
    far = way_to_go(battle, unit) > (9 if battle.units[name].copter else 6) and _enemy_gap(battle, unit) > 5
    return far and _attacking(battle, unit) and not battle.units[name].moved


def _has_arrived(battle: Battle, unit: Unit, _: str) -> bool:
    carrier = battle.units[unit.aboard]
    if carrier.disabled or carrier.stuck:
        return True
    return not missions.wants_out(battle, carrier) and min(way_to_go(battle, unit), _enemy_gap(battle, unit) - 1) <= 2


def _should_jump(battle: Battle, unit: Unit, _: str) -> bool:
    """At the end of the copter's move, if it is near enough or time is short."""
    near = 3 if battle.turn < battle.setting.scenario.turns - 3 else 6
    return way_to_go(battle, unit) <= (near if battle.units[unit.aboard].spent else 1)


def _should_enter(battle: Battle, unit: Unit, name: str) -> bool:
    building = battle.units[name]
    if building.side != unit.side:
        return unit.type.jumps or unit.type.engineers or building.captured
    return not _attacking(battle, unit) and not (unit.type.engineers and building.sp < building.full_sp)


def _should_leave(battle: Battle, unit: Unit, _: str) -> bool:
    """An attacker goes on to the next prize, once no enemy is near enough to walk in."""
    return _attacking(battle, unit) and _enemy_gap(battle, unit) > 3 and bool(missions.prizes(battle, unit))


def _fair_game(battle: Battle, unit: Unit, name: str) -> bool:
    return battle.units[name].side != unit.side and not spared(battle.units[name], unit.side)


def _should_ram(battle: Battle, unit: Unit, name: str) -> bool:
    """An Ogre with treads to spare finishes what it began, but does not dally for infantry."""
    victim = battle.units[name]
    return (
        unit.ogre and unit.treads > 12 and not (victim.type.infantry or victim.ogre) and _fair_game(battle, unit, name)
    )


def _should_build(battle: Battle, unit: Unit, place: str) -> bool:
    wanted = any(goal.at == place for goal in battle.setting.side(unit.side).objectives)
    queue = any(
        other.type.mode in ("light", "wheeled") and distance(other.hex, unit.hex) <= 1
        for other in battle.force(unit.side)
        if other.hex
    )
    return _attacking(battle, unit) and (wanted or (queue and _enemy_gap(battle, unit) > 3))


def _should_demolish(battle: Battle, unit: Unit, place: str) -> bool:
    alone = all(other.id == unit.id or other.flying for other in battle.at(unit.hex))
    return not _attacking(battle, unit) and _enemy_gap(battle, unit) <= 3 and (alone or "/" in place)


_WHEN: dict[str, Callable[[Battle, Unit, str], bool]] = {
    "mount": _needs_a_lift,
    "load": _needs_a_lift,
    "dismount": _has_arrived,
    "unload": lambda battle, unit, _: way_to_go(battle, unit) <= 5,
    "jump": _should_jump,
    "enter": _should_enter,
    "leave": _should_leave,
    "shell": _fair_game,
    "wreck": _fair_game,
    "repair": lambda battle, unit, name: battle.units[name].side == unit.side and _enemy_gap(battle, unit) > 1,
    "ram": _should_ram,
    "build": _should_build,
    "demolish": _should_demolish,
    "gas": lambda battle, unit, flank: bool(ordnance.best_cloud(battle, unit, [f"gas {flank}"])),
}
