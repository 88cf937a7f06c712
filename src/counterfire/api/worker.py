"""What runs in a worker process."""

import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from multiprocessing import parent_process
from threading import Thread
from typing import TypeVar

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Refusal, flow
from counterfire.engine.history import Row
from counterfire.engine.own_dice import ROLL_FOR_ME, TypeDice
from counterfire.files.records import Header

SECONDS_A_JOB = 0.5
"""A bot begins no further order after this, so that other games get the worker, and its own page shows progress."""
_NICENESS = 5

T = TypeVar("T")


def start() -> None:
    """Leave Ctrl+C to the parent, give way to it, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_leave_with_parent, daemon=True).start()


def warm_up() -> None:
    catalogue.titles()


def plan(header: Header, rows: Sequence[Row], levels: Mapping[str, str]) -> list[tuple[str, list[str]]]:
    """The next orders of these seats' bots."""
    session = GameSession.resume(header, rows)
    if _wants_dice(session):
        return [(session.match.waiting[0], [ROLL_FOR_ME])]
    planned, enough = [], time.monotonic() + SECONDS_A_JOB
    for order in orders(session, levels):
        planned.append(order)
        if _wants_dice(session) or time.monotonic() > enough:
            break
    return planned


def consider(advise: Callable[[GameSession, str], T], header: Header, rows: Sequence[Row], seat: str) -> T:
    session = GameSession.resume(header, rows)
    if _wants_dice(session):
        raise IllegalChoice(Refusal("The dice come first."))
    return advise(session, seat)


def _wants_dice(session: GameSession) -> bool:
    return isinstance(flow.decision(session.match.state), TypeDice)


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
