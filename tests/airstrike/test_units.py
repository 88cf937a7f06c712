"""Each unit's printed figures, found by play."""

from fractions import Fraction

import pytest

from counterfire.games.airstrike.values import standard_values
from tests.airstrike.table import Table, fly


def case(rule, *figures):
    return pytest.param(*figures, marks=pytest.mark.rule(rule), id=figures[0])


# Attack, range, defence, move, cost, points.
UNITS = [
    case("O-27", "infantry", 1, 1, 1, 2, "1/3", 2),
    case("O-27", "marines", 1, 1, 1, 2, "2/3", 4),
    case("O-27", "light-tank", 2, 2, 2, 3, "1/2", 3),
    case("O-27", "heavy-tank", 4, 2, 3, 3, 1, 6),
    case("O-27", "missile-tank", 3, 4, 2, 2, 1, 6),
    case("O-27", "superheavy", 6, 3, 5, 3, 2, 12),
    case("O-27", "gev", 2, 2, 2, 4, 1, 6),
    case("O-27", "light-gev", 1, 2, 1, 4, "1/2", 3),
    case("O-27", "gev-pc", 1, 2, 2, 3, 1, 6),
    case("O-27", "howitzer", 6, 8, 1, 0, 2, 12),
    case("O-27", "mobile-howitzer", 6, 6, 2, 1, 2, 12),
    case("AS-3.11", "light-copter", 1, 2, 2, 5, "1/2", 3),
    case("AS-3.12", "attack-copter", 2, 3, 3, 4, 1, 6),
    case("AS-3.13", "heavy-copter", 3, 4, 3, 4, 2, 12),
    case("AS-3.14", "missile-copter", 1, 2, 3, 4, 1, 6),
    case("AS-3.15", "transport-copter", 2, 1, 1, 3, "1/2", 3),
    case("AS-3.16", "aa-gun", 8, 6, 3, 0, 2, 12),
    case("AS-3.17", "mobile-aa-gun", 6, 5, 2, 1, 1, 6),
    case("AS-3.21", "airborne", 2, 1, 1, 2, "2/3", 4),
    case("AS-3.22", "engineers", 1, 1, 1, 2, "2/3", 4),
]


def attack_at(unit, distance):
    """The strength of its gun against a copter that far away. A second firer keeps it from joining unasked."""
    table = Table({"gun": f"{unit} 0505", "other": "aa-gun 0609"}, {"foe": f"heavy-copter {505 + distance}"}).play(
        "end"
    )
    if not table.allows("target foe", "with gun"):
        return None
    table.dice.faces = [1]
    for choice in ("target foe", "with gun", "fire"):
        table.match.play(table.spelled(choice))
    return table.strengths("fire")[0][0]


def defence_and_points(unit):
    guns = dict.fromkeys("abcde", "aa-gun 0505")
    table = Table(guns, {"foe": f"{unit} 0507"}).play("end")
    strength = 8 if table["foe"].flying else 4
    # Five guns destroy anything but a superheavy without a roll.
    table.play("target foe", "all", "fire", dice=[6] if unit == "superheavy" else [])
    ((attack, defence),) = table.strengths("fire")
    assert attack == 5 * strength
    return defence, table.battle.score["blue"]


@pytest.mark.parametrize(("unit", "attack", "range_", "defence", "move", "cost", "points"), UNITS)
def test_ground_units_and_copters(unit, attack, range_, defence, move, cost, points):
    assert attack_at(unit, range_) == attack
    assert attack_at(unit, range_ + 1) is None
    table = Table({"unit": f"{unit} 0510"})
    assert (max(int(hex_) - 510 for hex_ in table.reach("unit") if hex_[:2] == "05") if move else 0) == move
    assert table.allows("move unit") == bool(move)
    assert defence_and_points(unit) == (defence, points)
    assert standard_values().units[unit].sixths == 6 * Fraction(cost)


@pytest.mark.parametrize(
    ("unit", "attack", "range_", "defence", "loads"),
    [
        case("AS-3.18", "bomber", 0, 0, 3, 3),
        case("AS-3.19", "fighter", 4, 3, 4, 0),
        case("AS-3.20", "fighter-bomber", 2, 2, 3, 1),
    ],
)
def test_planes(unit, attack, range_, defence, loads):
    red = {"near": f"bomber 10{10 - range_:02d}", "far": f"bomber 10{9 - range_:02d}"}
    table = Table({"plane": f"{unit} 1015", "spotter": "light-copter 2402"}, red)
    table.play(*fly("plane", "5/4", "ahead ahead ahead ahead ahead stop"), "end")
    assert table["plane"].bombloads == loads
    assert not table.allows("target far")
    assert table.allows("target near") == bool(attack)
    if attack:
        assert table.play("target near", "fire", dice=[1]).strengths("fire") == [(attack, 3)]
    assert defence_and_points(unit) == (defence, 6)
