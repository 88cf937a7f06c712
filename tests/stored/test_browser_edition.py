"""What the browser edition keeps: a game by link in its second turn, and an Air Power scenario with a force file."""

import json
import lzma
from base64 import b64decode

import pytest

import counterfire
from counterfire.hosts.browser.mirror import Mirror
from counterfire.hosts.sqlite.restoring import restore
from tests.stored.released import FIXTURES
from tests.web.devices import laptop
from tests.web.server import Seated

KEPT = FIXTURES / "browser"
AS_IT_STOOD = json.loads((KEPT / "as-it-stood.json").read_bytes())


def from_its_storage(folder):
    blocks = json.loads(lzma.decompress((KEPT / "blocks.json.xz").read_bytes()))
    Mirror(folder).load({key: b64decode(block) for key, block in blocks.items()})


def from_its_backup(folder):
    restore(KEPT / "backup.zip", folder)


@pytest.mark.parametrize("furnish", [from_its_storage, from_its_backup])
def test_all_is_as_it_stood(furnish, tmp_path):
    furnish(folder := tmp_path / "data")
    with laptop(folder) as host:
        game = Seated(host, AS_IT_STOOD["link"])
        position = game.position()
        assert (position["waiting"], position["notice"]) == (AS_IT_STOOD["waiting"], "")
        assert len(position["log"]) >= AS_IT_STOOD["lines"]
        assert [place["name"] for place in position["company"]["places"].values()] == ["Boris", "Anna"]
        assert game.post("orders", "move heavy-tank-16", "to 0906").is_success
    own = counterfire.new_game(folder / "content" / "our-village.toml", seed=1).view("us")
    assert "m4-76" in str(own["state"])
    assert "m16" not in str(own["state"])
