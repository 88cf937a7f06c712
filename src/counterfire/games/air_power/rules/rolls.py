"""Steps that roll an opposed contest."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from counterfire.engine import Chance, Roll, Rolled
from counterfire.games.air_power.battle import Battle
from counterfire.games.air_power.rules.dice import Opposed, Pool


def opposed(battle: Battle, dice: int, against: int) -> Opposed:
    needs = battle.values.fire.needs
    return Opposed(Pool(dice, needs), Pool(against, needs))


@dataclass(frozen=True, slots=True)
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
            battle.push(replace(self, contest=contest))
        else:
            self.settle(battle, contest.margin)
