"""Letting bots play their seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from random import Random
from typing import Any

from counterfire.api.own_bots import OwnBot
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, flow
from counterfire.engine.errors import unknown
from counterfire.engine.own_dice import ROLL_FOR_ME, TypeDice
from counterfire.engine.view import View, preview, view
from counterfire.files.gc_pause import gc_seldom
from counterfire.gamebase.bots import Bot, OpenBot, RandomBot
from counterfire.gamebase.bots.veteran import Veteran

LEVELS = ("regular", "recruit", "veteran", "random")
DEFAULT_LEVEL = LEVELS[0]


def make_bot(session: GameSession, level: str) -> Bot[Any]:
    if level not in LEVELS:
        raise BadInput(unknown("bot level", level, LEVELS))
    if level == "veteran":
        return Veteran(session.match.rules, session.title.adviser())
    if level == "recruit":
        return session.title.recruit_bot()
    return RandomBot() if level == "random" else session.title.regular_bot()


def own_or_built_in(session: GameSession, name: str) -> Bot[Any]:
    """A bot by its level, or by FILE.py:FUNCTION. That runs the file, so never pass a name from a page or a record."""
    return OwnBot(name, session.match.rules) if ":" in name else make_bot(session, name)


def orders(session: GameSession, levels: Mapping[str, str | Bot[Any]]) -> Iterator[tuple[str, list[str]]]:
    """Play for these seats until none of them is asked. Yields each seat and its choices, once they are played."""
    for seat in levels:
        session.check_seat(seat)
    bots = {seat: make_bot(session, bot) if isinstance(bot, str) else bot for seat, bot in levels.items()}
    match = session.match
    while seat := next((seat for seat in match.waiting if seat in bots), ""):
        if isinstance(bot := bots[seat], OpenBot):
            choices = match.play_on(seat, bot.answerer())
        else:
            choices = bot.choose(view(match, seat), _luck(session))
            for choice in choices:
                match.play(choice, seat)
        yield seat, choices


def next_order(session: GameSession, seat: str, level: str = DEFAULT_LEVEL) -> list[str]:
    """The one whole order that a bot would give now, or nothing if the seat is not asked. Changes nothing."""
    bot, luck = make_bot(session, level), _luck(session)
    if seat not in session.match.waiting:
        return []
    if isinstance(flow.decision(session.match.state), TypeDice):
        return [ROLL_FOR_ME]
    return whole_order(session, seat, lambda seen: bot.choose(seen, luck))


def whole_order(
    session: GameSession, seat: str, choose: Callable[[View[Any]], list[str]], after: Sequence[str] = ()
) -> list[str]:
    """A bot may answer with part of an order, or with several. This asks it again, or cuts it short.

    `after` is an order that is taken as given first.
    """
    seen, choices = preview(session.match, seat, after) if after else view(session.match, seat), list[str]()
    while not choices or seen.drafting:
        for choice in choose(seen):
            choices.append(choice)
            if not (seen := preview(session.match, seat, [*after, *choices])).drafting:
                break
    return choices


@gc_seldom()
def play_out(session: GameSession, levels: Mapping[str, str | Bot[Any]]) -> None:
    for _ in orders(session, levels):
        pass


def _luck(session: GameSession) -> Random:
    """A bot's random numbers for one decision. They follow from the seed, but give away nothing about the dice."""
    rows = session.match.length
    return Random(int.from_bytes(sha256(f"bot {session.header.seed} {rows}".encode()).digest()[:8], "big"))
