"""A game as one viewer is told of it: the whole of it, or what differs from the revision before."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from pydantic_core import to_json

from counterfire.engine import Json, Line, replay
from counterfire.engine import view as views
from counterfire.engine.history import RESIGN, Row
from counterfire.engine.own_dice import typed_in
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web.games import screens
from counterfire.hosts.web.games.viewer import Viewer


def whole(viewer: Viewer) -> bytes:
    return to_json(_position(viewer) | _log(viewer, 0) | {"base": 0, "company": _company(viewer)})


def since(before: StoredGame, viewer: Viewer) -> bytes:
    """A piece that is as it was is sent as its id. A viewer's answer and its other pages all get the same bytes."""
    game, key = viewer.game, ("news", viewer.seats)
    if viewer.at(before).seat != viewer.seat:
        return whole(viewer)
    if key not in game.shown:
        news: Json = _position(viewer) | _log(viewer, game.complete_in(game.kept)) | {"base": before.revision}
        if game.company is not before.company:
            news["company"] = _company(viewer)
        known, scene = before.shown.get(("pieces", viewer.seats), {}), news["scene"]
        pieces = [own.id if (old := known.get(own.id)) is own or old == own else own for own in scene.pieces]
        game.shown[key] = to_json(news | {"scene": replace(scene, pieces=pieces)})
    sent: bytes = game.shown[key]
    return sent


def _position(viewer: Viewer) -> Json:
    game, seat = viewer.game, viewer.seat
    match, screen = game.session.match, screens.now(viewer)
    game.shown["pieces", viewer.seats] = {piece.id: piece for piece in screen["scene"].pieces}
    playing, last_played = seat in game.people and not game.over, _last_played(viewer)
    return screen | {
        "revision": game.revision,
        "seat": seat,
        "waiting": match.waiting,
        "thinking": game.waits_for_bot,
        "result": match.state.result and match.state.result._asdict(),
        "can_undo": bool(playing and seat and replay.undoable(match, seat)),
        "notice": game.session.notice,
        "orders": game.complete_in(len(game.rows)),
        "last_order": game.orders[-1],
        "last_played": last_played,
        "private": len(viewer.seats) > 1 and views.keeps_secrets(match),
    }


def _last_played(viewer: Viewer) -> int:
    rows, seats = viewer.game.rows, viewer.seats
    own = (n for n in range(len(rows) - 1, -1, -1) if rows[n].seat in seats and not rows[n].withdrawn)
    return viewer.game.orders[found] if seats and (found := next(own, None)) is not None else 0


def _log(viewer: Viewer, kept: int) -> Json:
    """The log after so many orders, and the orders at which a replay stops."""
    game, start = viewer.game, bisect_left(viewer.game.orders, kept + 1)
    log, stops, complete = [], dict[int, None](), game.complete_in(len(game.rows))
    for row, order in zip(game.rows[start:], game.orders[start:], strict=True):
        log += [{"row": order, "withdrawn": row.withdrawn, "line": line} for line in lines(viewer, row)]
        if order <= complete and not row.withdrawn and any(event.shown_to(viewer.seat) for event in row.events):
            stops[order] = None
    return {"kept": kept, "log": log, "stops": list(stops)}


def lines(viewer: Viewer, row: Row) -> Iterator[Line]:
    session = viewer.game.session
    if row.choice == RESIGN:
        yield Line(f"{session.seat_name(row.seat)} resigns.", seat=row.seat)
    elif faces := ", ".join(map(str, typed_in(row.choice))):
        yield Line(f"{session.seat_name(row.seat)} rolls by hand: {faces}.", seat=row.seat)
    yield from views.lines(session.match.rules, row.events, viewer.seat)


def _company(viewer: Viewer) -> Json:
    """Players see the invitations that are still open, to send them on. Nobody sees another's link."""
    company, seated = viewer.game.company, bool(viewer.seats)
    places = {
        seat: {
            "player": place.player,
            "name": place.name,
            "open": place.open,
            "invitation": place.invitation if seated and place.open and not place.lost else "",
        }
        for seat, place in company.places.items()
    }
    rematch = any(company.places[seat].rematch for seat in viewer.seats)
    return {"places": places, "taking_back": company.taking_back, "rematch": rematch}
