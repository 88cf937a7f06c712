"""A page that is sent only what has changed still has the whole scene."""

import json
from functools import partial

import pytest
from pydantic_core import to_json

from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Match
from counterfire.service import seat_actions, updates
from counterfire.service.seat_actions import Order
from counterfire.service.seating import PERSON, Seating
from counterfire.service.stored_game import StoredGame
from counterfire.service.viewer import Viewer
from tools.trials.scripts import script


def changed(known, changes):
    """As the page does it."""
    same = {piece["id"]: piece for piece in known["pieces"]}
    pieces = [same[own] if isinstance(own, str) else same.get(own["id"], {}) | own for own in changes["pieces"]]
    return known | changes | {"pieces": pieces}


def scene_in(message):
    return json.loads(message)["scene"]


def test_updates_and_previews_add_up_to_whole_scenes():
    played = script("air-power/village", 0)
    session, left_out = GameSession.open(played.record(40)), set()
    game = StoredGame.new(session, Seating.invited(dict.fromkeys(session.match.rules.seats, PERSON), "live"))
    pages = {seat: scene_in(updates.whole(Viewer(game, (seat,)))) for seat in game.people}
    for given in played.orders[40:60]:
        viewer, order = Viewer(game, (given.seat,)), partial(Order, seat=given.seat, revision=game.revision)
        draft = seat_actions.preview(viewer, order(choices=given.choices[:1]))
        if screen := draft.get("screen"):
            sent = json.loads(updates.drafted(viewer, draft))["screen"]["scene"]
            assert changed(pages[given.seat], sent) == scene_in(to_json(screen))
            left_out |= {f"{part} of a preview" for part in pages[given.seat].keys() - sent.keys()}
        before, game, _ = seat_actions.give_order(viewer, order(choices=given.choices))
        for seat, known in pages.items():
            pages[seat] = changed(known, sent := scene_in(updates.since(before, Viewer(game, (seat,)))))
            assert pages[seat] == scene_in(updates.whole(Viewer(game, (seat,))))
            left_out |= known.keys() - sent.keys()
    assert {"ground", "scores", "ground of a preview"} <= left_out


def test_a_preview_vouches_only_for_the_order_that_it_tried(anna, monkeypatch):
    """An order that was played unchecked could show by its refusal how its dice fell."""
    viewer, move = anna.games.viewer(anna.link), ["move heavy-tank-6", "to 0910"]
    longer = Order(seat="blue", revision=viewer.game.revision, choices=[*move, "move gev-8", "to 0101"])
    assert "complete" in seat_actions.preview(viewer, longer.model_copy(update={"choices": move}))
    assert "refusal" in seat_actions.preview(viewer, longer)
    monkeypatch.setattr(Match, "play", lambda *_: pytest.fail("it was played"))
    with pytest.raises(IllegalChoice):
        seat_actions.give_order(viewer, longer)
