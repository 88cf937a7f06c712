"""A player's company sheet, abilities and force list."""

from fastapi import APIRouter, Response

from counterfire.games.tank_aces.abilities import find_ability
from counterfire.games.tank_aces.campaign.changes import Amended, Listed, Picked
from counterfire.games.tank_aces.campaign.forces import Force
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.games.tank_aces.vehicles import Arsenal
from counterfire.web.campaign import forms
from counterfire.web.campaign.fields import Fields, Filled
from counterfire.web.campaign.visit import Acting, Visit, Visiting

router = APIRouter(prefix="/players/{player}")


@router.get("")
def company_sheet(visit: Visiting, player: int) -> Response:
    return _page(visit, "company", player)


@router.get("/abilities")
def ability_tree(visit: Visiting, player: int) -> Response:
    return _page(visit, "abilities", player)


@router.post("/abilities")
def pick(visit: Acting, player: int, form: Filled) -> Response:
    return visit.do(Picked(number=player, ability=find_ability(form["ability"]).id), f"/players/{player}/abilities")


@router.get("/force")
def force_list(visit: Visiting, player: int) -> Response:
    return _page(visit, "force", player)


@router.post("/force")
def change_force(visit: Acting, player: int, form: Filled) -> Response:
    def listed(campaign: Campaign) -> Listed:
        return Listed(number=player, force=_changed(campaign, player, form, visit.values))

    return visit.submit(listed, f"/players/{player}/force", form, "campaign/force.html", number=player)


@router.get("/details")
def details(visit: Acting, player: int) -> Response:
    form = Fields.of(visit.campaign.player(player).model_dump())
    return visit.page("campaign/details.html", form=form, number=player, fixed=_fixed(visit, player))


@router.post("/details")
def amend(visit: Acting, player: int, form: Filled) -> Response:
    def amended(_: Campaign) -> Amended:
        return Amended(number=player, player=forms.read_player(form))

    context = {"number": player, "fixed": _fixed(visit, player)}
    return visit.submit(amended, f"/players/{player}", form, "campaign/details.html", **context)


def _page(visit: Visit, name: str, player: int) -> Response:
    visit.campaign.player(player)
    return visit.page(f"campaign/{name}.html", number=player)


def _fixed(visit: Visit, player: int) -> bool:
    """A player who has yet to name a company is still asked for one."""
    campaign = visit.campaign
    return not visit.is_organiser and bool(campaign.player(player).company_name and campaign.games_of[player])


def _changed(campaign: Campaign, player: int, form: Fields, arsenal: Arsenal) -> Force:
    force = campaign.force(player)
    last = len(force.platoons) - 1
    if form["remove"]:
        return force.without(form.number("remove", "The platoon", 0, last))
    if form["mount"]:
        return Force(platoons=force.platoons, ace_in=form.number("mount", "The platoon", 0, last))
    return force.plus(forms.read_platoon(form, arsenal, campaign.player(player)))
