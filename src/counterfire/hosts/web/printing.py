"""Print and play: a printout as a page for the browser to print, or as a PDF."""

from collections.abc import Sequence
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from counterfire.api.session import GameSession
from counterfire.gamebase.printing.pages import Paper, Printout, lay_out
from counterfire.gamebase.printing.sections import printout_of
from counterfire.gamebase.printing.svg import svg_pages
from counterfire.gamebase.title import Option
from counterfire.hosts.web.club.membership import IfMember
from counterfire.hosts.web.edition import IN_BROWSER
from counterfire.hosts.web.filled import under
from counterfire.hosts.web.services import AFTER_PEOPLE, Services
from counterfire.hosts.web.templating import attachment, templates
from counterfire.service.club.bot_time import timed

router = APIRouter(include_in_schema=False)


@router.get("/print", dependencies=AFTER_PEOPLE)
def print_and_play(
    request: Request, scenario: str, member: IfMember, services: Services, paper: Paper | None = None
) -> Response:
    services.club.bot_time.check(payer := member.id if member else "")
    found = services.club.content(member).scenario(scenario)
    session = GameSession.start(found, 0, under("option.", request.query_params))
    name, options = session.header.scenario.rpartition("/")[2], session.title.options(found.content)
    done = timed(lambda: printed(request, printout_of(session.title, session.match.state), name, paper, options))
    services.club.bot_time.spend(payer, done["seconds"])
    response: Response = done["result"]
    return response


def printed(
    request: Request, printout: Printout, name: str, paper: Paper | None, options: Sequence[Option] = ()
) -> Response:
    """A request that names its paper gets a PDF, unless it also asks for the `page` or this is the browser edition."""
    pages = lay_out(printout, paper or "a4")
    if paper and not (IN_BROWSER or "page" in request.query_params):
        from counterfire.gamebase.printing.pdf import pdf

        return attachment(pdf(pages), f"{name.removesuffix('.toml')}-{paper}.pdf", "application/pdf")
    asked = {key: value for key, value in request.query_params.items() if key not in ("paper", "page")}
    context = {
        "printout": printout,
        "pages": svg_pages(pages),
        "paper": paper or "a4",
        "address": f"{request.url.path}?{urlencode(asked)}",
        "asked": asked,
        "options": options,
    }
    return templates.TemplateResponse(request, "print.html", context)
