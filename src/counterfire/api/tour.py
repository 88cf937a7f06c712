"""The tour: bots play a game up to its supplement's signature moment, and the visitor takes over there."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from counterfire.api import catalogue
from counterfire.api.autoplay import DEFAULT_LEVEL, orders
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, replay
from counterfire.engine.history import Row
from counterfire.engine.view import preview
from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Prose, Schema, validate


class Moment(Schema):
    """A game's `data/tour.toml`. It describes a moment, not a saved game, so it survives changes to rules and bots."""

    title: Label
    advice: Prose
    scenario: Label
    seat: Id
    event: Label
    """A regular expression for "KIND RULE" of an event that the seat's order must cause."""
    risk: str = ""
    """An outcome, such as "friendly fire", that must be possible in the order's odds."""


@cache
def moments() -> dict[str, Moment]:
    paths = {title.id: title.folder / "data" / "tour.toml" for title in catalogue.titles().values()}
    return {game: validate(Moment, read_toml(path)) for game, path in paths.items() if path.exists()}


def next_scenario(played: str) -> Scenario | None:
    """The built-in scenario that follows this one in its game's list."""
    pairs = pairwise(catalogue.scenarios())
    return next((then for one, then in pairs if one.id == played and one.title is then.title), None)


def reach(moment: Moment, seeds: Iterable[int | None]) -> GameSession:
    """A game that stands just before the moment's order. Not every game gets there, so each seed is tried in turn."""
    for seed in seeds:
        session = GameSession.start(catalogue.built_in(moment.scenario), seed)
        for _ in orders(session, dict.fromkeys(session.match.rules.seats, DEFAULT_LEVEL)):
            if _shows(moment, session.match.rows[-1]) and (before := _before_last_order(moment, session)):
                return before
    raise BadInput("None of the games that were played for the tour came to that moment. Try again.")


def _shows(moment: Moment, row: Row) -> bool:
    return row.seat == moment.seat and any(re.fullmatch(moment.event, f"{own.kind} {own.rule}") for own in row.events)


def _before_last_order(moment: Moment, session: GameSession) -> GameSession | None:
    rows = session.match.rows
    start = replay.last_order_of(rows, moment.seat) or 0
    before = replay.look_back(session.match, start)
    odds = preview(before, moment.seat, [row.choice for row in rows[start:-1]]).odds
    risky = any(each.chances.get(moment.risk) for each in odds)
    return GameSession(session.title, session.header, before) if risky or not moment.risk else None
