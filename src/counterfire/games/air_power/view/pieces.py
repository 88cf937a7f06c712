"""Units, Blinds and the aircraft as pieces, with their cards."""

from collections.abc import Iterator
from dataclasses import replace

from counterfire.gamebase.open_table import models
from counterfire.gamebase.open_table.drawing import SCALE, xy
from counterfire.gamebase.scene import Card, Fact, Piece, Point, Shape, memo_by_identity
from counterfire.gamebase.wording import counted
from counterfire.games.air_power.dice import in_words
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.state import AIRCRAFT, Battle, Blind, Flight, Unit
from counterfire.games.air_power.values import UnitType
from counterfire.games.air_power.view import reference
from counterfire.games.air_power.view.board import ring
from counterfire.games.air_power.view.likeness import aircraft_of, model_of, nation_of
from counterfire.space import plane
from counterfire.space.plane import INCH

_SIZE = (1.5 * SCALE, 1.5 * SCALE)
"""More than the 1" of a disc, so that it can be read and gripped."""
_LONGEST_CAPTION = 20
RUN_IN = 4 * INCH
"""An aircraft is drawn so far short of its target."""


def pieces(battle: Battle) -> Iterator[Piece]:
    """A masked battle holds only the viewer's own hidden units."""
    yield from (memo_by_identity(unit_piece, battle, unit, battle.setting) for unit in battle.units.values())
    yield from map(blind_piece, battle.blinds.values())
    for side, army in battle.armies.items():
        hidden = (unit for unit in army.hidden.value or () if unit.at != (0, 0))
        yield from (memo_by_identity(_hidden, battle, unit, battle.setting) for unit in hidden)
        waiting = (unit for unit in battle.reserves.values() if unit.side == side)
        for number, unit in enumerate(waiting):
            yield memo_by_identity(_in_reserve, battle, unit, number, battle.setting)
    if battle.flight:
        yield _in_flight(battle, battle.flight)


def _hidden(battle: Battle, unit: Unit, *_: object) -> Piece:
    return unit_piece(battle, unit, where="hidden")


def _in_reserve(battle: Battle, unit: Unit, number: int, *_: object) -> Piece:
    piece = unit_piece(battle, unit, where="reserve")
    return piece.but(at=reserve_place(battle, unit.side, number), reach="", styles=(*piece.styles, "aside"))


