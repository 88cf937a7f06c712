"""A company's diagram as the force builder offers it, and the purchase that each of its forms asks for (F-94).

The club campaign's force lists use these too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files.schema import validate
from counterfire.gamebase.force_builder import Action, Ask, Choice, Form, Slot, number
from counterfire.gamebase.open_table import models
from counterfire.gamebase.wording import counted, sentence
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.buying import Purchase
from counterfire.games.tank_aces.companies import ROLES, Box, Role, TankPlatoon, arsenal
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.games.tank_aces.view.diagrams import option_prices, price_list, with_counts
from counterfire.games.tank_aces.view.likeness import model_of_type

MOST_TEAMS = 30
BEYOND = "Beyond the diagram"
PRICES = "Prices are from the players' catalogue at BSData, for the usual rating. Any other rating has a house price."
ADD_OTHER = "Add the platoon"

_OWN_PRICE = Ask("number", "points", "Your book's cost, if it differs")
_TROOPS = "A Scrapyard battle leaves infantry and guns off the table."


def symbol(values: Values, company: str | None, kind: TeamType) -> str:
    listed = values.companies.get(company or "")
    return models.symbol(model_of_type(values, kind), listed.nation if listed else "us")


def symbols(values: Values, company: str | None, purchase: Purchase) -> tuple[str, ...]:
    """A picture of each team. There are none if it names something that has since been deleted."""
    if any(buying.faults_in_itself(values, purchase)):
        return ()
    return tuple(symbol(values, company, kind) for kind in buying.teams(values, purchase))


def slots(values: Values, company: str | None, taken: Sequence[Box], no_support: str) -> Iterator[Slot]:
    """`no_support` says why the force may have no Support platoons, if it may not."""
    offered = list(buying.offers(values, company))
    for box in dict.fromkeys(box for box, _ in offered):
        full = f"The diagram has room for only {box.most}." * (taken.count(box) >= box.most)
        barred = no_support * (box.role == "support") or full
        choices = (_choice(values, company, box, name, barred) for own, name in offered if own == box)
        yield Slot(ROLES[box.role], box.name, tuple(choices), taken.count(box), box.most)
    known = _house_units(values, company)
    if own := [name for name in known if name in values.vehicles and name not in arsenal().vehicles]:
        yield Slot(BEYOND, "Your own vehicles", tuple(_own_vehicle(values, company, name) for name in own))
    yield Slot(BEYOND, "House platoons", (_any_other(values, known),))


def _choice(values: Values, company: str | None, box: Box, name: str, barred: str) -> Choice:
    sends = {"platoon": name, "role": box.role}
    asks: tuple[Ask, ...]
    if not (platoon := values.platoons.get(name)):
        troops = values.support[name]
        teams = [values.troops[team] for team in troops.teams]
        picture, asks = symbol(values, company, teams[-1]), (rating_menu(values, name), _OWN_PRICE)
        notes = tuple(filter(None, (f"It has {with_counts(team.name for team in teams)}.", _TROOPS, troops.doubt)))
        house = troops.source_of("points") == "house"
        return Choice(
            troops.name, sends, troops.points, counted(len(teams), "team"), picture, asks, barred, house, notes
        )
    cheapest = _smallest(platoon, sorted(platoon.tanks, key=lambda tank: values.vehicles[tank].points))
    least = sum(values.vehicles[tank].points for tank in cheapest.elements()) + platoon.sizes[0].extra
    kinds = [values.vehicles[tank] for tank in platoon.tanks]
    text = " or ".join(dict.fromkeys(kind.code or kind.name for kind in kinds))
    asks = (*_counts(values, company, platoon), rating_menu(values, platoon.tanks[0]), _OWN_PRICE)
    picture, notes = symbol(values, company, kinds[0]), tuple(_notes(values, platoon))
    return Choice(platoon.name, sends, least, text, picture, asks, barred, platoon.source == "house", notes)


def _smallest(platoon: TankPlatoon, preferred: Sequence[str]) -> Counter[str]:
    tanks, size = Counter(platoon.at_least), platoon.sizes[0].count
    for tank in preferred:
        tanks[tank] = min(tanks[tank] + max(0, size - tanks.total()), platoon.at_most.get(tank, size))
    return tanks


def _counts(values: Values, company: str | None, platoon: TankPlatoon) -> Iterator[Ask]:
    usual, largest = _smallest(platoon, platoon.tanks), platoon.sizes[-1].count
    for tank, most in (dict.fromkeys(platoon.tanks, largest) | platoon.at_most | platoon.attached).items():
        kind = values.vehicles[tank]
        note = f"{kind.points} each{', as an extra' * (tank in platoon.attached)} · {_figures(kind)}"
        yield Ask(
            "count", f"tank.{tank}", kind.name, str(usual[tank]), note, 0, most, {}, symbol(values, company, kind)
        )
    for name, option in buying.options_for(values, platoon).items():
        kind_of_field, none = ("tick", "") if option.platoon_points else ("count", "0")
        yield Ask(kind_of_field, f"option.{name}", option.name, none, option_prices(option, platoon), most=MOST_TEAMS)


def _figures(kind: TeamType) -> str:
    gun = f'Anti-tank {kind.gun.anti_tank}, range {kind.gun.range}"' if kind.gun else "machine-guns only"
    return f"Armour {kind.front}/{kind.side}/{kind.top} · {gun}"


def _notes(values: Values, platoon: TankPlatoon) -> Iterator[str]:
    yield f"Sizes and prices: {price_list(values, platoon)}."
    if free := platoon.sizes[0].free:
        yield f"The price includes {with_counts(values.vehicles[tank].name for tank in free)}."
    entries = (platoon, *(values.vehicles[tank] for tank in platoon.vehicles))
    for entry in (*entries, *buying.options_for(values, platoon).values()):
        yield from [f"Doubt, {entry.name}: {entry.doubt}"] * bool(entry.doubt)


def rating_menu(values: Values, unit: str = "") -> Ask:
    usual = f"{values.ratings[buying.usual_rating(values, unit)].name}, as usual" if unit else "As usual"
    return Ask("menu", "rating", "Rating", menu={"": usual} | {id_: own.name for id_, own in values.ratings.items()})


def role_menu() -> Ask:
    return Ask("menu", "role", "Role", menu={"": "As usual", **{str(role): name for role, name in ROLES.items()}})


def _house_units(values: Values, company: str | None) -> list[str]:
    every = [*values.vehicles, *values.support]
    listed = values.companies.get(company or "")
    allowed = {name for role in ROLES for name in buying.house_list(values, listed, role)} if listed else set(every)
    return [name for name in every if name in allowed]


def _own_vehicle(values: Values, company: str | None, name: str) -> Choice:
    kind = values.vehicles[name]
    picture = symbol(values, company, kind)
    count = Ask("count", "count", kind.name, "2", f"{kind.points} each · {_figures(kind)}", 1, MOST_TEAMS, {}, picture)
    asks = (count, role_menu(), rating_menu(values, name))
    return Choice(kind.name, {"unit": name}, kind.points, "By the tank", picture, asks, house=True)


def _any_other(values: Values, known: list[str]) -> Choice:
    entries = {name: values.vehicles.get(name) or values.support[name] for name in known}
    menu = {name: f"{own.name}, {own.points}{' each' * (name in values.vehicles)}" for name, own in entries.items()}
    count = Ask("count", "count", "How many", "3", "Infantry and guns come as a whole platoon.", 1, MOST_TEAMS)
    asks = (count, Ask("menu", "unit", "Of what", menu=menu), role_menu(), rating_menu(values), _OWN_PRICE)
    notes = ("A platoon that the diagram lacks is priced by the tank, which is a house price.",)
    return Choice("Any other platoon", {}, None, "Bought by the tank", "", asks, notes=notes, verb=ADD_OTHER)


def terms(values: Values, company: str | None, form: Form) -> Purchase:
    """The role, rating and own price that a form gives, with nothing bought yet."""
    points = number(form, "points", "The cost", 0, 9999) if form.get("points") else None
    role = form.get("role") or _usual_role(values, company, form.get("unit", ""))
    return validate(Purchase, {"role": role, "rating": form.get("rating") or None, "points": points})


def _usual_role(values: Values, company: str | None, unit: str) -> Role:
    """The unit's role in the company. An unlisted unit is Support if it is troops, or else Combat."""
    listed = values.companies.get(company or "")
    roles: tuple[Role, ...] = ("combat", "weapons", "support")
    found = (role for role in roles if listed and listed.version_of(unit) in listed.house_list(role))
    return next(found, "support" if unit in values.support else "combat")


