"""The dice of a close assault (C-60), as small values. Play and the odds both use them."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from counterfire.engine import Roll, Tally, outcomes
from counterfire.games.air_power.dice import Pool, sliding, with_sixes


class Fighter(NamedTuple):
    dice: int
    needs: int
    suppressed_needs: int
    suppressed: bool = False

    def pool(self, bonus: int = 0) -> Pool:
        return sliding(self.dice, (self.suppressed_needs if self.suppressed else self.needs) - bonus)


class Melee(NamedTuple):
    """One round. The attacker rolls and then the defender, and nobody makes a Reaction Check."""

    attacker: Fighter
    defender: Fighter
    bonus: int
    """What comes off the attacker's target number, in the first round alone."""
    rolls: int = 0
    margin: int = 0
    sixes: int = 0
    """The margin and the 6s are the attacker's less the defender's."""

    @property
    def pool(self) -> Pool:
        return self.defender.pool() if self.rolls else self.attacker.pool(self.bonus)

    def roll(self) -> Roll | None:
        return with_sixes(self.pool) if self.rolls < 2 else None

    def after(self, tally: Tally) -> "Melee":
        sign, sixes = -1 if self.rolls else 1, tally["six"]
        margin = self.margin + sign * (tally["hit"] + sixes)
        return Melee(self.attacker, self.defender, self.bonus, self.rolls + 1, margin, self.sixes + sign * sixes)

    def again(self) -> "Melee":
        """The round after a draw, which suppresses the side with fewer 6s."""
        attacker = self.attacker._replace(suppressed=self.attacker.suppressed or self.sixes < 0)
        return Melee(attacker, self.defender._replace(suppressed=self.defender.suppressed or self.sixes > 0), 0)


@lru_cache(maxsize=1024)
def _round(attacker: Pool, defender: Pool) -> dict[tuple[int, int], Fraction]:
    """The chance of each margin in one round. The 6s are kept only for a draw, and only as to who had more."""
    first, second = (Fighter(pool.dice, pool.needs, pool.needs) for pool in (attacker, defender))
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for end, chance in outcomes(Melee(first, second, 0)).items():
        chances[end.margin, 0 if end.margin else (end.sixes > 0) - (end.sixes < 0)] += chance
    return chances


@lru_cache(maxsize=1024)
def margins(melee: Melee) -> dict[int, Fraction]:
    """The chance of each final margin. A draw that changes nothing is fought again, so the rest share its chance."""
    ends: dict[int, Fraction] = defaultdict(Fraction)
    draws: dict[Melee, Fraction] = defaultdict(Fraction)
    for (margin, sixes), chance in _round(melee.attacker.pool(melee.bonus), melee.defender.pool()).items():
        if margin:
            ends[margin] = chance
        else:
            draws[melee._replace(sixes=sixes).again()] += chance
    decisive = 1 - draws.pop(melee, Fraction())
    for following, chance in draws.items():
        for margin, share in margins(following).items():
            ends[margin] += chance * share
    return {margin: chance / decisive for margin, chance in ends.items()}
