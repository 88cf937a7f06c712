"""What routes work with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.sqlite.links import Links
from counterfire.hosts.web.games.bot_pool import BotPool
from counterfire.hosts.web.games.webhook import Webhook
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.games import GameService


@dataclass(frozen=True, slots=True)
class AllServices:
    folder: Path
    """The data folder."""
    games: GameService
    store: GameStore
    bot_pool: BotPool
    webhook: Webhook
    campaigns: Campaigns
    links: Links
    notes: HostNotes
    sharing: Sharing
    key: HostKey
    limits: Limits


async def services_of(connection: HTTPConnection) -> AllServices:
    # FastAPI would send a plain function to a thread and back.
    services: AllServices = connection.app.state.services
    return services


Services = Annotated[AllServices, Depends(services_of)]
