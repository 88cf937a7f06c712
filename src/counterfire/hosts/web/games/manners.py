"""What players do beside their orders: chat, resign, take back, and hand a seat to the computer."""

import time
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import StringConstraints

from counterfire.api.autoplay import LEVELS
from counterfire.engine import BadInput
from counterfire.files.schema import Id, Schema
from counterfire.hosts.sqlite import chat
from counterfire.hosts.sqlite.company import LAPSED, PATIENCE, PERSON
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web.games.play import API, told
from counterfire.hosts.web.games.viewer import Turn, Viewer
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import duration

router = APIRouter(prefix=API)


class Remark(Schema):
    seat: Id
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=chat.LONGEST)]


class Answer(Turn):
    agree: bool


class StandIn(Turn):
    at: Id
    """The seat that changes hands."""
    computer: bool


@router.post("/chat", status_code=204)
def say(link: str, remark: Remark, services: Services) -> None:
    viewer = Viewer.of(services.games, link)
    viewer.check_holds(remark.seat)
    services.limits.messages.spend(link)
    services.chat.say(viewer.game.id, remark.seat, remark.text)
    services.live.chat_changed(viewer.game.id)


@router.post("/resignation")
def resign(link: str, turn: Turn, services: Services) -> Response:
    viewer = Viewer.holding(services.games, link, turn)
    return told(viewer, services.games.advance(viewer.game, viewer.game.session.resigned(turn.seat)))


@router.post("/take-back")
def ask_to_take_back(link: str, turn: Turn, services: Services) -> Response:
    """Every other person must agree. The computer always does, except in a campaign."""
    viewer = Viewer.playing(services.games, link, turn)
    game = viewer.game
    if game.in_campaign and set(game.session.match.rules.rivals(turn.seat)) <= set(game.bots):
        raise BadInput("This battle counts in a campaign, so the computer does not agree.")
    if game.company.taking_back:
        raise BadInput("Somebody has already asked to take an order back.")
    services.limits.messages.spend(link)
    return told(viewer, _agreed(game, (turn.seat, *(seat for seat in viewer.seats if seat != turn.seat)), services))


@router.post("/take-back/answer")
def answer(link: str, given: Answer, services: Services) -> Response:
    viewer = Viewer.holding(services.games, link, given)
    game, asked = viewer.game, viewer.game.company.taking_back
    if not asked:
        raise BadInput("Nobody is asking to take an order back.")
    if given.agree:
        return told(viewer, _agreed(game, tuple(dict.fromkeys((*asked, given.seat))), services))
    note = f"{game.name_of(given.seat)} lets the last order stand."
    return told(viewer, services.games.reseat(game, game.company.but(taking_back=()), note))


@router.post("/stand-in")
def stand_in(link: str, change: StandIn, services: Services) -> Response:
    """A seat's owner keeps their link, and can take the seat back from the computer at any time."""
    viewer = Viewer.holding(services.games, link, change)
    game = viewer.game
    game.session.check_seat(change.at)
    if change.computer == (change.at in game.bots):
        raise BadInput("That seat is already played so.")
    if change.computer and change.at not in viewer.seats:
        _check_abandoned(game, change.at)
    else:
        viewer.check_holds(change.at)
    services.limits.messages.spend(link)
    who, whom = game.name_of(change.seat), game.session.seat_name(change.at)
    note = f"{who} has the computer play {whom}." if change.computer else f"{who} plays {whom} again."
    company = game.company.with_place(change.at, player=LEVELS[0] if change.computer else PERSON).but(taking_back=())
    return told(viewer, services.games.reseat(game, company, f"{note} {LAPSED}" if game.company.taking_back else note))


def _agreed(game: StoredGame, seats: tuple[str, ...], services: Services) -> StoredGame:
    earlier = game.session.taken_back(seats[0])
    if set(game.people) <= set(seats):
        return services.games.advance(game, earlier, f"{game.name_of(seats[0])} takes back their last order.")
    note = "" if game.company.taking_back else f"{game.name_of(seats[0])} asks to take back their last order."
    return services.games.reseat(game, game.company.but(taking_back=seats), note)


def _check_abandoned(game: StoredGame, seat: str) -> None:
    if game.company.places[seat].open:
        return
    if seat not in game.session.match.waiting:
        raise BadInput(f"The game is not waiting for {game.name_of(seat)}.")
    patience = PATIENCE[game.company.pace]
    if (left := game.updated + patience - time.time()) > 0:
        raise BadInput(f"{game.name_of(seat)} has {duration(patience)} for an order, and {duration(left)} left.")
