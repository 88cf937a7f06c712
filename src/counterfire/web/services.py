"""What routes work with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from counterfire.store.campaigns import Campaigns
from counterfire.store.chat import Chat
from counterfire.store.games import Games
from counterfire.store.host_notes import HostNotes
from counterfire.store.links import Links
from counterfire.web.games.bot_pool import BotPool
from counterfire.web.games.live import Live
from counterfire.web.games.webhook import Webhook
from counterfire.web.host_key import HostKey
from counterfire.web.limits import Limits
from counterfire.web.sharing import Sharing


@dataclass(frozen=True, slots=True)
class Services:
    folder: Path
    """The data folder."""
    games: Games
    chat: Chat
    bots: BotPool
    live: Live
    webhook: Webhook
    campaigns: Campaigns
    links: Links
    notes: HostNotes
    sharing: Sharing
    key: HostKey
    limits: Limits


async def services_of(connection: HTTPConnection) -> Services:
    # FastAPI would send a plain function to a thread and back.
    services: Services = connection.app.state.services
    return services


Using = Annotated[Services, Depends(services_of)]
