"""Who has come to a game by which link, and what they may do."""

from __future__ import annotations

from dataclasses import dataclass

from fastapi import HTTPException

from counterfire.engine import BadInput
from counterfire.files.schema import Id, Schema
from counterfire.hosts.sqlite.company import PERSON
from counterfire.hosts.sqlite.games import Games, NoSuchGame, Stale
from counterfire.hosts.sqlite.stored_game import StoredGame


class Turn(Schema):
    """Who acts, and on which revision of the game. A repeated request is stale, so a retry is safe."""

    seat: Id
    revision: int


@dataclass(frozen=True, slots=True)
class Viewer:
    game: StoredGame
    seats: tuple[str, ...]
    """None for a spectator, and several at a shared screen."""

    @classmethod
    def of(cls, games: Games, link: str, expected: int | None = None) -> Viewer:
        game = games.find(link, expected)
        seats = game.company.seats_of(link)
        if not seats and link != game.company.watch:
            raise NoSuchGame
        return cls(game, seats)

    @classmethod
    def holding(cls, games: Games, link: str, turn: Turn) -> Viewer:
        """The link is that seat's, its page is up to date, and the game goes on."""
        viewer = cls.of(games, link, turn.revision)
        viewer.check_holds(turn.seat)
        if turn.revision != viewer.game.revision:
            raise Stale
        if viewer.game.over:
            raise BadInput("The game is over.")
        return viewer

    @classmethod
    def playing(cls, games: Games, link: str, turn: Turn) -> Viewer:
        viewer = cls.holding(games, link, turn)
        if viewer.game.company.places[turn.seat].player != PERSON:
            raise BadInput("The computer plays your seat. Take it back first, under Players.")
        if turn.seat in viewer.game.company.yet_to_answer:
            asker = viewer.game.name_of(viewer.game.company.taking_back[0])
            raise BadInput(f"{asker} asks to take back their last order. Agree or refuse first.")
        return viewer

    def check_holds(self, seat: str) -> None:
        if seat not in self.seats:
            self.game.session.check_seat(seat)
            by = "The computer plays it." if seat in self.game.bots else "It has a link of its own."
            raise HTTPException(403, f"This link does not open the seat {seat}. {by}")

    @property
    def seat(self) -> str | None:
        """Whose view the screen shows: the one who is asked, or else the first."""
        if len(self.seats) < 2:
            return self.seats[0] if self.seats else None
        own = [seat for seat in self.seats if seat in self.game.people] or self.seats
        return next((seat for seat in self.game.session.match.waiting if seat in own), own[0])

    @property
    def others(self) -> list[str]:
        """The people who play by other links."""
        return [seat for seat in self.game.people if seat not in self.seats]

    def at(self, game: StoredGame) -> Viewer:
        return Viewer(game, self.seats)
