"""Stacking: ground and air are counted apart, side by side (O-46, AS-4.026, AS-4.034)."""

from collections.abc import Sequence

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.space.hexes import Hex


def why_no_room(battle: Battle, arriving: Sequence[Unit], hex_: Hex, flying: bool) -> Refusal | None:
    figures = battle.setting.values.figures
    names = [unit.id for unit in arriving]
    side = arriving[0].side
    there = [
        unit
        for unit in battle.at(hex_)
        # Descending troops keep their place on the ground.
        if unit.side == side and (unit.flying and not unit.lands) == flying and unit.id not in names
    ]
    stack = [*there, *arriving]
    if flying:
        if sum(unit.type.sixths for unit in stack) <= 6 * figures.air_stack.value:
            return None
        rule = "AS-4.034" if arriving[0].plane else "AS-4.026"
        return Refusal(f"At most {figures.air_stack.value} armour points of your aircraft fit in a hex.", rule)
    most = battle.setting.scenario.stacking or figures.ground_stack.value
    if sum(unit.squads if unit.type.infantry else 3 for unit in stack if not unit.type.building) <= 3 * most:
        return None
    return Refusal(f"At most {most} of your vehicles fit in a hex; 3 squads count as one.", "O-46")
