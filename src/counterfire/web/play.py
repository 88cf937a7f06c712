"""The routes that the table's page calls."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field
from pydantic_core import to_json

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Id, Label, Schema
from counterfire.store.games import Stale, StoredGame
from counterfire.web import screens
from counterfire.web.services import Services, TheGame, Using
from counterfire.web.suggestion import suggestion

MAX_CHOICES = 500

Since = Annotated[int, Query(ge=0, description="The page has the log of so many rows already.")]

router = APIRouter(prefix="/api/games/{game_id}")


class Turn(Schema):
    """Who acts, and on which revision of the game. A repeated request is stale, so a retry is safe."""

    seat: Id
    revision: int

    def check(self, game: StoredGame) -> None:
        game.sitting.check_seat(self.seat)
        if self.seat not in game.people:
            raise BadInput(f"The computer plays {self.seat}.")
        if self.revision != game.revision:
            raise Stale


class Order(Turn):
    choices: Annotated[list[Label], Field(min_length=1, max_length=MAX_CHOICES)]


@router.get("/table")
def table(game: TheGame) -> Response:
    return _json(screens.table(game))


@router.get("")
def position(game: TheGame, using: Using, unless: int = 0, since: Since = 0) -> Response:
    """With `unless`, answers 204 while the game is still at that revision."""
    if game.revision == unless and not using.bots.gave_up(game):
        using.bots.wake(game)
        return Response(status_code=204)
    return _position(game, using, since)


@router.get("/frames/{row}")
def frame(game: TheGame, row: int) -> Response:
    return _json(screens.frame(game, row))


@router.post("/preview")
def preview(game: TheGame, order: Order) -> Response:
    order.check(game)
    return _json(screens.draft(game, order.seat, order.choices))


@router.post("/orders")
def give_order(game: TheGame, order: Order, using: Using, since: Since = 0) -> Response:
    """The order is on disk before the answer is sent."""
    order.check(game)
    return _position(using.games.advance(game, game.sitting.after(order.seat, order.choices)), using, since)


@router.post("/suggestion")
def suggest(game: TheGame, turn: Turn) -> Response:
    turn.check(game)
    return _json(suggestion(game.sitting, turn.seat))


@router.post("/undo")
def undo(game: TheGame, turn: Turn, using: Using, since: Since = 0) -> Response:
    turn.check(game)
    return _position(using.games.advance(game, game.sitting.undone(turn.seat)), using, since)


def _position(game: StoredGame, using: Services, since: int) -> Response:
    using.bots.wake(game)
    stalled = using.bots.gave_up(game)
    bots = {"thinking": game.waits_for_bot and not stalled, "stalled": stalled}
    return _json(screens.position(game, since) | bots)


def _json(data: Json) -> Response:
    return Response(to_json(data), media_type="application/json")
