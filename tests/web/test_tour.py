import pytest

from counterfire.api import catalogue, tour
from tests.web.devices import laptop


@pytest.mark.parametrize("game", catalogue.titles())
def test_each_game_comes_to_its_moment_with_the_visitor_to_act(game):
    moment = tour.moments()[game]
    match = tour.reach(moment, range(10)).match
    assert moment.seat in match.waiting
    assert not match.history.row.draft


def test_the_lobby_leads_to_a_moment_and_to_a_campaign_half_played(tmp_path):
    with laptop(tmp_path) as host:
        host.app.state.services.games.bots.wake = lambda game: None
        assert 'formaction="/tour/games/airstrike"' in host.get("/").text
        assert "drop a bombload" in host.post("/tour/games/airstrike").text
        assert "Turn 2 of 3" in host.post("/tour/campaign").text
        (listed,) = host.app.state.services.campaigns.listings()
        assert "6 players · 15 games" in listed.status
