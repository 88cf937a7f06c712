from fractions import Fraction

import icepool
import pytest

from counterfire import IllegalChoice
from counterfire.games.airstrike import calculator
from counterfire.games.airstrike.values import standard_values


@pytest.mark.parametrize(
    ("options", "chances"),
    [
        ("--attacker missile-tank --target bomber", ("1/3", "0", "2/3")),
        ("--attacker missile-tank --attacker missile-tank --target bomber", ("2/3", "0", "1/3")),
        ("--attacker aa-gun --target attack-copter", ("5/6", "0", "1/6")),
        ("--attacker aa-gun --target attack-copter --landed", ("2/3", "0", "1/3")),
        ("--attacker aa-gun --target attack-copter --terrain town", ("5/6", "0", "1/6")),
        ("--attacker aa-gun --target attack-copter --terrain town --landed", ("1/3", "0", "2/3")),
        ("--attacker bomber --target infantry:3", ("1/3", "1/3", "1/3")),
        ("--attacker howitzer --target heavy-tank", ("1/2", "1/3", "1/6")),
        ("--attacker airborne:2 --target infantry --terrain mountain", ("5/6", "0", "1/6")),
        ("--attacker fighter-bomber --target gev", ("1/6", "1/6", "2/3")),
        ("--attacker missile-copter/missile --target gev", ("2/3", "1/3", "0")),
        ("--attacker gev --target superheavy", ("0", "0", "1")),
        ("--attacker infantry --target truck --terrain forest", ("1", "0", "0")),
    ],
)
def test_chances(run, options, chances):
    expected = dict(zip(("destroyed", "damaged", "unharmed"), chances, strict=True))
    assert run(f"odds airstrike {options} --json").json == {"chances": expected}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--attacker heavy-tank --target fighter", "AS-4.036"),
        ("--attacker bomber --target attack-copter", "AS-4.045"),
        ("--attacker bomber --attacker gev --target gev", "AS-4.042"),
        ("--attacker gev --target heavy-tank --terrain mountain", "AS-2.12"),
        ("--attacker gev --target bomber --landed", "AS-4.021"),
        ("--attacker gev --target mark-iii", "mark-iii/treads"),
        ("--attacker gev --attacker gev --target mark-iii/treads", "O-35"),
        ("--attacker truck --target gev", "has no gun"),
        ("--attacker infantry:4 --target gev", "1, 2 or 3 squads"),
        ("--attacker gev:2 --target gev", "Only infantry"),
        ("--attacker heavy-tnak --target gev", "did you mean 'heavy-tank'"),
        ("--attacker gev --target gev --terrain lava", "unknown terrain"),
    ],
)
def test_a_forbidden_attack_is_refused(run, options, message):
    ran = run(f"odds airstrike {options}")
    assert ran.status == 1
    assert message in ran.err


def test_for_people_it_shows_the_working(run):
    assert "1½ against 3 is 1-2" in run("odds airstrike --attacker missile-tank --target bomber").out


# The table and the figures are written out again from the rules, so that icepool checks the program's.
TABLE = {0.5: "----DX", 1: "--DDXX", 2: "-DDXXX", 3: "DDXXXX", 4: "DXXXXX"}
ATTACK = {
    "infantry": 1, "infantry:3": 3, "marines:2": 2, "airborne:2": 4, "engineers:3": 3, "light-tank": 2, "heavy-tank": 4,
    "missile-tank": 3, "superheavy": 6, "gev": 2, "light-gev": 1, "gev-pc": 1, "howitzer": 6, "mobile-howitzer": 6,
    "light-copter": 1, "attack-copter": 2, "heavy-copter": 3, "missile-copter": 1, "transport-copter": 2, "aa-gun": 8,
    "mobile-aa-gun": 6, "bomber": 6, "fighter": 4, "fighter-bomber": 2, "laser": 2, "mark-v": 4,
}  # fmt: skip
DEFENCE = {
    "infantry": 1, "infantry:3": 3, "marines:2": 2, "airborne:2": 2, "engineers:3": 3, "light-tank": 2, "heavy-tank": 3,
    "missile-tank": 2, "superheavy": 5, "gev": 2, "light-gev": 1, "gev-pc": 2, "howitzer": 1, "mobile-howitzer": 2,
    "missile-crawler": 2, "truck": 0, "hovertruck": 0, "command-post": 0, "mobile-command-post": 0,
    "hardened-command-post": 4, "light-copter": 2, "attack-copter": 3, "heavy-copter": 3, "missile-copter": 3,
    "transport-copter": 1, "aa-gun": 3, "mobile-aa-gun": 2, "bomber": 3, "fighter": 4, "fighter-bomber": 3,
}  # fmt: skip
PLANES = ("bomber", "fighter", "fighter-bomber")


