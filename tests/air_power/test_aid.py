import re

import pytest

from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.games.air_power.aid import Walk
from counterfire.games.air_power.values import standard_values
from tests.web.devices import laptop

PANTHER = ("none", "7.4.afresh", "6.light.no.3")


def walk(*answers):
    walked = Walk(standard_values())
    walked.follow(answers)
    return walked


def result(*answers):
    """The rule that each line of the result cites, with the figures in that line."""
    walked = walk(*answers)
    assert walked.question is None
    return [(line.rule, *map(int, re.findall(r"\d+", line.text))) for line in walked.result]


def test_a_one_aborts_the_mission():
    assert result("1") == [("C-44",)]
    assert "Special Air Mission" in walk("6").lines[0].text


@pytest.mark.rule("AP-10", "AP-11")
def test_the_worked_attack_on_a_panther():
    told = result(*PANTHER, "none", "6 6 5 4 3 2 1", "6,4,3,2,2,1", "4")
    assert told == [("C-26", 2), ("AP-10", 10), ("AP-11",)]


@pytest.mark.rule("AP-6")
def test_flak_costs_dice_or_drives_the_aircraft_off():
    assert walk(*PANTHER, "4", "4411", "4111", "none").question.roll.dice == 6
    assert result(*PANTHER, "4", "6411", "4111") == [("AP-6",)]
    downed = result(*PANTHER, "4", "4411", "1111", "4", "4111", "1111")
    assert downed == [("AP-6",), ("C-52",)]


@pytest.mark.rule("AP-14", "AP-15")
def test_friendly_fire():
    strayed = ("none", "6.4.afresh", "6.none.no.3", "none", "655411")
    assert result(*strayed, "none") == [("AP-14",), ("AP-15",), ("AP-11",)]
    assert result(*strayed, "2.none.no.3", "411111", "11") == [("AP-14",), ("C-26", 1), ("AP-11",)]
    as_rolled = ("none", "6.4.as-rolled", *strayed[2:], "2.none.no.3", "11", "5")
    assert result(*as_rolled) == [("AP-14",), ("C-29", 3), ("AP-11",)]


@pytest.mark.rule("AP-12")
def test_a_blind_takes_suppressions():
    assert result("none", "7.4.afresh", "none", "none", "6554444", "5444") == [("AP-12", 2), ("AP-11",)]


def test_the_aid_uses_the_hosts_corrections(tmp_path):
    corrections = b'game = "air-power"\n[values.air]\nneeds = 3\n[values.aircraft.fighter-bomber]\ncohesion = 1\n'

    def page(*said):
        return host.get("/aid/air-power", params={"said": [*PANTHER, *said]}).text

    with laptop(tmp_path) as host:
        assert "7 dice at 4+" in page("none")
        assert "dispersed, and" not in page("4", "4111", "1111")
        UserContent(tmp_path).put({"mine.toml": corrections})
        assert "7 dice at 3+" in page("none")
        assert "dispersed, and" in page("4", "4111", "1111")


def test_the_main_button_rolls_only_if_no_dice_were_typed():
    walked = walk(*PANTHER, "none")
    assert walked.answer("roll", " ", (), lambda: 2) == "2222222"
    assert walked.answer("roll", "6 6 5 4 3 2 1", (), lambda: 2) == "6654321"
    with pytest.raises(BadInput, match="you gave 2"):
        walked.answer("roll", "65", (), lambda: 2)


def test_an_answer_that_back_undid_fills_only_a_form_that_it_fits():
    assert walk("none").entries("9.2.as-rolled") == ("", ["9", "2", "as-rolled"])
    assert walk(*PANTHER, "none").entries("6654321") == ("6654321", [])
    assert walk(*PANTHER, "none").entries("665") == walk().entries("none") == ("", [])


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (["7"], "1 to 6, not '7'"),
        (["33"], "takes 1 die, and you gave 2"),
        (["3", "x"], "not an answer"),
        (["1", "1"], "over"),
    ],
)
def test_a_wrong_answer_is_refused(answers, cause):
    with pytest.raises(BadInput, match=cause):
        walk(*answers)
