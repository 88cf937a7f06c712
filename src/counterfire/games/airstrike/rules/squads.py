"""Splitting and merging infantry counters (O-28)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit, type_of

MOST_SQUADS = 3


def _occupied(unit: Unit) -> bool:
    return bool(unit.aboard or unit.lands or unit.task or not unit.hex)


def why_not_split(battle: Battle, unit: Unit) -> Refusal | None:
    if battle.phase != MOVEMENT or unit.squads == 1:
        return Refusal("Only a counter of 2 or 3 squads splits, and only in its movement phase.", "O-28")
    if unit.moved or unit.merged or _occupied(unit):
        return Refusal("Infantry splits on its own feet, before it moves or merges.", "O-28")
    return None


def why_not_merge(battle: Battle, unit: Unit, other: Unit) -> Refusal | None:
    alike = unit.type.infantry and unit.type is other.type and unit.points == other.points
    if battle.phase != MOVEMENT or not alike or unit.hex != other.hex or unit.id == other.id:
        return Refusal("Two infantry counters of one type merge in one hex, in their movement phase.", "O-28")
    if _occupied(unit) or _occupied(other):
        return Refusal("Counters merge only on their own feet, and not while at work.", "O-28")
    if unit.squads + other.squads > MOST_SQUADS:
        return Refusal(f"A counter holds at most {MOST_SQUADS} squads.", "O-28")
    return None


def candidates(battle: Battle, unit: Unit) -> list[str]:
    """Two counters merge in either order, and only one of these is listed."""
    merges = [f"merge {unit.id} {name}" for name in battle.stacks.get(unit.hex, ()) if name > unit.id]
    return [f"split {unit.id}", *merges]


def split(battle: Battle, unit: Unit) -> None:
    squad = unit.but(id=battle.new_id(type_of(unit.id)), squads=1)
    battle.update(unit, squads=unit.squads - 1)
    battle.add(squad)
    battle.log("split", "O-28", side=unit.side, unit=unit.id, other=squad.id)


def merge(battle: Battle, unit: Unit, other: Unit) -> None:
    """The merged counter has no more movement left than either part had."""
    battle.remove(other)
    moved, spent = unit.moved or other.moved, max(unit.spent, other.spent)
    battle.update(unit, squads=unit.squads + other.squads, moved=moved, spent=spent, merged=True, arrived=False)
    battle.log("merge", "O-28", side=unit.side, unit=unit.id, other=other.id)
