"""What needs the organiser, besides disputes."""

from datetime import date
from typing import NamedTuple

from counterfire.campaign.state import Campaign
from counterfire.games.tank_aces.abilities import ACE_OF_ACES


class Needs(NamedTuple):
    overspent: list[int]
    """Players who had spent a medal that a correction then took back (TA-C14)."""
    unspent: list[int]
    fifth: list[int]
    """Players who could choose an Ace of Aces ability."""
    idle: list[int]
    overdue: bool


def needs(campaign: Campaign, today: date) -> Needs:
    fifths = [ability for ability in campaign.figures.abilities.values() if ability.level == ACE_OF_ACES]
    choosing = [] if campaign.finale else list(campaign.active)
    ends = None if campaign.over else campaign.settings.turns_end[campaign.closed]
    return Needs(
        overspent=[player for player in campaign.active if campaign.medals_to_spend(player) < 0],
        unspent=[player for player in choosing if campaign.medals_to_spend(player) > 0],
        fifth=[player for player in choosing if not all(campaign.pick_refusal(player, fifth) for fifth in fifths)],
        idle=campaign.yet_to_play(),
        overdue=ends is not None and ends < today,
    )
