"""What a game's players say to each other, and notes of who sat down or stood up."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, func, insert, select

from counterfire.engine import BadInput
from counterfire.store.database import Database
from counterfire.store.tables import game_chat, games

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
        with self._database.transaction(writing=True) as connection:
            if not connection.scalar(select(games.c.id).where(games.c.id == game_id)):
                raise BadInput("This game has been deleted.")
            if add(connection, game_id, seat, text) > MOST_A_GAME:
                raise BadInput(f"A game has room for {MOST_A_GAME:,} messages, and this one is full.")

    def latest(self, game_id: str) -> list[Message]:
        said = select(game_chat).where(game_chat.c.game == game_id).order_by(game_chat.c.number.desc()).limit(_SHOWN)
        with self._database.transaction() as connection:
            return [Message(*row[1:]) for row in reversed(connection.execute(said).all())]


def add(connection: Connection, game_id: str, seat: str, text: str) -> int:
    last: int | None = connection.scalar(select(func.max(game_chat.c.number)).where(game_chat.c.game == game_id))
    number = (last or 0) + 1
    connection.execute(insert(game_chat).values(game=game_id, number=number, seat=seat, text=text, said=time.time()))
    return number
