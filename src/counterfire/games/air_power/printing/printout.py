"""The whole printout: the briefing, the table plan, each force and the reference sheet."""

from collections.abc import Iterator

from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.open_table.measuring import briefly
from counterfire.gamebase.open_table.paper_art import picture, piece
from counterfire.gamebase.open_table.table_plan import Feature, Spot, TablePlan, Zone
from counterfire.gamebase.printing import sections
from counterfire.gamebase.printing.blocks import Block, Boxes, Grid, Heading, Paragraph
from counterfire.gamebase.printing.marks import SEAT_COLOURS, Drawing
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.title import Title
from counterfire.games.air_power.printing.forces import called, deck
from counterfire.games.air_power.rules.turn import air_power_dice
from counterfire.games.air_power.scenario import Side
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.view import reference
from counterfire.games.air_power.view.board import patches
from counterfire.games.air_power.view.likeness import aircraft_of, model_of, nation_of
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point

_GROUND = {
    "The turn": "C-2 C-3 C-5 C-6 C-7 C-8 C-9 C-10",
    "Orders": "C-11 C-12 C-13 C-14 C-15",
    "Movement": "C-16 C-17 C-18",
    "Fire": "C-20 C-21 C-23 C-24 C-25 C-26 C-27 C-28 C-29 C-30 C-32",
    "Close assault": "C-59 C-60 C-61",
}
_AIR = {"Aircraft": "AP-2 AP-3 C-43 C-44 AP-4 C-48 AP-5 AP-6 C-52 AP-7 AP-8 AP-9 AP-10 AP-14"}
_OBJECTIVE = SEAT_COLOURS[4]


def printout(title: Title[Battle], battle: Battle) -> Printout:
    setting, scenario = battle.setting, battle.setting.scenario
    colours = dict(zip(setting.sides, SEAT_COLOURS, strict=False))
    weather = " The weather is poor." * setting.poor_weather
    terms = Paragraph(f"It lasts {scenario.turns} turns. {scenario.sides[1].name} sets up first.{weather}")
    sides = {side.id: [_dice(battle, side)] for side in setting.sides.values()}
    more = [*_rules(title, setting), *_tracks(setting)]
    parts = [
        sections.briefing(title, title.briefing(battle), sides, [terms], more, _line_up(battle)),
        _plan(setting, colours),
        *(_force(battle, side, colours[side.id]) for side in setting.sides.values()),
        Section("Reference", list(_reference(title, setting)), columns=3, size=9.5, one_sheet=True),
    ]
    return Printout(scenario.title, title.name, parts)


def _line_up(battle: Battle) -> list[Drawing]:
    """Each side's aircraft and its first unit, facing the other's."""
    setting, rows = battle.setting, []
    for side in setting.sides.values():
        nation = nation_of(setting, side.id)
        ground = [model_of(setting, unit.type, nation) for unit in battle.roster.values() if unit.side == side.id]
        models = [aircraft_of(setting, side.id)] * bool(air_power_dice(battle, side.id)) + ground[:1]
        rows.append([picture(model, nation) for model in models])
    return [*rows[0], *(own.mirrored() for own in rows[1][::-1])]


def _dice(battle: Battle, side: Side) -> Block:
    figures = {
        "Command Dice": side.command_dice,
        "Staff Orders": side.staff_orders,
        "Rally Dice": side.rally_dice,
        "Morale Points": side.morale,
        **({"Army Morale Dice": side.army_morale_dice} if battle.setting.army_morale else {}),
        "Air Power Dice": air_power_dice(battle, side.id),
        "Artillery Response Dice": side.artillery_dice,
    }
    return Grid(list(figures), [[str(figure) for figure in figures.values()]])


def _rules(title: Title[Battle], setting: Setting) -> Iterator[Block]:
    """Those that only some scenarios need."""
    sides = setting.sides.values()
    needed = {
        "C-58": setting.scenario.attacker,
        "C-36 C-37": any(side.blinds for side in sides),
        "C-40": any(side.hidden for side in sides),
        "C-41": any(side.hidden or side.blinds for side in sides),
        "C-34": any(side.artillery_dice for side in sides),
        "C-31": setting.army_morale,
    }
    if ids := " ".join(ids for ids, needs in needed.items() if needs):
        yield from sections.rules(title, {"Rules for this battle": ids})


