"""A force on paper: its list, and a card for each kind of team."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from counterfire.gamebase.open_table.paper_art import picture
from counterfire.gamebase.printing.blocks import Block, Grid
from counterfire.gamebase.printing.cards import Deck, PrintedCard
from counterfire.gamebase.printing.marks import SEAT_COLOURS, Drawing
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Title
from counterfire.games.tank_aces import buying, forces
from counterfire.games.tank_aces.companies import ROLES
from counterfire.games.tank_aces.scenario import ForceFile
from counterfire.games.tank_aces.setting import Player, Unit
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.view.diagrams import with_counts
from counterfire.games.tank_aces.view.likeness import model_of_type
from counterfire.games.tank_aces.view.reference import team_facts

_IN_FIGURES = ("Armour", "Gun")


def force_printout(title: Title[Any], force: ForceFile, values: Values) -> Printout:
    """A force by itself, with its prices. It must have passed `forces.check_force`."""
    units = forces.list_teams(Player("", "", "", "", "", ()), "a", force, values, with_troops=True)
    prices = [quote.points for quote in buying.quotes(values, force.company, force.platoons)]
    subtitle = f"{values.companies[force.company].name}, {sum(prices)} points"
    return Printout(force.name, title.name, [force_section(force.name, subtitle, units, values, prices=prices)])


def force_section(
    name: str,
    subtitle: str,
    units: Sequence[Unit],
    values: Values,
    colour: str = SEAT_COLOURS[0],
    more: Iterable[Block] = (),
    prices: Sequence[int] = (),
) -> Section:
    rows = [_platoon(list(teams)) for _, teams in groupby(units, lambda unit: unit.platoon)]
    priced = [(*row, str(price)) for row, price in zip(rows, prices, strict=False)]
    columns = ("Platoon", "Teams", "Rating", *["Points"] * bool(prices))
    counts = Counter((unit.type, unit.rating) for unit in units)
    kinds = {(unit.type, unit.rating): unit for unit in units}
    cards = [_card(unit, counts[key], values, colour) for key, unit in kinds.items()]
    return Section(name, [Grid(columns, priced or rows), *more, Deck(cards)], subtitle, colour, cards=True)


def portrait(unit: Unit, values: Values) -> Drawing:
    return picture(model_of_type(values, unit.type), unit.nation)


def _rating(unit: Unit) -> str:
    return unit.rating.replace("-", " ").title()


def _platoon(teams: list[Unit]) -> tuple[str, ...]:
    first = teams[0]
    role = next(name for role, name in ROLES.items() if role == first.role)
    number = first.platoon.rpartition(" ")[2]
    listed = with_counts(team.type.name for team in teams)
    ace = ", led by the ace" * any(team.starts_as_ace for team in teams)
    return f"{number}. {role}", listed + ace, _rating(first)


def _card(unit: Unit, count: int, values: Values, colour: str) -> PrintedCard:
    kind, gun = unit.type, unit.type.gun
    armour = [Fact(key.capitalize(), str(getattr(kind, key)), kind.source_of(key)) for key in ("front", "side", "top")]
    shooting = (f'{gun.range}"', gun.rof, gun.anti_tank, f"{gun.firepower}+") if gun else ()
    labels = ("Range", "ROF", "Anti-tank", "Firepower")
    figures = [Fact(label, str(value), kind.source_of("gun")) for label, value in zip(labels, shooting, strict=False)]
    tests = Fact("Tests", f"Motivation {unit.motivation}+, Skill {unit.skill}+, is hit on {unit.hit_on}+")
    facts = [fact for fact in team_facts(kind, unit.mobility) if fact.label not in _IN_FIGURES and fact.value != "none"]
    facts += [Fact("Against tanks in an assault", str(kind.tank_assault))] * (kind.kind == "infantry")
    rows = [armour * kind.armoured, figures]
    return PrintedCard(
        kind.name, _rating(unit), portrait(unit, values), colour, rows, [tests, *facts], corner=f"× {count}"
    )
