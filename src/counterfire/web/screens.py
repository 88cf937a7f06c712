"""What the page is sent. It is all made from a seat's view, so the page holds no rule and no secret."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput, Json, Odds, replay
from counterfire.engine import view as views
from counterfire.engine.view import View
from counterfire.store.games import StoredGame


def viewer(game: StoredGame) -> str | None:
    """Whose view the one screen shows: the person who is asked, or else the first."""
    waiting = [seat for seat in game.sitting.match.waiting if seat in game.people]
    return next(iter(waiting + game.people), None)


def table(game: StoredGame) -> Json:
    """What never changes."""
    sitting = game.sitting
    return {"board": sitting.title.board(sitting.match.state), "seats": sitting.briefing.seats, "players": game.players}


def position(game: StoredGame, since: int) -> Json:
    """The game as it stands, with the rows at which a replay stops, and its log after the first `since` rows."""
    sitting, seat = game.sitting, viewer(game)
    match, rows = sitting.match, sitting.match.rows
    result = match.state.result
    return screen(sitting, views.view(match, seat)) | {
        "revision": game.revision,
        "seat": seat,
        "waiting": match.waiting,
        "result": result and result._asdict(),
        "can_undo": bool(seat and replay.undoable(match, seat)),
        "notice": sitting.notice,
        "stops": replay.stops(rows, seat),
        "last_played": max((number for number, row in enumerate(rows, 1) if row.seat in game.people), default=0),
        "settled": replay.last_snapshot(rows),
        "private": len(game.people) > 1 and views.keeps_secrets(match),
        "log": [
            {"row": number, "withdrawn": row.withdrawn, "line": line}
            for number, row in enumerate(rows[since:], since + 1)
            for line in views.lines(match.rules, row.events, seat)
        ],
    }


def draft(game: StoredGame, seat: str, choices: Sequence[str]) -> Json:
    """What follows an order so far: a refusal, the screen for the rest of it, or the word that it is complete."""
    seen = views.preview(game.sitting.match, seat, choices)
    if seen.refusal:
        return {"refusal": seen.refusal._asdict()}
    return {"screen": screen(game.sitting, seen)} if seen.drafting else {"complete": True}


def frame(game: StoredGame, row: int) -> Json:
    """The board after an earlier order, with what that order did. Nothing on it can be played."""
    sitting, seat = game.sitting, viewer(game)
    if row not in replay.stops(sitting.match.rows, seat):
        raise BadInput(f"No order ends at row {row} of this game.")
    past = replay.look_back(sitting.match, row)
    events = replay.last_order(past, seat) if len(past.rows) == row else ()
    return screen(sitting, View(past.rules.mask(past.state, seat), None, events))


def screen(sitting: Sitting, seen: View[Any]) -> Json:
    scene = sitting.title.scene(seen)
    scene.list_remaining(seen.choices)
    return {"scene": scene, "prompt": seen.prompt, "odds": [_odds(odds) for odds in seen.odds] if seen.asked else []}


def _odds(odds: Odds) -> Json:
    chances = [_chance(name, chance) for name, chance in odds.chances.items()]
    return {"title": odds.title, "chances": chances, "notes": odds.notes}


def _chance(name: str, chance: Fraction) -> Json:
    return {"name": name, "exact": str(chance), "percent": float(100 * chance)}
