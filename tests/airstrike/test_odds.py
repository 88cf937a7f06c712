import pytest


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
