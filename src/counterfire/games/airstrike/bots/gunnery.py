"""Which guns fire at what."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from counterfire.games.airstrike.bots import memory
from counterfire.games.airstrike.bots.worth import strike_worth, worth
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import AUTOMATIC, TOO_WEAK
from counterfire.games.airstrike.rules.strength import Gun, Overrun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle

MISSILE_PRICE = 3.0
"""A missile is kept for a shot that is worth this much, until the last turn."""


def best_volley(battle: Battle, side: str, among: list[str], overrun: Overrun | None) -> Volley | None:
    """The attack that earns most for the strength that it uses, if any earns anything."""
    if not among:
        return None
    bearing = {mark: targets.guns_on(battle, side, mark, overrun) for mark in among}
    if any(battle.units[gun.unit].ogre for guns in bearing.values() for gun in guns):
        bearing = {mark: [one for gun in guns for one in _singly(battle, gun)] for mark, guns in bearing.items()}
    uses = Counter(gun for guns in bearing.values() for gun in guns)
    prices = {gun: _price(battle, gun, count) for gun, count in uses.items()}
    best, best_rate = None, 0.0
    for target, guns in bearing.items():
        most, weigh = _most_to_gain(battle, target), _scales(battle, side, target, overrun)
        for run in _runs(target, sorted(guns, key=uses.__getitem__)):
            if most / (1 + prices[run[0]]) < best_rate:
                continue
            for volley in _growing(battle, Volley(side, target, overrun), run):
                cost = 1 + sum([prices.get(gun) or _price(battle, gun, 0) for gun in volley.guns])
                if most / cost < best_rate:
                    break
                column, gain = weigh(volley)
                if gain / cost > best_rate:
                    best, best_rate = volley, gain / cost
                if column == AUTOMATIC:
                    break
    return best


def next_gun(battle: Battle, volley: Volley, wanted: Volley | None) -> str:
    """The next choice toward the volley that is wanted: a gun, or else to fire, if it may."""
    joined = {gun.name: gun.barrels for gun in volley.guns}
    spare = {gun.name: gun.barrels for gun in volley.spare(battle)}
    for gun in wanted.guns if wanted else ():
        if 0 < (more := gun.barrels - joined.get(gun.name, 0)) <= spare.get(gun.name, 0):
            return f"{'with' if more == spare[gun.name] else 'one'} {gun.name}"
    return "fire" if volley.allows(battle, "fire") else ""


def _scales(battle: Battle, side: str, mark: str, overrun: Overrun | None) -> Callable[[Volley], tuple[str, float]]:
    """Gives the column and the gain of a volley at this target. Mostly, only the kinds of gun matter."""
    hex_ = aimed_at(battle, mark).hex
    known = None if overrun or mark not in battle.stacks.get(hex_, ()) else memory.page_for_stack(battle, side, hex_)
    if known is None:
        return partial(_weigh, battle)
    aim = battle.stacks[hex_].index(mark), battle.turn < battle.setting.scenario.turns

    def weigh(volley: Volley) -> tuple[str, float]:
        key = aim, *[(id(battle.units[unit].type), weapon, barrels) for unit, weapon, barrels in volley.guns]
        found: tuple[str, float] = known.get(key) or known.setdefault(key, _weigh(battle, volley))
        return found

    return weigh


def _weigh(battle: Battle, volley: Volley) -> tuple[str, float]:
    column = volley.main_strike(battle).column
    return column, 0 if column == TOO_WEAK else _gain(battle, volley)


def _singly(battle: Battle, gun: Gun) -> list[Gun]:
    """An Ogre's big guns are too good to fire all at once."""
    unit = battle.units[gun.unit]
    apart = unit.ogre and not unit.type.weapons[gun.weapon].antipersonnel
    return [gun._replace(barrels=1)] * gun.barrels if apart else [gun]


def _most_to_gain(battle: Battle, mark: str) -> float:
    """No attack earns more than all that is in the hex, so most need not be weighed."""
    target = aimed_at(battle, mark)
    there = [each for unit in battle.at(target.hex) for each in (unit, *battle.survivors(unit.load))]
    return inf if target.ogre or not target.side else sum(worth(unit) for unit in there) + 1e-6


def _runs(target: str, guns: list[Gun]) -> list[list[Gun]]:
    """The groups of guns to try: each gun with the few that follow it in the list."""
    longest = 1 if target.endswith("/treads") else 6
    return [guns[start : start + longest] for start in range(len(guns)) if not start or guns[start] != guns[start - 1]]


def _growing(battle: Battle, volley: Volley, guns: list[Gun]) -> Iterator[Volley]:
    """One gun more each time, with one weapon to a unit that must choose."""
    for gun in guns:
        if not volley.clashes(battle, gun):
            yield (volley := volley.joined([gun]))


def _price(battle: Battle, gun: Gun, uses: int) -> float:
    """A gun with no other target costs little."""
    return battle.units[gun.unit].type.weapons[gun.weapon].attack * gun.barrels * (1 if uses > 1 else 0.6)


def _gain(battle: Battle, volley: Volley) -> float:
    gain = sum(strike_worth(battle, strike) for strike in volley.strikes(battle))
    missiles = sum(gun.barrels for gun in volley.guns if battle.units[gun.unit].type.weapons[gun.weapon].shots)
    keeping = not volley.overrun and battle.turn < battle.setting.scenario.turns
    # Against an Ogre no better shot will come.
    keeping = keeping and "/" not in volley.target
    return gain if not keeping or gain >= MISSILE_PRICE * missiles else 0
