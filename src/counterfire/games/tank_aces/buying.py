"""What a company may buy, at what price, and why not (F-94). None of it needs a game in progress.

A platoon that fits the company's diagram has the catalogue's price. One that does not may still be a house platoon,
which is bought by the tank.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Schema
from counterfire.files.spelling import EntryOf
from counterfire.games.tank_aces.companies import ROLES, Arsenal, Box, Company, Role, TankPlatoon, VehicleOption
from counterfire.games.tank_aces.companies import arsenal as standard_arsenal
from counterfire.games.tank_aces.vehicles import Points, Rating, TeamType

HOUSE_HQ_SIZES = range(1, 3)
HOUSE_PLATOON_SIZES = range(2, 6)
_PRICE_STEP = 5


class Purchase(Schema):
    """Give `tanks`, or the id of a platoon of infantry or guns as `troops`."""

    role: Role = Field(description="Its place in the company.")
    tanks: Annotated[tuple[Annotated[Id, EntryOf("vehicles")], ...], Field(max_length=30)] = Field(
        default=(), description="Every vehicle, with any observer or security section that you want."
    )
    troops: Annotated[Id, EntryOf("support")] | None = Field(
        default=None, description="A platoon of infantry or guns, in place of tanks."
    )
    rating: Rating | None = Field(
        default=None, description="Its motivation and skill; any but the diagram's own has a house price."
    )
    options: tuple[Annotated[Id, EntryOf("options")], ...] = Field(
        default=(),
        max_length=30,
        description="Each is named once for every vehicle that has it, but cupolas once for the platoon.",
    )
    points: Points | None = Field(
        default=None, title="Own price", description="The platoon's price in your own book, in place of ours."
    )

    @property
    def units(self) -> tuple[str, ...]:
        return (self.troops,) if self.troops else self.tanks


class Quote(NamedTuple):
    points: int
    box: Box | None
    """Its place in the diagram. A house platoon has none."""
    house_price: bool
    faults: tuple[str, ...]


def quotes(arsenal: Arsenal, company: str, bought: Iterable[Purchase], diagram_only: bool = False) -> list[Quote]:
    """A quote for each platoon of a force. They take their places in the diagram in order."""
    found: list[Quote] = []
    for purchase in bought:
        found.append(quote(arsenal, company, purchase, [own.box for own in found if own.box], diagram_only))
    return found


def quote(
    arsenal: Arsenal, company: str | None, purchase: Purchase, taken: Sequence[Box] = (), diagram_only: bool = False
) -> Quote:
    """`taken` has a box for each platoon that is already bought. A company that we do not list may buy anything."""
    listed = arsenal.companies.get(company or "")
    purchase = as_fielded(listed, purchase)
    if faults := tuple(faults_in_itself(arsenal, purchase)):
        return Quote(0, None, True, faults)
    reasons = []
    for box, name in _places(arsenal, company, purchase):
        platoon = arsenal.platoons.get(name)
        reason = platoon and misfit(arsenal, platoon, purchase.tanks)
        if not reason and taken.count(box) < box.most:
            return _priced(arsenal, purchase, box, platoon)
        reasons.append(reason or f"the diagram has room for only {box.most} under {box.name}")
    house = _priced(arsenal, purchase, None, None)
    if not listed:
        return house
    outside = list(_house_faults(arsenal, listed, purchase))
    if diagram_only:
        outside = outside or [f"the {listed.name}'s diagram has no such {ROLES[purchase.role]} platoon"]
    return house._replace(faults=tuple(reasons[:1] or outside) if outside else ())


def offers(arsenal: Arsenal, company: str | None) -> Iterator[tuple[Box, str]]:
    """Each platoon of the diagram, in its box. One whose only tanks a correction has struck off is not offered."""
    listed = arsenal.companies.get(company or "")
    for box in listed.diagram if listed else ():
        struck = _struck_off(arsenal, company, box.role)
        for name in box.platoons:
            platoon = arsenal.platoons.get(name)
            if (platoon or name in arsenal.support) and set(platoon.tanks if platoon else [name]) - struck:
                yield box, name


def house_list(arsenal: Arsenal, company: Company, role: Role) -> tuple[str, ...]:
    """What its house platoons may have. A user's own vehicle serves with any company, until one of them lists it."""
    own = [name for name in arsenal.vehicles if name not in standard_arsenal().vehicles]
    lists = (each.house_list(any_role) for each in arsenal.companies.values() for any_role in ROLES if own)
    listed = set[str]().union(*lists)
    return (*company.house_list(role), *(name for name in own if name not in listed))


