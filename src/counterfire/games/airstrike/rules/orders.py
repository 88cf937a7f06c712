"""What all of Airstrike's questions share."""

from counterfire.engine import Refusal, Roll, Rolled
from counterfire.engine.errors import quoted
from counterfire.gamebase.question import Question, Words
from counterfire.games.airstrike.state import Battle, Unit


class Order(Question[Battle]):
    """A question for the side whose turn it is, unless it gives other `seats`."""

    __slots__ = ()

    def seats(self, battle: Battle, /) -> tuple[str, ...]:
        return (battle.side,)

    def not_now(self, battle: Battle, words: Words, /) -> Refusal:
        choices = self.choices(battle, self.seats(battle)[0])
        examples = ", ".join({offered.partition(" ")[0]: offered for offered in choices}.values())
        return Refusal(f"{quoted(' '.join(words))} is not a choice now. Choices look like this: {examples}.")


def own_unit(battle: Battle, side: str, name: str) -> Unit | Refusal:
    unit = battle.units.get(name)
    if unit is None:
        return Refusal(f"There is no unit {quoted(name)}.")
    return unit if unit.side == side else Refusal(f"{unit.name} is an enemy unit.", "O-1")


def dice(count: int) -> Roll:
    """Dice that are added up."""
    return Roll(tuple("123456"), count)


def total(rolled: Rolled) -> int:
    return sum(int(face) * count for face, count in rolled.tally.items())
