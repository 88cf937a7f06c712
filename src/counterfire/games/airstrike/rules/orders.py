"""What all of Airstrike's decisions share."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from counterfire.engine import Decision, Refusal, Roll, Rolled
from counterfire.engine.errors import quoted
from counterfire.games.airstrike.state import Battle, Unit

Role = Literal["passenger", "in company", "engineers", "gas"]


class Order(Decision[Battle]):
    """A decision for the side whose turn it is."""

    __slots__ = ()

    def seats(self, battle: Battle, /) -> tuple[str, ...]:
        return battle.setting.turn_seats[battle.player_turn % 2]

    def not_offered(self, battle: Battle, seat: str, choice: str) -> Refusal:
        choices = self.choices(battle, seat)
        examples = list({offered.partition(" ")[0]: offered for offered in choices}.values())
        return Refusal(f"{quoted(choice)} is not a choice now. Choices look like this: {', '.join(examples)}.")


def own_unit(battle: Battle, side: str, name: str) -> Unit | Refusal:
    unit = battle.units.get(name)
    if unit is None:
        return Refusal(f"There is no unit {quoted(name)}.")
    return unit if unit.side == side else Refusal(f"{unit.name} is an enemy unit.", "O-1")


class Errand(NamedTuple):
    """Something that a unit does in a movement phase besides moving. Its choice is `VERB UNIT` or `VERB UNIT WHAT`."""

    verb: str
    role: Role
    """Who could run it at all."""
    label: str
    """For a button, with {unit} and {what}."""
    needs: Refusal
    """Why not, when `whats` does not list it."""
    whats: Callable[[Battle, Unit], Iterable[str]]
    why_not: Callable[[Battle, Unit, str], Refusal | None]
    do: Callable[[Battle, Unit, str], None]

    def choices(self, battle: Battle, unit: Unit) -> list[str]:
        found = []
        for what in self.whats(battle, unit):
            if not self.why_not(battle, unit, what):
                found.append(f"{self.verb} {unit.id} {what}".rstrip())
        return found

    def refusal(self, battle: Battle, unit: Unit, what: str) -> Refusal | None:
        return self.why_not(battle, unit, what) if what in self.whats(battle, unit) else self.needs


def dice(count: int) -> Roll:
    """Dice that are added up."""
    return Roll(tuple("123456"), count)


def total(rolled: Rolled) -> int:
    return sum(int(face) * count for face, count in rolled.tally.items())