def as_fielded(company: Company | None, purchase: Purchase) -> Purchase:
    """A British force that names the Stuart gets the British one."""
    if not company:
        return purchase
    troops = purchase.troops and company.version_of(purchase.troops)
    return purchase.model_copy(update={"tanks": tuple(map(company.version_of, purchase.tanks)), "troops": troops})


def faults_in_itself(arsenal: Arsenal, purchase: Purchase) -> Iterator[str]:
    """What no company could field, even with no limit of points."""
    if bool(purchase.tanks) == bool(purchase.troops):
        yield "needs either tanks or troops"
    known = arsenal.support if purchase.troops else arsenal.vehicles
    for name in dict.fromkeys(purchase.units):
        if name not in known:
            yield unknown("troops" if purchase.troops else "tank", name, known)
    for name, count in Counter(purchase.options).items():
        if not (option := arsenal.options.get(name)):
            yield unknown("option", name, arsenal.options)
        elif not (fitting := sum(tank in option.fits for tank in purchase.tanks)):
            yield f"none of its vehicles may have {option.name}"
        elif count > (most := 1 if option.platoon_points else fitting):
            yield f"may buy at most {most} × {option.name}"


def misfit(arsenal: Arsenal, platoon: TankPlatoon, tanks: tuple[str, ...]) -> str | None:
    """Why these vehicles are not that platoon. It may leave its free vehicles at home."""
    if not (size := platoon.size(tanks)):
        *fewer, most = (str(size.count) for size in platoon.sizes)
        counts = f"{', '.join(fewer)} or {most}" if fewer else most
        return f"the {platoon.name} needs {counts} × {' or '.join(arsenal.vehicles[own].name for own in platoon.tanks)}"
    limits = dict.fromkeys(platoon.tanks, size.count) | platoon.at_most | platoon.attached | Counter(size.free)
    for tank in dict.fromkeys((*tanks, *platoon.at_least)):
        name, count = arsenal.vehicles[tank].name, tanks.count(tank)
        if tank not in limits:
            return f"the {platoon.name} has no {name}"
        if count > limits[tank]:
            return f"the {platoon.name} has at most {limits[tank]} × {name}"
        if count < platoon.at_least.get(tank, 0):
            return f"the {platoon.name} needs at least {platoon.at_least[tank]} × {name}"
    return None


def list_prices(arsenal: Arsenal, platoon: TankPlatoon) -> dict[int, int]:
    """The price of each size, when all its vehicles are of the first kind."""
    return {size.count: size.count * arsenal.vehicles[platoon.tanks[0]].points + size.extra for size in platoon.sizes}


def options_for(arsenal: Arsenal, platoon: TankPlatoon) -> dict[str, VehicleOption]:
    return {name: option for name, option in arsenal.options.items() if set(option.fits) & set(platoon.vehicles)}


def option_price(option: VehicleOption, tanks: int) -> int:
    return option.platoon_points[:tanks][-1] if option.platoon_points else option.points


def usual_rating(arsenal: Arsenal, unit: str) -> Rating:
    """The rating that the price of a vehicle, or of a platoon of troops, is for."""
    return (arsenal.vehicles.get(unit) or arsenal.troops[arsenal.support[unit].teams[0]]).rating


