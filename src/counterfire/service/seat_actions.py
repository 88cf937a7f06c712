"""What a seat can do: give orders, undo, resign, take back, and hand a seat to the computer.

Each action checks that the viewer may do it, and gives the change for `GameService.act` to commit.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field, StringConstraints

from counterfire.api.autoplay import DEFAULT_LEVEL
from counterfire.engine import BadInput, Json
from counterfire.files.schema import Id, Label, Schema
from counterfire.service import screens, suggestion
from counterfire.service.seating import LAPSED, PATIENCE, PERSON, duration
from counterfire.service.stored_game import Change, StoredGame
from counterfire.service.viewer import Turn, Viewer

MAX_CHOICES = 500
LONGEST_REMARK = 500


class Order(Turn):
    choices: Annotated[list[Label], Field(min_length=1, max_length=MAX_CHOICES)]


class Remark(Schema):
    seat: Id
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_REMARK)]


class Answer(Turn):
    agree: bool


class StandIn(Turn):
    at: Id
    """The seat that changes hands."""
    computer: bool


def preview(viewer: Viewer, order: Order) -> Json:
    game = viewer.playing(order)
    draft = screens.draft(game.session, order.seat, order.choices)
    if "complete" in draft:
        game.shown["complete"] = order.seat, order.choices
    return draft


def suggestion_job(viewer: Viewer, turn: Turn) -> Callable[[], Json]:
    """The job is slow, so the host runs it where its bots think."""
    game = viewer.playing(turn)
    return partial(suggestion.from_record, game.session.header, game.rows, turn.seat)


def give_order(viewer: Viewer, order: Order) -> Change:
    game = viewer.playing(order)
    previewed = game.shown.get("complete") == (order.seat, order.choices)
    return game.played_on(game.session.after(order.seat, order.choices, previewed))


def undo(viewer: Viewer, turn: Turn) -> Change:
    game = viewer.playing(turn)
    return game.advanced(game.session.undone(turn.seat))


def resign(viewer: Viewer, turn: Turn) -> Change:
    game = viewer.holding(turn)
    if game.seating.exchange and turn.seat not in game.session.match.waiting:
        raise BadInput("In a game by link you resign in your own turn, as your friend may be playing theirs now.")
    return game.advanced(game.session.resigned(turn.seat))


def ask_to_take_back(viewer: Viewer, turn: Turn) -> Change:
    """Every other person must agree. The computer always does, except in a campaign."""
    game = viewer.playing(turn)
    if game.seating.exchange:
        raise BadInput("A game by link has no take-backs, as the same dice would come again. Undo works up to a roll.")
    if game.in_campaign and set(game.session.match.rules.rivals(turn.seat)) <= set(game.bots):
        raise BadInput("This battle counts in a campaign, so the computer does not agree.")
    if game.seating.taking_back:
        raise BadInput("Somebody has already asked to take an order back.")
    return _agreed(game, (turn.seat, *(seat for seat in viewer.seats if seat != turn.seat)))


def answer(viewer: Viewer, given: Answer) -> Change:
    game = viewer.holding(given)
    if not (asked := game.seating.taking_back):
        raise BadInput("Nobody is asking to take an order back.")
    if given.agree:
        return _agreed(game, tuple(dict.fromkeys((*asked, given.seat))))
    return game.reseated(game.seating.but(taking_back=()), f"{game.name_of(given.seat)} lets the last order stand.")


def stand_in(viewer: Viewer, wish: StandIn) -> Change:
    """A seat's owner keeps their link, and can take the seat back from the computer at any time."""
    game = viewer.holding(wish)
    game.session.check_seat(wish.at)
    if game.seating.exchange:
        raise BadInput("The computer does not stand in during a game by link. Suggest gives you its advice.")
    if wish.computer == (wish.at in game.bots):
        raise BadInput("That seat is already played so.")
    if wish.computer and wish.at not in viewer.seats:
        _check_abandoned(game, wish.at)
    else:
        viewer.check_holds(wish.at)
    who, whom = game.name_of(wish.seat), game.session.seat_name(wish.at)
    note = f"{who} has the computer play {whom}." if wish.computer else f"{who} plays {whom} again."
    seating = game.seating.with_place(wish.at, player=DEFAULT_LEVEL if wish.computer else PERSON).but(taking_back=())
    return game.reseated(seating, f"{note} {LAPSED}" if game.seating.taking_back else note)


def _agreed(game: StoredGame, seats: tuple[str, ...]) -> Change:
    """The first seat asks to take back, and the others have agreed."""
    earlier = game.session.taken_back(seats[0])
    if set(game.people) <= set(seats):
        return game.advanced(earlier, f"{game.name_of(seats[0])} takes back their last order.")
    note = "" if game.seating.taking_back else f"{game.name_of(seats[0])} asks to take back their last order."
    return game.reseated(game.seating.but(taking_back=seats), note)


def _check_abandoned(game: StoredGame, seat: str) -> None:
    if game.seating.places[seat].open:
        return
    if seat not in game.session.match.waiting:
        raise BadInput(f"The game is not waiting for {game.name_of(seat)}.")
    patience = PATIENCE[game.seating.pace]
    if (left := game.updated + patience - time.time()) > 0:
        raise BadInput(f"{game.name_of(seat)} has {duration(patience)} for an order, and {duration(left)} left.")