def on_foot(unit):
    return unit == "infantry" or ":" in unit


def strength(attacker, target, flying):
    attack = Fraction(ATTACK[attacker])
    if attacker == "bomber":
        return None if flying else attack / (2 if on_foot(target) else 1)
    if target in PLANES and attacker in ("missile-tank", "howitzer", "mobile-howitzer"):
        return attack / 2
    if target in PLANES and not any(word in attacker for word in ("copter", "aa-gun", "fighter", "laser", "mark")):
        return None
    return attack / 2 if not flying and ("aa-gun" in attacker or attacker in PLANES) else attack


def guard(target, terrain, flying):
    if flying:
        return DEFENCE[target]
    if on_foot(target):
        water = 2 if target.startswith("marines") else 1
        return DEFENCE[target] * {"town": 3, "forest": 2, "swamp": 2, "rubble": 2, "mountain": 2, "water": water}.get(
            terrain, 1
        )
    return max(1, 2 * DEFENCE[target]) if terrain == "town" else DEFENCE[target]


def by_icepool(attack, defence, frail):
    ratio = attack / defence if defence else 5
    faces = "XXXXXX" if ratio >= 5 else "------" if ratio < 0.5 else TABLE[int(ratio) or 0.5]
    fates = {"X": "destroyed", "D": "destroyed" if frail else "damaged", "-": "unharmed"}
    die = icepool.d6.map(lambda face: fates[faces[face - 1]])
    return {fate: die.probability(fate) for fate in ("destroyed", "damaged", "unharmed")}


def check(attacker, target, terrain="clear", landed=False):
    flying = target in PLANES or ("copter" in target and not landed)
    ask = {"attacker": [attacker], "target": target, "terrain": terrain, "landed": landed}
    if (attack := strength(attacker, target, flying)) is None:
        with pytest.raises(IllegalChoice, match=r"AS-4\.0(36|45)"):
            calculator.odds(standard_values(), **ask)
        return
    frail = target in (*PLANES, "infantry") or "copter" in target
    assert calculator.odds(standard_values(), **ask).chances == by_icepool(
        attack, guard(target, terrain, flying), frail
    ), ask


@pytest.mark.parametrize("attacker", ATTACK)
def test_every_pair_agrees_with_icepool(attacker):
    for target in DEFENCE:
        check(attacker, target)
        if "copter" in target:
            check(attacker, target, landed=True)


@pytest.mark.parametrize("terrain", standard_values().terrain)
def test_every_terrain_agrees_with_icepool(terrain):
    dry = terrain not in ("water", "mountain", "crater")
    for target in DEFENCE:
        if dry or target in PLANES or "copter" in target or (on_foot(target) and terrain != "crater"):
            check("mobile-aa-gun", target, terrain)
        if "copter" in target and (dry or terrain == "water"):
            check("heavy-tank", target, terrain, landed=True)


@pytest.mark.parametrize(
    ("attacker", "target", "terrain", "chances"),
    [
        ("howitzer", "mark-iii/main", "clear", "1/3 0 2/3"),
        ("bomber", "mark-iii/secondary", "clear", "1/2 0 1/2"),
        ("light-gev", "mark-v/treads", "clear", "0 1/3 2/3"),
        ("howitzer", "mark-v/treads", "town", "0 1/6 5/6"),
        ("howitzer", "superheavy", "water", "1/6 1/6 2/3"),
        ("mark-iii/missile", "gev", "clear", "2/3 1/3 0"),
        ("howitzer", "reactor", "clear", "0 1 0"),
    ],
)
def test_ogres_and_buildings(attacker, target, terrain, chances):
    found = calculator.odds(standard_values(), attacker=[attacker], target=target, terrain=terrain).chances
    assert " ".join(map(str, found.values())) == chances


def test_every_unit_can_be_a_target():
    for name, type_ in standard_values().units.items():
        assert (
            sum(
                calculator.odds(
                    standard_values(), attacker=["aa-gun"], target=name + "/treads" * bool(type_.treads)
                ).chances.values()
            )
            == 1
        )
