import pytest

from counterfire import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.sitting import Sitting


@pytest.mark.parametrize("seat", ["blue", "red"])
def test_regular_beats_random(seat):
    sitting = Sitting.start(catalogue.built_in("airstrike/first-strike"), seed=1)
    play_out(sitting, {"blue": "random", "red": "random", seat: "regular"})
    assert sitting.match.state.result.winners == (seat,)
