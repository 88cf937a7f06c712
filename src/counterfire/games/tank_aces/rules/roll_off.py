"""A roll-off between the sides, as for who attacks or who has the first turn."""

from abc import abstractmethod

from counterfire.engine import Chance, Roll, Rolled, immutable
from counterfire.games.tank_aces.rules.checks import PIPS, Check
from counterfire.games.tank_aces.rules.rolls import AskForEdges, RollStep, Throw
from counterfire.games.tank_aces.setting import OPPOSITE, SIDE_NAMES, SIDES
from counterfire.games.tank_aces.state import Battle


@immutable
class RollOff(Chance[Battle]):
    """The Allies roll one die and the Axis another. Ties are rolled again."""

    what: str
    rule: str
    favoured: str = ""
    """This side adds 1."""

    @abstractmethod
    def won(self, battle: Battle, side: str) -> None: ...

    def roll(self, battle: Battle) -> Roll:
        return Roll(PIPS, 2)

    def winner(self, faces: tuple[int, ...]) -> str:
        totals = {side: face + (side == self.favoured) for side, face in zip(OPPOSITE, faces, strict=True)}
        return "" if totals["allies"] == totals["axis"] else max(totals, key=totals.__getitem__)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        step = SettleRollOff(battle.seats[0], self)
        throw = Throw(step, step.check(battle), rolled.faces, (), self.rule)
        asking = AskForEdges(throw, battle.seats)
        if any(asking.asks(battle, seat) for seat in battle.seats):
            throw.tell(battle, "roll", rolled.faces)
            battle.push(asking)
        else:
            self.settle(battle, self.winner(rolled.faces), rolled.faces)

    def settle(self, battle: Battle, side: str, dice: tuple[int, ...] = ()) -> None:
        battle.log("roll-off" if side else "tie", self.rule, dice, what=self.what, side=side)
        if side:
            self.won(battle, side)
        else:
            battle.push(self)


@immutable
class SettleRollOff(RollStep):
    """A roll-off that waits for Visit from the General, which may re-roll either side's die (TA-B10)."""

    roll_off: RollOff

    def check(self, battle: Battle) -> Check:
        return Check("roll-off", self.roll_off.rule, PIPS, dice=2, fateful=self.roll_off.what == "first")

    def dice_against(self, battle: Battle, side: str, results: tuple[str, ...]) -> list[int]:
        """Both, for the loser. The one that a re-roll would change the most comes first."""
        faces, own = tuple(map(int, results)), SIDES.index(side)
        if self.roll_off.winner(faces) != OPPOSITE[side]:
            return []
        return [own, 1 - own] if sum(faces) <= 7 else [1 - own, own]

    def die_words(self, die: int, face: int) -> tuple[str, str]:
        return SIDES[die], f"the {face} of the {SIDE_NAMES[SIDES[die]]}"

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        self.roll_off.settle(battle, self.roll_off.winner(tuple(map(int, results))))
