"""Which guns fire at what.

Two attacks at even odds beat one at 2-1, and a gun that has not fired can still turn to another target. So each attack
takes just the guns that reach a column, and first those that have least else to do.
"""

from collections.abc import Iterator
from typing import NamedTuple

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.payoff import payoff
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.aiming import aimed_at, strike_at
from counterfire.games.airstrike.rules.ogres import TREADS
from counterfire.games.airstrike.rules.strength import Gun, Modifier, Overrun, Strength, gun_strength
from counterfire.games.airstrike.rules.volley import Volley

_COLUMNS = (0.5, 1, 2, 3)
_STRENGTH_PRICE = 0.15
"""What a point of strength is worth that has no other target."""
_ROLL_PRICE = 0.05


class _Target(NamedTuple):
    name: str
    guns: list[tuple[Gun, float]]
    """Each barrel or squad that bears, with its strength."""
    defence: float
    """0 for what is attacked by each gun alone."""
    rate: float
    """What a point of strength earns at even odds."""

    def worth_to(self, strength: float) -> float:
        if not self.defence:
            return self.rate * strength
        return self.rate * min(strength, 1.5 * self.defence) * (1 if 2 * strength >= self.defence else 0.6)


def best_volley(appraisal: Appraisal, marks: list[str], overrun: Overrun | None = None) -> Volley | None:
    """The next attack to make, if any earns anything."""
    found = [target for mark in marks if (target := _target(appraisal, mark, overrun))]
    uses: dict[Gun, dict[str, float]] = {}
    for target in found:
        for gun, strength in target.guns:
            uses.setdefault(gun, {})[target.name] = target.worth_to(strength)
    keeps = {gun: 0 if overrun else _keep(appraisal, gun) for gun in uses}
    # A unit with a choice of weapons leaves its gun, if its missile has a target.
    launching = {gun.unit for gun, keep in keeps.items() if 0 < keep < max(uses[gun].values())}
    launching = {name for name in launching if appraisal.battle.units[name].type.one_weapon_a_turn}
    best, best_rate = None, 0.0
    for target in found:
        guns = [(gun, strength) for gun, strength in target.guns if keeps[gun] or gun.unit not in launching]
        others = {gun: max([w for name, w in uses[gun].items() if name != target.name], default=0) for gun, _ in guns}
        prices = {gun: max(others[gun], keeps[gun], 0) + _STRENGTH_PRICE * strength for gun, strength in guns}
        idle = [each for each in guns if others[each[0]] <= 0 and not keeps[each[0]]]
        for pool in _pools(target, sorted(guns, key=lambda each: prices[each[0]] / each[1]), idle):
            volley = _volley(appraisal, Volley(appraisal.side, target.name, overrun), pool)
            followed = 2 * (sum(strength for _, strength in guns) - sum(each[1] for each in pool)) >= target.defence
            gain = sum([payoff(appraisal, strike, followed) for strike in volley.strikes(appraisal.battle)])
            rate = gain / (_ROLL_PRICE + sum([prices[gun] for gun, _ in pool]))
            if rate > best_rate and gain > sum([keeps[gun] for gun, _ in pool]):
                best, best_rate = volley, rate
    return best


def _target(appraisal: Appraisal, mark: str, overrun: Overrun | None) -> _Target | None:
    battle, side = appraisal.battle, appraisal.side
    unit, guns = aimed_at(battle, mark), list[tuple[Gun, float]]()
    for gun in targets.guns_on(battle, side, mark, overrun):
        one = Gun(gun.unit, gun.weapon, 1)
        if strength := gun_strength(battle, one, unit, overrun).value:
            guns += [(one, strength)] * gun.barrels
    if not guns:
        return None
    kind, alone = "overrun" if overrun else "fire", mark.endswith(TREADS) or unit.type.building
    defence = 0 if alone else max(0.2, strike_at(battle, kind, side, (), mark, overrun).target.value)
    even = defence or 2
    rate = payoff(appraisal, strike_at(battle, kind, side, (Strength("", 1, _times(even)),), mark, overrun)) / even
    return _Target(mark, guns, defence, rate) if rate > 0 else None


def _times(factor: float) -> tuple[Modifier, ...]:
    return (Modifier("", "", factor),)


def _keep(appraisal: Appraisal, gun: Gun) -> float:
    unit = appraisal.battle.units[gun.unit]
    for number, arm in enumerate(appraisal.kind(unit).arms if unit.type.weapons[gun.weapon].shots else ()):
        if arm.weapon == gun.weapon:
            return max(0.01, appraisal.arm_worth(unit, number))
    return 0


_Pool = list[tuple[Gun, float]]


def _pools(target: _Target, guns: _Pool, idle: _Pool) -> Iterator[_Pool]:
    """The cheapest guns that reach each column. Those that would be left with no shot at all join in."""
    if not target.defence:
        yield from ([each for each in guns if each == first] for first in guns[:1])
        return
    seen = []
    for column in _COLUMNS:
        if not (pool := _reaching(guns, column * target.defence)):
            break
        spare = idle.copy()
        for each in pool:
            if each in spare:
                spare.remove(each)
        rest, strength = sum(each[1] for each in spare), sum(each[1] for each in pool)
        if 2 * rest < target.defence and (strength + rest) // target.defence > strength // target.defence:
            pool += spare
        if pool not in seen:
            seen.append(pool)
            yield pool


def _reaching(guns: _Pool, needed: float) -> _Pool:
    pool, total = [], 0.0
    for each in guns:
        pool.append(each)
        if (total := total + each[1]) >= needed:
            break
    else:
        return []
    for each in reversed(pool[:-1]):
        if total - each[1] >= needed:
            pool.remove(each)
            total -= each[1]
    return pool


def _volley(appraisal: Appraisal, volley: Volley, pool: _Pool) -> Volley:
    for gun, _ in pool:
        if not volley.clashes(appraisal.battle, gun):
            volley = volley.joined([gun])
    return volley