def reserve_place(battle: Battle, side: str, number: float) -> Point:
    """Reserves wait in a row, just beyond the middle of the edge at which they will come on."""
    setting, ground = battle.setting, battle.ground
    own = setting.sides[side]
    middle = ground.on_edge(own.edge, (ground.width // 2, ground.depth // 2))
    pitch = min(4.5 * INCH, min(ground.width, ground.depth) / (len(own.reserves) + 2))
    along = (number - (len(own.reserves) - 1) / 2) * pitch
    turn = 1 if own.edge in ("north", "east") else -1
    return xy(plane.step(middle, setting.homeward(side), 3.1 * INCH, turn * along))


def unit_piece(battle: Battle, unit: Unit, *_: object, where: str = "") -> Piece:
    marks = {"suppressed": unit.suppressed, "fired": unit.fired, "activated": unit.activated, where: bool(where)}
    states = [mark for mark, marked in marks.items() if marked]
    left, whole = unit.cohesion_left, unit.type.cohesion
    lost = f", after {unit.disruption} Disruption" * bool(unit.disruption)
    facts = [Fact("Cohesion", f"{left} of {whole}{lost}", gauge=(left, whole))]
    facts += [Fact("State", ", ".join(states))] if states else []
    quality, target = "veteran" if unit.quality > 0 else "raw", battle.as_target(unit)
    facts += [Fact("Quality", f"{quality}, counted in its Reaction", "house")] * bool(unit.quality)
    if where != "reserve" and target.cover != "none":
        facts.append(Fact("Cover", target.cover))
    facts += memo_by_identity(_figures, battle, unit.type, bool(movement.pinned(unit)), *target.reaction)
    nation = nation_of(battle.setting, unit.side)
    model = model_of(battle.setting, unit.type, nation)
    covered = ["ap-in-cover"] * (not where and target.cover != "none")
    looks = (*covered, *models.styles(model, nation), *["ot-pinned"] * unit.suppressed, *["spent"] * unit.activated)
    return Piece(
        unit.id,
        xy(unit.at),
        unit.side,
        models.symbol(model, nation),
        unit.name if len(unit.name) <= _LONGEST_CAPTION else unit.name.replace(unit.type.name, unit.type.code),
        "suppressed" if unit.suppressed else "has fired" * (unit.fired and not unit.activated),
        Card(unit.name, tuple(facts), "C-54", unit.side),
        unit.facing,
        styles=("ap-disc", "enlarged", "nameless", *(f"ap-{state}" for state in states), *looks),
        reach=ring(unit.at, unit.type.flak_range or unit.type.range[1]),
        size=_SIZE,
        turret=unit.aim,
        health=(left, whole) if unit.disruption else None,
    )


def _figures(battle: Battle, kind: UnitType, pinned: bool, *reaction: int) -> list[Fact]:
    now = {"reaction": reaction} | ({"move": 0} if pinned else {})
    return [fact for fact in reference.unit_facts(kind.model_copy(update=now)) if fact.value != "–"]


def wrecks(battle: Battle, *_: object) -> list[Shape]:
    """Infantry leaves only scorched ground."""
    shapes = []
    for wreck in battle.wrecks:
        unit = battle.roster[wreck.unit]
        nation = nation_of(battle.setting, unit.side)
        scorch, *remains = models.wreck(model_of(battle.setting, unit.type, nation), nation, wreck.at, wreck.facing)
        shapes += [scorch] if unit.type.kind == "infantry" else [scorch, *remains]
    return shapes


def blind_piece(blind: Blind) -> Piece:
    held = blind.units.value
    text = "unknown" if held is None else ", ".join(unit.name for unit in held) or "nothing: a dummy"
    facts = (Fact("Holds", text), *[Fact("Suppressions", str(blind.suppressions))] * bool(blind.suppressions))
    card = Card(blind.name, facts, "C-36", blind.side)
    caption = blind.name + ("" if held is None else f": {counted(len(held), 'unit') if held else 'a dummy'}")
    styles = (
        "ap-blind",
        "enlarged",
        "nameless",
        "ot-model",
        *["ot-pinned"] * bool(blind.suppressions),
        *["spent"] * blind.activated,
    )
    marks = "suppressed" * bool(blind.suppressions) + f" ×{blind.suppressions}" * (blind.suppressions > 1)
    return Piece(blind.id, xy(blind.at), blind.side, "ot-model-blind", caption, marks, card, styles=styles, size=_SIZE)


def on_its_run(battle: Battle, side: str, target: plane.Point, past: int) -> plane.Point:
    return plane.step(target, battle.setting.forward(side), past)


def aircraft(battle: Battle, side: str, at: Point) -> Piece:
    card = Card(battle.values.aircraft[battle.setting.sides[side].aircraft].name, rule="C-55", seat=side)
    heading = battle.setting.forward(side)
    look = aircraft_of(battle.setting, side), nation_of(battle.setting, side)
    styles = ("ap-flying", *models.styles(*look))
    return Piece(AIRCRAFT, at, side, models.symbol(*look), "", "", card, heading, styles=styles, size=(44, 44))


def _in_flight(battle: Battle, flight: Flight) -> Piece:
    kind, sortie = battle.values.aircraft[flight.type], flight.sortie
    piece = aircraft(battle, flight.side, xy(on_its_run(battle, flight.side, flight.at, -RUN_IN)))
    facts = (
        Fact("Attack", in_words(sortie.dice_left), kind.source),
        Fact("Reaction", in_words(sortie.reaction), kind.source),
    )
    health = (max(0, kind.cohesion - sortie.disruption), kind.cohesion) if sortie.disruption else None
    return replace(piece, card=replace(piece.card, title=kind.name, facts=facts), health=health)
