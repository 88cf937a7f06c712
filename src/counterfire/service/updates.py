"""A game as one viewer is told of it: the whole of it, or what differs from the revision before."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import fields

from pydantic_core import to_json

from counterfire.api.session import GameSession
from counterfire.engine import Json, Line, replay
from counterfire.engine import view as views
from counterfire.engine.history import RESIGN, Row
from counterfire.engine.own_dice import typed_in
from counterfire.gamebase.scene import Piece, Scene
from counterfire.service import screens
from counterfire.service.stored_game import StoredGame
from counterfire.service.viewer import Viewer

_OF_A_SCENE = [field.name for field in fields(Scene) if field.name != "pieces"]
_OF_A_PIECE = [field.name for field in fields(Piece)]


def table(viewer: Viewer, origin: str) -> bytes:
    """What never changes. `origin` is where other devices find the game."""
    session, seating = viewer.game.session, viewer.game.seating
    fixed: Json = {"board": session.title.board(session.match.state), "seats": session.briefing.seats}
    fixed["sides"] = session.match.rules.die
    return to_json(fixed | {"watch": seating.watch, "origin": origin, "pace": seating.pace, "own": viewer.seats})


def whole(viewer: Viewer) -> bytes:
    return to_json(_position(viewer) | _log(viewer, 0) | {"base": 0, "company": _seating(viewer)})


def since(before: StoredGame, viewer: Viewer) -> bytes:
    """A viewer's answer and its other pages all get the same bytes."""
    game, key = viewer.game, ("update", viewer.seats)
    if viewer.at(before).seat != viewer.seat:
        return whole(viewer)
    if key not in game.shown:
        update: Json = _position(viewer) | _log(viewer, game.complete_in(game.kept)) | {"base": before.revision}
        if game.seating is not before.seating:
            update["company"] = _seating(viewer)
        game.shown[key] = to_json(update | {"scene": _changes(update["scene"], viewer.at(before))})
    sent: bytes = game.shown[key]
    return sent


def drafted(viewer: Viewer, draft: Json) -> bytes:
    """A preview, whose scene is only what differs from the position's."""
    if screen := draft.get("screen"):
        draft = {"screen": screen | {"scene": _changes(screen["scene"], viewer)}}
    return to_json(draft)


def _changes(scene: Scene, knowing: Viewer) -> Scene | Json:
    """What is as that viewer last had it is left out, of the scene and of each piece. An unchanged piece is its id."""
    if not (known := knowing.game.shown.get(("scene", knowing.seats))):
        return scene
    had, pieces = {piece.id: piece for piece in known.pieces}, list[object]()
    for piece in scene.pieces:
        if old := had.get(piece.id):
            changed = old is not piece and _differing(piece, old, _OF_A_PIECE)
            pieces.append(changed | {"id": piece.id} if changed else piece.id)
        else:
            pieces.append(piece)
    return _differing(scene, known, _OF_A_SCENE) | {"pieces": pieces}


def _differing(new: object, old: object, parts: list[str]) -> Json:
    return {
        part: own for part in parts if (own := getattr(new, part)) is not (was := getattr(old, part)) and own != was
    }


def own_log(viewer: Viewer) -> bytes:
    """What a viewer may download in place of the record, which holds the seed."""
    log = [line.text for row in viewer.game.rows if not row.withdrawn for line in _lines(viewer, row)]
    note = "This is your own log. The whole record holds secrets, and can be downloaded when the game is over."
    return "\n".join([note, "", *log, ""]).encode()


def _result(session: GameSession) -> Json | None:
    end = session.match.state
    if not end.result:
        return None
    return {"winners": end.result.winners, "text": session.title.why_it_ended(end, end.result.text)}


def _position(viewer: Viewer) -> Json:
    game, seat = viewer.game, viewer.seat
    match, screen = game.session.match, screens.now(viewer)
    game.shown["scene", viewer.seats] = screen["scene"]
    playing, last_played = seat in game.people and not game.over, _last_played(viewer)
    return screen | {
        "revision": game.revision,
        "seat": seat,
        "waiting": match.waiting,
        "thinking": game.waits_for_bot,
        "result": _result(game.session),
        "can_undo": bool(playing and seat and replay.undoable(match, seat)),
        "notice": game.session.notice,
        "orders": game.complete_in(len(game.rows)),
        "last_order": game.orders[-1],
        "last_played": last_played,
        "private": len(viewer.seats) > 1 and views.keeps_secrets(match),
    }


def _last_played(viewer: Viewer) -> int:
    """The page sums up what came after this order, so one that was given for the player does not count."""
    rows, seats = viewer.game.rows, viewer.seats
    given = (n for n in reversed(range(len(rows))) if n not in viewer.game.unasked)
    own = (n for n in given if rows[n].seat in seats and not rows[n].withdrawn)
    return viewer.game.orders[found] if seats and (found := next(own, None)) is not None else 0


def _log(viewer: Viewer, kept: int) -> Json:
    """The log after so many orders, and the orders at which a replay stops."""
    game, start = viewer.game, bisect_left(viewer.game.orders, kept + 1)
    log, stops, complete = [], dict[int, None](), game.complete_in(len(game.rows))
    for row, order in zip(game.rows[start:], game.orders[start:], strict=True):
        log += [{"row": order, "withdrawn": row.withdrawn, "line": line} for line in _lines(viewer, row)]
        if order <= complete and not row.withdrawn and any(event.shown_to(viewer.seat) for event in row.events):
            stops[order] = None
    return {"kept": kept, "log": log, "stops": list(stops)}


def _lines(viewer: Viewer, row: Row) -> Iterator[Line]:
    session = viewer.game.session
    if row.choice == RESIGN:
        yield Line(f"{session.seat_name(row.seat)} resigns.", seat=row.seat)
    elif faces := ", ".join(map(str, typed_in(row.choice))):
        yield Line(f"{session.seat_name(row.seat)} rolls by hand: {faces}.", seat=row.seat)
    yield from views.lines(session.match.rules, row.events, viewer.seat)


def _seating(viewer: Viewer) -> Json:
    """Players see the invitations that are still open, to send them on. Nobody sees another's link."""
    seating, seated = viewer.game.seating, bool(viewer.seats)
    places = {
        seat: {
            "player": place.player,
            "name": place.name,
            "open": place.open,
            "invitation": place.invitation if seated and place.open and not place.lost else "",
        }
        for seat, place in seating.places.items()
    }
    return {
        "places": places,
        "taking_back": seating.taking_back,
        "rematch": any(seating.places[seat].rematch for seat in viewer.seats),
        "is_rematch": seating.is_rematch,
        "challenge": seating.challenge,
    }
