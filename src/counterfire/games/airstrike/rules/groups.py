"""One attack on several infantry counters together (O-20, AS-4.037)."""

from counterfire.engine import Chance, Json, Roll, Rolled, immutable
from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.rules.combat_results import DAMAGED, DESTROYED, Attack
from counterfire.games.airstrike.rules.losses import lose
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import Battle, Unit


@immutable
class GroupStrike(Strike):
    """An X destroys them all, and a D takes one squad at random."""

    members: tuple[str, ...] = ()

    def victims(self, battle: Battle) -> list[Unit]:
        return battle.survivors(self.members)

    def attack(self, battle: Battle) -> Attack:
        return Strike.attack(self, battle)._replace(frail=False)

    def suffer(self, battle: Battle, fate: str) -> int:
        if fate == DESTROYED:
            return sum(lose(battle, unit, unit.squads) for unit in self.victims(battle))
        if fate == DAMAGED:
            battle.push(RandomSquad(self.members))
        return 0

    def wording(self, battle: Battle) -> Json:
        members = self.victims(battle)
        what = f"the group of {listing([unit.name for unit in members])}"
        return {"frail": "", "what": what, "squads": sum(unit.squads for unit in members), "group": list(self.members)}


@immutable
class RandomSquad(Chance[Battle]):
    """O-20: each squad has an equal share of the die's faces."""

    members: tuple[str, ...]

    def roll(self, battle: Battle) -> Roll:
        squads = [unit.id for unit in battle.survivors(self.members) for _ in range(unit.squads)]
        return Roll(tuple(name for name in squads for _ in range(max(1, 6 // len(squads)))))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        unit = battle.units[rolled.only]
        facts = {"side": unit.side, "unit": unit.id, "hex": unit.hex, "points": lose(battle, unit, 1)}
        battle.log("squad-lost", "O-20", rolled.faces, None, **facts)
