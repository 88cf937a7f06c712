"""A force list, and what the campaign allows in it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from counterfire.campaign.players import Player
from counterfire.campaign.settings import TurnFigures
from counterfire.campaign.terms import Name
from counterfire.engine import BadInput, IllegalChoice, Refusal
from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Schema, validate
from counterfire.gamebase.wording import sentence
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.buying import Purchase
from counterfire.games.tank_aces.companies import ROLES, Arsenal, Role
from counterfire.games.tank_aces.scenario import MOST_PLATOONS
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import Points, Rating
from counterfire.games.tank_aces.view import ordering

KINDS = {"tanks": "Tanks", "troops": "Infantry or guns", "warrior": "A warrior, or Tiger Ace skills"}


class Platoon(Schema):
    role: Role
    name: Name
    unit: Id | None = None
    """A vehicle or Support platoon of ours, or None for one that was typed in."""
    kind: Literal["tanks", "troops", "warrior"] = "tanks"
    count: Annotated[int, Field(ge=1, le=30)]
    points: Points
    """For the whole platoon."""
    house_price: bool = False
    rating: Rating | None = None
    from_diagram: bool = False
    tanks: Annotated[tuple[Id, ...], Field(max_length=30)] = ()
    """Each vehicle of a platoon from the diagram. An ace takes the first."""
    options: Annotated[tuple[Id, ...], Field(max_length=30)] = ()

    @property
    def title(self) -> str:
        return self.name if self.from_diagram else f"{self.count} × {self.name}"

    @property
    def purchase(self) -> Purchase:
        """It needs a `unit`. Troops with no rating were listed when all troops were Confident Trained."""
        if self.kind == "troops":
            rating = self.rating or "confident-trained"
            return Purchase(role=self.role, troops=self.unit, rating=rating, points=self.points)
        tanks = self.tanks or ((self.unit,) * self.count if self.unit else ())
        return Purchase(role=self.role, tanks=tanks, rating=self.rating, options=self.options, points=self.points)


class Force(Schema):
    platoons: Annotated[tuple[Platoon, ...], Field(max_length=MOST_PLATOONS)] = ()
    ace_in: Annotated[int, Field(ge=0)] | None = None
    """The index of the platoon that has the ace's tank."""

    @property
    def points(self) -> int:
        return sum(platoon.points for platoon in self.platoons)

    @property
    def mount(self) -> Platoon | None:
        return dict(enumerate(self.platoons)).get(self.ace_in) if self.ace_in is not None else None

    def plus(self, platoon: Platoon) -> "Force":
        """The force with one more platoon. An ace with no tank yet joins it, if the rules allow."""
        if len(self.platoons) >= MOST_PLATOONS:
            raise BadInput(f"A force has at most {MOST_PLATOONS} platoons.")
        ace_in = len(self.platoons) if self.ace_in is None and carries_ace(platoon) else self.ace_in
        return Force(platoons=(*self.platoons, platoon), ace_in=ace_in)

    def mounted(self, index: int, tank: str = "") -> "Force":
        """The force with its ace in that platoon and, if it has such a one, in that tank."""
        platoons = list(self.platoons)
        tanks = sorted(platoons[index].tanks, key=lambda own: own != tank)
        platoons[index] = platoons[index].model_copy(update={"tanks": tuple(tanks)})
        return Force(platoons=tuple(platoons), ace_in=index)

    def swapped(self, index: int, platoon: Platoon) -> "Force":
        platoons = (*self.platoons[:index], platoon, *self.platoons[index + 1 :])
        return Force(platoons=platoons, ace_in=self.ace_in)

    def without(self, index: int) -> "Force":
        kept = [number for number in range(len(self.platoons)) if number != index]
        ace_in = kept.index(self.ace_in) if self.ace_in is not None and self.ace_in in kept else None
        return Force(platoons=tuple(self.platoons[number] for number in kept), ace_in=ace_in)


