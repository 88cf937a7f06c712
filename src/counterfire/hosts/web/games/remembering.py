"""A browser remembers the links of its games, so that it can list those that wait for it."""

import re

from fastapi import Request, Response

from counterfire.hosts.web import cookies

_COOKIE = "games"
_MOST = 100
"""That many fill a cookie."""


def links(request: Request) -> list[str]:
    return re.findall(r"[\w-]{12,40}", request.cookies.get(_COOKIE, ""), re.ASCII)[:_MOST]


def remember(request: Request, response: Response, link: str) -> Response:
    return cookies.keep(request, response, _COOKIE, ".".join(list(dict.fromkeys([link, *links(request)]))[:_MOST]))
