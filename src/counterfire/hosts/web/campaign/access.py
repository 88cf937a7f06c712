"""Who has come by which link, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.api.user_content import UserContent
from counterfire.campaign import linking
from counterfire.campaign.changes import ORGANISER, AnyChange, Author
from counterfire.campaign.log import Log
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.games.tank_aces.values import Values
from counterfire.hosts.sqlite.battles import Unfinished
from counterfire.hosts.sqlite.campaigns import NoSuchCampaign, Outdated
from counterfire.hosts.sqlite.links import NO_LINKS, Grant, Role
from counterfire.hosts.web import caller
from counterfire.hosts.web.campaign.fields import Fields
from counterfire.hosts.web.campaign.sent import Sent, revision
from counterfire.hosts.web.campaign.showing import render
from counterfire.hosts.web.services import Services

Making = Callable[[Sent], AnyChange]
"""A function that makes the change that a form asks for."""

NOT_DONE = "campaign/not_done.html"
_LIVE = "desk company abilities standings aces games game roster log finale night wall not_done"
LIVE_PAGES = {f"campaign/{name}.html" for name in _LIVE.split()}
"""These keep themselves up to date. One that answers a form does so from the address in its `then`."""


class Done(NamedTuple):
    log: Log
    entry: int
    before: bool
    """The form had been sent already."""

    @property
    def query(self) -> str:
        return f"done={self.entry}" + "&again=1" * self.before


class Refused(BadInput):
    def __init__(self, error: BadInput, sent: Sent) -> None:
        super().__init__(str(error))
        self.error, self.sent = error, sent


@dataclass(frozen=True)
class CampaignAccess:
    request: Request
    services: Services
    link: str
    grant: Grant
    log: Log

    @property
    def id(self) -> str:
        return self.grant.campaign

    @property
    def campaign(self) -> Campaign:
        return self.log.campaign

    @property
    def base(self) -> str:
        return f"/c/{self.link}"

    @cached_property
    def public(self) -> str:
        """The public link, for pages that are printed or shown to the room, whose address must give nothing away."""
        return f"/c/{self.services.links.public_secret(self.id)}"

    @property
    def is_organiser(self) -> bool:
        return self.grant.role == "organiser"

    @property
    def is_host(self) -> bool:
        return caller.is_host(self.request.scope)

    @property
    def me(self) -> int | None:
        return self.grant.player and self.campaign.now_called(self.grant.player)

    @property
    def author(self) -> Author:
        return self.grant.player or ORGANISER

    @property
    def origin(self) -> str:
        return caller.origin(self.request, self.services.sharing)

    @cached_property
    def join_link(self) -> str | None:
        if self.is_organiser:
            return f"/c/{self.services.links.join_secret(self.id, self.link)}"
        return self.base if self.grant.role == "join" else None

    @cached_property
    def values(self) -> Values:
        """Prices and figures, with the host's corrections."""
        values: Values = UserContent(self.services.folder).values(linking.GAME)
        return values

    @cached_property
    def battles(self) -> list[Unfinished]:
        return self.services.campaigns.unfinished_battles(self.id)

    @cached_property
    def revision(self) -> str:
        return revision(self.log, len(self.log.entries))

    @cached_property
    def link_revisions(self) -> dict[Grant, str]:
        return self.services.links.revisions(self.id)

    def link_revision(self, role: Role, player: int | None = None) -> str:
        return self.link_revisions.get(Grant(self.id, role, player), NO_LINKS)

    @property
    def may_act(self) -> bool:
        return self.is_organiser or (self.me is not None and self.me not in self.campaign.retired)

    def acts_for(self, player: int) -> bool:
        return self.is_organiser or (self.may_act and self.me == self.campaign.now_called(player))

    @property
    def just_done(self) -> int | None:
        """The entry that the last form made, to confirm it."""
        done = self.request.query_params.get("done", "")
        return int(done) if done.isdecimal() and len(done) < 10 and 1 < int(done) <= len(self.log.entries) else None

    def page(self, template: str, status: int = 200, **context: object) -> Response:
        is_live = template in LIVE_PAGES and (self.request.method == "GET" or "then" in context)
        return render(self.request, template, status, access=self, campaign=self.campaign, is_live=is_live, **context)

    def record(self, form: Fields, making: Making, by: Author | None = None) -> Done:
        """Record a form's change. It is checked under the database's lock, so it sees any form sent just before."""
        sent = Sent(form, self.log)

        def made(log: Log, now: datetime) -> Log:
            nonlocal sent
            sent = Sent(form, log)
            if sent.repeats():
                return log
            sent.check_history()
            return log.then(making(sent), by or self.author, now, sent.key)

        try:
            log = self.services.campaigns.extend(self.id, made)
        except NoSuchCampaign:
            raise
        except BadInput as error:
            raise Refused(error, sent) from None
        return Done(log, sent.repeats() or len(log.entries), log is sent.log)

    def submit(self, form: Fields, making: Making, then: str, template: str = NOT_DONE, **context: object) -> Response:
        """Make the change, and go to a page that confirms it. A refusal shows the form again as it was filled in."""
        try:
            return RedirectResponse(f"{self.base}{then}?{self.record(form, making).query}", 303)
        except Refused as refused:
            return self.again(refused, template, then=then, **context)

    def again(self, refused: Refused, template: str, **context: object) -> Response:
        return replace(self, log=refused.sent.log).refuse(refused.error, template, form=refused.sent.form, **context)

    def refuse(self, error: BadInput, template: str = NOT_DONE, **context: object) -> Response:
        outdated = isinstance(error, Outdated)
        return self.page(template, 409 if outdated else 422, error=error, outdated=outdated, **context)


def find_access(request: Request, services: Services, link: str) -> CampaignAccess | None:
    if grant := services.links.resolve(link):
        access = CampaignAccess(request, services, link, grant, services.campaigns.get(grant.campaign))
        if access.me is None or access.me in access.campaign.players:
            return access
    return None


def visiting(link: str, request: Request, services: Services) -> CampaignAccess:
    if access := find_access(request, services, link):
        return access
    raise NoSuchCampaign


Visiting = Annotated[CampaignAccess, Depends(visiting)]


def organising(access: Visiting) -> CampaignAccess:
    if not access.is_organiser:
        raise HTTPException(403, "Only the organiser can do that.")
    return access


def _taking_part(access: Visiting) -> CampaignAccess:
    if not access.may_act:
        raise HTTPException(403, "That needs the link of a player who has not retired, or the organiser's.")
    return access


def _acting(access: Visiting, player: int) -> CampaignAccess:
    if not _taking_part(access).acts_for(player):
        raise HTTPException(403, "Only that player, or the organiser, can do that.")
    access.campaign.player(access.campaign.now_called(player))
    return access


Organising = Annotated[CampaignAccess, Depends(organising)]
TakingPart = Annotated[CampaignAccess, Depends(_taking_part)]
Acting = Annotated[CampaignAccess, Depends(_acting)]
"""Access that may act for the player in the path, who may since have been merged into another."""
