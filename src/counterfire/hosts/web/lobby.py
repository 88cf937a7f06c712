"""The lobby: games to go on with, and games to start."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import FiniteFloat

from counterfire.files import disk, records
from counterfire.hosts.web import cookies
from counterfire.hosts.web.caller import caller_of, is_host
from counterfire.hosts.web.campaign import remembering as campaigns
from counterfire.hosts.web.club.membership import IfMember
from counterfire.hosts.web.edition import IN_BROWSER
from counterfire.hosts.web.games import lessons, remembering
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates
from counterfire.lab import balance
from counterfire.service.club.members import Member
from counterfire.service.invitations import Known, opened_by
from counterfire.service.starting import CHALLENGES, OPPONENTS

GAMES_A_PAGE = 10

router = APIRouter(include_in_schema=False)


@router.get("/")
def lobby(
    request: Request, member: IfMember, services: Services, before: FiniteFloat | None = None, token: str = ""
) -> Response:
    """A guest sees only the games and campaigns whose links this browser has."""
    if token:
        return _enter(request, services, token)
    unlisted = lessons.game_ids(services)
    own = opened_by(services.games, remembering.links(request))
    own = [*services.club.games_of(member), *own] if member else own
    own = [known for known in own if known.game.id not in unlisted]
    own.sort(key=lambda known: (not known.awaited, known.game.over))
    has_club = not IN_BROWSER and services.club.exists
    if not (member or is_host(request.scope)):
        guest = {"games": own, "campaigns": campaigns.remembered(request, services), "has_club": has_club}
        return templates.TemplateResponse(request, "guest.html", guest)
    scenarios = services.club.content(member).all_scenarios()
    titles = list(dict.fromkeys(scenario.title for scenario in scenarios.values()))
    context = {"scenarios": scenarios, "titles": titles, "opponents": OPPONENTS, "balance": balance.measured}
    context |= _members_own(request, services, member, own) if member else _hosts_games(services, own, before, unlisted)
    context |= {"lessons_begun": lessons.begun(services, member)}
    context |= {"challenges": services.club.challenges(), "any_member": CHALLENGES} if has_club else {}
    return templates.TemplateResponse(request, "lobby.html", context | {"limit": records.MAX_BYTES // disk.MEGABYTE})


def _enter(request: Request, services: Services, token: str) -> Response:
    """Redirect, so that the token leaves the address bar and nobody can read it off the host's screen."""
    onward = RedirectResponse("/", 303)
    accepted = caller_of(request.scope).seems_local and services.key.accepts(token)
    return cookies.keep_key(request, onward) if accepted else onward


def _members_own(request: Request, services: Services, member: Member, own: list[Known]) -> dict[str, object]:
    return {"member": member, "games": own, "campaigns": campaigns.remembered(request, services)}


def _hosts_games(services: Services, own: list[Known], before: float | None, unlisted: set[str]) -> dict[str, object]:
    """Friends' games that wait for this browser, then a page of the rest. The host may only watch others' games."""
    awaited = [known for known in own if known.awaited and known.game.seating.pace != "screen"]
    seated = {known.game.id: known for known in own}
    listings = services.store.listings(GAMES_A_PAGE + 1 + len(unlisted), before)
    latest = [game for game in listings if game.id not in unlisted][: GAMES_A_PAGE + 1]
    games = [] if before else awaited.copy()
    for game in latest[:GAMES_A_PAGE]:
        at_this_screen = game.seating.seats_of(game.id)
        known = seated.get(game.id) or Known(game, game.id if at_this_screen else game.seating.watch, at_this_screen)
        games += [] if known in awaited else [known]
    older = latest[-2].updated if len(latest) > GAMES_A_PAGE else None
    running = [each for each in services.campaigns.listings() if not each.status.startswith("Finished")]
    return {"games": games, "older": older, "running_campaigns": running}
