"""Playing the league's games. A player is a level, `veteran@COMMIT`, `plan:NAME`, or `veteran` with other weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle, islice
from multiprocessing import get_context
from time import process_time
from typing import Any, NamedTuple

from counterfire.api.autoplay import make_bot, orders
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice
from counterfire.files.gc_pause import gc_seldom
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.veteran import Veteran
from tools.league.earlier import OutOfStep, earlier
from tools.league.entry import Ground, entry, ground

Player = str | Mapping[str, float]


class Bout(NamedTuple):
    game: str
    ground: str
    seed: int
    seat: str
    player: Player
    rival: Player
    """Has every other seat."""
    turns: int = 0
    """The game is left after so many turns, if it is only being timed."""


class Outcome(NamedTuple):
    """How a bout went for its `player`."""

    result: int
    """1 for a win, 0 for a draw and -1 for a loss."""
    margin: float
    grade: int | None
    thinking: list[float]
    """The CPU-seconds that each of its turns took."""


Play = Callable[[Iterable[Bout]], list[Outcome | None]]
"""A game against an earlier version has no outcome if the two fell out of step."""


def series(game: str, where: Ground, player: Player, rival: Player, seed: int, seats: Sequence[str]) -> Iterator[Bout]:
    """Without end. Each seed is played once from each of the seats."""
    return (Bout(game, where.name, each, seat, player, rival) for each in count(seed) for seat in seats)


def in_turn(several: Sequence[Iterator[Bout]]) -> Iterator[Bout]:
    return map(next, cycle(several))


@contextmanager
def players(workers: int) -> Iterator[Play]:
    if workers == 1:
        yield lambda bouts: [play(bout) for bout in bouts]
        return
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        yield lambda bouts: list(pool.map(play, bouts))


def play(bout: Bout) -> Outcome | None:
    try:
        return outcome(bout, *play_through(bout))
    except OutOfStep:
        return None


def outcome(bout: Bout, session: GameSession, thinking: list[float]) -> Outcome:
    entered, end = entry(bout.game), session.match.state.result
    if not end:
        return Outcome(0, 0, None, thinking)
    drawn = not end.winners and len(session.match.rules.seats) > 1
    result = 0 if drawn else 1 if bout.seat in end.winners else -1
    return Outcome(result, entered.margin(session, bout.seat), entered.grade and entered.grade(session), thinking)


@gc_seldom()
def play_through(bout: Bout) -> tuple[GameSession, list[float]]:
    where = ground(bout.game, bout.ground)
    seated = {seat: bout.player if seat == bout.seat else bout.rival for seat in where.seats}
    old = {seat: earlier(name) for seat, name in seated.items() if isinstance(name, str) and "@" in name}
    mirror = next(iter(old.values()), None)
    session = mirror.start(where, bout.seed) if mirror else where.start(bout.seed)
    bots = {seat: _bot(session, bout, player) for seat, player in seated.items() if seat not in old}
    match, thinking, turn = session.match, defaultdict[int, float](float), 0
    while match.waiting and turn < (bout.turns or turn + 1):
        seat, rows, started = match.waiting[0], match.length, process_time()
        if seat in old:
            _follow(session, seat, old[seat].choose(seat))
        else:
            _, choices = next(orders(session, {seat: bots[seat]}))
            if mirror:
                mirror.hear(seat, choices)
        if seat == bout.seat:
            thinking[turn] += process_time() - started
        assert match.history
        turn += sum(bool(row.snapshot) for row in islice(match.history.newest_first(), match.length - rows))
    return session, list(thinking.values())


def _follow(session: GameSession, seat: str, choices: list[str]) -> None:
    try:
        for choice in choices:
            session.match.play(choice, seat)
    except IllegalChoice:
        raise OutOfStep from None


def _bot(session: GameSession, bout: Bout, player: Player) -> Bot[Any]:
    if not isinstance(player, str):
        return Veteran(session.match.rules, session.title.adviser().reweighted(player))
    if player.startswith("plan:"):
        return entry(bout.game).plan(player, bout.ground).bot(session)
    return make_bot(session, player)
