import pytest

from counterfire import catalogue
from counterfire.api.sitting import Sitting
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.roster import why_not_move
from tests.conformance import positions


@pytest.mark.parametrize("name", ["breakthrough", "vertical-envelopment", "mark-iii"])
def test_a_roster_that_is_kept_up_to_date_offers_what_a_new_one_would(name):
    rules = Sitting.start(catalogue.find_scenario(f"airstrike/{name}"), 0).match.rules
    for match, seat, _ in positions(rules, seed=2):
        if isinstance(question := match.state.steps[-1], MovementPhase):
            afresh = match.state.copy()
            afresh.roster = None
            assert match.choices() == question.choices(afresh, seat)
            movers = [f"move {unit.id}" for unit in afresh.force(seat) if not why_not_move(afresh, unit)]
            assert [choice for choice in match.choices() if choice.startswith("move ")] == movers
