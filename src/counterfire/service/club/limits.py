"""What one member may use of a club's server. All are house values."""

from collections.abc import Sequence

from counterfire.api.content_folder import Room
from counterfire.engine import BadInput
from counterfire.service.ports import Listing

MOST_MEMBERS = 200
MOST_UNFINISHED = 20
MOST_GAMES = 200
MOST_CHALLENGES = 3
MINUTES_A_DAY = 30
"""Of the computer's thinking: its moves in the games that they started, their suggestions and their printouts."""
ROOM = Room(files=50, megabytes=5)


def check_room_for_game(games: Sequence[Listing]) -> None:
    if sum(not game.over for game in games) >= MOST_UNFINISHED:
        raise BadInput(
            f"A member may have {MOST_UNFINISHED} unfinished games, and you have that many. "
            "Finish, resign or delete one first."
        )
    if len(games) >= MOST_GAMES:
        raise BadInput(f"A member may keep {MOST_GAMES} games, and you have that many. Delete an old one first.")


def check_room_for_challenge(games: Sequence[Listing]) -> None:
    if sum(bool(game.open_seat) for game in games) >= MOST_CHALLENGES:
        raise BadInput(f"A member may have {MOST_CHALLENGES} open challenges. Withdraw one of yours first.")
