"""Stacking: ground and air are counted apart, side by side (O-46, AS-4.026, AS-4.034)."""

from collections.abc import Sequence

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.space.hexes import Hex


def has_room(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> bool:
    stack = {unit.id: unit for unit in arriving}
    side = arriving[0].side
    for name in battle.stacks.get(hex_, ()):
        # Descending troops keep their place on the ground.
        if (unit := battle.units[name]).side == side and (unit.flying and not unit.lands) == flying:
            stack.setdefault(name, unit)
    if flying:
        return sum([unit.type.sixths for unit in stack.values()]) <= 6 * battle.setting.air_stack
    thirds = [unit.squads if unit.type.infantry else 3 for unit in stack.values() if not unit.type.building]
    return sum(thirds) <= 3 * battle.setting.ground_stack


def why_no_room(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> Refusal | None:
    if has_room(battle, arriving, hex_, flying):
        return None
    if flying:
        rule = "AS-4.034" if arriving[0].plane else "AS-4.026"
        return Refusal(f"At most {battle.setting.air_stack} armour points of your aircraft fit in a hex.", rule)
    most = battle.setting.ground_stack
    return Refusal(f"At most {most} of your vehicles fit in a hex; 3 squads count as one.", "O-46")
