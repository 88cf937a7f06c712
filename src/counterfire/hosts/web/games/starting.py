"""The forms that start a game or delete one."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from counterfire.api.session import GameSession
from counterfire.engine.errors import quoted
from counterfire.files import records
from counterfire.files.schema import reading
from counterfire.hosts.web.caller import caller_of
from counterfire.hosts.web.club.membership import IfMember
from counterfire.hosts.web.filled import Filled, Text, under
from counterfire.hosts.web.games import lessons, remembering
from counterfire.hosts.web.games.invitations import PlayerName, to_game
from counterfire.hosts.web.services import Services
from counterfire.service import starting

router = APIRouter(prefix="/games", include_in_schema=False)


@router.post("")
def start(
    scenario: Text,
    seat: Text,
    opponent: Text,
    form: Filled,
    request: Request,
    member: IfMember,
    services: Services,
    name: PlayerName = "",
    dice: Annotated[Literal["computer", "own"], Form()] = "computer",
) -> Response:
    count_new_game(request, services)
    link = services.club.start(member, scenario, seat, opponent, name, under("option.", form), dice == "own")
    if opponent != starting.CHALLENGE_OVER_DAYS:
        return to_game(link)
    to_lobby = RedirectResponse("/#challenges", 303)
    return to_lobby if member else remembering.remember(request, to_lobby, link)


@router.post("/lesson")
def start_lesson(game: Text, request: Request, member: IfMember, services: Services) -> Response:
    count_new_game(request, services)
    return RedirectResponse(f"/games/{lessons.start(services, member, game)}?lesson", 303)


@router.post("/upload")
def upload(record: UploadFile, opponent: Text, services: Services) -> Response:
    with reading(quoted(record.filename)):
        session = GameSession.open(record.file.read(records.MAX_BYTES + 1))
    return to_game(starting.carry_on(services.games, session, opponent))


@router.post("/{link}/rematch")
def rematch(link: str, request: Request, services: Services) -> Response:
    permit = partial(count_new_game, request, services)
    return to_game(services.club.rematch(link, permit))


@router.post("/{game_id}/delete")
def delete(game_id: str, services: Services) -> Response:
    services.store.remove(game_id)
    return RedirectResponse("/", 303)


def count_new_game(request: Request, services: Services) -> None:
    """For the games that a member or a guest's link can start."""
    if not (asking := caller_of(request.scope)).is_host:
        services.limits.new_games.spend(asking.address)
