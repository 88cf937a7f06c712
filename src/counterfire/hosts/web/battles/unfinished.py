"""A campaign's unfinished battles, and the way back to each."""

from counterfire.campaign.linking import soloist
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.hosts.sqlite.battles import Unfinished
from counterfire.hosts.sqlite.campaigns import Outdated
from counterfire.hosts.web.campaign.access import CampaignAccess
from counterfire.hosts.web.campaign.fields import digest
from counterfire.hosts.web.games import remembering
from counterfire.service.link_secrets import derived


def seats_of(campaign: Campaign, battle: Unfinished, player: int | None) -> list[str]:
    return [seat for seat, number in battle.link.players.items() if campaign.now_called(number) == player]


def told(campaign: Campaign, battle: Unfinished) -> str:
    if not battle.link.route:
        return "The finale"
    players = (campaign.players.get(campaign.now_called(number)) for number in battle.link.players.values())
    names = " v ".join(player.name if player else "a former player" for player in players)
    return f"{names} at {campaign.settings.area(battle.turn, battle.link.route)} (turn {battle.turn})"


def starters_link(access: CampaignAccess, key: str) -> str:
    """Whoever starts a battle can always work out the link to their seat."""
    return derived(access.link, key)


def way_back(access: CampaignAccess, battle: Unfinished) -> str:
    """To the visitor's own seat, or else to watch. A browser that two players share knows the links of both."""
    seating, own = battle.seating, seats_of(access.campaign, battle, access.me)
    known = [starters_link(access, battle.link.key), battle.game, *remembering.links(access.request)]
    seated = [link for link in known for seat in seating.seats_of(link) if access.is_organiser or seat in own]
    invited = [place.invitation for seat in own if (place := seating.places[seat]).open and not place.lost]
    return "/games/" + next(iter(seated + invited), seating.watch)


def of_open_turn(access: CampaignAccess) -> dict[str, Unfinished]:
    """By the mark with which a form says that it has shown each."""
    return {digest(each.game): each for each in access.battles if each.link.route and each.turn == access.campaign.turn}


def check_closing(campaign: Campaign, battles: dict[str, Unfinished], shown: str) -> None:
    """A club need not wait for a battle, which counts when it ends. A soloist has nobody to keep waiting."""
    for mark, battle in battles.items():
        if soloist(campaign):
            raise BadInput(f"A battle is unfinished: {told(campaign, battle)}. Finish it or resign it first.")
        if mark not in shown:
            raise Outdated(f"A battle has begun since that page was opened: {told(campaign, battle)}.")
