import pytest

from counterfire import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.sitting import Sitting

SEATS = [
    pytest.param(scenario.id, seat.id, marks=() if scenario.id.endswith("first-strike") else pytest.mark.long)
    for scenario in catalogue.scenarios()
    if scenario.title.id == "airstrike"
    for seat in scenario.briefing.seats
]


@pytest.mark.parametrize(("scenario", "seat"), SEATS)
def test_regular_beats_random(scenario, seat):
    sitting = Sitting.start(catalogue.built_in(scenario), seed=1)
    play_out(sitting, dict.fromkeys(sitting.match.rules.seats, "random") | {seat: "regular"})
    assert sitting.match.state.result.winners == (seat,)
