"""Fighting a close assault (C-60), what follows it (C-61), and the help of a second unit (C-62)."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from counterfire.engine import Action, Chance, Note, Odds, Roll, Rolled, immutable
from counterfire.games.air_power.melee import Fighter, Melee, margins
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.activation import FOLLOW_UP, Activation, RollMove
from counterfire.games.air_power.rules.concealment import LookAbout
from counterfire.games.air_power.rules.morale import disperse
from counterfire.games.air_power.rules.shots import FallBack
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane

OUTCOMES = ("enemy dispersed", "enemy forced back", "yours forced back", "yours dispersed")


def overruns(battle: Battle, unit: Unit, target: Unit) -> bool:
    return unit.type.kind == "tank" and not target.type.vehicle and battle.ground.cover(target.at, False) == "none"


def _handicaps(battle: Battle, unit: Unit, enemy: Unit, attacking: bool) -> dict[str, int]:
    """What is added to a unit's target number, by its reason."""
    figures, cover = battle.values.assault, battle.ground.cover(enemy.at, enemy.type.vehicle)
    tank_in_cover = unit.type.kind == "tank" and enemy.type.kind == "infantry" and cover == "medium"
    cases = {
        "is a gun or a tank destroyer": figures.ill_suited * (unit.type.kind == "gun" or unit.type.tank_destroyer),
        "has only Firepower against armour": figures.ill_suited * _lacks_anti_tank(unit, enemy),
        "attacks into cover": figures.cover * (attacking and cover in ("medium", "heavy")),
        "is a tank against infantry in cover": figures.tank_in_cover * (attacking and tank_in_cover),
    }
    return {reason: added for reason, added in cases.items() if added}


def _lacks_anti_tank(unit: Unit, enemy: Unit) -> bool:
    return enemy.type.target == "AT" and not unit.type.anti_tank


def _fighter(battle: Battle, unit: Unit, enemy: Unit, attacking: bool, more_dice: int = 0) -> Fighter:
    dice = unit.type.firepower if _lacks_anti_tank(unit, enemy) else fire.dice_against(unit, enemy)
    added, figures = sum(_handicaps(battle, unit, enemy, attacking).values()), battle.values.fire
    return Fighter(max(0, dice + more_dice), figures.needs + added, figures.suppressed_needs + added, unit.suppressed)


def first_round(battle: Battle, attackers: list[Unit], target: Unit, moves: int) -> Melee:
    """The first attacker is the main one. A second adds half its dice (C-62), and a longer move costs dice (C-59)."""
    main, figures = attackers[0], battle.values.assault
    more_dice = sum(ceil(fire.dice_against(unit, target) / 2) for unit in attackers[1:]) - (moves - 1)
    bonus = figures.first_round + figures.overrun * overruns(battle, main, target)
    return Melee(_fighter(battle, main, target, True, more_dice), _fighter(battle, target, main, False), bonus)


def results(melee: Melee, unit: Unit, target: Unit) -> dict[str, Fraction]:
    return _results(melee, unit.cohesion_left, target.cohesion_left).copy()


@lru_cache(maxsize=2048)
def _results(melee: Melee, left: int, enemy_left: int) -> dict[str, Fraction]:
    """Each side is given as the Disruption that would disperse it."""
    chances = dict.fromkeys(OUTCOMES, Fraction())
    for margin, chance in margins(melee).items():
        fate = "dispersed" if abs(margin) >= (enemy_left if margin > 0 else left) else "forced back"
        chances[f"{'enemy' if margin > 0 else 'yours'} {fate}"] += chance
    return chances


def odds(battle: Battle, attackers: list[Unit], target: Unit, moves: int) -> Odds:
    main, melee = attackers[0], first_round(battle, attackers, target, moves)
    notes = [
        Note(f"{unit.name} {reason}: target number +{added}", "C-60")
        for unit, enemy in ((main, target), (target, main))
        for reason, added in _handicaps(battle, unit, enemy, unit is main).items()
    ]
    notes.append(
        Note(f"First round{', overrunning' * overruns(battle, main, target)}: target number −{melee.bonus}", "C-60")
    )
    notes.append(Note("These do not allow for opportunity fire on the way", "C-59"))
    title = f"The fight: {melee.pool} against {melee.defender.pool()}"
    return Odds(title, results(melee, main, target), tuple(notes))


@immutable
class Fight(Chance[Battle]):
    attackers: tuple[str, ...]
    target: str
    melee: Melee
    onward: Activation | None
    """What is left of an overrunning tank's order, if it wins."""

    def roll(self, battle: Battle) -> Roll:
        roll = self.melee.roll()
        assert roll
        return roll

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        unit = battle.units[self.target if self.melee.rolls else self.attackers[0]]
        score = {"pool": list(self.melee.pool), "successes": rolled.tally["hit"] + rolled.tally["six"]}
        battle.log("fight", "C-60", rolled.faces, None, side=unit.side, unit=unit.id, **score)
        melee = self.melee.after(rolled.tally)
        if melee.roll():
            battle.push(self.but(melee=melee))
            return
        if melee.sixes:
            for name in self.attackers if melee.sixes < 0 else (self.target,):
                _suppress(battle, name)
        if melee.margin:
            self._settle(battle, melee.margin)
        else:
            battle.log("fight-on", "C-60")
            battle.push(self.but(melee=melee.again()))

    def _settle(self, battle: Battle, margin: int) -> None:
        main, target = battle.units[self.attackers[0]], battle.units[self.target]
        winner, loser = (main, target) if margin > 0 else (target, main)
        battle.log("wins-fight", "C-60", side=winner.side, unit=winner.id, target=loser.id)
        if margin > 0:
            ready = [name for name in self.attackers if not battle.units[name].suppressed]
            moves = (
                self.onward if self.onward and name == main.id else RollMove(main.side, (name,), FOLLOW_UP, 1, False)
                for name in ready
            )
            battle.push(Lose(target.id, margin, main.id), LookAbout(), *moves)
        else:
            support = (Lose(name, ceil(-margin / 2), target.id) for name in self.attackers[1:])
            battle.push(Lose(main.id, -margin, target.id), *support, LookAbout())


def _suppress(battle: Battle, name: str) -> None:
    if not (unit := battle.units[name]).suppressed:
        battle.put(unit.but(suppressed=True))
        battle.log("suppressed", "C-61", unit=name, at=list(unit.at))


@immutable
class Lose(Action[Battle]):
    """C-61."""

    unit: str
    disruption: int
    winner: str

    def run(self, battle: Battle) -> None:
        unit = battle.units[self.unit]
        if unit.disruption + self.disruption >= unit.type.cohesion:
            disperse(battle, unit)
            return
        battle.put(unit.but(disruption=unit.disruption + self.disruption))
        battle.log("disrupted", "C-60", unit=unit.id, count=self.disruption, at=list(unit.at))
        _suppress(battle, unit.id)
        away = plane.bearing(battle.units[self.winner].at, unit.at)
        battle.push(FallBack(unit.id, away, unit.type.move, self.disruption, "C-61"))
