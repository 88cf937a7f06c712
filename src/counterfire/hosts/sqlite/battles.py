"""The battles on screen that a campaign is waiting for."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.hosts.sqlite.company import Company
from counterfire.hosts.sqlite.tables import contents, games


class Unfinished(NamedTuple):
    game: str
    link: CampaignLink
    turn: int
    company: Company
    status: str


def unfinished(connection: Connection, campaign_id: str) -> list[Unfinished]:
    """The oldest first. Searching for the id as text spares SQLite from parsing every other game's content."""
    part = partial(func.json_extract, contents.c.data)
    found = connection.execute(
        select(games.c.id, part("$.link"), part("$.scenario.campaign_turn"), games.c.company, games.c.status)
        .join(contents, contents.c.hash == games.c.content)
        .where(~games.c.over, func.instr(contents.c.data, campaign_id) > 0, part("$.link.campaign") == campaign_id)
        .order_by(games.c.updated)
    )
    return [
        Unfinished(game, CampaignLink.model_validate_json(link), turn, Company.model_validate_json(company), status)
        for game, link, turn, company, status in found
    ]
