"""The exact odds of a volley, through the functions that play uses. No Edge is spent, and hits fall by default."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.allocation import Allocated, next_in_line, pick_out_test, priorities
from counterfire.games.tank_aces.rules.casualties import stay_test
from counterfire.games.tank_aces.rules.checks import COMMANDERS_REROLL, PASS, Check, chance_to_pass, chances
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.hits import UNHARMED, Hit
from counterfire.games.tank_aces.state import BAILED, DESTROYED, Battle, Team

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
        bails_out = unharmed * fates[BAILED] * (1 if operational else stays)
        bailed = bailed * (fates[UNHARMED] + fates[BAILED] * stays) + bails_out
        unharmed *= fates[UNHARMED]
    return unharmed, unharmed + bailed


class _Shot(NamedTuple):
    """All that the odds need of one gun. Its targets are numbered, so that like volleys share one answer."""

    to_hit: Check
    anti_tank: int
    ranks: tuple[tuple[str, tuple[int, ...]], ...]
    hits: tuple[tuple[str, Hit], ...]
    picked: tuple[str, ...]
    pick_out: Check | None

    def scores(self) -> Iterator[tuple[int, int, Fraction]]:
        """Each number of hits, with how many of them pick out a model, and the chance of that."""
        for results, chance in chances(self.to_hit).items():
            count = results.count(PASS)
            if self.pick_out and count:
                for picks, share in chances(self.pick_out._replace(dice=count)).items():
                    yield count, picks.count(PASS), chance * share
            else:
                yield count, 0, chance


class _Crew(NamedTuple):
    name: str
    platoon: int
    operational: bool
    stays: Fraction
    stays_with_ace: Fraction
    """If its platoon is the one that the ace joins (F-49)."""


def volley_odds(battle: Battle, guns: tuple[Gun, ...], among: Collection[str] = ()) -> Fates:
    """The chances of the worst that befalls any of the targets, or any of those named."""
    targets = {name: battle.teams[name] for gun in guns for name in gun.targets}
    number = {name: str(index) for index, name in enumerate(targets)}
    shots = (
        _Shot(
            gun.to_hit,
            gun.arms.anti_tank,
            tuple((number[name], rank) for name, rank in priorities(battle, gun).items()),
            tuple((number[name], gun.hit(battle, targets[name])) for name in gun.targets),
            tuple(number[name] for name in gun.picked),
            pick_out_test(battle) if gun.picked else None,
        )
        for gun in guns
    )
    counted = [targets[name] for name in among or targets]
    platoons = {team.id: place for place, own in enumerate(command.platoons(battle, counted)) for team in own}
    crews = tuple(_crew(battle, team, number[team.id], platoons[team.id]) for team in counted)
    return dict(_worst(tuple(shots), crews))


def _crew(battle: Battle, team: Team, name: str, platoon: int) -> _Crew:
    test = stay_test(battle, team)
    alone = test._replace(most=0) if test.why == COMMANDERS_REROLL and not team.ace else test
    return _Crew(name, platoon, team.operational, chance_to_pass(alone), chance_to_pass(test))


@lru_cache(maxsize=2048)
def _worst(shots: tuple[_Shot, ...], crews: tuple[_Crew, ...]) -> Fates:
    hits = {(number, name): hit for number, shot in enumerate(shots) for name, hit in shot.hits}
    joinable = {crew.platoon for crew in crews if crew.stays != crew.stays_with_ace}
    unharmed = survive = Fraction(0)
    for allocated, chance in _allocations(shots, hits).items():
        taken = [(crew, tuple(hits[pair] for pair in allocated if pair[1] == crew.name)) for crew in crews]
        untouched, unaided = _all_of(taken, None)
        # The ace joins the first platoon to fail a test. All survive only if no other fails one, so the cases add up.
        unharmed += chance * untouched
        survive += chance * (unaided + sum(_all_of(taken, platoon)[1] - unaided for platoon in joinable))
    return {DESTROYED: 1 - survive, BAILED: survive - unharmed, UNHARMED: unharmed}


def _all_of(taken: list[tuple[_Crew, tuple[Hit, ...]]], joined: int | None) -> tuple[Fraction, Fraction]:
    """The chances that all are unharmed, and that all survive, if the ace joins this platoon."""
    each = [
        after_hits(hits, crew.operational, crew.stays_with_ace if crew.platoon == joined else crew.stays)
        for crew, hits in taken
        if hits
    ]
    return prod((fates[0] for fates in each), start=Fraction(1)), prod((fates[1] for fates in each), start=Fraction(1))


def _allocations(shots: tuple[_Shot, ...], hits: dict[tuple[int, str], Hit]) -> dict[Allocated, Fraction]:
    """Hits that are alike take the number of the first gun that could make them, so that equal spreads merge."""
    first: dict[tuple[Hit, int, str], tuple[int, str]] = {}
    kinds = [shot.anti_tank for shot in shots]
    alike = {pair: first.setdefault((hit, kinds[pair[0]], pair[1]), pair) for pair, hit in hits.items()}
    spread: dict[Allocated, Fraction] = {(): Fraction(1)}
    for number, shot in enumerate(shots):
        ranks, following = dict(shot.ranks), defaultdict[Allocated, Fraction](Fraction)
        for so_far, chance in spread.items():
            for count, picks, share in shot.scores():
                allocated = so_far
                for hit in range(count):
                    victims = next_in_line(kinds, number, ranks, allocated, shot.picked if hit < picks else ())
                    allocated += (alike[number, victims[0]],)
                following[tuple(sorted(allocated))] += chance * share
        spread = following
    return spread
