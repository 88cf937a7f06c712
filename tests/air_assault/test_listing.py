import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.air_assault.rules.question import Question
from tests.conformance import positions


@pytest.mark.parametrize("name", ["allied-vip", "campaign", "strike"])
def test_a_quick_listing_offers_just_the_candidates_that_are_legal(name):
    rules = GameSession.start(catalogue.find_scenario(f"air-assault/{name}"), 0).match.rules
    for seed in range(4):
        for match, seat, _ in positions(rules, seed):
            assert match.choices() == Question.choices(match.state.steps[-1], match.state, seat)
