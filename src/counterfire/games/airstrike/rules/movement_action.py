"""The form of all that a unit can do in a movement phase besides moving. Each rule's module lists its own."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from counterfire.engine import Refusal
from counterfire.games.airstrike.state import Battle, Unit

Role = Literal["passenger", "by a vehicle", "by a transport", "by a building", "by an enemy", "engineers", "gas"]


class MovementAction(NamedTuple):
    """Its choice is `VERB UNIT`, or `VERB UNIT WHAT`."""

    verb: str
    role: Role
    """Only a unit with this role can take it."""
    label: str
    """For a button, with {unit} and {what}."""
    needs: Refusal
    """The refusal of a unit that lacks the role, or of a WHAT that is not among the `objects`."""
    objects: Callable[[Battle, Unit], Iterable[str]]
    """What the unit could do it to. An action that has no WHAT gives one empty string."""
    why_not: Callable[[Battle, Unit, str], Refusal | None]
    carry_out: Callable[[Battle, Unit, str], None]


def worth_asking(battle: Battle, side: str) -> list[Unit]:
    """The side's units that may have `roles`. Most stand alone and have none, and a plane does it all in flight."""
    stacks = battle.stacks
    return [
        unit
        for unit in battle.units.values()
        if unit.side == side and not unit.plane
        if unit.aboard or unit.mauve or unit.type.engineers or (unit.hex in stacks and len(stacks[unit.hex]) > 1)
    ]


def roles(battle: Battle, unit: Unit) -> tuple[Role, ...]:
    found: tuple[Role, ...] = ("gas",) if unit.mauve else ()
    if unit.aboard:
        return (*found, "passenger")
    for name in battle.stacks.get(unit.hex, ()):
        if name != unit.id:
            other = battle.units[name]
            found += ("by a vehicle",) if unit.type.infantry and not other.type.infantry else ()
            found += ("by a transport",) if other.type.hold else ()
            found += ("by a building",) if other.type.building else ()
            found += ("by an enemy",) if other.side != unit.side else ()
    return (*found, "engineers") if unit.type.engineers else found
