"""The form of all that a unit can do in a movement phase besides moving. Each rule's module lists its own."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from counterfire.engine import Refusal
from counterfire.games.airstrike.state import Battle, Unit

Role = Literal["passenger", "in a stack", "engineers", "gas"]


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


def roles(battle: Battle, unit: Unit) -> tuple[Role, ...]:
    found: tuple[Role, ...] = ("gas",) if unit.mauve else ()
    if unit.aboard:
        return (*found, "passenger")
    if len(battle.stacks.get(unit.hex, ())) > 1:
        found += ("in a stack",)
    return (*found, "engineers") if unit.type.engineers else found
