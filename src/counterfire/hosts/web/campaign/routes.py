"""All the campaign's routes. `/campaigns` is the host's; everything under `/c/` is reached by a link."""

from fastapi import APIRouter

from counterfire.hosts.web.campaign import (
    aces,
    games,
    host,
    joining,
    organiser,
    overview,
    replacing,
    roster,
    spreadsheets,
    table,
)

router = APIRouter(include_in_schema=False)
router.include_router(host.router)
router.include_router(joining.router)
for part in (overview, aces, games, organiser, replacing, roster, spreadsheets, table):
    router.include_router(part.router, prefix="/c/{link}")
