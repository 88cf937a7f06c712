"""All the campaign's routes. `/campaigns` is the host's; everything under `/c/` is reached by a link."""

from fastapi import APIRouter, FastAPI

from counterfire.campaign.state import NotInCampaign
from counterfire.hosts.sqlite.campaigns import NoSuchCampaign
from counterfire.hosts.web.campaign import (
    aces,
    disputes,
    force_lists,
    games,
    host,
    joining,
    nights,
    organiser,
    overview,
    replacing,
    roster,
    sample,
    spreadsheets,
    table,
)
from counterfire.hosts.web.errors import refuse

router = APIRouter(include_in_schema=False)
for part in (host, joining, sample):
    router.include_router(part.router)
for part in (overview, aces, force_lists, games, disputes, nights, organiser, replacing, roster, spreadsheets, table):
    router.include_router(part.router, prefix="/c/{link}")


def answer_errors(app: FastAPI) -> None:
    app.state.refusal_pages |= dict.fromkeys(("/c/", "/campaigns"), "campaign/refused.html")
    for missing in (NoSuchCampaign, NotInCampaign):
        app.add_exception_handler(missing, lambda request, error: refuse(request, 404, str(error)))
