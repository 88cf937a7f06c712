"""Exact chances of attacks, worked out with the same `Attack` and `Sortie` values that play uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from counterfire.engine import Note, outcomes
from counterfire.games.air_power.attack import Attack, Target, air_attack, friendly_fire
from counterfire.games.air_power.dice import Opposed
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.values import Values

RESULTS = ("dispersed", "forced back", "disrupted", "suppressed", "friendly fire", "no effect")
FATES = ("dispersed", "driven off", "gets through")
WORST_ONLY = Note("Each attack counts once, under the worst that it does")
Chances = dict[str, Fraction]


@lru_cache(maxsize=2048)
def endings(attack: Attack) -> Mapping[Attack, Fraction]:
    return outcomes(attack)


def result(attack: Attack, left: int) -> str:
    """The worst that a settled attack does to a target that `left` Disruption would disperse."""
    if attack.friendly_fire:
        return "friendly fire"
    if attack.disruption:
        return "dispersed" if attack.disruption >= left else "forced back" if attack.forces_back else "disrupted"
    return "suppressed" if attack.suppresses or attack.suppressions else "no effect"


@lru_cache(maxsize=2048)
def results(attack: Attack, left: int) -> Chances:
    """Each attack counts once, under its worst result, so these add up to 1."""
    return _added((result(end, left), chance) for end, chance in endings(attack).items())


def listed(attack: Attack, left: int) -> Chances:
    """The chances of `odds air-power`. One attack may count under several."""
    tests: dict[str, Callable[[Attack], int]] = {
        "friendly-fire": lambda end: end.friendly_fire,
        "suppressed": lambda end: end.suppresses or end.suppressions,
        "forced-back": lambda end: end.forces_back,
        "disrupted": lambda end: end.disruption,
        "dispersed": lambda end: end.disruption >= left,
    }
    ends = endings(attack).items()
    return {name: sum((chance for end, chance in ends if test(end)), Fraction()) for name, test in tests.items()}


def through_flak(values: Values, sortie: Sortie, guns: Iterable[int]) -> dict[Sortie, Fraction]:
    """The chance of each state of an aircraft, after the guns have fired in turn for as long as it flies on."""
    sorties = {sortie: Fraction(1)}
    for dice in guns:
        following: dict[Sortie, Fraction] = defaultdict(Fraction)
        for before, chance in sorties.items():
            if not before.flies_on:
                following[before] += chance
                continue
            for flak, share in endings(before.flak(values, dice)).items():
                following[before.after_flak(flak)] += chance * share
        sorties = following
    return sorties


def fates(sorties: Mapping[Sortie, Fraction]) -> Chances:
    return _added(((sortie.fate, chance) for sortie, chance in sorties.items()), FATES)


def flak_fates(sortie: Sortie, flak: Attack) -> Chances:
    return _added(((sortie.after_flak(end).fate, chance) for end, chance in endings(flak).items()), FATES)


def on_target(values: Values, sorties: Mapping[Sortie, Fraction], target: Target | None) -> Chances:
    """The chance of each result on the target. An aircraft that flak stops has no effect."""
    return _added(
        (name, chance * share)
        for dice, chance in _dice_left(sorties).items()
        for name, share in results(air_attack(values, dice, target), target.left if target else 1).items()
    )


def on_friend(
    values: Values, sorties: Mapping[Sortie, Fraction], target: Target | None, friend: Target, as_rolled: bool
) -> Chances:
    """The chance of each result on the closest friend. An attack that does not stray counts as no effect."""
    strays: dict[Attack, Fraction] = defaultdict(Fraction)
    for dice, chance in _dice_left(sorties).items():
        for end, share in endings(air_attack(values, dice, target)).items():
            if end.friendly_fire:
                strays[friendly_fire(values, end, friend, as_rolled)] += chance * share
    hurt = [
        (name, chance * part) for stray, chance in strays.items() for name, part in results(stray, friend.left).items()
    ]
    return _added([*hurt, ("no effect", 1 - sum(strays.values(), Fraction()))])


@lru_cache(maxsize=256)
def wins(contest: Opposed) -> Fraction:
    return sum((chance for end, chance in outcomes(contest).items() if end.margin > 0), Fraction())


def _dice_left(sorties: Mapping[Sortie, Fraction]) -> dict[int, Fraction]:
    dice: dict[int, Fraction] = defaultdict(Fraction)
    for sortie, chance in sorties.items():
        dice[sortie.dice_left if sortie.flies_on else 0] += chance
    return dice


def _added(shares: Iterable[tuple[str, Fraction]], order: tuple[str, ...] = RESULTS) -> Chances:
    totals = dict.fromkeys(order, Fraction())
    for name, share in shares:
        totals[name] += share
    return totals
