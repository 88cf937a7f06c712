"""A browser remembers its own links, so that a closed tab loses nothing."""

from fastapi import Request, Response

from counterfire.store.links import Grant
from counterfire.web.campaign.visit import Visit, find_visit
from counterfire.web.services import Services

_PREFIX = "campaign."
_A_YEAR = 365 * 24 * 60 * 60


def remember(response: Response, grant: Grant, secret: str) -> Response:
    response.set_cookie(f"{_PREFIX}{grant.campaign}.{grant.role}", secret, _A_YEAR, httponly=True, samesite="lax")
    return response


def remembered(request: Request, using: Services) -> list[Visit]:
    secrets = (secret for name, secret in request.cookies.items() if name.startswith(_PREFIX))
    return [visit for secret in secrets if (visit := find_visit(request, using, secret))]
