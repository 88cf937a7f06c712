"""What a target is worth, and which counters to spend on a hex."""

from typing import NamedTuple

from counterfire.games.air_assault.rules import attacks, loiter, shots
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import EnemyType, Weapon

HEAVY = 2.2
"""A Heavy hit, in Light ones."""


class Salvo(NamedTuple):
    value: float
    hex: int = 0
    counters: tuple[str, ...] = ()


def firepower(unit: EnemyType) -> float:
    return unit.light + HEAVY * unit.heavy


def worth(state: AirAssaultState, enemy: Enemy) -> float:
    unit, menace = enemy.type, firepower(enemy.type) * (1 + enemy.type.range)
    if enemy.guard:
        return 0
    if state.card:
        return 0.25 * menace + 3 * (enemy.hex == state.mission.objective_hex)
    return unit.points * (enemy.origin == "card") + 0.1 * menace


def _price(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon) -> float:
    """What a counter should earn to be worth spending now: less, the more there are for the turns that are left."""
    if weapon.kind == "cannon":
        return 0.01
    turns = max(0, loiter.turns_left(state, aircraft))
    return 0.05 + min(0.7, 0.8 * turns / (1 + len(aircraft.load))) * (0.6 if weapon.kept_on else 1)


def salvo(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> Salvo:
    """The better of the cannon and the weapons."""
    enemies = [enemy for enemy in state.active if enemy.hex == hex_]
    delicate = any(enemy.guard for enemy in enemies) or attacks.friends_in(state, hex_)
    armament, chances = shots.armament(state, aircraft), {}
    for id_ in dict.fromkeys(armament):
        weapon = state.weapon(aircraft, id_)
        if not (weapon.hex_attack and delicate) and not shots.why_out_of_reach(state, aircraft, weapon, hex_):
            chances[id_] = [
                0.0
                if shots.why_not_target(state, aircraft, weapon, enemy)
                else float(shots.aircraft_shot(state, aircraft, weapon, enemy).chance)
                for enemy in enemies
            ]
    if not chances:
        return Salvo(0)
    worths = [worth(state, enemy) for enemy in enemies]
    kinds = (
        [id_ for id_ in armament if id_ in chances and state.weapon(aircraft, id_).kind == kind]
        for kind in ("cannon", "weapon")
    )
    return max(_fill(state, aircraft, Salvo(0, hex_), spare, chances, worths) for spare in kinds)


def _fill(
    state: AirAssaultState,
    aircraft: Aircraft,
    so_far: Salvo,
    spare: list[str],
    chances: dict[str, list[float]],
    left: list[float],
) -> Salvo:
    """Add the counter that earns most, while any earns its price. `left` is each target's worth that still stands."""
    best, after = (0.0, ""), left
    for id_ in dict.fromkeys(spare):
        weapon = state.weapon(aircraft, id_)
        gains = [chance * value for chance, value in zip(chances[id_], left, strict=True)]
        if not weapon.hex_attack:
            top = gains.index(max(gains))
            gains = [gain * (index == top) for index, gain in enumerate(gains)]
        if (net := sum(gains) - _price(state, aircraft, weapon)) > best[0]:
            best, after = (net, id_), [value - gain for value, gain in zip(left, gains, strict=True)]
    if not best[1]:
        return so_far
    spare.remove(best[1])
    more = Salvo(so_far.value + best[0], so_far.hex, (*so_far.counters, best[1]))
    return _fill(state, aircraft, more, spare, chances, after)