def teams(arsenal: Arsenal, purchase: Purchase) -> list[TeamType]:
    """Its teams, with their options. An option goes to the first vehicles that it fits."""
    if purchase.troops:
        return [arsenal.troops[team] for team in arsenal.support[purchase.troops].teams]
    kinds = [arsenal.vehicles[tank] for tank in purchase.tanks]
    for name, count in Counter(purchase.options).items():
        option = arsenal.options[name]
        fitting = [index for index, tank in enumerate(purchase.tanks) if tank in option.fits]
        for index in fitting if option.platoon_points else fitting[:count]:
            kinds[index] = _with_option(kinds[index], option)
    return kinds


def _with_option(kind: TeamType, option: VehicleOption) -> TeamType:
    guns = {"machine_guns": kind.machine_guns + option.machine_guns, "fifty_cals": kind.fifty_cals + option.fifty_cals}
    return kind.model_copy(update=guns | {"rules": tuple(rule for rule in kind.rules if rule not in option.removes)})


def _units(arsenal: Arsenal, name: str) -> tuple[str, ...]:
    return arsenal.platoons[name].vehicles if name in arsenal.platoons else (name,)


def _struck_off(arsenal: Arsenal, company: str | None, role: Role) -> set[str]:
    """What a correction takes out of a company's house list is barred from its diagram too."""
    standard, corrected = (own.companies.get(company or "") for own in (standard_arsenal(), arsenal))
    return set(standard.house_list(role)) - set(corrected.house_list(role)) if standard and corrected else set()


def _places(arsenal: Arsenal, company: str | None, purchase: Purchase) -> list[tuple[Box, str]]:
    """The diagram's platoons that it might be, with the likeliest first."""
    units = set(purchase.units)
    if units & _struck_off(arsenal, company, purchase.role):
        return []
    places = [(box, name) for box, name in offers(arsenal, company) if box.role == purchase.role]
    shared = {name: len(units.intersection(_units(arsenal, name))) for _, name in places}
    return sorted((place for place in places if shared[place[1]]), key=lambda place: -shared[place[1]])


def _house_faults(arsenal: Arsenal, company: Company, purchase: Purchase) -> Iterator[str]:
    known = arsenal.support if purchase.troops else arsenal.vehicles
    for name in dict.fromkeys(purchase.units):
        if name not in house_list(arsenal, company, purchase.role):
            yield f"a {company.name} has no {known[name].name} among its {purchase.role} platoons"
    sizes = HOUSE_HQ_SIZES if purchase.role == "hq" else HOUSE_PLATOON_SIZES
    if purchase.tanks and len(purchase.tanks) not in sizes:
        yield f"needs {sizes[0]} to {sizes[-1]} tanks"


def _priced(arsenal: Arsenal, purchase: Purchase, box: Box | None, platoon: TankPlatoon | None) -> Quote:
    if purchase.points is not None:
        return Quote(purchase.points, box, False, ())
    if purchase.troops:
        parts = [(arsenal.support[purchase.troops].points, teams(arsenal, purchase)[0].rating)]
    else:
        size = platoon and platoon.size(purchase.tanks)
        paid = [arsenal.vehicles[tank] for tank in purchase.tanks if not (size and tank in size.free)]
        parts = [(kind.points, kind.rating) for kind in paid] + [(size.extra, own.rating) for own in paid[:1] if size]
    points = sum(part for part, _ in parts)
    if rerated := purchase.rating if any(rating != purchase.rating for _, rating in parts) else None:
        at_100 = sum(part / arsenal.ratings[rating].percent for part, rating in parts)
        points = round(at_100 * arsenal.ratings[rerated].percent / _PRICE_STEP) * _PRICE_STEP
    points += sum(option_price(arsenal.options[name], len(purchase.tanks)) for name in purchase.options)
    return Quote(max(points, 0), box, bool(rerated or not box), ())
