"""What every link may look at."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign.needs import needs
from counterfire.engine import Json
from counterfire.hosts.web.campaign.remembering import remember, remembered
from counterfire.hosts.web.campaign.visit import Visiting

PAGE = 100

router = APIRouter()

PageNumber = Annotated[int, Query(ge=1, le=100_000)]


@router.get("")
def home(visit: Visiting) -> Response:
    if visit.is_organiser:
        if visit.is_host:
            visit.using.sharing.follow(visit.request.app)
        return visit.page("campaign/desk.html", needs=needs(visit.campaign, date.today()))
    if visit.me:
        page = visit.page("campaign/company.html", number=visit.me)
        # Many players may join at the club's laptop, and it must not let the next one in as the last.
        return page if visit.is_host else remember(visit.request, page, visit.grant, visit.link)
    if visit.grant.role == "join":
        mine = [known for known in remembered(visit.request, visit.using) if known.id == visit.id and known.me]
        return visit.page("campaign/join.html", mine=mine)
    return standings(visit)


@router.get("/map")
def standings(visit: Visiting) -> Response:
    return visit.page("campaign/standings.html")


@router.get("/games")
def games(visit: Visiting, page: PageNumber = 1) -> Response:
    return visit.page("campaign/games.html", **_paged(list(visit.campaign.results), page))


@router.get("/log")
def log(visit: Visiting, page: PageNumber = 1) -> Response:
    return visit.page("campaign/log.html", **_paged(list(range(1, len(visit.log.entries) + 1)), page))


@router.get("/wall")
def wall(visit: Visiting) -> Response:
    """The room can read the address, so it is never a private link's."""
    if visit.grant.role in ("organiser", "player"):
        return RedirectResponse(f"{visit.join_link or visit.public}/wall", 303)
    return visit.page("campaign/wall.html")


@router.get("/print/{paper}")
def paper(visit: Visiting, paper: Literal["sheets", "slips", "report", "poster"], player: int = 0) -> Response:
    """Browsers print the address at the foot of the page, so it is never a private link's."""
    if visit.grant.role in ("organiser", "player"):
        link = (paper == "poster" and visit.join_link) or visit.public
        return RedirectResponse(f"{link}/print/{paper}" + (f"?player={player}" if player else ""), 303)
    if player:
        visit.campaign.player(player)
    return visit.page(f"campaign/print/{paper}.html", numbers=[player] if player else list(visit.campaign.active))


def _paged(numbers: list[int], page: int) -> Json:
    """The latest first."""
    return {"numbers": numbers[::-1][(page - 1) * PAGE : page * PAGE], "page": page, "more": len(numbers) > page * PAGE}
