"""Whose values the pages that anyone may read work with: the rules, the odds and the table aids."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request

from counterfire.api import catalogue
from counterfire.campaign import linking
from counterfire.hosts.web.caller import is_host
from counterfire.hosts.web.campaign.remembering import remembered
from counterfire.hosts.web.club.membership import member_of
from counterfire.hosts.web.games import remembering
from counterfire.hosts.web.services import Services
from counterfire.service.invitations import opened_by


class Shown(NamedTuple):
    values: Any
    note: str
    """Whose they are, if they are not the standard ones."""


def _shown(request: Request, game: str, services: Services) -> Shown:
    standard = catalogue.find_title(game).values()
    values, whose = _corrected(request, game, services) or (standard, "")
    return Shown(values, f"This page uses {whose}, some of which differ from ours." * (values != standard))


def _corrected(request: Request, game: str, services: Services) -> tuple[Any, str] | None:
    """A guest gets only what a link of theirs opens: the game that they last sat at, or else their campaign."""
    if (member := member_of(request)) or is_host(request.scope):
        return services.club.content(member).values(game), "your own values"
    for known in opened_by(services.games, remembering.links(request)[:1]):
        if (session := services.games.find(known.link).session).title.id == game:
            return session.played_values, "the values of the game that you last opened"
    if game == linking.GAME and (campaigns := remembered(request, services)):
        return campaigns[0].values, "the values of your club's campaign"
    return None


ShownValues = Annotated[Shown, Depends(_shown)]
