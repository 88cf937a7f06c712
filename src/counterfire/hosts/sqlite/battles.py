"""The battles on screen that a campaign is waiting for."""

from typing import NamedTuple

from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.hosts.sqlite.connecting import Connection
from counterfire.service.seating import Seating

# Searching for the id as text first spares SQLite from parsing every other game's content.
_UNFINISHED = """
SELECT id, json_extract(data, '$.link'), json_extract(data, '$.scenario.campaign_turn'), company, status
FROM games JOIN contents ON hash = content
WHERE NOT "over" AND instr(data, ?) AND json_extract(data, '$.link.campaign') = ? ORDER BY updated
"""


class Unfinished(NamedTuple):
    game: str
    link: CampaignLink
    turn: int
    seating: Seating
    status: str


def unfinished(connection: Connection, campaign_id: str) -> list[Unfinished]:
    """The oldest first."""
    return [
        Unfinished(game, CampaignLink.model_validate_json(link), turn, Seating.model_validate_json(seating), status)
        for game, link, turn, seating, status in connection.rows(_UNFINISHED, campaign_id, campaign_id)
    ]
