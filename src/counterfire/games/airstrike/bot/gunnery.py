"""Which guns fire at what."""

from collections import Counter
from collections.abc import Iterator

from counterfire.games.airstrike.battle import Battle
from counterfire.games.airstrike.bot.worth import strike_worth
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import AUTOMATIC, TOO_WEAK
from counterfire.games.airstrike.rules.strength import Gun, Overrun
from counterfire.games.airstrike.rules.volley import Volley

MISSILE_PRICE = 3.0
"""A missile is kept for a shot that is worth this much, until the last turn."""


def best_volley(battle: Battle, side: str, among: list[str], overrun: Overrun | None) -> Volley | None:
    """The attack that earns most for the strength that it uses, if any earns anything."""
    ready = targets.ready_guns(battle, side, overrun)
    bearing = {mark: targets.bearing_on(battle, ready, aimed_at(battle, mark), overrun) for mark in among}
    if any(battle.units[gun.unit].ogre for gun in ready):
        bearing = {mark: [one for gun in guns for one in _singly(battle, gun)] for mark, guns in bearing.items()}
    uses = Counter(gun for guns in bearing.values() for gun in guns)
    best, best_rate = None, 0.0
    for target, guns in bearing.items():
        for volley in _candidates(battle, Volley(side, target, overrun), sorted(guns, key=uses.__getitem__)):
            # A gun with no other target costs little.
            cost = sum(_attack(battle, gun) * (1 if uses[gun] > 1 else 0.6) for gun in volley.guns)
            rate = _gain(battle, volley) / (cost + 1)
            if rate > best_rate:
                best, best_rate = volley, rate
    return best


def _singly(battle: Battle, gun: Gun) -> list[Gun]:
    """An Ogre's big guns are too good to fire all at once."""
    unit = battle.units[gun.unit]
    apart = unit.ogre and not unit.type.weapons[gun.weapon].antipersonnel
    return [gun._replace(barrels=1)] * gun.barrels if apart else [gun]


def _candidates(battle: Battle, empty: Volley, guns: list[Gun]) -> Iterator[Volley]:
    """Runs of guns, from each starting point, with one weapon to a unit that must choose."""
    longest = 1 if empty.target.endswith("/treads") else 6
    for start in range(len(guns)):
        volley = empty
        for gun in guns[start : start + longest] if not start or guns[start] != guns[start - 1] else ():
            if not volley.clashes(battle, gun):
                volley = volley.joined([gun])
                if (column := volley.main_strike(battle).column) != TOO_WEAK:
                    yield volley
                if column == AUTOMATIC:
                    break


def _attack(battle: Battle, gun: Gun) -> int:
    return battle.units[gun.unit].type.weapons[gun.weapon].attack * gun.barrels


def _gain(battle: Battle, volley: Volley) -> float:
    gain = sum(strike_worth(battle, strike) for strike in volley.strikes(battle))
    missiles = sum(gun.barrels for gun in volley.guns if battle.units[gun.unit].type.weapons[gun.weapon].shots)
    keeping = not volley.overrun and battle.turn < battle.setting.scenario.turns
    # Against an Ogre no better shot will come.
    keeping = keeping and "/" not in volley.target
    return gain if not keeping or gain >= MISSILE_PRICE * missiles else 0
