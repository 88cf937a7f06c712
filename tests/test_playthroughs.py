"""The start of a game of each scenario is as it was pinned. They were pinned in another process, so this also shows
that a seed gives the same game under any hash seed."""

import pytest

from counterfire.api import catalogue
from counterfire.games.air_power.rules.pulses import ChooseChain
from tools.playthroughs import DECISIONS_IN_TESTS, IN_TESTS, difference


@pytest.mark.parametrize("scenario", catalogue.files())
def test_all_that_a_player_sees_is_as_it_was_pinned(scenario):
    found = difference(IN_TESTS, scenario, 0, DECISIONS_IN_TESTS)
    assert not found, "if that is meant, run: python -m tools.playthroughs write"


def test_a_change_is_found_at_its_decision(monkeypatch):
    monkeypatch.setattr(ChooseChain, "prompt", lambda *_: "Your go.")
    assert "differs in: prompt, " in difference(IN_TESTS, "air-power/village", 0, DECISIONS_IN_TESTS)
