"""The whole printout: the briefing, the counters, record sheets, the reference card and the map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from counterfire.gamebase.printing import sections
from counterfire.gamebase.printing.blocks import Block, Paragraph
from counterfire.gamebase.printing.cards import Counters
from counterfire.gamebase.printing.marks import MM, SEAT_COLOURS
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.printing.tiles import Tiles
from counterfire.gamebase.title import Title
from counterfire.games.airstrike.printing import drawing
from counterfire.games.airstrike.printing.briefing import briefing
from counterfire.games.airstrike.printing.record_sheets import record_sheet
from counterfire.games.airstrike.rules.placing import new_unit
from counterfire.games.airstrike.scenario import Purchase
from counterfire.games.airstrike.state import Battle, Unit, type_of
from counterfire.games.airstrike.view import counters, reference

COUNTER_ON_PAPER = 16 * MM
MOST_FOR_SALE = 12
"""Counters of each kind that a side may buy."""
MARKERS = (("Disabled", "D"),) * 8 + (("Stuck", "S"),) * 2 + (("Landed", "L"),) * 3 + (("Turn", "T"),)
_READING = (
    "A counter shows attack / range, then defence. A plane faces the way that its nose points. "
    f"Print at full size, not to fit the page: a counter is {COUNTER_ON_PAPER / MM:.0f} mm wide."
)


def printout(title: Title[Battle], battle: Battle) -> Printout:
    units, map_ = _units(battle), drawing.map_drawing(battle)
    parts = [
        briefing(title, battle, map_),
        Section("Counters", [*_counters(battle, units), *(record_sheet(unit) for unit in units if unit.ogre)]),
        Section("Reference card", list(_reference_card(title, battle, units)), size=9.5),
        Section("", [Tiles(drawing.numbered(battle, map_), COUNTER_ON_PAPER / drawing.COUNTER)]),
    ]
    return Printout(battle.setting.scenario.title, title.name, parts)


def _units(battle: Battle) -> list[Unit]:
    """Those of the scenario, then those for sale or to come, then single squads to make change with."""
    spare, units = battle.copy(), list(battle.units.values())
    for side in battle.setting.scenario.sides:
        units += _for_sale(spare, side.id, side.buy) if side.buy else []
        units += (
            [new_unit(spare, name, side.id) for name in side.reinforcements.types * 2] if side.reinforcements else []
        )
    stacks = Counter((unit.side, type_of(unit.id)) for unit in units if unit.squads > 1)
    for (side_id, type_id), count in stacks.items():
        sizes = [2] * min(count, 3) + [1] * min(3 * count, 6)
        units += [new_unit(spare, type_id, side_id).but(squads=squads) for squads in sizes]
    return sorted(units, key=lambda unit: battle.setting.sides.index(unit.side))


def _for_sale(battle: Battle, side: str, buy: Purchase) -> Iterator[Unit]:
    for type_id in (*buy.types, *buy.aircraft):
        kind = battle.setting.values.units[type_id]
        # A squad costs two sixths of an armour unit, and a counter holds three.
        sixths = 2 * buy.squads / 3 if kind.infantry else 6 * (battle.setting.budget or buy.armour)
        for _ in range(1 if kind.treads else min(MOST_FOR_SALE, ceil(sixths / max(1, kind.sixths)))):
            yield new_unit(battle, type_id, side).but(squads=3 if kind.infantry else 1)


def _counters(battle: Battle, units: list[Unit]) -> Iterator[Block]:
    colours = dict(zip(battle.setting.sides, SEAT_COLOURS, strict=False))
    # Off the map, a unit has no field of fire to work out.
    faces = [drawing.counter(counters.face(battle, unit.but(hex=0)), colours[unit.side]) for unit in units]
    yield Paragraph(_READING)
    yield Counters([*faces, *(drawing.marker(name, letter) for name, letter in MARKERS)], COUNTER_ON_PAPER)


def _reference_card(title: Title[Battle], battle: Battle, units: list[Unit]) -> Iterator[Block]:
    values = battle.setting.values
    absent = {kind.name for kind in values.units.values()} - {unit.type.name for unit in units}
    needed = {
        reference.TURNING: any(unit.plane for unit in units),
        reference.BLASTS: any(unit.type.cruise_missile for unit in units),
    }
    yield from sections.rules(title, {"The turn": "O-1"})
    yield from sections.tables(
        replace(table, rows=[row for row in table.rows if row[0].value not in absent])
        for table in reference.tables(values)
        if needed.get(table.title, True)
    )
    yield sections.HOUSE_VALUES
