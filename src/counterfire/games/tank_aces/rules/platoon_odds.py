"""The exact odds of a platoon's fire at a platoon: how many hits there are, and how many teams they knock out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple, Self

from counterfire.engine import BadInput
from counterfire.games.tank_aces.rules.allocation import Allocated, next_in_line, priorities
from counterfire.games.tank_aces.rules.casualties import stay_test
from counterfire.games.tank_aces.rules.checks import PASS, chance_to_pass, chances
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.hits import Hit
from counterfire.games.tank_aces.rules.odds import after_hits
from counterfire.games.tank_aces.state import Battle, Team

MOST_CASES = 100_000
"""The ways for the hits to fall, times the targets, that can be gone through while a player waits."""


class Counts(NamedTuple):
    """The chances of none, one, two and so on. Whole numbers over one denominator are much faster than fractions."""

    ways: tuple[int, ...] = (1,)
    out_of: int = 1

    @classmethod
    def of(cls, shares: Sequence[Fraction]) -> Self:
        out_of = lcm(*(share.denominator for share in shares))
        return cls(tuple(int(share * out_of) for share in shares), out_of)

    def plus(self, other: Self) -> Self:
        """The total of two counts that do not affect each other."""
        ways = [0] * (len(self.ways) + len(other.ways) - 1)
        for count, own in enumerate(self.ways):
            for more, theirs in enumerate(other.ways):
                ways[count + more] += own * theirs
        return type(self)(tuple(ways), self.out_of * other.out_of)

    def at_least(self, count: int) -> Fraction:
        return Fraction(sum(self.ways[count:]), self.out_of)

    @property
    def average(self) -> Fraction:
        return Fraction(sum(count * ways for count, ways in enumerate(self.ways)), self.out_of)


def _total(counts: Iterable[Counts]) -> Counts:
    total = Counts()
    for each in counts:
        total = total.plus(each)
    return total


def _mixed(cases: Sequence[tuple[int, Counts]]) -> Counts:
    """One of several counts, each as likely as its weight."""
    out_of = lcm(*{counts.out_of for _, counts in cases})
    scaled = ([weight * out_of // counts.out_of * ways for ways in counts.ways] for weight, counts in cases)
    return Counts(tuple(map(sum, zip(*scaled, strict=True))), out_of * sum(weight for weight, _ in cases))


class Fire(NamedTuple):
    """Guns whose hits are alike: the order in which the targets take them, and what one does to each."""

    anti_tank: int
    ranks: dict[str, tuple[int, ...]]
    effects: dict[str, Hit]
    hits: Counts

    @classmethod
    def of(cls, battle: Battle, gun: Gun, teams: int) -> Self:
        """The gun of each of so many teams."""
        scored = {results.count(PASS): chance for results, chance in chances(gun.to_hit).items()}
        hits = Counts.of([scored.get(count, Fraction(0)) for count in range(gun.to_hit.dice + 1)])
        effects = {name: gun.hit(battle, battle.teams[name]) for name in gun.targets}
        return cls(gun.arms.anti_tank, priorities(battle, gun), effects, _total([hits] * teams))


class Losses(NamedTuple):
    hits: Counts
    destroyed: Counts
    knocked_out: Counts
    """Destroyed or bailed out, those that were bailed out before included."""


def platoon_odds(battle: Battle, fire: Sequence[Fire], targets: Sequence[Team]) -> Losses:
    """The hits of the strongest guns are allocated first. No Edge is spent, and no ace is there to give a re-roll."""
    pooled = _pooled(fire)
    stays = {team.id: chance_to_pass(stay_test(battle, team)) for team in targets}
    fates: dict[tuple[str, tuple[int, ...]], tuple[Counts, Counts]] = {}

    def fate(team: Team, taken: tuple[int, ...]) -> tuple[Counts, Counts]:
        if (team.id, taken) not in fates:
            hits = tuple(pooled[number].effects[team.id] for number in taken)
            unharmed, survives = after_hits(hits, team.operational, stays[team.id])
            fights = unharmed * team.operational
            fates[team.id, taken] = Counts.of([survives, 1 - survives]), Counts.of([fights, 1 - fights])
        return fates[team.id, taken]

    destroyed, knocked_out = [], []
    for allocated, ways in _spreads(pooled).items():
        each = [fate(team, tuple([number for number, name in allocated if name == team.id])) for team in targets]
        destroyed.append((ways, _total(own for own, _ in each)))
        knocked_out.append((ways, _total(own for _, own in each)))
    return Losses(_total(own.hits for own in pooled), _mixed(destroyed), _mixed(knocked_out))


def _pooled(fire: Sequence[Fire]) -> list[Fire]:
    pooled: list[Fire] = []
    for own in sorted(fire, key=lambda own: -own.anti_tank):
        like = next((number for number, pool in enumerate(pooled) if pool[:3] == own[:3]), None)
        if like is None:
            pooled.append(own)
        else:
            pooled[like] = pooled[like]._replace(hits=pooled[like].hits.plus(own.hits))
    return pooled


def _spreads(fire: Sequence[Fire]) -> dict[Allocated, int]:
    """Each way for the hits to fall, and the number of throws that give it."""
    kinds, spreads = [own.anti_tank for own in fire], dict[Allocated, int]({(): 1})
    for number, own in enumerate(fire):
        if len(spreads) * len(own.hits.ways) * len(own.ranks) > MOST_CASES:
            raise BadInput("So many guns and targets cannot be worked out exactly. Take some of them away.")
        # Once no gun of this Anti-tank is left to fire, all that matters of a hit is what it does.
        alike = {} if own.anti_tank in kinds[number + 1 :] else _first_alike(fire[: number + 1])
        following = defaultdict[Allocated, int](int)
        for allocated, weight in spreads.items():
            for count, ways in enumerate(own.hits.ways):
                if count:
                    allocated = (*allocated, (number, next_in_line(kinds, number, own.ranks, allocated)[0]))
                following[tuple(sorted([alike.get(hit, hit) for hit in allocated]))] += weight * ways
        spreads = following
    return spreads


def _first_alike(fire: Sequence[Fire]) -> dict[tuple[int, str], tuple[int, str]]:
    first: dict[tuple[Hit, str], tuple[int, str]] = {}
    return {
        (number, name): first.setdefault((effect, name), (number, name))
        for number, own in enumerate(fire)
        for name, effect in own.effects.items()
    }