def diagram_platoon(arsenal: Arsenal, company: str | None, name: str, purchase: Purchase) -> Platoon:
    """The platoon of that name from the company's diagram. Its size and options must be legal."""
    plan = arsenal.platoons.get(name)
    misfit = plan and buying.misfit(arsenal, plan, purchase.tanks)
    quote = buying.quote(arsenal, company, purchase, diagram_only=True)
    if fault := misfit or next(iter(quote.faults), None):
        raise IllegalChoice(_refusal(fault))
    platoon = _priced(arsenal, (plan or arsenal.support[name]).name, purchase, quote)
    return platoon.model_copy(update={"from_diagram": True, "tanks": purchase.tanks, "options": purchase.options})


def listed_platoon(arsenal: Arsenal, company: str | None, unit: str, count: int, terms: Purchase) -> Platoon:
    """Any number of one of our vehicles, or a platoon of troops. `terms` has its role, rating and any price."""
    if not (entry := arsenal.vehicles.get(unit) or arsenal.support.get(unit)):
        raise BadInput(unknown("tank", unit, arsenal.vehicles))
    purchase = terms.model_copy(update={"tanks": (unit,) * count} if unit in arsenal.vehicles else {"troops": unit})
    return _priced(arsenal, entry.name, purchase, buying.quote(arsenal, company, purchase))


def _priced(arsenal: Arsenal, name: str, purchase: Purchase, quote: buying.Quote) -> Platoon:
    unit, kind = purchase.units[0], "troops" if purchase.troops else "tanks"
    own = {"role": purchase.role, "name": name, "unit": unit, "kind": kind, "count": len(purchase.units)}
    rating = purchase.rating or buying.usual_rating(arsenal, unit)
    return validate(Platoon, own | {"points": quote.points, "house_price": quote.house_price, "rating": rating})


def described(values: Values, platoon: Platoon) -> str:
    return ordering.described(values, platoon.role, platoon.rating, (*platoon.tanks, *platoon.options))


def carries_ace(platoon: Platoon) -> bool:
    return platoon.role in ("hq", "combat") and platoon.kind == "tanks"


def faults(arsenal: Arsenal, force: Force, player: Player, turn: int, allowed: TurnFigures) -> list[Refusal]:
    return [*_company_faults(arsenal, force, player), *_size_faults(force, turn, allowed), *_ace_faults(force)]


def _company_faults(arsenal: Arsenal, force: Force, player: Player) -> Iterator[Refusal]:
    if not player.company_name:
        yield Refusal("Choose a company first.", "TA-C17")
    if not (player.company and (company := arsenal.companies.get(player.company))):
        return
    from_diagram = [platoon.purchase for platoon in force.platoons if platoon.from_diagram]
    for quote in buying.quotes(arsenal, player.company, from_diagram, diagram_only=True):
        yield from map(_refusal, quote.faults)
    for platoon in force.platoons:
        unit = None if platoon.from_diagram else platoon.unit
        if unit and company.version_of(unit) not in buying.house_list(arsenal, company, platoon.role):
            yield Refusal(f"{company.name} has no {ROLES[platoon.role]} platoon of {platoon.name}.", "TA-C17")


def _refusal(fault: str) -> Refusal:
    return Refusal(sentence(fault), "F-94")


def _size_faults(force: Force, turn: int, allowed: TurnFigures) -> Iterator[Refusal]:
    roles = {platoon.role for platoon in force.platoons}
    if (over := force.points - allowed.force_points) > 0:
        yield Refusal(f"That is {over} over the limit of {allowed.force_points} points.", "TA-C18")
    if "support" in roles and not allowed.support:
        yield Refusal(f"Turn {turn} allows no Support platoons.", "TA-C18")
    if not roles - {"support"}:
        yield Refusal("At least one platoon must be HQ, Combat or Weapons.", "TA-C18")


def _ace_faults(force: Force) -> Iterator[Refusal]:
    if not (force.mount and carries_ace(force.mount)):
        yield Refusal("The ace needs a tank of an HQ or Combat platoon.", "TA-C19")
    for platoon in force.platoons:
        if platoon.kind == "warrior":
            yield Refusal(f"{platoon.name}: no other warriors or Tiger Ace skills are allowed.", "TA-C19")
