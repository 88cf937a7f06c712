from counterfire.engine.view import view
from counterfire.games.tank_aces.title import TITLE
from tests.tank_aces.table import table


def test_captions_shorten_when_tanks_bunch():
    game = table("sherman-75 10,40 0; sherman-75 12,40 0 bailed; sherman-75 30,40 0", step="movement")
    captions = {piece.id: piece.caption for piece in TITLE.scene(view(game.match, "allies")).pieces}
    assert [captions[name] for name in ("a1", "a2", "a3")] == ["A1", "Bailed", game["a3"].name]
