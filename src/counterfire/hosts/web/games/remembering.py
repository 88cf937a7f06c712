"""A browser remembers the links of its games, so that it can list those that wait for it."""

import re
from typing import NamedTuple

from fastapi import Request, Response

from counterfire.hosts.sqlite.games import Listing
from counterfire.hosts.web import cookies
from counterfire.hosts.web.services import Services

_COOKIE = "games"
_MOST = 100
"""That many fill a cookie."""


class Known(NamedTuple):
    game: Listing
    link: str
    seats: tuple[str, ...]

    @property
    def to_answer(self) -> bool:
        return any(seat in self.game.company.yet_to_answer for seat in self.seats)

    @property
    def awaited(self) -> bool:
        playing = (seat for seat in self.seats if not self.game.company.places[seat].is_bot)
        return self.to_answer or any(seat in self.game.waiting for seat in playing)


def links(request: Request) -> list[str]:
    return re.findall(r"[\w-]{12,40}", request.cookies.get(_COOKIE, ""), re.ASCII)[:_MOST]


def remember(request: Request, response: Response, link: str) -> Response:
    return cookies.keep(request, response, _COOKIE, ".".join(list(dict.fromkeys([link, *links(request)]))[:_MOST]))


def remembered(request: Request, services: Services) -> list[Known]:
    """The games in which this browser has a seat."""
    own = links(request)
    found = services.games.linked_by(own) if own else []
    return [Known(game, link, seats) for game in found for link in own if (seats := game.company.seats_of(link))]
