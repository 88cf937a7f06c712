"""A player's force list, in the force builder."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from counterfire.campaign import forces
from counterfire.campaign.changes import Listed
from counterfire.campaign.forces import Force, Platoon
from counterfire.campaign.state import Campaign
from counterfire.gamebase.force_builder import Ask, Bought, Choice, ForceList
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.companies import Box
from counterfire.games.tank_aces.title import TITLE
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.view import ordering
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.forces import priced

router = APIRouter(prefix="/players/{player}/force")


@router.get("")
def force_list(access: Visiting, player: int) -> Response:
    access.campaign.player(number := access.campaign.now_called(player))
    return access.page("campaign/force.html", number=number, title=TITLE, force_list=_as_it_stands)


@router.post("")
def change_force(access: Acting, player: int, form: Filled) -> Response:
    def listed(sent: Sent) -> Listed:
        return Listed(number=number, force=_changed(sent, player, access.values))

    number = access.campaign.now_called(player)
    context = {"number": number, "title": TITLE, "force_list": _as_it_stands}
    return access.submit(form, listed, f"/players/{number}/force", "campaign/force.html", **context)


@router.get("/price")
def price(request: Request, access: Acting, player: int) -> Response:
    form, campaign = Fields(request.query_params), access.campaign
    number = campaign.now_called(player)

    def after() -> ForceList:
        force, platoon = campaign.force(number), _platoon(form, access.values, campaign.player(number).company)
        index = form.number("replace", "The platoon", 0, len(force.platoons) - 1) if form["replace"] else None
        return _listed(
            campaign, number, force.plus(platoon) if index is None else force.swapped(index, platoon), access.values
        )

    return priced(_as_it_stands(access, number), after, form)


def _as_it_stands(access: CampaignAccess, number: int) -> ForceList:
    return _listed(access.campaign, number, access.campaign.force(number), access.values)


def _listed(campaign: Campaign, number: int, force: Force, values: Values) -> ForceList:
    player = campaign.player(number)
    in_diagram = {index: own.purchase for index, own in enumerate(force.platoons) if own.from_diagram}
    quotes = buying.quotes(values, player.company or "", in_diagram.values(), diagram_only=True)
    boxes = {index: quote.box for index, quote in zip(in_diagram, quotes, strict=True) if quote.box}
    bought = tuple(
        _bought(values, player.company, force, index, boxes.get(index)) for index in range(len(force.platoons))
    )
    allowed = campaign.figures.turn(campaign.turn)
    no_support = "" if allowed.support else f"Turn {campaign.turn} allows no Support platoons."
    *slots, house = ordering.slots(values, player.company, list(boxes.values()), no_support)
    slots.append(replace(house, choices=(*house.choices, _typed_in(values))))
    faults = tuple(campaign.force_faults(values, number))
    return ForceList(player.company_name, campaign.force_points, bought, tuple(slots), faults, ordering.PRICES)


def _bought(values: Values, company: str | None, force: Force, index: int, box: Box | None) -> Bought:
    platoon, has_ace = force.platoons[index], index == force.ace_in
    purchase = platoon.purchase
    # A list keeps the price that each platoon had, but a change to the platoon is priced afresh.
    again = purchase.model_copy(update={"points": None})
    return Bought(
        platoon.title,
        platoon.points,
        forces.described(values, platoon),
        ordering.symbols(values, company, purchase),
        platoon.house_price,
        ordering.ace_mark(values, platoon.tanks) * has_ace,
        actions=ordering.mount_actions(values, index, platoon.tanks, has_ace) if forces.carries_ace(platoon) else (),
        form=ordering.form_of(values, ordering.platoon_in(values, box, again), again) if box else {},
    )


def _typed_in(values: Values) -> Choice:
    """Players cannot add to the host's cards, so they list what we lack by its name and price."""
    asks = (
        Ask("count", "count", "How many", "3", least=1, most=ordering.MOST_TEAMS),
        Ask("text", "name", "Its name", most=60),
        Ask("number", "points", "Cost of all"),
        Ask("menu", "kind", "It is", menu=forces.KINDS),
        ordering.role_menu(),
        ordering.rating_menu(values),
    )
    return Choice("From your own books", {}, text="By its name and price", asks=asks, verb=ordering.ADD_OTHER)


def _changed(sent: Sent, player: int, values: Values) -> Force:
    form, force = sent.form, _force(sent.now, player)
    if form["remove"]:
        return force.without(_platoon_meant(sent, player, "remove"))
    if form["mount"]:
        return force.mounted(_platoon_meant(sent, player, "mount"), form["tank"])
    platoon = _platoon(form, values, sent.now.player(sent.now.now_called(player)).company)
    return force.swapped(_platoon_meant(sent, player, "replace"), platoon) if form["replace"] else force.plus(platoon)


def _platoon(form: Fields, values: Values, company: str | None) -> Platoon:
    if form["platoon"]:
        return forces.diagram_platoon(values, company, form["platoon"], ordering.purchase(values, company, form))
    terms, count = (
        ordering.terms(values, company, form),
        form.number("count", "The number of teams", 1, ordering.MOST_TEAMS),
    )
    if form["unit"]:
        return forces.listed_platoon(values, company, form["unit"], count, terms)
    own = {"name": form["name"], "kind": form["kind"], "count": count, "role": terms.role, "rating": terms.rating}
    return built(Platoon, **own, points=form.number("points", "The cost", 0, 9999))


def _force(campaign: Campaign, player: int) -> Force:
    return campaign.force(campaign.now_called(player))


def _platoon_meant(sent: Sent, player: int, field: str) -> int:
    """The present index of the platoon that the page showed. Refused if one of several equal platoons has gone."""
    shown = _force(sent.then, player).platoons
    place = sent.form.number(field, "The platoon", 0, len(shown) - 1)
    sent.relies_on(lambda campaign: _force(campaign, player).platoons.count(shown[place]))
    equal = [number for number, platoon in enumerate(_force(sent.now, player).platoons) if platoon == shown[place]]
    return equal[shown[:place].count(shown[place])]
