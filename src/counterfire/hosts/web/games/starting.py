"""Starting a game: from a scenario, from a record, or as a rematch."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from counterfire.api.autoplay import LEVELS
from counterfire.api.rematching import rematch_of
from counterfire.api.session import GameSession
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.files import records
from counterfire.files.schema import reading
from counterfire.hosts.sqlite.company import PERSON, Company, Pace
from counterfire.hosts.sqlite.games import Stale
from counterfire.hosts.sqlite.link_secrets import hashed, new_secret
from counterfire.hosts.web.caller import caller_of
from counterfire.hosts.web.games.seating import PlayerName
from counterfire.hosts.web.games.viewer import Viewer
from counterfire.hosts.web.services import Services

_BOTS = {"regular": "The computer", "veteran": "The computer, thinking ahead", "random": "The computer, at random"}
_FRIENDS: dict[str, Pace] = {"friend": "live", "friend-over-days": "days"}
OPPONENTS = {level: _BOTS.get(level, level) for level in LEVELS} | {
    "friend": "A friend by link, now",
    "friend-over-days": "A friend by link, over days",
    PERSON: "A second player at this screen",
}

router = APIRouter(prefix="/games", include_in_schema=False)

Text = Annotated[str, Form()]


async def _options(request: Request) -> dict[str, object]:
    form = await request.form()
    return {key.removeprefix("option."): value for key, value in form.items() if key.startswith("option.")}


@router.post("")
def start(
    scenario: Text,
    seat: Text,
    opponent: Text,
    options: Annotated[dict[str, object], Depends(_options)],
    services: Services,
    name: PlayerName = "",
    dice: Annotated[Literal["computer", "own"], Form()] = "computer",
) -> Response:
    found = UserContent(services.folder).scenario(scenario)
    players = _players([each.id for each in found.briefing.seats], seat, opponent)
    typed_by = tuple(each for each, player in players.items() if player == PERSON and dice == "own")
    session = GameSession.start(found, None, options, typed_by)
    return sit_down(services, session, players, seat, _FRIENDS.get(opponent, "screen"), {seat: name})


@router.post("/upload")
def upload(record: UploadFile, opponent: Text, services: Services) -> Response:
    """The person takes the seat that is to act."""
    with reading(quoted(record.filename)):
        session = GameSession.open(record.file.read(records.MAX_BYTES + 1))
    seat = (*session.match.waiting, *session.match.rules.seats)[0]
    players = _players(list(session.match.rules.seats), seat, opponent)
    return sit_down(services, session, players, seat, _FRIENDS.get(opponent, "screen"), {}, from_record=True)


@router.post("/{link}/rematch")
def rematch(link: str, request: Request, services: Services) -> Response:
    """With new dice, today's corrections and sides swapped. The others see the offer on the old game's page."""
    viewer = Viewer.of(services.games, link)
    game, company = viewer.game, viewer.game.company
    if not (viewer.seats and game.over) or game.in_campaign:
        raise BadInput("A rematch is for the players of a game that is over, and not of a campaign's battle.")
    if offered := company.places[viewer.seats[0]].rematch:
        return RedirectResponse(f"/games/{offered}", 303)
    count_new_game(request, services)
    seats = list(company.places)
    swapped = dict(zip(seats, reversed(seats), strict=True))
    players = {new: PERSON if company.places[old].link else game.players[old] for new, old in swapped.items()}
    typed_by = tuple(swapped[seat] for seat in game.session.header.typed_by)
    session = rematch_of(game.session, UserContent(services.folder), typed_by)
    if company.pace == "screen":
        return sit_down(services, session, players, swapped[viewer.seats[0]], "screen", {})
    names = {new: company.places[old].name for new, old in swapped.items()}
    invited, own = _invite(players, swapped[viewer.seats[0]], company.pace, names)
    again = services.games.add_for(session, invited)
    for old, new in swapped.items():
        company = company.with_place(old, rematch=invited.places[new].invitation)
    try:
        services.games.reseat(game, company, f"{game.name_of(viewer.seats[0])} offers a rematch.")
    except Stale:
        # Both asked at once, and the other's offer stands.
        services.games.remove(again.id)
        return rematch(link, request, services)
    return RedirectResponse(f"/games/{own}", 303)


@router.post("/{game_id}/delete")
def delete(game_id: str, services: Services) -> Response:
    services.games.remove(game_id)
    return RedirectResponse("/", 303)


def sit_down(
    services: Services,
    session: GameSession,
    players: Mapping[str, str],
    seat: str,
    pace: Pace,
    names: Mapping[str, str],
    from_record: bool = False,
    link: str = "",
) -> Response:
    if pace == "screen" or sum(player == PERSON for player in players.values()) < 2:
        game = services.games.add(session, players, from_record)
        link = game.id if game.people else game.company.watch
    else:
        company, link = _invite(players, seat, pace, names, link)
        services.games.add_for(session, company.but(from_record=from_record))
    return RedirectResponse(f"/games/{link}", 303)


def count_new_game(request: Request, services: Services) -> None:
    """For the games that a guest's link can start."""
    if not (asking := caller_of(request.scope)).is_host:
        services.limits.new_games.spend(asking.address)


def _players(seats: list[str], seat: str, opponent: str) -> dict[str, str]:
    for what, given, known in (("seat", seat, seats), ("opponent", opponent, list(OPPONENTS))):
        if given not in known:
            raise BadInput(unknown(what, given, known))
    return {other: PERSON if other == seat or opponent in _FRIENDS else opponent for other in seats}


def _invite(
    players: Mapping[str, str], seat: str, pace: Pace, names: Mapping[str, str], link: str = ""
) -> tuple[Company, str]:
    """The company, and the link of the one who has sat down."""
    company, link = Company.invited(players, pace), link or new_secret()
    for each, name in names.items():
        company = company.with_place(each, name=name[:40])
    return company.with_place(seat, link=hashed(link)), link
