"""Steps that roll an opposed contest."""

from abc import abstractmethod

from counterfire.engine import Chance, Roll, Rolled, immutable
from counterfire.games.air_power.dice import Opposed, Pool
from counterfire.games.air_power.state import Battle


def opposed(battle: Battle, dice: int, against: int) -> Opposed:
    needs = battle.values.fire.needs
    return Opposed(Pool(dice, needs), Pool(against, needs))


@immutable
class OpposedRoll(Chance[Battle]):
    """C-2."""

    side: str
    contest: Opposed

    @abstractmethod
    def settle(self, battle: Battle, margin: int, /) -> None: ...

    def roll(self, battle: Battle) -> Roll:
        roll = self.contest.roll()
        assert roll
        return roll

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        contest, kind = self.contest.after(rolled.tally), "against" if self.contest.rolls else "roll"
        battle.log(kind, "C-2", rolled.faces, side=self.side, successes=rolled.tally["hit"])
        if contest.roll():
            battle.push(self.but(contest=contest))
        else:
            self.settle(battle, contest.margin)
