"""The whole printout: the briefing, the table plan, each force and the reference sheet."""

from collections.abc import Iterator

from counterfire.gamebase.printing import sections
from counterfire.gamebase.printing.blocks import Block, Boxes, Grid, Heading, Paragraph
from counterfire.gamebase.printing.marks import SEAT_COLOURS, Drawing
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.title import Title
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.abilities import abilities, ability_name
from counterfire.games.tank_aces.printing import table
from counterfire.games.tank_aces.printing.forces import force_section, portrait
from counterfire.games.tank_aces.rules.missions.scrapyard import GOES_ON
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, SIDES, Player, Setting
from counterfire.games.tank_aces.state import Battle

_TANKS = {
    "The turn": "F-6 F-7 F-1 F-3 F-4",
    "Movement": "F-8 F-9 F-11 F-12 F-13 F-17 F-18",
    "Shooting": "F-21 F-23 F-24 F-25 F-27 F-28 F-30 F-32 F-33 F-34 F-35 F-37",
}
_ACES = {"Aces": "TA-B1 TA-B4 F-47 F-48 F-49 F-50"}
_PLATOONS = {
    "Infantry and assaults": "F-82 F-26 F-38 F-83 F-84 F-85 F-86",
    "Command and morale": "F-19 F-49 F-52 F-53 F-55 F-60",
}
_SPECIAL_RULES = {
    "F-14": "wide-tracks",
    "F-15": "overloaded unreliable",
    "F-36": "protected-ammo",
    "F-39": "stabiliser smooth-ride",
    "F-40": "semi-indirect",
    "F-41": "slow-traverse limited-vision",
    "F-42": "hen-and-chicks",
    "F-43": "schurzen",
    "F-63": "recce",
}
_LIGHTS = {"night": "F-65 F-66 F-67", "dawn": "F-65 F-66 F-67 F-68", "fog": "F-69"}


def printout(title: Title[Battle], battle: Battle) -> Printout:
    setting = battle.setting
    sides = {seat: [_summary(setting, player)] for seat, player in setting.players.items()}
    more = [*sections.rules(title, {"Setting up": table.rules(setting)}), *table.sketches(battle)]
    more.append(Boxes("Turns", [*map(str, range(1, (setting.turn_limit or max(GOES_ON) + 1) + 1))]))
    light = [Paragraph(f"{setting.light.capitalize()}.", "The light:")] * (setting.light != "day")
    parts = [
        sections.briefing(title, title.briefing(battle), sides, light, more, _line_up(setting)),
        table.plan(battle),
        *(
            _force(setting, player, colour)
            for player, colour in zip(setting.players.values(), SEAT_COLOURS, strict=False)
        ),
        Section("Reference", list(_reference(title, setting)), columns=3, size=9.5, one_sheet=True),
    ]
    return Printout(setting.scenario.title, title.name, parts)


def _line_up(setting: Setting) -> list[Drawing]:
    """Two kinds of each side's vehicles, facing the other's."""
    allies, axis = (
        list({unit.type: unit for unit in setting.units.values() if unit.side == side and unit.tank}.values())[:2]
        for side in SIDES
    )
    facing_left = [portrait(unit, setting.values).mirrored() for unit in axis]
    return [*(portrait(unit, setting.values) for unit in allies[::-1]), *facing_left]


def _summary(setting: Setting, player: Player) -> Block:
    tanks = sum(unit.tank for unit in setting.units.values() if unit.seat == player.seat)
    skills = "; ".join(map(ability_name, player.abilities))
    led = f"{counted(tanks, 'vehicle')}. Commander: {player.ace}"
    return Paragraph(f"{led}." + f" Abilities: {skills}." * bool(skills), "Force:")


def _force(setting: Setting, player: Player, colour: str) -> Section:
    units = [unit for unit in setting.units.values() if unit.seat == player.seat and unit.role != AMBUSH_PARTY]
    held = [Paragraph(own.effect, f"{own.name}:") for own in abilities().values() if own.rule in player.abilities]
    more: list[Block] = [Heading(f"{player.ace}: abilities", colour), *held] if held else []
    return force_section(player.name, "Force list and unit cards", units, setting.values, colour, more)


def _reference(title: Title[Battle], setting: Setting) -> Iterator[Block]:
    kinds = [unit.type for unit in setting.units.values()]
    fielded = {rule for kind in kinds for rule in kind.rules}
    topics = _TANKS | (_PLATOONS if setting.platoons else _ACES)
    topics |= {
        "Bombardments": "F-75 F-76 F-77 F-78 F-79" * any(kind.bombardment for kind in kinds),
        "Special rules": " ".join(id_ for id_, names in _SPECIAL_RULES.items() if fielded & set(names.split())),
        "The light": _LIGHTS.get(setting.light, ""),
        "Objectives and Edges": "F-56" + " TA-B9 TA-B10" * setting.tactical_edges,
    }
    yield from sections.rules(title, {heading: ids for heading, ids in topics.items() if ids})
    terrains = dict.fromkeys(feature.terrain for feature in setting.ground.features)
    if rows := [(own.name, own.going.replace("-", " "), own.sight.replace("-", " ")) for own in terrains]:
        yield from (Heading("This table's terrain"), Grid(("Terrain", "Going", "Sight"), rows))
