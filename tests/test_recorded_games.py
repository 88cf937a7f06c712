"""Today's rules and bots still give the games that were recorded. If not, a revision must be raised."""

import lzma

import pytest

from counterfire.api import catalogue
from counterfire.api.session import read_record, verify
from tools.record_games import path_of, played, went_as_recorded

OPENERS = {f"{title.id}/{title.opener}" for title in catalogue.titles().values()}


@pytest.mark.parametrize("scenario", catalogue.files())
def test_a_whole_game_replays_row_for_row(scenario):
    assert verify(*read_record(lzma.decompress(path_of(scenario).read_bytes()))).match.state.result


@pytest.mark.parametrize(
    "scenario", [name if name in OPENERS else pytest.param(name, marks=pytest.mark.long) for name in catalogue.files()]
)
def test_the_bots_play_as_they_did_when_balances_were_measured(scenario):
    assert went_as_recorded(played(scenario)), "add an Upgrade or raise bot_revision, and run tools.record_games"
