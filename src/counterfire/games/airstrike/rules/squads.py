"""Splitting and merging infantry counters (O-28), and grouping those of different types (O-20)."""

from collections.abc import Callable
from typing import NamedTuple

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


def _alike(unit: Unit, other: Unit) -> bool:
    return unit.type is other.type and unit.points == other.points


def why_not_merge(battle: Battle, unit: Unit, other: Unit) -> Refusal | None:
    alike = unit.type.infantry and _alike(unit, other)
    if battle.phase != MOVEMENT or not alike or unit.hex != other.hex or unit.id == other.id:
        return Refusal("Two infantry counters of one type merge in one hex, in their movement phase.", "O-28")
    if _occupied(unit) or _occupied(other):
        return Refusal("Counters merge only on their own feet, and not while at work.", "O-28")
    if unit.squads + other.squads > MOST_SQUADS:
        return Refusal(f"A counter holds at most {MOST_SQUADS} squads.", "O-28")
    return None


def group_of(battle: Battle, unit: Unit) -> list[Unit]:
    """O-20: the counter, and then the others that defend with it."""
    if not unit.group or unit.aboard or unit.lands:
        return [unit]
    beside = (other for other in battle.at(unit.hex) if other.id != unit.id and not other.lands)
    return [unit, *(other for other in beside if other.group == unit.group)]


def one_of_each_group(stack: list[Unit]) -> list[Unit]:
    """O-20: a group is one target, and its first counter stands for it."""
    found: dict[object, Unit] = {}
    for unit in stack:
        found.setdefault((not unit.lands and unit.group) or unit.id, unit)
    return list(found.values())


def why_not_group(battle: Battle, unit: Unit, other: Unit) -> Refusal | None:
    mixed = unit.type.infantry and other.type.infantry and not _alike(unit, other)
    if battle.phase != MOVEMENT or not mixed or unit.hex != other.hex:
        return Refusal("Infantry counters of different types form a group in one hex, in their movement phase.", "O-20")
    if not unit.hex or any(each.aboard or each.lands for each in (unit, other)):
        return Refusal("Counters form a group only on their own feet.", "O-20")
    if other in group_of(battle, unit):
        return Refusal(f"{unit.name} and {other.name} are one group already.", "O-20")
    if sum(each.squads for each in group_of(battle, unit) + group_of(battle, other)) > MOST_SQUADS:
        return Refusal(f"At most {MOST_SQUADS} squads defend as one group.", "O-20")
    return None


def why_not_ungroup(battle: Battle, unit: Unit) -> Refusal | None:
    if battle.phase != MOVEMENT or unit.merged or len(group_of(battle, unit)) == 1:
        return Refusal("A counter leaves its group in a later movement phase than the one in which it joined.", "O-20")
    return None


def candidates(battle: Battle, unit: Unit) -> list[str]:
    """Two counters merge or group in either order, and only one of these is listed."""
    found = [f"split {unit.id}"] if unit.squads > 1 and not unit.moved else []
    for name in battle.stacks.get(unit.hex, ()):
        if name > unit.id and battle.units[name].type.infantry:
            found += f"merge {unit.id} {name}", f"group {unit.id} {name}"
    return [*found, f"ungroup {unit.id}"] if unit.group else found


def split(battle: Battle, unit: Unit) -> None:
    squad = unit.but(id=battle.new_id(type_of(unit.id)), squads=1, group=0)
    battle.update(unit, squads=unit.squads - 1)
    battle.add(squad)
    battle.log("split", "O-28", side=unit.side, unit=unit.id, other=squad.id)


def merge(battle: Battle, unit: Unit, other: Unit) -> None:
    """The merged counter has no more movement left than either part had."""
    battle.remove(other)
    moved, spent = unit.moved or other.moved, max(unit.spent, other.spent)
    merged = unit.but(squads=unit.squads + other.squads, group=unit.group if unit.group == other.group else 0)
    battle.replace(unit, merged.but(moved=moved, spent=spent, merged=True, arrived=False))
    battle.log("merge", "O-28", side=unit.side, unit=unit.id, other=other.id)


def group(battle: Battle, unit: Unit, other: Unit) -> None:
    """A new number, so that a member that has walked off cannot come back to a full group."""
    number = 1 + max(each.group for each in battle.units.values())
    for member in group_of(battle, unit) + group_of(battle, other):
        battle.update(member, group=number, merged=True)
    battle.log("group", "O-20", side=unit.side, unit=unit.id, other=other.id)


def ungroup(battle: Battle, unit: Unit) -> None:
    battle.update(unit, group=0)
    battle.log("ungroup", "O-20", side=unit.side, unit=unit.id)


class Regrouping(NamedTuple):
    """An order for one counter or for two. Both functions take the battle and then the counters."""

    counters: int
    why_not: Callable[..., Refusal | None]
    carry_out: Callable[..., None]
    label: str


REGROUPINGS = {
    "split": Regrouping(1, why_not_split, split, "Split a squad off {unit}"),
    "merge": Regrouping(2, why_not_merge, merge, "Merge {unit} and {what}"),
    "group": Regrouping(2, why_not_group, group, "Group {unit} with {what} for defence"),
    "ungroup": Regrouping(1, why_not_ungroup, ungroup, "Take {unit} out of its group"),
}