def purchase(values: Values, company: str | None, form: Form) -> Purchase:
    """A platoon of the diagram, or so many of one unit."""
    asked = dict(terms(values, company, form))
    if not (name := form.get("platoon")):
        unit, count = form.get("unit", ""), number(form, "count", "The number of teams", 1, MOST_TEAMS)
        if unit not in values.vehicles and unit not in values.support:
            raise BadInput(unknown("tank", unit, values.vehicles))
        return validate(Purchase, asked | ({"tanks": (unit,) * count} if unit in values.vehicles else {"troops": unit}))
    if name not in (offered := [name for _, name in buying.offers(values, company)]):
        raise BadInput(unknown("platoon", name, offered))
    if not (platoon := values.platoons.get(name)):
        return validate(Purchase, asked | {"troops": name})
    tanks = _repeated(form, "tank", {own: values.vehicles[own].name for own in (*platoon.tanks, *platoon.attached)})
    tanks += size.free if (size := platoon.size(tanks)) else ()
    if misfit := buying.misfit(values, platoon, tanks):
        raise BadInput(sentence(misfit))
    options = _repeated(form, "option", {key: option.name for key, option in values.options.items()})
    return validate(Purchase, asked | {"tanks": tanks, "options": options})


def _repeated(form: Form, prefix: str, names: dict[str, str]) -> tuple[str, ...]:
    """Each id, as many times as its field says."""
    filled = [key for key in names if form.get(f"{prefix}.{key}")]
    return tuple(key for key in filled for _ in range(number(form, f"{prefix}.{key}", names[key], 0, MOST_TEAMS)))


