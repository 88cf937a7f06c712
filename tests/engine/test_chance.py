from collections import Counter
from fractions import Fraction
from hashlib import blake2b
from typing import NamedTuple

import icepool
import pytest

from counterfire.engine import Roll, draw, outcomes
from counterfire.engine.chance import SeededDice


class Salvo(NamedTuple):
    """Hits on 4 to 6, a six counting twice; then each hit is saved on 5 or 6."""

    dice: int
    hits: int = -1
    saved: bool = False

    def roll(self):
        if self.hits < 0:
            return Roll(("miss",) * 3 + ("hit", "hit", "double"), self.dice)
        return None if self.saved else Roll(("fail",) * 4 + ("save",) * 2, self.hits)

    def after(self, tally):
        if self.hits < 0:
            return self._replace(hits=tally["hit"] + 2 * tally["double"])
        return self._replace(hits=tally["fail"], saved=True)


@pytest.mark.parametrize("dice", [0, 1, 4, 12])
def test_exact_odds_agree_with_icepool(dice):
    expected = (dice @ icepool.Die([0, 0, 0, 1, 1, 2])) @ icepool.Die([1, 1, 1, 1, 0, 0])
    found = {salvo.hits: chance for salvo, chance in outcomes(Salvo(dice)).items()}
    assert found == {hits: Fraction(ways, expected.denominator()) for hits, ways in expected.items()}


def test_dice_follow_the_published_formula():
    for seed, number in ((0, 0), (1, 7), (2**256 - 1, 10**6)):
        digest = blake2b(number.to_bytes(8, "big"), key=seed.to_bytes(32, "big"), digest_size=16).hexdigest()
        assert SeededDice(seed).face(number, 6) == int(digest, 16) % 6 + 1


def test_dice_are_even():
    counts = Counter(SeededDice(1).face(number, 6) for number in range(60_000))
    chi_squared = sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # one in a thousand, at five degrees of freedom


def test_a_bag_has_no_order():
    assert draw(["b", "a", "c"]) == draw(["c", "b", "a"])
