"""What is done for speed gives the answers that the rules give without it."""

from collections import Counter
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import flow
from counterfire.games.air_power.bots import worth
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.pulses import GiveOrders

AT_A_PULSE = ("restock wild", "restock six", "fly", "fly special", "artillery", "smoke", "add staff", "end turn")


@pytest.fixture(scope="module")
def positions():
    """Each question of three random games, with its state."""
    found = []
    for seed in range(3):
        match, luck = GameSession.start(catalogue.built_in("air-power/village"), seed).match, Random(seed)
        while question := flow.decision(match.state):
            found.append((match.state.copy(), question))
            match.play(luck.choice(match.choices()))
    return found


def test_no_legal_assault_or_order_is_left_out_of_the_candidates(positions):
    legal = Counter()
    for battle, question in positions:
        assaults = [f"assault {name}" for name in battle.units]
        for choice in {FormGroup: assaults, GiveOrders: AT_A_PULSE}.get(type(question), ()):
            if question.allows(battle, choice):
                legal[type(question)] += 1
                assert choice in question.choices(battle, question.side)
    assert legal[FormGroup]
    assert legal[GiveOrders]


def test_a_question_goes_unlisted_only_if_it_has_several_choices_and_listing_would_read_no_secret(positions):
    unlisted = [(battle.copy(), question) for battle, question in positions if question.offers_several(battle)]
    assert len(unlisted) > 50
    for battle, question in unlisted:
        assert len(question.choices(battle, question.side)) > 1
        assert not battle.consulted


@pytest.mark.parametrize("moves", [None, 1])
def test_the_best_place_is_the_one_that_weighing_them_all_finds(positions, moves):
    luck = Random(1)
    for battle in [battle for battle, _ in positions if battle.units][::15]:
        unit = luck.choice(list(battle.units.values()))
        places = [(luck.randrange(battle.ground.width), luck.randrange(battle.ground.depth)) for _ in range(12)]
        allowed, enemies = places[::2], worth.nearest_enemies(battle, unit)
        worths = [worth.place_worth(battle, unit, at, enemies, moves) for at in allowed]
        best = worth.best_place(battle, unit, places, enemies, moves, allowed.__contains__)
        assert best == allowed[worths.index(max(worths))]
