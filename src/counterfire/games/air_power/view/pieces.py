"""Units, Blinds and the aircraft as pieces, with their cards."""

from collections.abc import Iterator
from dataclasses import replace

from counterfire.gamebase.open_table.drawing import SCALE, xy
from counterfire.gamebase.scene import Card, Fact, Piece, Point, memo_by_identity
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.state import AIRCRAFT, Battle, Blind, Flight, Unit
from counterfire.games.air_power.view import reference
from counterfire.games.air_power.view.board import STRIP, near_side, ring
from counterfire.space import plane

_SIZE = (1.3 * SCALE, 1.3 * SCALE)
"""A little over the 1" of a disc, so that it can be read and gripped."""


def pieces(battle: Battle) -> Iterator[Piece]:
    """A masked battle holds only the viewer's own hidden units."""
    yield from (memo_by_identity(_unit, battle, unit, battle.setting) for unit in battle.units.values())
    yield from map(_blind, battle.blinds.values())
    for side, army in battle.armies.items():
        yield from (_unit(battle, unit, where="hidden") for unit in army.hidden.value or () if unit.at != (0, 0))
        waiting = (unit for unit in battle.reserves.values() if unit.side == side)
        for number, unit in enumerate(waiting):
            yield replace(_unit(battle, unit, where="reserve"), at=reserve_place(battle, side, number), reach="")
    if battle.flight:
        yield _aircraft(battle, battle.flight)


def reserve_place(battle: Battle, side: str, number: int) -> Point:
    """Where a side's reserve with this number is drawn beside the table. Number -1 is the heading's place."""
    wide, deep = xy((battle.ground.width, battle.ground.depth))
    pitch = min(52, (deep / 2 - 50) / max(1, len(battle.setting.sides[side].reserves)))
    top = deep / 2 if side == near_side(battle.setting) else 0
    return wide + STRIP / 2 + 3, top + (14 if number < 0 else 44 + number * pitch)


def _unit(battle: Battle, unit: Unit, *_: object, where: str = "") -> Piece:
    marks = {"suppressed": unit.suppressed, "fired": unit.fired, "activated": unit.activated, where: bool(where)}
    states = [mark for mark, marked in marks.items() if marked]
    facts = [
        Fact("Disruption", f"{unit.disruption} of {unit.type.cohesion}", gauge=(unit.disruption, unit.type.cohesion))
    ]
    facts += [Fact("State", ", ".join(states))] if states else []
    quality, target = "veteran" if unit.quality > 0 else "raw", battle.as_target(unit)
    facts += [Fact("Quality", f"{quality}, counted in its Reaction", "house")] * bool(unit.quality)
    if where != "reserve" and target.cover != "none":
        facts.append(Fact("Cover", target.cover))
    now = {"reaction": target.reaction} | ({"move": 0} if movement.pinned(unit) else {})
    facts += [fact for fact in reference.unit_facts(unit.type.model_copy(update=now)) if fact.value != "–"]
    return Piece(
        unit.id,
        xy(unit.at),
        unit.side,
        "ap-flak-tank" if unit.type.flak and unit.type.vehicle else f"ap-{unit.type.kind}",
        f"{unit.type.code}·{unit.id.rpartition('-')[2]}",
        " ".join(["S"] * unit.suppressed + ["✸"] * unit.fired + ["✓"] * unit.activated),
        Card(unit.name, tuple(facts), "C-54", unit.side),
        unit.facing,
        str(unit.disruption or ""),
        ("ap-disc", *(f"ap-{state}" for state in states)),
        reach=ring(unit.at, unit.type.flak_range or unit.type.range[1]),
        size=_SIZE,
    )


def _blind(blind: Blind) -> Piece:
    held = blind.units.value
    text = "unknown" if held is None else ", ".join(unit.name for unit in held) or "nothing: a dummy"
    card = Card(blind.name, (Fact("Holds", text), Fact("Suppressions", str(blind.suppressions))), "C-36", blind.side)
    caption = blind.name + ("" if held is None else f" ({len(held) or 'dummy'})")
    styles = ("ap-blind", *["ap-activated"] * blind.activated)
    marks = "S" * min(blind.suppressions, 4) + "✓" * blind.activated
    return Piece(blind.id, xy(blind.at), blind.side, "ap-blind", caption, marks, card, styles=styles, size=_SIZE)


def _aircraft(battle: Battle, flight: Flight) -> Piece:
    kind, heading = battle.values.aircraft[flight.type], battle.setting.forward(flight.side)
    facts = (
        Fact("Dice", f"{flight.sortie.dice_left}D", kind.source),
        Fact("Reaction", f"{flight.sortie.reaction}D", kind.source),
    )
    at, card = xy(plane.step(flight.at, heading, -250, 150)), Card(kind.name, facts, "C-55", flight.side)
    badge = str(flight.sortie.disruption or "")
    return Piece(AIRCRAFT, at, flight.side, "ap-aircraft", "", "", card, heading, badge, ("ap-flying",), size=(44, 44))
