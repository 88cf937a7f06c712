"""How many units an aircraft should destroy in a mission, and how many it has to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from counterfire.games.air_assault import field
from counterfire.games.air_assault.rules import shots
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import Values, Weapon

Quarry = Mapping[str, float]
"""The units that are to be destroyed: how many of each type."""

_ATTACKS_A_TURN = 0.85
_LEAST_YIELD = 0.2
"""For each WP, against a unit that none of an aircraft's counters can harm. It is left to a cannon or a friend."""


class Shot(NamedTuple):
    chance: float
    kept: float
    """The chance that the counter is not spent."""


@lru_cache(maxsize=16384)
def _shot(setting: Setting, type_id: str, weapon_id: str, unit: str, bonus: int) -> Shot:
    weapon = setting.values.weapons.get(weapon_id) or setting.guns[type_id][weapon_id]
    if shots.why_immune(weapon, setting.values.enemies[unit]):
        return Shot(0, 0)
    shot = shots.at_enemy(setting.values, weapon, unit, [("", bonus, "")])
    kept = shots.chance(weapon.kept_on - shot.bonus, weapon.dice) if weapon.kept_on and not weapon.hex_attack else 0
    return Shot(float(shot.chance), float(kept))


def quarry(values: Values, units: Iterable[str], allowed: int) -> Counter[str]:
    """The easiest way to leave no more than so many points standing."""
    kinds = values.enemies
    standing = sorted(units, key=lambda unit: kinds[unit].points * (8 + min(0, kinds[unit].modifier)))
    points, chosen = sum(kinds[unit].points for unit in standing), Counter[str]()
    while points > allowed:
        chosen[unit := standing.pop()] += 1
        points -= kinds[unit].points
    return chosen


def crowding(units: float) -> float:
    """How many units share a hex that has any, when so many are scattered."""
    hexes = len(field.HEXES)
    return float(units / (hexes * (1 - (1 - 1 / hexes) ** units))) if units > 1 else 1


class Marksman:
    """An aircraft and its pilot, as they shoot now."""

    def __init__(self, state: AirAssaultState, aircraft: Aircraft) -> None:
        self.state, self.aircraft, self.type_id = state, aircraft, type_of(aircraft.id)
        self._bonuses: dict[tuple[str, bool], int] = {}

    def shot(self, weapon_id: str, unit: str, range_: int) -> Shot:
        if (key := (weapon_id, range_ > 0)) not in self._bonuses:
            weapon = self.state.weapon(self.aircraft, weapon_id)
            modifiers = shots.firer_modifiers(self.state, self.aircraft, weapon, range_)
            self._bonuses[key] = sum([size for _, size, _ in modifiers])
        return _shot(self.state.setting, self.type_id, weapon_id, unit, self._bonuses[key])

    def yield_of(self, weapon_id: str, unit: str, turns: float, crowd: float) -> float:
        """The units of this type that one counter should destroy."""
        weapon = self.state.weapon(self.aircraft, weapon_id)
        chance, kept = self.shot(weapon_id, unit, weapon.max_range)
        firings = max(1, 0.7 * turns)
        uses = (1 - kept**firings) / (1 - kept) if kept < 1 else firings
        return float(chance * uses * self._handiness(weapon) * (0.75 * crowd if weapon.hex_attack else 1))

    def _handiness(self, weapon: Weapon) -> float:
        """A short range means flying into fire, and High wakes pop-ups."""
        kind = self.aircraft.type
        reach = min(1, 0.8 + 0.1 * weapon.max_range + 0.1 * (kind.max_speed > 1))
        return reach * (0.75 if weapon.altitude == "high" and kind.draws_pop_ups else 1)

    def with_best_load(self, prey: Quarry, turns: float, crowd: float, weight: float) -> float:
        """The units that it should destroy with so many WP of the counters that suit them best."""
        listed = self.state.setting.carried[self.type_id]
        counters = [(id_, weapon.weight) for id_, weapon in listed.items() if weapon.kind == "weapon" and weapon.stock]
        needed = sum(
            count / max([_LEAST_YIELD, *(self.yield_of(id_, unit, turns, crowd) / wp for id_, wp in counters)])
            for unit, count in prey.items()
        )
        by_counters = weight * sum(prey.values()) / needed if counters and needed else 0
        return self._kills(by_counters, prey, turns, crowd)

    def with_its_load(self, prey: Quarry, turns: float, crowd: float) -> float:
        by_counters = 0.0
        for id_, count in Counter(self.aircraft.load).items():
            if self.state.values.weapons[id_].kind == "weapon":
                usual, targets = self.usual_yield(id_, prey, turns, crowd)
                by_counters += min(count * usual, targets)
        return self._kills(by_counters, prey, turns, crowd)

    def usual_yield(self, weapon_id: str, prey: Quarry, turns: float, crowd: float) -> tuple[float, float]:
        """A counter's mean yield against the units that it can harm, and how many those are."""
        total = targets = 0.0
        for unit, count in prey.items():
            if found := self.yield_of(weapon_id, unit, turns, crowd):
                total, targets = total + count * found, targets + count
        return total / (targets or 1), targets

    def _kills(self, by_counters: float, prey: Quarry, turns: float, crowd: float) -> float:
        """It attacks one hex a turn, which caps what its counters do. The cannon has the attacks that are left."""
        if turns <= 0 or not prey:
            return 0
        state, kind, attacks = self.state, self.aircraft.type, _ATTACKS_A_TURN * turns
        by_counters /= (1 + (by_counters / (attacks * crowd)) ** 3) ** (1 / 3)
        guns = [
            id_ for id_ in shots.armament(state, self.aircraft) if state.weapon(self.aircraft, id_).kind == "cannon"
        ]
        burst = sum(count * self.shot(gun, unit, 0).chance for gun in guns for unit, count in prey.items())
        burst = min(burst / sum(prey.values()), 2.5) * (0.9 if kind.max_speed > 1 else 0.55)
        return float(by_counters + (attacks - by_counters / crowd) * burst)
