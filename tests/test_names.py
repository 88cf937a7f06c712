"""A name keeps the unseen characters that are part of its spelling, and loses the others."""

import pytest

from counterfire.campaign.changes import Joined
from counterfire.campaign.players import Player
from counterfire.engine import BadInput
from counterfire.hosts.cli.output import printable
from tests.campaign.club import Club
from tests.web.devices import laptop
from tests.web.server import Seated

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
JOINED = {
    "persian": PERSIAN,
    "sinhala": "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
    "malayalam, at the end": "\u0d30\u0d3e\u0d2e\u0d28\u0d4d\u200d",
    "mongolian": "\u1828\u1820\u1837\u180e\u1820",
    "a pilot": "Anna \U0001f469\u200d\u2708\ufe0f",
    "a welsh flag": "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
}


@pytest.mark.parametrize("name", JOINED.values(), ids=JOINED)
def test_a_campaign_and_the_terminal_keep_joiners(name):
    player = Player(name=name, side="axis", ace=name, crew=name)
    assert [player.name, player.ace, player.crew, printable(name)] == [name] * 4


def test_a_player_at_a_table_keeps_joiners(tmp_path):
    with laptop(tmp_path) as host:
        Seated.new(host, opponent="friend", name=f" {PERSIAN}\n\u202e")
        (game,) = host.app.state.services.store.listings()
    assert PERSIAN in [place.name for place in game.seating.places.values()]


def test_joiners_make_neither_a_name_nor_another_player():
    assert Player(name="\u200d An\x1b\u202ena \u200c", side="axis").name == "Anna"
    with pytest.raises(ValueError, match="at least 1 character"):
        Player(name="\u200d\u200c", side="axis")
    club = Club([Player(name=PERSIAN.replace("\u200c", ""), side="axis")])
    assert club.campaign.named(PERSIAN) == 1
    with pytest.raises(BadInput, match="in this campaign already"):
        club.do(Joined(player=Player(name=PERSIAN, side="axis")))
