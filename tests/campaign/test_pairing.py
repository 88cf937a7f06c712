"""Who plays whom."""

from itertools import cycle
from random import Random

import pytest

from counterfire.campaign.pairing import Entrant, allies_first, meetings, pair
from counterfire.campaign.terms import SIDES


def every_pairing(players):
    if len(players) < 2:
        yield []
        return
    first, *rest = players
    if len(players) % 2:
        yield from every_pairing(rest)
    for other in rest:
        for pairs in every_pairing([each for each in rest if each != other]):
            yield [(first, other), *pairs]


def faults(pairs, entrants, met):
    """The manual's list, in its order."""
    resting = [each for each in entrants if not any(each in two for two in pairs)]
    times = [met[frozenset((one.player, other.player))] for one, other in pairs]
    gaps = [abs(one.experience - other.experience) for one, other in pairs]
    return (
        len(resting),
        -sum(each.streak for each in resting),
        sum(one.side == other.side for one, other in pairs),
        sum(map(bool, times)),
        sum(times),
        -sum(each.games for each in resting),
        sum(gaps),
        sum(gap * gap for gap in gaps),
    )


def test_small_nights_are_paired_as_well_as_by_trying_every_way():
    chance = Random(23)
    for _ in range(150):
        count = chance.randint(0, 8)
        entrants = [
            Entrant(n, chance.choice(SIDES), chance.randint(2, 30), chance.randint(0, 3), chance.randint(0, 2))
            for n in range(count)
        ]
        met = meetings(chance.sample(range(9), 2) for _ in range(chance.randint(0, 50)))
        best = min(faults(pairs, entrants, met) for pairs in every_pairing(entrants))
        assert faults(pair(entrants, met), entrants, met) == best


@pytest.mark.rule("TA-C4")
def test_of_two_on_one_side_the_winner_of_the_roll_fights_for_it():
    def seated(side, other_side, *rolls):
        return allies_first(Entrant(1, side, 0, 0), Entrant(2, other_side, 0, 0), cycle(rolls).__next__)

    assert [seated("allies", "allies", 3, 3, 6, 1), seated("allies", "allies", 1, 6)] == [(1, 2), (2, 1)]
    assert [seated("axis", "axis", 6, 1), seated("axis", "axis", 1, 6)] == [(2, 1), (1, 2)]
    assert seated("axis", "allies", 6, 1) == seated("axis", "allies", 1, 6) == (2, 1)


@pytest.fixture
def sheet(tmp_path):
    rows = [
        "date,turn,route,player_a,side_a,experience_a,player_b,experience_b,winner",
        "2026-10-01,1,A,Anna,allies,6,Boris,1,allies",
        "2026-10-01,1,B,Cleo Marsh,allies,1,Dieter,6,axis",
        "2026-10-08,1,B,Edda,allies,2,Boris,4,axis",
    ]
    (tmp_path / "results.csv").write_text("\n".join(rows), encoding="utf-8")
    return tmp_path / "results.csv"


def test_the_command_pairs_those_who_came(run, sheet):
    def paired(*names):
        return run("campaign pairings", sheet, "--present", *names, "--json").json

    tables = [{"allies": "Anna", "axis": "Dieter"}, {"allies": "Cleo Marsh", "axis": "Boris"}]
    assert paired("boris", "Anna", "Dieter", "--present", "cleo  marsh", "ANNA") == {"tables": tables, "waiting": []}
    assert paired("Anna", "Edda", "Dieter") == {"tables": tables[:1], "waiting": ["Edda"]}
    assert paired("Anna", "Franz=Axis")["tables"] == [{"allies": "Anna", "axis": "Franz"}]
    assert paired("Anna") == {"tables": [], "waiting": ["Anna"]}
    assert run("campaign pairings", sheet, "--present", "Anna", "Edda").out.count("(standing in)") == 1
    refused = run("campaign pairings", sheet, "--present", "Anna", "Borris")
    assert (refused.status, "did you mean 'Boris'" in refused.err, "NAME=allies" in refused.err) == (1, True, True)
