"""What every link may look at."""

import time
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.needs import needs
from counterfire.hosts.web.campaign import tables
from counterfire.hosts.web.campaign.access import Visiting
from counterfire.hosts.web.campaign.remembering import remember, remembered

PAGE = 100

router = APIRouter()

PageNumber = Annotated[int, Query(ge=1, le=100_000)]


@router.get("")
def home(access: Visiting) -> Response:
    if access.is_organiser:
        if access.is_host:
            access.services.sharing.follow(access.request.app)
        return access.page("campaign/desk.html", needs=needs(access.campaign, date.today()))
    if access.me:
        page = access.page("campaign/company.html", number=access.me)
        # The host's browser does not remember the link: many players may join at the club's laptop, one after another.
        return page if access.is_host else remember(access.request, page, access.grant, access.link)
    if access.grant.role == "join":
        mine = [known for known in remembered(access.request, access.services) if known.id == access.id and known.me]
        return access.page("campaign/join.html", mine=mine)
    return standings(access)


@router.get("/revision")
def revision(access: Visiting) -> dict[str, str | float]:
    """A live page asks for this every few seconds. The time is for the round's clock, as a phone's own may be wrong."""
    return {"revision": access.revision, "now": time.time()}


@router.get("/map")
def standings(access: Visiting) -> Response:
    return access.page("campaign/standings.html")


@router.get("/aces")
def aces(access: Visiting, asked: Annotated[tables.AcesAsked, Query()]) -> Response:
    return access.page("campaign/aces.html", table=tables.aces(access.campaign, asked))


@router.get("/games")
def games(access: Visiting, asked: Annotated[tables.GamesAsked, Query()]) -> Response:
    return access.page("campaign/games.html", table=tables.games(access.campaign, asked))


@router.get("/log")
def log(access: Visiting, page: PageNumber = 1) -> Response:
    latest_first = range(len(access.log.entries), 0, -1)
    numbers, more = latest_first[(page - 1) * PAGE : page * PAGE], len(latest_first) > page * PAGE
    return access.page("campaign/log.html", numbers=numbers, page=page, more=more)


@router.get("/wall")
def wall(access: Visiting) -> Response:
    """The whole room can read this page's address, so a private link is redirected to a shared one."""
    if access.grant.role in ("organiser", "player"):
        return RedirectResponse(f"{access.join_link or access.public}/wall", 303)
    return access.page("campaign/wall.html")


@router.get("/print/{paper}")
def paper(access: Visiting, paper: Literal["sheets", "slips", "report", "poster"], player: int = 0) -> Response:
    """Browsers print the address at the foot of the page, so a private link is redirected to a shared one."""
    if access.grant.role in ("organiser", "player"):
        link = (paper == "poster" and access.join_link) or access.public
        return RedirectResponse(f"{link}/print/{paper}" + (f"?player={player}" if player else ""), 303)
    if player:
        access.campaign.player(player)
    return access.page(f"campaign/print/{paper}.html", numbers=[player] if player else list(access.campaign.active))
