"""The last stop of the lobby's tour: a half-played campaign to look round in."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign import sample
from counterfire.campaign.changes import ORGANISER
from counterfire.campaign.settings import default_settings
from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web.campaign.remembering import remember
from counterfire.hosts.web.services import Services

router = APIRouter()


@router.post("/tour/campaign")
def sample_campaign(request: Request, services: Services) -> Response:
    grant = Grant(services.campaigns.create(default_settings(sample.NAME), sample.players()), "organiser")
    for change in sample.changes(date.today()):
        services.campaigns.record(grant.campaign, change, ORGANISER)
    secret = services.links.issue(grant)
    return remember(request, RedirectResponse(f"/c/{secret}/map", 303), grant, secret)
