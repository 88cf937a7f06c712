"""When to take each movement action: riding, jumping, buildings, engineers' work and rams."""

from collections.abc import Callable

from counterfire.games.airstrike.bots import missions, ordnance
from counterfire.games.airstrike.bots.missions import attacking, enemy_gap, far_to_walk, way_to_go
from counterfire.games.airstrike.bots.worth import spared
from counterfire.games.airstrike.rules.movement import MovementPhase, regrouping_candidates
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import distance


def worth_doing(battle: Battle, question: Order, candidates: list[str]) -> str:
    """The first of them that is legal and worth doing now, if any."""
    for choice in candidates:
        if (when := _WHEN.get(choice.partition(" ")[0])) and question.allows(battle, choice):
            _, name, *what = choice.split()
            if when(battle, battle.units[name], "".join(what)):
                return choice
    return ""


def close_ranks(battle: Battle) -> str:
    """Once all have moved, mixed infantry that shares a hex defends together."""
    groupings = (choice for choice in regrouping_candidates(battle) if choice.startswith("group "))
    return next((choice for choice in groupings if MovementPhase().allows(battle, choice)), "end")


def _needs_a_lift(battle: Battle, unit: Unit, name: str) -> bool:
    """A transport is worth boarding even after its move, as it sets off next turn with them aboard."""
    carrier = battle.units[name]
    ready = not carrier.moved or carrier.type.transport
    return ready and attacking(battle, unit) and far_to_walk(battle, unit, carrier)


def _has_arrived(battle: Battle, unit: Unit, _: str) -> bool:
    carrier = battle.units[unit.aboard]
    if carrier.disabled or carrier.stuck:
        return True
    return not missions.wants_out(battle, carrier) and min(way_to_go(battle, unit), enemy_gap(battle, unit) - 1) <= 2


def _should_jump(battle: Battle, unit: Unit, _: str) -> bool:
    """At the end of the copter's move, if it is near enough or time is short."""
    near = 3 if battle.turn < battle.setting.scenario.turns - 3 else 6
    return way_to_go(battle, unit) <= (near if battle.units[unit.aboard].spent else 1)


def _should_enter(battle: Battle, unit: Unit, name: str) -> bool:
    building = battle.units[name]
    if building.side != unit.side:
        return unit.type.jumps or unit.type.engineers or building.captured
    return not attacking(battle, unit) and not (unit.type.engineers and building.sp < building.full_sp)


def _should_leave(battle: Battle, unit: Unit, _: str) -> bool:
    """An attacker goes on to the next prize, once no enemy is near enough to walk in."""
    return attacking(battle, unit) and enemy_gap(battle, unit) > 3 and bool(missions.prizes(battle, unit))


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
    return attacking(battle, unit) and (wanted or (queue and enemy_gap(battle, unit) > 3))


def _should_demolish(battle: Battle, unit: Unit, place: str) -> bool:
    alone = all(other.id == unit.id or other.flying for other in battle.at(unit.hex))
    return not attacking(battle, unit) and enemy_gap(battle, unit) <= 3 and (alone or "/" in place)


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
    "repair": lambda battle, unit, name: battle.units[name].side == unit.side and enemy_gap(battle, unit) > 1,
    "ram": _should_ram,
    "build": _should_build,
    "demolish": _should_demolish,
    "gas": lambda battle, unit, flank: bool(ordnance.best_cloud(battle, unit, [f"gas {flank}"])),
}
