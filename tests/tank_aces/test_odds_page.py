"""The odds page's platoons, against values worked by hand and the same rules written afresh in icepool."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d6

from counterfire.engine import BadInput
from counterfire.gamebase.odds_form import OddsForm
from counterfire.games.tank_aces.calculator import odds
from counterfire.games.tank_aces.title import TITLE
from tests.odds_page import answer, table


def ask(query):
    return answer(TITLE, query)


def dice(query):
    """The rolls to hit, as in "6 dice at 4+"."""
    return [part.title.partition(": ")[2] for part in ask(query).tables[:-1] if not part.chances]


def tank_after(hits, armour, stays, bailed=False):
    """0 is unharmed, 1 bailed out and 2 destroyed (F-33, F-35). A hit is its Anti-tank and its Firepower."""
    fate = Die([int(bailed)])
    for anti_tank, firepower in hits:

        def strike(fate, save, burns, stay, margin=anti_tank - armour):
            if fate == 2 or save > margin or (save == margin and not burns):
                return fate
            return 2 if (save < margin and burns) or (fate == 1 and not stay) else 1

        fate = fate.map(strike, d6, d6 >= firepower, stays, star=False)
    return fate


def at_least(die, most):
    rows = {f"{count} or more": die.probability(">=", count) for count in range(1, most)}
    return {"none": die.probability(0), **rows, f"all {most}": die.probability(most)}


def dealt(hits, targets):
    return [hits[first::targets] for first in range(targets)]


@pytest.mark.rule("F-30", "F-31")
def test_a_mixed_platoon_at_a_mixed_platoon_matches_icepool():
    """Two halted Shermans and a Firefly that moved. The Panzer IVs have the thinner armour, and are hit first."""
    found = ask(
        "attacker=sherman-v&attacker.teams=2&attacker.book.anti-tank=10&attacker2=firefly&attacker2.moved=1"
        "&attacker2.book.anti-tank=14&skill=veteran&target=stug-iii-g&target.book.front=7&target.book.protected-ammo=1"
        "&target2=panzer-iv-h&target2.teams=2&target2.book.front=6&target2.book.protected-ammo=0"
    )
    crews = [(6, d6 >= 4), (6, d6 >= 4), (7, (2 @ (d6 >= 4)) > 0)]

    def counted(worst):
        def count(long_guns, short_guns):
            hits = dealt([(14, 3)] * long_guns + [(10, 3)] * short_guns, 3)
            return sum(tank_after(own, *crew) >= worst for own, crew in zip(hits, crews, strict=True))

        return (1 @ (d6 >= 4)).map(count, 4 @ (d6 >= 4), star=False)

    assert table(found, "Destroyed:") == at_least(counted(2), 3)
    assert table(found, "Destroyed or bailed out") == at_least(counted(1), 3)
    assert found.headline["destroyed, on average"] == float(counted(2).mean())


@pytest.mark.rule("F-37", "F-38", "F-82")
@pytest.mark.parametrize("dug_in", [False, True])
def test_main_guns_and_machine_guns_at_infantry_match_icepool(dug_in):
    """Each Sherman has 2 dice, and 1 for each of its three machine-guns. Infantry that stay put are Concealed."""
    found = ask(f"attacker=sherman-75&attacker.teams=2&target=rifle&target.teams=3&dug-in={int(dug_in)}")
    hit = d6 >= 3 + dug_in

    def killed(main, heavy, light):
        hits = dealt([3] * main + [5] * heavy + [6] * light, 3)
        return sum(sum(((d6 < 3) & (d6 >= (own if dug_in else 1)) for own in taken), Die([0])) > 0 for taken in hits)

    assert table(found, "Destroyed") == at_least((4 @ hit).map(killed, 2 @ hit, 4 @ hit, star=False), 3)
    assert found.headline["Pinned Down"] == (10 @ hit).probability(">=", 5)


def test_a_tank_that_is_bailed_out_already_is_hit_last_and_may_be_abandoned():
    found = ask("attacker=sherman-75&target=sherman-75&target.teams=2&target.bailed=1")

    def destroyed(hits):
        first, second = dealt([(10, 3)] * hits, 2)
        return sum([tank_after(first, 6, d6 >= 4) == 2, tank_after(second, 6, d6 >= 4, bailed=True) == 2])

    assert table(found, "Destroyed:") == at_least((2 @ (d6 >= 3)).map(destroyed), 2)
    # It is hit 8 times in 9, and unharmed on a 5 or 6, or on a 4 with a failed Firepower test.
    assert table(found, "Destroyed or bailed out")["all 2"] == Fraction(8, 9) * (1 - Fraction(2, 6) - Fraction(1, 18))


@pytest.mark.rule("F-26", "F-27", "F-28")
@pytest.mark.parametrize(
    ("query", "rolls"),
    [
        ("", ["2 dice at 3+"]),
        ("attacker.range=16,5", ["2 dice at 4+"]),
        ("concealed=1", ["2 dice at 4+"]),
        ("to-ground=1", ["2 dice at 3+"]),
        ("concealed=1&to-ground=1&attacker.range=24", ["2 dice at 6+"]),
        ("doubled=1&attacker.teams=3", ["12 dice at 3+"]),
        ("attacker.moved=1&attacker2=panther&attacker2.range=20", ["1 die at 3+", "2 dice at 4+"]),
        ("attacker=pak40&attacker.pinned=1", ["1 die at 3+"]),
        ("attacker=bazooka&attacker.range=8&attacker.moved=1", ["1 die at 4+"]),
        ("attacker=mg&attacker.teams=4&target=rifle&to-ground=1", ["12 dice at 5+"]),
        ("attacker=t-34-76&attacker2=t-34-76&attacker2.moved=1", ["1 die at 4+", "1 die at 4+"]),
        ("attacker2=bazooka", ["2 dice at 3+", "no shot"]),
        ("attacker.teams=3&teamwork=1", ["3 dice at 3+", "4 dice at 3+"]),
    ],
)
def test_the_dice_to_hit(query, rolls):
    assert dice(f"attacker=panther&target=sherman-75&{query}") == rolls


@pytest.mark.rule("F-82")
@pytest.mark.parametrize(
    ("query", "hit", "fails", "firepower"),
    [
        ("", 4, 4, 1),
        ("attacker.side=1", 4, 4, 6),
        ("attacker.side=1&dug-in=1", 4, 4, 1),
        ("to-ground=1&concealed=1", 2, 2, 1),
    ],
)
def test_a_rifle_at_a_gun_by_hand(query, hit, fails, firepower):
    """In sixths: the hit, the failed save, and the Firepower test for a shield or a pit."""
    assert ask(f"attacker=rifle&target=pak40&{query}").headline["destroyed"] == Fraction(hit * fails * firepower, 216)


def test_earlier_hits_count_toward_pinning():
    assert ask("attacker=mg&target=rifle").headline["Pinned Down"] == 0
    assert ask("attacker=mg&target=rifle&hits=2").headline["Pinned Down"] == Fraction(2, 3) ** 3


def test_figures_from_a_book_replace_ours():
    typed = "attacker.book.rof=1&attacker.book.anti-tank=20&attacker.book.firepower=2%2B&target.book.front=16"
    # A hit on 3+, a save of 1 to 3, and Firepower 2+.
    assert ask(f"attacker=panther&{typed}").headline["destroyed"] == Fraction(4 * 3 * 5, 216)


def test_one_tank_at_one_agrees_with_the_command():
    for inches, side, concealed in product((0, 16, 16.5), (False, True), (False, True)):
        asked = f"attacker.range={inches}&attacker.side={int(side)}&concealed={int(concealed)}"
        flags = {"range_": inches, "side": side, "concealed": concealed}
        command = odds(TITLE.values(), attacker="su-85", target="panther", **flags).chances
        assert [*ask(f"attacker=su-85&target=panther&{asked}").tables[0].chances.values()] == [*command.values()]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("attacker=bazooka", 'beyond the 8" range of Bazooka team'),
        ("skill=veteran&concealed=1&to-ground=1&attacker.range=20", "7 or more"),
        ("attacker=gun-57mm&target=rifle", "only vehicles"),
    ],
)
def test_a_shot_that_cannot_be_taken_says_why(query, why):
    with pytest.raises(BadInput, match=why):
        ask(query)


@pytest.mark.parametrize("entry", ["0", "13", "2.5", "nan", "inf", "three"])
def test_an_entry_that_cannot_be_read_is_named(entry):
    TITLE.odds_page(TITLE.values(), form := OddsForm({"attacker": "panther", "attacker.teams": entry}))
    assert form.faults == [f"Panther A/G: “How many” takes a whole number from 1 to 12, not '{entry}'."]