def _tracks(setting: Setting) -> Iterator[Block]:
    yield Boxes("Turns", [*map(str, range(1, setting.scenario.turns + 1))])
    for side in setting.sides.values():
        yield Boxes(f"Morale Points: {side.name}", [*map(str, range(side.morale, 0, -1))])


def _along(edge: str, inches: int, table: Box) -> tuple[Point, ...]:
    (_, _, east, south), far = table, inches * INCH
    strips = {
        "north": (0, 0, east, min(far, south)),
        "east": (max(0, east - far), 0, east, south),
        "south": (0, max(0, south - far), east, south),
        "west": (0, 0, min(far, east), south),
    }
    return plane.corners(strips[edge])


def _plan(setting: Setting, colours: dict[str, str]) -> Section:
    table, zones, spots = setting.ground.box, [], []
    for side in setting.sides.values():
        colour, nation = colours[side.id], nation_of(setting, side.id)
        zones.append(Zone(f"{side.name} deployment", _along(side.edge, side.deploy, table), colour))
        if side.hidden:
            zones.append(Zone(f"{side.name} units may hide", _along(side.edge, side.hide, table), colour, filled=False))
        starts = [(model_of(setting, setting.values.units[unit.type], nation), unit.at) for unit in side.units]
        starts += [("blind", blind.at) for blind in side.blinds]
        spots += [Spot("", point(at), piece(model, nation, setting.forward(side.id)), 2.4) for model, at in starts]
    zones.append(Zone(f"Objective: {setting.objective.name}", setting.objective.region.corners, _OBJECTIVE))
    listed = zip(setting.ground.features.values(), patches(setting.ground), strict=True)
    features = [
        Feature(own.name if own.name == own.terrain.name else f"{own.name} ({own.terrain.name.lower()})", patch)
        for own, patch in listed
    ]
    return TablePlan(setting.ground.name, table, features, zones, spots).section()


def _force(battle: Battle, side: Side, colour: str) -> Section:
    setting, values = battle.setting, battle.values
    table = setting.ground.box
    starts = {
        "On the table": "; ".join(f"{called(unit, values)} at {briefly(point(unit.at), table)}" for unit in side.units)
    }
    for number, blind in enumerate(side.blinds, 1):
        held = ", ".join(called(unit, values) for unit in blind.units) or "A dummy"
        starts[f"Blind {number}"] = f"{held}, at {briefly(point(blind.at), table)}"
    starts["Hidden"] = ", ".join(called(unit, values) for unit in side.hidden)
    starts["In reserve"] = ", ".join(called(unit, values) for unit in side.reserves)
    note = "Each may be moved within its zone before the battle."
    note += " Shuffle what the Blinds hold." * (len(side.blinds) > 1)
    cards = deck(
        side.every_unit,
        values,
        nation_of(setting, side.id),
        side.aircraft * bool(air_power_dice(battle, side.id)),
        colour,
    )
    listed = Grid(("", ""), [(where, who) for where, who in starts.items() if who])
    blocks = listed, Paragraph(note, note=True), cards
    return Section(side.name, blocks, "Force list and unit cards", colour, cards=True)


def _reference(title: Title[Battle], setting: Setting) -> Iterator[Block]:
    yield from sections.rules(title, _GROUND | (_AIR if setting.air_power else {}))
    fire, laid = setting.values.fire, dict.fromkeys(own.terrain for own in setting.ground.features.values())
    yield Heading("This table's terrain")
    yield Paragraph(f"Light, medium and heavy cover give {fire.light}, {fire.medium} and {fire.heavy} Reaction Dice.")
    for terrain in laid:
        effects = "; ".join(f"{fact.label.lower()} {fact.value}" for fact in reference.terrain_facts(terrain))
        yield Paragraph(f"{effects}.", f"{terrain.name}:")
