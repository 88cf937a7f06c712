"""What a target is worth, and which counters to spend on a hex."""

from collections.abc import Callable
from typing import NamedTuple

from counterfire.games.air_assault.field import distance
from counterfire.games.air_assault.rules import attacks, loiter, shots
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import EnemyType, Weapon

HEAVY = 2.2
"""How many Light hits a Heavy one is worth."""


class Salvo(NamedTuple):
    value: float
    hex: int = 0
    counters: tuple[str, ...] = ()


NO_SALVO = Salvo(0)


def firepower(unit: EnemyType) -> float:
    return unit.light + HEAVY * unit.heavy


def worth(state: AirAssaultState, enemy: Enemy) -> float:
    unit, menace = enemy.type, firepower(enemy.type) * (1 + enemy.type.range)
    if enemy.guard:
        return 0
    if state.card:
        return 0.25 * menace + 3 * (enemy.hex == state.mission.objective_hex)
    return unit.points * (enemy.origin == "card") + 0.1 * menace


def best_target(
    state: AirAssaultState, step: attacks.ChooseTarget, choices: list[str], worth_of: Callable[[Enemy], float]
) -> str:
    """It would rather hold its fire than shoot at a guard."""
    aircraft = state.aircraft[step.aircraft]

    def gain(choice: str) -> float:
        if choice == "hold":
            return 0
        enemy = state.enemies[choice.split()[1]]
        chance = shots.aircraft_shot(state, aircraft, state.weapon(aircraft, step.weapon), enemy).chance
        return -1 if enemy.guard else float(chance) * worth_of(enemy)

    return max(choices, key=gain)


class Gunner:
    """Weighs one aircraft's attacks from anywhere on the map. What does not depend on its place is worked out once."""

    def __init__(self, state: AirAssaultState, aircraft: Aircraft) -> None:
        self.state, self.armament = state, shots.armament(state, aircraft)
        self.weapons = shots.weapons(state, aircraft)
        self.longest = max([weapon.max_range for weapon in self.weapons.values()], default=-1)
        self.prices = {id_: _price(state, aircraft, weapon) for id_, weapon in self.weapons.items()}
        self.enemies: dict[int, list[Enemy]] = {}
        for enemy in state.active:
            self.enemies.setdefault(enemy.hex, []).append(enemy)
        self.worths = {hex_: [worth(state, each) for each in self.enemies[hex_]] for hex_ in sorted(self.enemies)}
        self._chances: dict[tuple[str, str, int], float] = {}
        self._salvos: dict[tuple[int, int, tuple[str, ...]], Salvo] = {}

    def salvo(self, aircraft: Aircraft, hex_: int) -> Salvo:
        """The best attack on this hex, from where the aircraft is put."""
        usable: tuple[str, ...] = ()
        for id_, weapon in self.weapons.items():
            reaches = not shots.why_out_of_reach(self.state, aircraft, weapon, hex_)
            if reaches and not (weapon.hex_attack and self._is_delicate(hex_)):
                usable += (id_,)
        if not usable:
            return NO_SALVO
        if (key := (hex_, distance(aircraft.hex, hex_), usable)) not in self._salvos:
            chances = {id_: [self._chance(aircraft, id_, enemy) for enemy in self.enemies[hex_]] for id_ in usable}
            self._salvos[key] = self._cannon_or_weapons(hex_, chances)
        return self._salvos[key]

    def _is_delicate(self, hex_: int) -> bool:
        return any(enemy.guard for enemy in self.enemies[hex_]) or bool(attacks.friends_in(self.state, hex_))

    def _chance(self, aircraft: Aircraft, id_: str, enemy: Enemy) -> float:
        weapon, shot = self.weapons[id_], (id_, type_of(enemy.id), distance(aircraft.hex, enemy.hex))
        if shots.why_safe(aircraft, weapon, enemy):
            return 0.0
        if shot not in self._chances:
            self._chances[shot] = float(shots.aircraft_shot(self.state, aircraft, weapon, enemy).chance)
        return self._chances[shot]

    def _cannon_or_weapons(self, hex_: int, chances: dict[str, list[float]]) -> Salvo:
        usable = [id_ for id_ in self.armament if id_ in chances]
        kinds = [[id_ for id_ in usable if self.weapons[id_].kind == kind] for kind in ("cannon", "weapon")]
        return max([self._fill(Salvo(0, hex_), spare, chances, self.worths[hex_]) for spare in kinds if spare])

    def _fill(self, so_far: Salvo, spare: list[str], chances: dict[str, list[float]], left: list[float]) -> Salvo:
        """Add the counter that earns most, while any earns its price. `left` is what each target is still worth."""
        best, after = (0.0, ""), left
        for id_ in dict.fromkeys(spare):
            gains = [chance * value for chance, value in zip(chances[id_], left, strict=True)]
            if not self.weapons[id_].hex_attack:
                top = gains.index(max(gains))
                gains = [gain * (index == top) for index, gain in enumerate(gains)]
            if (net := sum(gains) - self.prices[id_]) > best[0]:
                best, after = (net, id_), [value - gain for value, gain in zip(left, gains, strict=True)]
        if not best[1]:
            return so_far
        spare.remove(best[1])
        return self._fill(Salvo(so_far.value + best[0], so_far.hex, (*so_far.counters, best[1])), spare, chances, after)


def _price(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon) -> float:
    """What a counter must earn to be worth spending now. It is less when many are left and few turns."""
    if weapon.kind == "cannon":
        return 0.01
    turns = max(0, loiter.turns_left(state, aircraft))
    return 0.05 + min(0.7, 0.8 * turns / (1 + len(aircraft.load))) * (0.6 if weapon.kept_on else 1)
