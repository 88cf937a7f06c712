"""What a game's players say to each other, and notes of who sat down or stood up."""

import sqlite3
import time
from dataclasses import dataclass

from sqlalchemy import select

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.tables import game_chat

LONGEST = 500
MOST_A_GAME = 5000
_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Message:
    number: int
    seat: str
    """Empty for a note."""
    text: str
    when: float


class Chat:
    def __init__(self, database: Database) -> None:
        self._database = database

    def say(self, game_id: str, seat: str, text: str) -> None:
        if not self._database.write_with_others(lambda connection: add(connection, game_id, seat, text)).result():
            raise BadInput(f"This game's chat is full, at {MOST_A_GAME:,} messages, or the game has been deleted.")

    def latest(self, game_id: str) -> list[Message]:
        said = select(game_chat).where(game_chat.c.game == game_id).order_by(game_chat.c.number.desc()).limit(_SHOWN)
        with self._database.transaction() as connection:
            return [Message(*row[1:]) for row in reversed(connection.execute(said).all())]


def add(connection: sqlite3.Connection, game_id: str, seat: str, text: str) -> bool:
    """There is always room for a note."""
    last = "SELECT (SELECT coalesce(max(number), 0) FROM game_chat WHERE game = games.id) FROM games WHERE id = ?"
    found = connection.execute(last, (game_id,)).fetchone()
    if not found or (seat and found[0] >= MOST_A_GAME):
        return False
    connection.execute("INSERT INTO game_chat VALUES (?, ?, ?, ?, ?)", (game_id, found[0] + 1, seat, text, time.time()))
    return True
