"""Dispersal, Morale Points and victory."""

from counterfire.engine import Chance, Result, Roll, Rolled, immutable
from counterfire.games.air_power.dice import D3, pips
from counterfire.games.air_power.rules.rolls import OpposedRoll, opposed
from counterfire.games.air_power.state import Battle, Unit

FEWEST_COMMAND_DICE = 2


def disperse(battle: Battle, unit: Unit) -> None:
    """C-29."""
    del battle.units[unit.id]
    battle.log("dispersed", "C-29", unit=unit.id, at=list(unit.at))
    battle.push(LoseMorale(unit.side))


@immutable
class LoseMorale(Chance[Battle]):
    """C-30."""

    side: str

    def roll(self, battle: Battle) -> Roll:
        return D3

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        lost, enemy = pips(rolled.tally), battle.setting.enemy(self.side)
        own, other = battle.armies[self.side], battle.armies[enemy]
        left, over = max(0, own.morale - lost), max(0, lost - own.morale)
        battle.armies[self.side] = own.but(morale=left)
        battle.armies[enemy] = other.but(morale=other.morale + over)
        battle.log("morale", "C-30", rolled.faces, side=self.side, lost=lost, left=left)
        if over:
            battle.log("heartened", "C-30", side=enemy, gained=over)
        if lost == 3 and battle.setting.army_morale:
            dice = battle.setting.sides[self.side].army_morale_dice
            battle.log("morale-check", "C-31", side=self.side)
            battle.push(ArmyMoraleCheck(self.side, opposed(battle, dice, battle.values.command.opposition)))


@immutable
class ArmyMoraleCheck(OpposedRoll):
    """C-31."""

    def settle(self, battle: Battle, margin: int) -> None:
        army = battle.armies[self.side]
        dice = max(FEWEST_COMMAND_DICE, army.command_dice - (margin <= 0))
        staff = min(army.staff, dice)
        battle.armies[self.side] = army.but(command_dice=dice, staff=staff, stocked=min(army.stocked, staff))
        battle.log("steady" if dice == army.command_dice else "shaken", "C-31", side=self.side, left=dice)


def result(battle: Battle) -> Result | None:
    """At the end of a turn."""
    setting, name = battle.setting, battle.setting.objective.name
    standing = tuple(side for side, army in battle.armies.items() if army.morale)
    if not standing:
        return Result((), "A draw: both sides' morale has collapsed.")
    if len(standing) == 1:
        return Result(standing, f"{setting.sides[standing[0]].name} victory: the enemy's morale has collapsed.")
    taker, last = setting.scenario.objective.side, battle.turn >= setting.scenario.turns
    held_by = holder(battle) if taker or last else None
    if held_by and taker in (None, held_by):
        return Result((held_by,), f"{setting.sides[held_by].name} victory: they hold {name}.")
    if last and taker:
        winner = setting.enemy(taker)
        return Result((winner,), f"{setting.sides[winner].name} victory: the enemy did not take {name} in time.")
    return Result((), f"A draw: neither side holds {name} alone.") if last else None


def holder(battle: Battle) -> str | None:
    """The side that alone has enough unsuppressed units in the objective (C-56). Only units in view count."""
    region = battle.setting.objective.region
    there = [unit.side for unit in battle.units.values() if not unit.suppressed and region.holds(unit.at)]
    return there[0] if len(set(there)) == 1 and len(there) >= battle.setting.scenario.objective.units else None
