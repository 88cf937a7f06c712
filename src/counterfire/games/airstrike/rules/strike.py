"""One attack on one target, from its odds to its effect. Fire, spillover, bombs and overruns all end here."""

from collections.abc import Sequence
from dataclasses import dataclass

from counterfire.engine import Chance, Json, Odds, Roll, Rolled
from counterfire.games.airstrike import words
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules import combat_results
from counterfire.games.airstrike.rules.combat_results import DAMAGED, DESTROYED, Attack
from counterfire.games.airstrike.rules.disabled import disable
from counterfire.games.airstrike.rules.strength import Strength
from counterfire.games.airstrike.rules.victory import lose

RULES = {"fire": "O-5", "spillover": "O-24", "bomb": "AS-4.042", "overrun": "O-62"}


def destroyed_by_d(unit: Unit) -> str:
    """The rule by which a D destroys this unit, if there is one."""
    if unit.plane:
        return "AS-4.037"
    if unit.copter:
        return "AS-4.022"
    if unit.disabled:
        return "O-12"
    return "O-9" if unit.type.infantry and unit.squads == 1 else ""


@dataclass(frozen=True, slots=True)
class Strike(Chance[Battle]):
    kind: str
    side: str
    guns: tuple[Strength, ...]
    target: Strength

    @property
    def strength(self) -> float:
        total = sum(gun.value for gun in self.guns)
        return total / 2 if self.kind == "spillover" else total

    @property
    def column(self) -> str:
        return combat_results.column(self.strength, self.target.value)

    def attack(self, battle: Battle) -> Attack:
        faces = combat_results.results(battle.setting.values.combat_results, self.column)
        return Attack(combat_results.shifted(faces, self.kind), bool(destroyed_by_d(battle.units[self.target.of])))

    def roll(self, battle: Battle) -> Roll:
        return self.attack(battle).roll() or Roll((), dice=0)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        attack = self.attack(battle)
        fate = (attack.after(rolled.tally) if rolled.faces else attack).fate
        facts = self._facts(battle)
        target = battle.units[self.target.of]
        points = 0
        if fate == DESTROYED:
            points = lose(battle, target, 1 if self.kind == "overrun" else target.squads)
        elif fate == DAMAGED and target.type.infantry:
            points = lose(battle, target, 1)
        elif fate == DAMAGED:
            disable(battle, target)
        battle.log(self.kind, RULES[self.kind], rolled.faces, fate=fate, points=points, **facts)

    def odds(self, battle: Battle) -> Sequence[Odds]:
        chances = combat_results.chances(self.attack(battle))
        return [words.odds(battle.setting, self.kind, self._facts(battle), chances)]

    def _facts(self, battle: Battle) -> Json:
        target = battle.units[self.target.of]
        return {
            "side": self.side,
            "guns": [_figure(gun) for gun in self.guns],
            "from": [battle.units[gun.of.partition("/")[0]].hex for gun in self.guns],
            "target": _figure(self.target),
            "friendly": target.side == self.side,
            "squads": target.squads if target.type.infantry else 0,
            "hex": target.hex,
            "strength": self.strength,
            "column": self.column,
            "results": list(combat_results.results(battle.setting.values.combat_results, self.column)),
            "frail": destroyed_by_d(target),
        }


def _figure(strength: Strength) -> Json:
    modifiers = [list(modifier) for modifier in strength.modifiers]
    return {"of": strength.of, "printed": strength.printed, "modifiers": modifiers, "value": strength.value}
