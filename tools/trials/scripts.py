"""Whole games worked out beforehand, so that a trial spends its time in the server and not in choosing moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine.history import Row
from counterfire.files import records
from counterfire.service.suggestion import told
from tests.web.server import Server

TWO_SIDED = ("airstrike/first-strike", "tank-aces/scrapyard-500", "air-power/village")


@dataclass(frozen=True, slots=True)
class Order:
    seat: str
    choices: list[str]
    rows_before: int


@dataclass(frozen=True, slots=True)
class Script:
    """A game between `regular` bots."""

    session: GameSession
    rows: list[Row]
    orders: list[Order]

    def record(self, played: int) -> bytes:
        """As it stood after so many orders."""
        count = self.orders[played].rows_before if played < len(self.orders) else len(self.rows)
        return records.dump(self.session.header, self.rows[:count])


@cache
def script(scenario: str, seed: int) -> Script:
    session = GameSession.start(catalogue.built_in(scenario), seed)
    for _ in orders(session, dict.fromkeys(session.match.rules.seats, "regular")):
        pass
    rows, found = session.match.rows, list[Order]()
    for number, row in enumerate(rows):
        if row.choice and rows[number - 1].draft and rows[number - 1].seat == row.seat:
            found[-1].choices.append(row.choice)
        elif row.choice:
            found.append(Order(row.seat, [row.choice], number))
    return Script(session, rows, found)


def as_suggested(session: GameSession, seat: str, choices: list[str]) -> Any:
    """A trial's own order, worded and marked as the server would suggest it."""
    return told(session, seat, choices, "The trial chose it.")


def ending(session: GameSession) -> str:
    """The table names the loser where the record says "the enemy"."""
    return session.title.why_it_ended(session.match.state, session.status)


@contextmanager
def own_server(*flags: str) -> Iterator[Any]:
    """On loopback, with a data folder that is thrown away."""
    with TemporaryDirectory() as folder, Server(Path(folder), more=flags) as server:
        yield server
