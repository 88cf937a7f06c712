"""A force on paper: its list, and a card for each kind of unit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from counterfire.gamebase.open_table.paper_art import picture
from counterfire.gamebase.printing.blocks import Block, Grid
from counterfire.gamebase.printing.cards import Deck, PrintedCard
from counterfire.gamebase.printing.marks import SEAT_COLOURS
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Title
from counterfire.games.air_power.scenario import UnitEntry
from counterfire.games.air_power.values import Aircraft, UnitType, Values
from counterfire.games.air_power.view.likeness import model_of_aircraft, model_of_type
from counterfire.games.air_power.view.reference import unit_facts

_QUALITIES = {"raw": "Raw: one Reaction Die fewer", "veteran": "Veteran: one more Reaction Die"}


def force_printout(
    title: Title[Any], name: str, units: Sequence[UnitEntry], values: Values, nation: str, aircraft: str = ""
) -> Printout:
    """A force by itself. `nation` is for the paint of its models."""
    rows = [(called(unit, values), str(count)) for unit, count in Counter(map(_plain, units)).items()]
    blocks = [Grid(("Unit", "How many"), rows), deck(units, values, nation, aircraft)]
    return Printout(name, title.name, [Section(name, blocks, "Force list and unit cards", cards=True)])


def called(unit: UnitEntry, values: Values) -> str:
    return values.units[unit.type].name + f" ({unit.quality})" * (unit.quality != "regular")


def deck(
    units: Iterable[UnitEntry], values: Values, nation: str, aircraft: str, colour: str = SEAT_COLOURS[0]
) -> Block:
    cards = [_unit_card(unit, count, values, nation, colour) for unit, count in Counter(map(_plain, units)).items()]
    if aircraft:
        cards.append(_aircraft_card(values.aircraft[aircraft], model_of_aircraft(aircraft), nation, colour))
    return Deck(cards, picture_height=48)


def _plain(unit: UnitEntry) -> UnitEntry:
    """Without its place."""
    return UnitEntry(type=unit.type, quality=unit.quality)


def _dice(kind: UnitType | Aircraft) -> list[Fact]:
    labels = {"firepower": "Firepower", "anti_tank": "Anti-Tank"}
    return [Fact(label, str(getattr(kind, key) or "–"), kind.source_of(key)) for key, label in labels.items()]


def _unit_card(unit: UnitEntry, count: int, values: Values, nation: str, colour: str) -> PrintedCard:
    kind = values.units[unit.type]
    known = {fact.label: fact for fact in unit_facts(kind)}
    reaction = Fact(f"Reaction, {kind.target}", " / ".join(map(str, kind.reaction)), kind.source_of("reaction"))
    bands = zip(("Close", "Effective", "Long"), kind.range, strict=True)
    ranges = [Fact(label, f'{inches}"', kind.source_of("range")) for label, inches in bands]
    traits = {"recon": kind.recon, "fires only ahead": kind.fires_ahead, "tank destroyer": kind.tank_destroyer}
    facts = [known["Move"], *[known["Anti-Tank"]] * bool(kind.anti_tank_range), *[known["Flak"]] * bool(kind.flak)]
    facts += [Fact("Dispersed by", f"{kind.cohesion} Disruption", kind.source_of("cohesion"))]
    facts += [Fact("Rules", ", ".join(name for name, has in traits.items() if has))] * any(traits.values())
    subtitle = _QUALITIES.get(unit.quality, f"Regular {kind.kind}")
    model = picture(model_of_type(values, kind, nation), nation)
    return PrintedCard(
        kind.name, subtitle, model, colour, [[*_dice(kind), reaction], ranges], facts, corner=f"× {count}"
    )


def _aircraft_card(kind: Aircraft, model: str, nation: str, colour: str) -> PrintedCard:
    figures = [*_dice(kind), Fact("Reaction", str(kind.reaction), kind.source_of("reaction"))]
    facts = [Fact("Dispersed by", f"{kind.cohesion} Disruption", kind.source_of("cohesion"))]
    return PrintedCard(kind.name, "Aircraft", picture(model, nation), colour, [figures], facts)
