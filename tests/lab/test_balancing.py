"""Make it fair. The search is tried on made-up chances, where the right answer is known."""

from math import exp
from random import Random

import pytest

from counterfire.api.session import GameSession
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.gamebase.dials import Dial
from counterfire.lab import panel
from counterfire.lab.balancing import Balancing, as_authored, dials_of
from counterfire.lab.playing import Played
from counterfire.lab.search import Round, Search


def s_curve(even, width):
    return lambda setting: 1 / (1 + exp((even - setting) / width))


def searched(settings, now, wins, draws=lambda setting: 0, legal=lambda setting: True, seed=0):
    search, dice = Search(Dial("", "", "", now, settings, None), legal, seed), Random(seed)
    while not search.over:
        setting = search.to_try()
        decided = sum(dice.random() >= draws(setting) for _ in range(12))
        search.add(Round(setting, sum(dice.random() < wins(setting) for _ in range(decided)), decided, 12))
    return search


@pytest.mark.parametrize("width", [12, -12])
def test_the_search_finds_an_even_setting_whichever_way_the_dial_works(width):
    chance = s_curve(-35, width)
    assert 0.4 <= chance(searched(range(-100, 101, 2), 40, chance).best()) <= 0.6


def test_a_setting_that_is_even_already_is_kept():
    assert searched(range(7), 3, s_curve(3, 1)).best() == 3


def test_an_illegal_setting_is_neither_tried_nor_chosen():
    search = searched(range(10), 1, s_curve(6.2, 1), legal=lambda setting: setting != 6)
    assert 6 not in {each.setting for each in search.rounds}
    assert search.best() == 7


def test_of_even_settings_it_takes_one_with_few_draws():
    draws = s_curve(7, -1.5)
    assert draws(searched(range(2, 13), 5, lambda setting: 0.5, draws).best()) <= 0.25


@pytest.fixture
def own(tmp_path):
    return UserContent(tmp_path)


def balanced(own, key, dial, chance, drawn=lambda work: False):
    """With made-up games, in which the first seat's chance follows from the setting. Gives the seeds too."""
    work, seeds = Balancing(own.source(key), dial, 5), {False: set(), True: set()}
    while not work.done:
        for spec in work.wanted(30):
            seats, won = list(spec.levels), Random(spec.seed).random() < chance(work.setting)
            seeds[work.confirming].add(spec.seed)
            winners = [] if drawn(work) else seats[:1] if won else seats[1:]
            game = {"seed": spec.seed, "levels": spec.levels, "winners": winners, "turns": 1}
            work.add(Played(**game, result="", decisions=1, digest="", accounts=[], stood=[], fell=[]))
    return panel.of_balancing(work), seeds


def test_the_offer_is_the_whole_file_with_one_change_and_its_figures_come_from_fresh_dice(own):
    shown, seeds = balanced(own, "air-assault/strike", "so", s_curve(9, 1))
    written = own.source("air-assault/strike").data
    assert shown["offer"]["data"] == written | {"mission": written["mission"] | {"so": 9}}
    assert shown["offer"]["fair"]
    assert shown["result"]["games"] == len(seeds[True]) == 200
    assert not seeds[True] & seeds[False]
    assert shown["played"] == shown["total"] == len(seeds[True] | seeds[False])


def test_a_dial_that_cannot_do_it_says_so_and_which_way_to_go(own):
    shown, _ = balanced(own, "airstrike/dogfight", "turns", lambda turns: 0.95)
    assert not shown["offer"]["fair"]
    assert shown["offer"]["heading"] == "This alone cannot make it fair."
    assert "strengthen Red or weaken Blue" in shown["offer"]["advice"]
    assert shown["result"]["games"] == 50


def test_a_setting_that_alone_brings_many_draws_gives_way_to_the_next_best(own):
    spike = []

    def drawn(work):
        if work.confirming and not spike:
            spike.append(work.setting)
        return work.setting in spike

    shown, _ = balanced(own, "airstrike/dogfight", "victory", s_curve(-12, -10), drawn)
    assert shown["offer"]["data"]["victory"][1]["lead"] != spike[0]
    assert (shown["result"]["games"], shown["result"]["draws"]) == (200, 0)


