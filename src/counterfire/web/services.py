"""What routes work with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from counterfire.store.campaigns import Campaigns
from counterfire.store.games import Games, StoredGame
from counterfire.store.host_notes import HostNotes
from counterfire.store.links import Links
from counterfire.web.bot_pool import BotPool
from counterfire.web.sharing import Sharing


@dataclass(frozen=True, slots=True)
class Services:
    games: Games
    bots: BotPool
    folder: Path
    """The data folder."""
    campaigns: Campaigns
    links: Links
    sharing: Sharing
    notes: HostNotes


def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Using = Annotated[Services, Depends(_services)]


def _game(game_id: str, using: Using) -> StoredGame:
    return using.games.get(game_id)


TheGame = Annotated[StoredGame, Depends(_game)]
