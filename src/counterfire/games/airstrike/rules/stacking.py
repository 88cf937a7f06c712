"""Stacking: ground and air are counted apart, side by side (O-46, AS-4.026, AS-4.034)."""

from collections.abc import Sequence

from counterfire.engine import Refusal
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex


def has_room(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> bool:
    """O-46, AS-4.026, AS-4.034. Passengers and squads in a building are in no stack (AS-7.021)."""
    taken = 0
    for unit in arriving:
        taken += _bulk(unit, flying)
    if hex_ in battle.stacks:
        taken += _bulk_there(battle, arriving, hex_, flying)
    return taken <= (6 * battle.setting.air_stack if flying else 3 * battle.setting.ground_stack)


def _bulk_there(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> int:
    taken = 0
    for name in battle.stacks[hex_]:
        unit = battle.units[name]
        # Descending troops keep their place on the ground.
        alongside = unit.side == arriving[0].side and (unit.plane or (unit.copter and not unit.landed)) == flying
        if alongside and name not in [each.id for each in arriving]:
            taken += _bulk(unit, flying)
    return taken


def _bulk(unit: Unit, flying: bool) -> int:
    """In the air, sixths of an armour point; on the ground, thirds of a vehicle."""
    type_ = unit.type
    return type_.sixths if flying else unit.squads if type_.infantry else 0 if type_.building else 3


def why_no_room(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> Refusal | None:
    if has_room(battle, arriving, hex_, flying):
        return None
    if flying:
        rule = "AS-4.034" if arriving[0].plane else "AS-4.026"
        return Refusal(f"At most {battle.setting.air_stack} armour points of your aircraft fit in a hex.", rule)
    most = battle.setting.ground_stack
    return Refusal(f"At most {most} of your vehicles fit in a hex; 3 squads count as one.", "O-46")