def test_advice_says_that_it_holds_for_the_new_setting_if_that_turns_the_tables(own):
    shown, _ = balanced(own, "airstrike/dogfight", "victory", lambda lead: 0.8 if lead < -10 else 0.02)
    assert "With the setting below, strengthen Red or weaken Blue" in shown["offer"]["advice"]


def test_the_chart_marks_a_setting_with_too_many_draws(own):
    shown, _ = balanced(own, "airstrike/dogfight", "turns", lambda turns: 0.5, lambda work: work.tryout.played % 2)
    assert {each["drawn"] for each in shown["search"]["tried"]} == {True}


def test_a_setting_that_the_rules_bar_is_skipped(own):
    # The US has 3 Staff Orders, and may not have more of those than Command Dice (C-14).
    shown, _ = balanced(own, "air-power/village", "us.command_dice", s_curve(1, 1))
    assert shown["offer"]["data"]["sides"][0]["command_dice"] == 3
    assert "1 setting was skipped" in shown["offer"]["advice"]


@pytest.mark.parametrize(
    ("key", "dial", "setting", "found", "expected"),
    [
        ("airstrike/first-strike", "victory", 4, lambda f: [v.get("lead") for v in f["victory"]], [29, 4, -21, None]),
        ("airstrike/first-strike", "blue.units.gev", 3, lambda f: f["sides"][0]["units"][-1], {"type": "gev"}),
        ("airstrike/raid", "defence.squads", 25, lambda f: f["sides"][1]["buy"]["squads"], 25),
        ("air-power/village", "german.morale", 12, lambda f: f["sides"][1]["morale"], 12),
        ("air-power/village", "us.units.m4-75", 2, lambda f: f["sides"][0]["reserves"], [{"type": "m10"}]),
        ("tank-aces/scrapyard-500", "axis.points", 400, lambda f: f["players"][1]["points"], 400),
        ("tank-aces/encounter", "turns", 16, lambda f: f["mission"]["turn_limit"], 16),
        ("air-assault/strike", "skill", 1, lambda f: f["mission"]["aircraft"][0]["level"], "veteran"),
        ("air-assault/campaign", "so", 31, lambda f: f["values"], {"situations": {"rapid-deployment": {"so": 31}}}),
    ],
)
def test_a_dial_gives_a_file_that_has_that_setting(own, key, dial, setting, found, expected):
    source = own.source(key)
    data = Balancing(source, dial, 0).data(setting)
    assert found(data) == expected
    assert dial == "skill" or dials_of(source.scenario(data))[dial].now == setting
    assert source.data == own.source(key).data


@pytest.mark.parametrize("points", [350, 650])
def test_a_tank_aces_players_points_size_his_force_alone_and_buy_no_support_in_turn_1(own, points):
    source = own.source("tank-aces/scrapyard-500")
    allies, axis = source.data["players"]
    allies["forces"] = ["british-500"]
    plain, changed = (
        GameSession.start(source.scenario(source.data | {"players": [first, axis]}), 0).match.state.setting.units
        for first in (allies, allies | {"points": points})
    )

    def force(units, seat):
        return [unit.type.name for unit in units.values() if unit.seat == seat]

    assert force(changed, "axis") == force(plain, "axis")
    assert (len(force(changed, "allies")) - len(force(plain, "allies"))) * (points - 500) > 0
    assert "support" not in {unit.role for unit in changed.values()}


def test_an_unknown_dial_is_refused(own):
    with pytest.raises(BadInput, match="turns"):
        Balancing(own.source("airstrike/dogfight"), "turn", 0)


def test_what_a_dial_leaves_alone_stays_as_it_was_written():
    written = {"map": "Tarn Valley", "turns": 6, "units": [{"type": "Bomber", "squads": 1}, {"type": "GEV"}]}
    before = {"map": "tarn-valley", "turns": 6, "units": [{"type": "bomber"}, {"type": "gev"}]}
    after = before | {"units": [{"type": "bomber"}], "reserves": []}
    assert as_authored(written, before, after) == written | {"units": [{"type": "Bomber", "squads": 1}]}
