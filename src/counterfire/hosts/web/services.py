"""What routes work with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Protocol

from fastapi import Depends
from starlette.requests import HTTPConnection

from counterfire.engine import Json
from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.sqlite.links import Links
from counterfire.hosts.web.games.webhook import Webhook
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.club.club import Club
from counterfire.service.games import GameService
from counterfire.service.ports import BotRunner


class BotWorkers(BotRunner, Protocol):
    """Where long work is done: in other processes, or in the browser edition in a second web worker."""

    at_once: int
    """How many calls of `work_out` can be worked on at the same time."""

    async def work_out(self, job: Callable[[], Json]) -> Json:
        """For a job that a page waits for, such as a suggestion or a batch of test games. It can be pickled."""

    async def give_way(self) -> None:
        """Wait before a long page is made, if people's moves need the server."""

    def stop(self) -> None: ...


@dataclass(frozen=True, slots=True)
class AllServices:
    folder: Path
    """The data folder."""
    games: GameService
    store: GameStore
    bot_pool: BotWorkers
    webhook: Webhook
    campaigns: Campaigns
    links: Links
    notes: HostNotes
    sharing: Sharing
    key: HostKey
    limits: Limits
    club: Club


async def services_of(connection: HTTPConnection) -> AllServices:
    # FastAPI would send a plain function to a thread and back.
    services: AllServices = connection.app.state.services
    return services


Services = Annotated[AllServices, Depends(services_of)]


async def _give_way(services: Services) -> None:
    await services.bot_pool.give_way()


AFTER_PEOPLE = (Depends(_give_way),)
"""The dependencies of a route that keeps the server's own core busy for long."""
