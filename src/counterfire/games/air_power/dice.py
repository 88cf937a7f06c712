"""Pools of six-sided dice, and opposed rolls."""

from functools import cache
from typing import NamedTuple

from counterfire.engine import Roll, Tally
from counterfire.gamebase.wording import counted

FACES = ("1", "2", "3", "4", "5", "6")
D3 = Roll(("1", "1", "2", "2", "3", "3"))


def in_words(dice: int) -> str:
    return counted(dice, "die", "dice")


class Pool(NamedTuple):
    dice: int
    needs: int

    def __str__(self) -> str:
        return f"{in_words(self.dice)} at {self.target_number}"

    @property
    def target_number(self) -> str:
        return f"{self.needs}+" if self.needs < 6 else "6"

    def plus(self, dice: int) -> "Pool":
        return Pool(max(0, self.dice + dice), self.needs)

    def roll(self) -> Roll:
        """For a rule to which a 6 is a success like any other (C-2)."""
        return Roll(("miss",) * (self.needs - 1) + ("hit",) * (7 - self.needs), self.dice)


def sliding(dice: int, needs: int) -> Pool:
    """A target number beyond the die's faces is paid for in dice (C-3)."""
    kept = min(6, max(2, needs))
    return Pool(max(0, dice + kept - needs), kept)


@cache
def with_sixes(pool: Pool) -> Roll:
    return Roll((*pool.roll().classes[:5], "six"), pool.dice)


def pips(tally: Tally) -> int:
    return sum(int(face) * count for face, count in tally.items())


class Opposed(NamedTuple):
    """One side rolls, then the other. The margin is the first side's successes less the second's."""

    first: Pool
    second: Pool
    rolls: int = 0
    margin: int = 0

    def roll(self) -> Roll | None:
        return (self.first.roll(), self.second.roll(), None)[self.rolls]

    def after(self, tally: Tally) -> "Opposed":
        return self._replace(rolls=self.rolls + 1, margin=self.margin - tally["hit"] if self.rolls else tally["hit"])
