"""A solo campaign's name, and what its front page shows: the three battles, and which to fight next."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from counterfire.campaign import linking
from counterfire.campaign.standings import Area
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import ROUTES
from counterfire.hosts.sqlite.campaigns import CampaignListing

NAME = "Solo campaign"
GROUND = {
    "crossroads": "A village crossroads, with houses to hide behind.",
    "river": "A river splits the field, with few places to cross.",
    "ridge": "A ridge, with long shots from the high ground.",
}


class Front(NamedTuple):
    area: Area
    ground: str
    advised: bool


def solos(listings: Iterable[CampaignListing]) -> list[CampaignListing]:
    return [each for each in listings if each.name.startswith(NAME)]


def solo_name(side: str, listings: Iterable[CampaignListing]) -> str:
    """It gives the side, and from the second campaign on a number."""
    taken = {each.name.partition(" as the ")[0] for each in listings}
    numbered = (f"{NAME} {number}" if number > 1 else NAME for number in count(1))
    return f"{next(name for name in numbered if name not in taken)} as the {side.title()}"


def fronts(campaign: Campaign, player: int) -> list[Front]:
    """The first area that he has not fought in is advised, or else the first that he stands to lose."""
    areas = [campaign.standings.areas[campaign.turn, route] for route in ROUTES]
    unfought = [area for area in areas if not area.draws and not any(area.wins.values())]
    losing = [area for area in areas if area.holder != campaign.player(player).side]
    advised = next(iter(unfought + losing), None)
    return [Front(area, GROUND[linking.TABLES[area.route]], area is advised) for area in areas]