def platoon_in(values: Values, box: Box | None, bought: Purchase) -> str:
    """Which of the box's platoons it is, if any."""

    def fits(name: str) -> bool:
        platoon = values.platoons.get(name)
        return not buying.misfit(values, platoon, bought.tanks) if platoon else name == bought.troops

    return next(filter(fits, box.platoons if box else ()), "")


def form_of(values: Values, platoon: str, bought: Purchase) -> Form:
    """The form that would buy it again. A house platoon of several kinds of tank has none."""
    if not platoon and len(set(bought.units)) != 1:
        return {}
    form = {
        "role": bought.role,
        "rating": bought.rating or "",
        "points": "" if bought.points is None else bought.points,
    }
    if not platoon:
        form |= {"unit": bought.units[0], "count": len(bought.units)}
    else:
        plan = values.platoons.get(platoon)
        form |= {"platoon": platoon} | {
            f"tank.{tank}": bought.tanks.count(tank) for tank in (plan.vehicles if plan else ())
        }
        form |= {f"option.{name}": count for name, count in Counter(bought.options).items()}
    return {name: str(value) for name, value in form.items()}


def mounts(values: Values, tanks: Sequence[str]) -> list[tuple[str, str]]:
    """The id and short name of each kind of tank that an ace could take. A platoon of one kind needs no id."""
    kinds = {tank: values.vehicles[tank] for tank in tanks if tank in values.vehicles}
    return [(tank, kind.code or kind.name) for tank, kind in kinds.items() if not kind.escort] or [("", "")]


def ace_mark(values: Values, tanks: Sequence[str]) -> str:
    (_, first), *others = mounts(values, tanks)
    return f"★ The ace's {first if others else 'tank'}"


def mount_actions(values: Values, index: int, tanks: Sequence[str], has_ace: bool) -> tuple[Action, ...]:
    kinds = mounts(values, tanks)
    return tuple(
        Action(f"Ace in {name}" if kinds[1:] else "Ace here", {"mount": str(index), "tank": tank})
        for tank, name in kinds[has_ace:]
    )


def described(values: Values, role: Role, rating: str | None, parts: Sequence[str]) -> str:
    """A platoon's vehicles and options, role and rating, for a line under its name."""
    known = values.vehicles | values.options
    made_of = with_counts(known[own].name if own in known else own for own in parts)
    rated = next((own.name for id_, own in values.ratings.items() if id_ == rating), "")
    return " · ".join(filter(None, (made_of, ROLES[role], rated)))
