"""What the page draws. It is all made from a seat's view, so the page holds no rule and no secret."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Any

from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Event, Json, Odds, flow, replay
from counterfire.engine import view as views
from counterfire.engine.own_dice import TypeDice
from counterfire.engine.view import View
from counterfire.gamebase.scene import Forecast
from counterfire.service.stored_game import StoredGame
from counterfire.service.viewer import Viewer

_parts_of = attrgetter(*(field.name for field in fields(View)))


class _ListedOnce(View[Any]):
    """Nothing is played on a view while it is drawn."""

    @cached_property
    def choices(self) -> list[str]:
        return super().choices


def now(viewer: Viewer) -> Json:
    """The board as it stands, with what the last order did."""
    game, seat = viewer.game, viewer.seat
    match = game.session.match
    playing = seat if seat in game.people else None
    return screen(game.session, View(match.rules.mask(match.state, seat), playing, _shown(game, game.orders[-1], seat)))


def draft(session: GameSession, seat: str, choices: Sequence[str]) -> Json:
    """What follows an order so far: a refusal, the screen for the rest of it, or the word that it is complete."""
    seen = views.preview(session.match, seat, choices)
    if seen.refusal:
        return {"refusal": seen.refusal._asdict()}
    if seen.drafting:
        return {"screen": screen(session, seen)}
    ahead = forecast(session, seat, choices)
    return {"complete": True} | ({"over": ahead.over} if ahead else {})


def forecast(session: GameSession, seat: str, choices: Sequence[str]) -> Forecast | None:
    """Of a whole order."""
    return session.title.forecast(views.preview(session.match, seat, choices[:-1]), choices[-1]) if choices else None


def frame(viewer: Viewer, order: int) -> Json:
    """The board after an earlier order, with what that order did. Nothing on it can be played."""
    game, seat = viewer.game, viewer.seat
    if not (events := _shown(game, order, seat)):
        raise BadInput(f"This game has no order {order} to show.")
    count = bisect_right(game.orders, order)
    past = replay.look_back(game.session.match, count)
    reached = past.length == count
    return screen(game.session, View(past.rules.mask(past.state, seat), None, events if reached else ()))


def screen(session: GameSession, seen: View[Any]) -> Json:
    if isinstance(question := flow.decision(seen.state), TypeDice):
        return _asking_for_dice(session, seen, question)
    seen = _ListedOnce(*_parts_of(seen))
    scene = session.title.scene(seen)
    scene.list_remaining(seen.choices)
    odds = [_odds(odds) for odds in seen.odds] if seen.asked else []
    return {"scene": scene, "prompt": seen.prompt, "odds": odds, "dice": None}


def _asking_for_dice(session: GameSession, seen: View[Any], question: TypeDice[Any]) -> Json:
    """A game knows nothing of this question, so it draws the roll that lies under it."""
    rolling = replace(seen, state=seen.state.copy())
    rolling.state.steps.pop()
    dice = {"count": question.roll.dice, "sides": question.sides} if seen.asked else None
    odds = [_odds(odds) for odds in rolling.odds] if seen.asked else []
    return {"scene": session.title.scene(rolling), "prompt": seen.prompt, "odds": odds, "dice": dice}


def _shown(game: StoredGame, order: int, seat: str | None) -> tuple[Event, ...]:
    rows = game.rows[bisect_left(game.orders, order) : bisect_right(game.orders, order)]
    return tuple(event for row in rows if not row.withdrawn for event in row.events if event.shown_to(seat))


def _odds(odds: Odds) -> Json:
    overlap = sum(odds.chances.values()) != 1
    percents = [100 * chance for chance in odds.chances.values()]
    rounded = [float(round(percent)) for percent in percents] if overlap else _rounded_to_100(percents)
    chances = [
        {"name": name, "exact": str(chance), "percent": float(100 * chance), "rounded": whole}
        for (name, chance), whole in zip(odds.chances.items(), rounded, strict=True)
    ]
    return {"title": odds.title, "chances": chances, "overlap": overlap, "notes": odds.notes}


def _rounded_to_100(percents: list[Fraction]) -> list[float]:
    """Rounding each by itself could make 99 or 101, so those with the largest remainders are rounded up.

    If that would show equal chances as unequal, all are given to a tenth instead.
    """
    by_remainder = sorted(range(len(percents)), key=lambda index: -(percents[index] % 1))
    raised = by_remainder[: 100 - sum(map(int, percents))]
    whole: list[float] = [int(percent) + (index in raised) for index, percent in enumerate(percents)]
    fair = len(set(zip(percents, whole, strict=True))) == len(set(percents))
    return whole if fair else [float(round(percent, 1)) for percent in percents]
