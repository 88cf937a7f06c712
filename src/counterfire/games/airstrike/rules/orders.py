"""What all of Airstrike's decisions share."""

from counterfire.engine import Decision, Refusal
from counterfire.engine.errors import quoted
from counterfire.games.airstrike.battle import Battle, Unit


class Order(Decision[Battle]):
    """A decision for the side whose turn it is."""

    __slots__ = ()

    def seats(self, battle: Battle, /) -> tuple[str, ...]:
        return (battle.side,)

    def not_offered(self, battle: Battle, seat: str, choice: str) -> Refusal:
        choices = self.choices(battle, seat)
        examples = list({offered.partition(" ")[0]: offered for offered in choices}.values())
        return Refusal(f"{quoted(choice)} is not a choice now. Choices look like this: {', '.join(examples)}.")


def own_unit(battle: Battle, side: str, name: str) -> Unit | Refusal:
    unit = battle.units.get(name)
    if unit is None:
        return Refusal(f"There is no unit {quoted(name)}.")
    return unit if unit.side == side else Refusal(f"{unit.name} is an enemy unit.", "O-1")
