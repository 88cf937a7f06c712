"""Which counters to fire at a hex."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from counterfire.games.air_assault.bots.veteran.aims import Aims
from counterfire.games.air_assault.bots.veteran.lookups import lines
from counterfire.games.air_assault.bots.veteran.punch import Shot
from counterfire.games.air_assault.field import HOVER, distance
from counterfire.games.air_assault.rules import attacks, shots
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import Aircraft, Enemy

_Targets = list[tuple[str, float, Shot]]
"""What one weapon could attack, the best first: each unit, its worth and the shot."""


def _best_first(target: tuple[str, float, Shot]) -> float:
    return -target[1] * target[2].chance


@dataclass(eq=False, slots=True)
class Salvo:
    value: float = 0
    """What it should destroy, less the price of its counters."""
    hex: int = 0
    counters: tuple[str, ...] = ()
    destroyed: Mapping[str, float] = field(default_factory=dict)
    """The chance for each unit."""


HOLD_FIRE = Salvo()


class Gunner:
    """One aircraft's attacks, from anywhere on the map."""

    def __init__(self, aims: Aims, aircraft: Aircraft) -> None:
        self.aims, self.aircraft, self.state = aims, aircraft, aims.state
        self.armament = () if shots.why_silent(self.state, aircraft) else shots.armament(self.state, aircraft)
        self.weapons = shots.weapons(self.state, aircraft) if self.armament else {}
        self.prices = {id_: aims.price(aircraft, id_) for id_ in self.weapons}
        self.enemies: dict[int, list[Enemy]] = {}
        for each in aims.enemies:
            self.enemies.setdefault(each.hex, []).append(each)
        self._from: dict[tuple[int, bool], list[Salvo]] = {}
        self._salvoes: dict[tuple[int, int, tuple[str, ...]], Salvo] = {}
        self._in_hex: dict[tuple[str, int, bool], _Targets] = {}
        self._independent = [id_ for id_, weapon in self.weapons.items() if weapon.independent]

    def salvoes(self, hex_: int, high: bool) -> list[Salvo]:
        """The attacks that are worth making from there, in whatever direction, the best first."""
        if (hex_, high) not in self._from:
            usable: dict[int, tuple[str, ...]] = {}
            for id_ in self.weapons:
                for aimed in lines(self.state).reached(self.state, self.aircraft, id_, hex_, high):
                    if aimed in self.enemies:
                        usable[aimed] = (*usable.get(aimed, ()), id_)
            found = [self._salvo(hex_, high, aimed, usable) for aimed in usable]
            self._from[hex_, high] = sorted([each for each in found if each.counters], key=lambda each: -each.value)
        return self._from[hex_, high]

    def _salvo(self, hex_: int, high: bool, aimed: int, usable: dict[int, tuple[str, ...]]) -> Salvo:
        roaming = [id_ for id_ in self._independent if id_ in usable[aimed]]
        # But for weapons that pick their own hex, it only matters whether the aircraft is over the target.
        key = (aimed, hex_ if roaming or hex_ == aimed else 0, usable[aimed])
        if key not in self._salvoes:
            there, targets = self.aircraft.but(hex=hex_, place=HOVER, high=high), {}
            for id_ in usable[aimed]:
                if found := self._targets(there, id_, aimed):
                    if id_ in roaming:
                        hexes = (to for to in usable if id_ in usable[to])
                        found = sorted(
                            [each for to in hexes for each in self._targets(there, id_, to)], key=_best_first
                        )
                    targets[id_] = found
            kinds = dict.fromkeys(self.weapons[id_].kind for id_ in targets)
            by_kind = [{id_: targets[id_] for id_ in targets if self.weapons[id_].kind == kind} for kind in kinds]
            salvoes = [self._fill(aimed, each) for each in by_kind]
            self._salvoes[key] = max(salvoes, key=lambda salvo: salvo.value, default=HOLD_FIRE)
        return self._salvoes[key]

    def _targets(self, there: Aircraft, weapon_id: str, hex_: int) -> _Targets:
        """Guards are for the soldiers, and nothing that strikes a whole hex falls on them or on friends."""
        if (key := (weapon_id, hex_, there.hex == hex_)) not in self._in_hex:
            weapon, marksman, units = self.weapons[weapon_id], self.aims.marksmen[there.id], self.enemies[hex_]
            if weapon.hex_attack and (attacks.friends_in(self.state, hex_) or any(each.guard for each in units)):
                units = []
            found = [
                (
                    unit.id,
                    self.aims.worths[unit.id],
                    marksman.shot(weapon_id, type_of(unit.id), distance(there.hex, hex_)),
                )
                for unit in units
                if not (unit.guard or shots.why_safe(there, weapon, unit))
            ]
            self._in_hex[key] = sorted([target for target in found if target[2].chance], key=_best_first)
        return self._in_hex[key]

    def _fill(self, aimed: int, targets: dict[str, _Targets]) -> Salvo:
        """Add the counter that earns most, while any earns its price."""
        salvo, spare = Salvo(0, aimed), {id_: self.armament.count(id_) for id_ in targets}
        while True:
            best, chosen, after = 0.0, "", salvo.destroyed
            for id_, left in spare.items():
                if left:
                    gain, destroyed = self._one_more(id_, targets[id_], salvo.destroyed)
                    if gain > best:
                        best, chosen, after = gain, id_, destroyed
            if not chosen:
                return salvo
            spare[chosen] -= 1
            salvo = Salvo(salvo.value + best, aimed, (*salvo.counters, chosen), after)

    def _one_more(self, id_: str, targets: _Targets, before: Mapping[str, float]) -> tuple[float, dict[str, float]]:
        """A counter goes at the best unit that the earlier ones have left. With none left, it is wasted."""
        after, gain, kept, taken, area = dict(before), 0.0, 0.0, 0.0, self.weapons[id_].hex_attack
        for unit, worth, shot in targets:
            dead = before.get(unit, 0)
            if (aimed_at := 1 - dead - taken) > 0:
                after[unit] = dead + aimed_at * shot.chance
                gain, kept = gain + aimed_at * shot.chance * worth, kept + aimed_at * shot.kept
                taken += 0 if area else aimed_at
        return gain - self.prices[id_] * (1 - kept), after
