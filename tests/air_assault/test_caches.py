"""Each narrowing of candidates, and each shortcut of the bot's, beside an oracle that does without it."""

from functools import cache

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots.flying import Planner
from counterfire.games.air_assault.bots.gunnery import Gunner
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.state import SEAT
from tests.conformance import sampled

SCENARIOS = ["allied-vip", "strike"]


@cache
def rules_of(name):
    return GameSession.start(catalogue.find_scenario(f"air-assault/{name}"), 0).match.rules


def asked(name, kind):
    states = [match.state for seed in range(6) for match, _, _ in sampled(rules_of(name), seed, about=200)]
    found = [(state, state.steps[-1]) for state in states if isinstance(state.steps[-1], kind)]
    assert found
    return found


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_counter_that_may_be_loaded_is_listed(name):
    for state, question in asked(name, Arm):
        orders = [f"load {aircraft} {id_}" for aircraft in state.aircraft for id_ in state.values.weapons]
        listed = [choice for choice in question.choices(state, SEAT) if choice.startswith("load ")]
        assert listed == [order for order in orders if question.allows(state, order)]


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_flight_that_offers_several_choices_has_them(name):
    several = [question.choices(state, SEAT) for state, question in asked(name, Fly) if question.offers_several(state)]
    assert several
    assert min(map(len, several)) > 1


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_best_attack_from_a_place_is_what_a_new_gunner_finds_for_each_hex(name):
    attacks = 0
    for state, question in asked(name, Fly)[::8]:
        aircraft = state.aircraft[question.aircraft]
        planner = Planner(state, aircraft)
        for hex_ in () if planner.silent else field.HEXES:
            for place, high in ((0, False), (3, True), (field.HOVER, False)):
                there = aircraft.but(hex=hex_, place=field.HOVER, high=high)
                aimed = {enemy.hex for enemy in state.active} & field.attack_angle(hex_, place)
                best = max((Gunner(state, aircraft).salvo(there, at).value for at in aimed), default=0)
                assert planner.attack(hex_, place, high).value == best
                attacks += best > 0
    assert attacks
