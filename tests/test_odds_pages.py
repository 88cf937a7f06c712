"""Every game's odds page. Tank Aces' platoons have tests of their own."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest
from icepool import d6

from counterfire.api import catalogue
from counterfire.engine import BadInput, IllegalChoice
from counterfire.gamebase.odds_form import OddsForm
from counterfire.games.air_power.aid import Walk
from counterfire.hosts.web.odds_page import percent
from tests.odds_page import answer, table


def ask(game, query):
    return answer(catalogue.find_title(game), query)


@pytest.mark.long
@pytest.mark.parametrize("game", ["airstrike", "air-assault", "air-power", "tank-aces"])
def test_every_unit_on_a_menu_gets_odds_or_a_rules_reason(game):
    title = catalogue.find_title(game)
    values = title.values()
    title.odds_page(values, blank := OddsForm({}))
    for panel in blank.panels:
        for id_ in panel.menu:
            form = OddsForm({panel.rows[0].name if panel.rows else panel.spare: id_})
            with suppress(IllegalChoice):
                found = title.odds_page(values, form)
                assert sum(found.tables[0].chances.values()) == 1
                words = " ".join(text for odds in found.tables for text in (odds.title, *(n.text for n in odds.notes)))
                assert not re.search(r"--|\w/[a-z]|own-", words)
            assert form.faults == []


@pytest.mark.parametrize(
    ("query", "chances"),
    [
        # 4 + 4 against 2, doubled in a town, is 2-1.
        (
            "attacker=heavy-tank&attacker.count=2&target=gev&terrain=town",
            {"destroyed": 3, "disabled": 2, "unharmed": 1},
        ),
        (
            "attacker=infantry&attacker.count=4&target=infantry&target.squads=3",
            {"destroyed": 2, "loses a squad": 2, "unharmed": 2},
        ),
        ("attacker=gev&attacker.book.gun-attack=9&target=gev&target.book.defence=3", {"destroyed": 4, "disabled": 2}),
        ("attacker=bomber&attacker.book.bombload=2&target=gev", {"destroyed": 2, "disabled": 2, "unharmed": 2}),
        ("attacker=heavy-tank&target=mark-iii&target.part=treads", {"loses 4 treads": 2, "unharmed": 4}),
        ("attacker=heavy-tank&target=mark-iii&target.book.main-defence=2", {"destroyed": 3, "unharmed": 3}),
    ],
)
def test_airstrike_in_sixths(query, chances):
    assert ask("airstrike", query).headline == {name: Fraction(faces, 6) for name, faces in chances.items()}


@pytest.mark.parametrize(
    ("query", "misses"),
    [
        ("weapon.skill=2&weapon.other=-1", Fraction(4, 10)),
        ("weapon.counters=2", Fraction(5, 10) ** 2),
        ("weapon.book.hit=9&target.book.modifier=1", Fraction(7, 10)),
        ("weapon=a-10a/cannon&target=truck&target.book.modifier=0", Fraction(3, 10)),
    ],
)
def test_air_assault_by_hand(query, misses):
    """An AGM-114 hits on 4, and a tank takes 2 from the roll."""
    assert ask("air-assault", f"weapon=agm-114&target=tank&{query}").headline["destroyed"] == 1 - misses


@pytest.mark.parametrize(
    ("query", "picks"),
    [
        ("target=panther&target.cover=medium", "6.medium.no.3"),
        ("target=panther&target.book.reaction2=4&target.suppressed=1&target.disruption=1", "4.none.yes.2"),
        ("target=a blind&attacker.book.firepower=7", "none"),
    ],
)
def test_air_powers_page_and_aid_give_the_same_figure_under_the_same_name(query, picks):
    aid = Walk(catalogue.find_title("air-power").values())
    aid.follow(["none", "7.4.afresh", picks, "none"])
    found = ask("air-power", f"attacker.book.anti-tank=7&{query}")
    assert found.tables[0].chances == aid.question.odds.chances
    assert all(aid.question.odds.chances.get(name, chance) == chance for name, chance in found.headline.items())


def test_air_powers_direct_fire_and_flak_match_icepool():
    typed = "firer.book.anti-tank=5&firer.range=close&firer.moves=double&target.book.reaction1=3&target.disruption=1"
    margin = 4 @ (d6 >= 3) - 3 @ (d6 >= 4)
    assert ask("air-power", f"kind=direct&{typed}").headline["dispersed"] == margin.probability(">=", 2)
    flown = ask("air-power", "attacker.book.reaction=2&flak=flak-gun&flak.book.flak=5")
    assert table(flown, "The aircraft")["dispersed"] == (5 @ (d6 >= 4) - 2 @ (d6 >= 4)).probability(">=", 3)
    with pytest.raises(BadInput, match="Only aircraft and artillery"):
        ask("air-power", "kind=direct&target=a blind")


def test_only_what_is_certain_or_impossible_is_shown_so():
    chances = [Fraction(0), Fraction(1, 5000), Fraction(1, 16), Fraction(4999, 5000), Fraction(1)]
    assert [percent(chance) for chance in chances] == ["0%", "<0.1%", "6.3%", ">99.9%", "100%"]
    assert [percent(chance, 0) for chance in chances] == ["0%", "<1%", "6%", ">99%", "100%"]
