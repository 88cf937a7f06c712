"""How a game describes its forces to the force builder. One page shows the description, and knows no rule."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from counterfire.engine import BadInput, Json, Refusal
from counterfire.engine.errors import quoted

if TYPE_CHECKING:
    from counterfire.gamebase.printing.pages import Printout
    from counterfire.gamebase.title import Title

Form = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Ask:
    """A field of a form: a "count" with buttons for more and fewer, a "tick", a "menu", a "number" or a "text"."""

    kind: str
    name: str
    label: str
    usual: str = ""
    note: str = ""
    least: int = 0
    most: int = 9999
    menu: Mapping[str, str] = field(default_factory=dict)
    symbol: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """Something to buy. If it asks nothing, one click buys it."""

    name: str
    sends: Form
    """The fields that tell it from the other choices."""
    least: int | None = None
    """Its lowest usual price."""
    text: str = ""
    symbol: str = ""
    asks: tuple[Ask, ...] = ()
    barred: str = ""
    """Why the force may not have it, whatever it costs."""
    house: bool = False
    notes: tuple[str, ...] = ()
    verb: str = "Add to the force"


@dataclass(frozen=True, slots=True)
class Slot:
    """A box of the company diagram. Boxes with the same `row` stand together."""

    row: str
    name: str
    choices: tuple[Choice, ...]
    taken: int = 0
    most: int | None = None


class Action(NamedTuple):
    label: str
    sends: Form


@dataclass(frozen=True, slots=True)
class Bought:
    name: str
    points: int
    text: str = ""
    symbols: tuple[str, ...] = ()
    house: bool = False
    """Its price is a house value."""
    mark: str = ""
    menus: tuple[Ask, ...] = ()
    """A change to one sends them all, with the purchase's index as `change`."""
    actions: tuple[Action, ...] = ()
    form: Form = field(default_factory=dict)
    """The form that would buy it. Sent with the purchase's index as `replace`, it takes the purchase's place."""


class Price(NamedTuple):
    text: str
    barred: bool


@dataclass(frozen=True, slots=True)
class ForceList:
    company: str
    limit: int
    bought: tuple[Bought, ...]
    slots: tuple[Slot, ...]
    faults: tuple[Refusal, ...]
    note: str = ""
    """Where the prices come from."""

    @property
    def points(self) -> int:
        return sum(each.points for each in self.bought)

    @property
    def left(self) -> int:
        return self.limit - self.points

    def price_of(self, after: "ForceList", form: Form) -> Price:
        """What the purchase in that form comes to. `after` is this list with the purchase made."""
        points = after.points - self.points
        if form.get("replace"):
            points += self.bought[number(form, "replace", "The purchase", 0, len(self.bought) - 1)].points
        if after.left < 0 and after.left < self.left:
            return Price(f"{points} points, which is {-after.left} more than you have left.", True)
        return Price(f"{points} points" + f", which leaves {after.left}" * (after.left >= 0) + ".", False)


class CompanyOffer(NamedTuple):
    name: str
    symbols: tuple[str, ...]
    like: str
    """The vehicle that a user's own starts from."""


class Fielded(NamedTuple):
    seat: str
    scenario: Json
    limit: int | None
    """The points that the scenario gives that side."""
    note: str = ""
    """What of the force will take no part."""
    options: tuple[str, ...] = ()
    """The keys of the options that would change that."""


class ForceBuilder(ABC):
    """A force is the data of a force file, which has a `name`, a `company` and a `limit`. It may be unfinished."""

    limits: ClassVar[tuple[int, ...]]
    """The points totals on offer, the usual first."""
    vehicles: ClassVar[str]
    """The table of the values that a user's own vehicle is added to."""

    def __init__(self, values: Any) -> None:
        self.values = values

    @abstractmethod
    def companies(self) -> dict[str, CompanyOffer]: ...

    @abstractmethod
    def listed(self, force: Json) -> ForceList: ...

    @abstractmethod
    def changed(self, force: Json, form: Form) -> Json:
        """The force after a form of its list, or one that gives a purchase's index as `remove`."""

    @abstractmethod
    def fielded(self, force: Json, file: str, scenario: Json) -> Fielded:
        """A scenario file's data with the force's file on the side that suits it. BadInput says why it does not fit."""

    @abstractmethod
    def printout(self, title: "Title[Any]", force: Json) -> "Printout":
        """For a force that its game has checked."""

    def limit_for(self, points: int) -> int:
        """For a force whose file gives none."""
        return min((limit for limit in self.limits if limit >= points), default=points)


def number(form: Form, name: str, label: str, least: int, most: int) -> int:
    text = form.get(name, "").strip()
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        found = f", not {quoted(text)}" if text else ""
        raise BadInput(f"{label} should be a whole number from {least} to {most}{found}.")
    return int(text)
