"""A player's company sheet, abilities and details."""

from fastapi import APIRouter, Response

from counterfire.campaign.changes import Amended, Picked
from counterfire.campaign.linking import soloist
from counterfire.games.tank_aces.abilities import find_ability
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Visiting
from counterfire.hosts.web.campaign.fields import Filled
from counterfire.hosts.web.campaign.sent import Sent

router = APIRouter(prefix="/players/{player}")


@router.get("")
def company_sheet(access: Visiting, player: int) -> Response:
    if access.is_organiser and (number := soloist(access.campaign)) == access.campaign.now_called(player):
        return access.page("battles/solo.html", number=number)
    return _page(access, "company", player)


@router.get("/abilities")
def ability_tree(access: Visiting, player: int) -> Response:
    return _page(access, "abilities", player)


@router.post("/abilities")
def pick(access: Acting, player: int, form: Filled) -> Response:
    number = access.campaign.now_called(player)
    picked = Picked(number=number, ability=find_ability(form["ability"]).id)
    return access.submit(form, lambda _: picked, f"/players/{number}/abilities")


@router.get("/details")
def details(access: Acting, player: int) -> Response:
    form, number = forms.player_form(access.campaign, player), access.campaign.now_called(player)
    return access.page("campaign/details.html", form=form, number=number, fixed=_fixed(access, number))


@router.post("/details")
def amend(access: Acting, player: int, form: Filled) -> Response:
    def amended(sent: Sent) -> Amended:
        edited = sent.edits(lambda campaign: forms.player_form(campaign, player))
        return Amended(number=number, player=forms.read_player(edited))

    number = access.campaign.now_called(player)
    fixed = _fixed(access, number)
    return access.submit(form, amended, f"/players/{number}", "campaign/details.html", number=number, fixed=fixed)


def _page(access: CampaignAccess, name: str, player: int) -> Response:
    access.campaign.player(number := access.campaign.now_called(player))
    return access.page(f"campaign/{name}.html", number=number)


def _fixed(access: CampaignAccess, player: int) -> bool:
    """Whether the player's side and company can no longer be changed. One who has no company may still choose it."""
    campaign = access.campaign
    return not access.is_organiser and bool(campaign.player(player).company_name and campaign.games_of[player])
