"""The exact odds of a volley, through the functions that play uses. No Edge is spent, and hits fall by default."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import prod

from counterfire.games.tank_aces.battle.rules.allocation import Allocated, next_in_line, priorities
from counterfire.games.tank_aces.battle.rules.casualties import stay_test
from counterfire.games.tank_aces.battle.rules.checks import PASS, chance_to_pass, chances
from counterfire.games.tank_aces.battle.rules.guns import Gun
from counterfire.games.tank_aces.battle.rules.hits import UNHARMED, Hit
from counterfire.games.tank_aces.battle.state import BAILED, DESTROYED, Battle

Fates = dict[str, Fraction]


@lru_cache(maxsize=2048)
def verdicts(hit: Hit, results: tuple[str, ...] = ()) -> Fates:
    fates = dict.fromkeys((DESTROYED, BAILED, UNHARMED), Fraction(0))
    following = hit.follow(results)
    if isinstance(following, str):
        return fates | {following: Fraction(1)}
    for result, chance in chances(following).items():
        for fate, share in verdicts(hit, results + result).items():
            fates[fate] += chance * share
    return fates


@lru_cache(maxsize=2048)
def after_hits(hits: tuple[Hit, ...], operational: bool, stays: Fraction) -> tuple[Fraction, Fraction]:
    """The chances that a team is unharmed, and that it survives."""
    unharmed, bailed = Fraction(1), Fraction(0)
    for fates in map(verdicts, hits):
        bailed = bailed * (fates[UNHARMED] + fates[BAILED] * stays) + unharmed * fates[BAILED] * (
            1 if operational else stays
        )
        unharmed *= fates[UNHARMED]
    return unharmed, unharmed + bailed


def volley_odds(battle: Battle, guns: tuple[Gun, ...]) -> Fates:
    """The chances of the worst that befalls any of the targets."""
    targets = {name: battle.teams[name] for gun in guns for name in gun.targets}
    stays = {name: chance_to_pass(stay_test(battle, team)) for name, team in targets.items()}
    hits = {(number, name): gun.hit(battle, targets[name]) for number, gun in enumerate(guns) for name in gun.targets}
    unharmed = survive = Fraction(0)
    for allocated, chance in _allocations(battle, guns, hits).items():
        each = [
            after_hits(tuple(hits[pair] for pair in allocated if pair[1] == name), team.operational, stays[name])
            for name, team in targets.items()
        ]
        unharmed += chance * prod(fates[0] for fates in each)
        survive += chance * prod(fates[1] for fates in each)
    return {DESTROYED: 1 - survive, BAILED: survive - unharmed, UNHARMED: unharmed}


def _allocations(battle: Battle, guns: tuple[Gun, ...], hits: dict[tuple[int, str], Hit]) -> dict[Allocated, Fraction]:
    """Hits that are alike take the number of the first gun that could make them, so that equal spreads merge."""
    first: dict[tuple[Hit, int, str], tuple[int, str]] = {}
    alike = {pair: first.setdefault((hit, guns[pair[0]].arms.anti_tank, pair[1]), pair) for pair, hit in hits.items()}
    spread: dict[Allocated, Fraction] = {(): Fraction(1)}
    for number, gun in enumerate(guns):
        ranks, following = priorities(battle, gun), defaultdict[Allocated, Fraction](Fraction)
        for so_far, chance in spread.items():
            for results, share in chances(gun.to_hit).items():
                allocated = so_far
                for _ in range(results.count(PASS)):
                    allocated += (alike[number, next_in_line(guns, number, ranks, allocated)[0]],)
                following[tuple(sorted(allocated))] += chance * share
        spread = following
    return spread
