"""A browser remembers its own links, so that a closed tab loses nothing."""

from fastapi import Request, Response

from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web import cookies
from counterfire.hosts.web.campaign.access import CampaignAccess, find_access
from counterfire.hosts.web.services import Services

_PREFIX = "campaign."


def remember(request: Request, response: Response, grant: Grant, secret: str) -> Response:
    return cookies.keep(request, response, f"{_PREFIX}{grant.campaign}.{grant.role}", secret)


def remembered(request: Request, services: Services) -> list[CampaignAccess]:
    secrets = (secret for name, secret in request.cookies.items() if name.startswith(_PREFIX))
    return [access for secret in secrets if (access := find_access(request, services, secret))]
