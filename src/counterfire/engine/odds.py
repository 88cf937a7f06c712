"""Exact odds, worked out by pushing a distribution through the functions that play uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from typing import Protocol, Self, TypeVar

from counterfire.engine.chance import Roll, Tally
from counterfire.engine.events import Note


class Contest(Protocol):
    """A small immutable value, such as an attack, that dice advance until it is settled."""

    def __hash__(self) -> int: ...

    def roll(self) -> Roll | None:
        """The dice needed next, or None when it is settled."""

    def after(self, tally: Tally) -> Self: ...


C = TypeVar("C", bound=Contest)


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of one contest, and how they come about."""

    title: str
    chances: dict[str, Fraction]
    notes: tuple[Note, ...] = ()


def outcomes(start: C) -> dict[C, Fraction]:
    """Every way that a contest can be settled, with its chance. Equal values merge after each roll."""
    settled: dict[C, Fraction] = defaultdict(Fraction)
    # Whole numbers over one denominator are several times faster than fractions.
    pending, denominator = {start: 1}, 1
    while pending:
        rolls = {contest: contest.roll() for contest in pending}
        throws = lcm(*(len(roll.classes) ** roll.dice for roll in rolls.values() if roll is not None))
        following: dict[C, int] = defaultdict(int)
        for contest, roll in rolls.items():
            if roll is None:
                settled[contest] += Fraction(pending[contest], denominator)
                continue
            weight = pending[contest] * throws // len(roll.classes) ** roll.dice
            for tally, ways in _tallies(roll):
                following[contest.after(tally)] += weight * ways
        pending, denominator = following, denominator * throws
    return dict(settled)


@lru_cache(maxsize=1024)
def _tallies(roll: Roll) -> list[tuple[Tally, int]]:
    """Each tally, and the number of throws that give it."""
    classes = list(Counter(roll.classes).items())
    return [(+Counter(counts), ways) for counts, ways in _share_out(roll.dice, classes)]


def _share_out(dice: int, classes: list[tuple[str, int]]) -> Iterator[tuple[dict[str, int], int]]:
    """Each way to split the dice among the classes, given as (name, faces), and how many throws give it."""
    (name, faces), *rest = classes
    if not rest:
        yield {name: dice}, faces**dice
        return
    for count in range(dice + 1):
        for counts, ways in _share_out(dice - count, rest):
            yield {name: count, **counts}, ways * comb(dice, count) * faces**count
