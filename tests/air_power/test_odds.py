"""The odds against icepool, which is told the rules afresh here."""

from fractions import Fraction

import icepool
import pytest

from counterfire.engine import BadInput
from counterfire.games.air_power.attack import Target
from counterfire.games.air_power.calculator import odds
from counterfire.games.air_power.dice import Opposed, Pool, sliding
from counterfire.games.air_power.rules import chances
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.title import TITLE
from counterfire.games.air_power.values import standard_values

VALUES = standard_values()


def pool(dice, needs):
    """Successes, 6s and 1s."""
    return dice @ icepool.d6.map(lambda face: icepool.Vector((int(face >= needs), int(face == 6), int(face == 1))))


def chance(test, *dice):
    return icepool.map(test, *dice, star=False).probability(True)


@pytest.mark.rule("AP-7", "AP-8", "AP-9", "AP-14", "C-26", "C-27", "C-28", "C-29")
@pytest.mark.parametrize(
    ("dice", "reaction", "cover", "rolled"),
    [(1, "1", "none", 1), (7, "8D/6D", "light", 6), (5, "4d", "medium", 6), (8, " 2D / 3D ", "Heavy", 5)],
)
def test_an_attack_on_a_unit(dice, reaction, cover, rolled):
    tests = {
        "friendly-fire": lambda a, r: a[2] > a[1],
        "suppressed": lambda a, r: a[2] <= a[1] and a[1] > r[1],
        "forced-back": lambda a, r: a[2] <= a[1] and a[1] > r[1] and a[0] > r[0],
        "disrupted": lambda a, r: a[2] <= a[1] and a[0] > r[0],
        "dispersed": lambda a, r: a[2] <= a[1] and a[0] - r[0] >= 3,
    }
    expected = {name: chance(test, pool(dice, 4), pool(rolled, 4)) for name, test in tests.items()}
    assert odds(TITLE.values(), attack_dice=dice, reaction=reaction, cover=cover).chances == expected


def test_twelve_dice_against_fifteen():
    saves = 15 @ (icepool.d6 >= 4)
    expected = chance(lambda a, r: a[2] <= a[1] and a[0] - r >= 3, pool(12, 4), saves)
    assert odds(TITLE.values(), attack_dice=12, reaction="12D", cover="heavy").chances["dispersed"] == expected


@pytest.mark.rule("AP-12")
def test_an_attack_on_a_blind_only_suppresses():
    found = odds(TITLE.values(), attack_dice=7, blind=True).chances
    assert found["suppressed"] == chance(lambda a, r: a[2] <= a[1] and a[0] > r[0], pool(7, 5), pool(4, 5))
    assert found["forced-back"] == found["disrupted"] == found["dispersed"] == 0


@pytest.mark.rule("AP-14")
def test_friendly_fire_with_four_dice():
    assert odds(TITLE.values(), attack_dice=4, reaction="4D").chances["friendly-fire"] == Fraction(421, 1296)


@pytest.mark.rule("AP-14")
@pytest.mark.parametrize("target", [Target((6,)), None])
def test_what_befalls_a_friend(target):
    def dispersed(as_rolled):
        return chances.on_friend(VALUES, {Sortie(6, 4): Fraction(1)}, target, Target((2,), left=2), as_rolled)[
            "dispersed"
        ]

    assert dispersed(True) == chance(lambda a, r: a[2] > a[1] and a[0] - r[0] >= 2, pool(6, 4), pool(2, 4))
    strays = chance(lambda a: a[2] > a[1], pool(6, 4))
    assert dispersed(False) == strays * chance(lambda a, r: a[0] - r[0] >= 2, pool(6, 4), pool(2, 4))


@pytest.mark.rule("C-52")
def test_flak():
    fates = chances.fates(chances.through_flak(VALUES, Sortie(7, 5), [6]))
    assert fates["dispersed"] == chance(lambda a, r: a[0] - r[0] >= 3, pool(6, 4), pool(5, 4))
    assert fates["driven off"] == chance(lambda a, r: 0 < a[0] - r[0] < 3 and a[1] > r[1], pool(6, 4), pool(5, 4))
    assert sum(chances.on_target(VALUES, chances.through_flak(VALUES, Sortie(7, 5), [6, 4]), None).values()) == 1


@pytest.mark.rule("C-2")
def test_an_opposed_roll():
    assert chances.wins(Opposed(Pool(5, 4), Pool(3, 4))) == chance(lambda a, r: a[0] > r[0], pool(5, 4), pool(3, 4))


@pytest.mark.rule("C-3")
def test_sliding_dice():
    assert [sliding(5, 7), sliding(5, 6), sliding(5, 2), sliding(5, 0)] == [(4, 6), (5, 6), (5, 2), (7, 2)]
    assert sliding(1, 9).dice == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"attack_dice": 0, "blind": True}, "from 1 to 20"),
        ({"attack_dice": 10**9, "blind": True}, "from 1 to 20"),
        ({"attack_dice": 5}, "either --reaction"),
        ({"attack_dice": 5, "blind": True, "reaction": "4D"}, "either --reaction"),
        ({"attack_dice": 5, "blind": True, "cover": "heavy"}, "no cover dice"),
        ({"attack_dice": 5, "reaction": "8D/6D/4D"}, "one value or two"),
        ({"attack_dice": 5, "reaction": "99D"}, "one value or two"),
        ({"attack_dice": 5, "reaction": "4D", "cover": "hevy"}, "did you mean 'heavy'"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(BadInput, match=cause):
        odds(TITLE.values(), **options)
