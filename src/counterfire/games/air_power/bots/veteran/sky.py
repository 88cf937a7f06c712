"""The danger from the enemy's aircraft, and what a side's own flak does about it."""

from functools import cached_property

from counterfire.games.air_power.attack import air_attack, dice_at
from counterfire.games.air_power.bots.veteran import effects
from counterfire.games.air_power.bots.veteran.stakes import Stakes
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.turn import air_power_dice
from counterfire.games.air_power.state import Unit
from counterfire.space.plane import INCH, Point

_FLAK_DIE = 0.042
"""What each anti-aircraft die is worth, while enemy aircraft are due."""
_SHELTER = 0.5
"""The share of the danger from the air that is left under flak, as pilots look for targets that have none."""


def _covers(gun: Unit, at: Point) -> bool:
    return apart(gun.at, at) <= gun.type.flak_range * INCH


class Sky:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.battle = stakes, stakes.battle
        self.friends = self.battle.force(stakes.side)
        self.guns = [unit for unit in self.friends if unit.type.flak]

    def flak_duty(self, unit: Unit) -> float:
        """What it is worth to a unit's side that it can still fire at aircraft this turn."""
        if not unit.type.flak or fire.why_silent(unit):
            return 0
        battle, flier = self.battle, self.battle.setting.enemy(unit.side)
        due = battle.armies[flier].tray.air or (battle.side == flier and battle.hand.aircraft)
        return _FLAK_DIE * unit.type.flak if due else 0

    @cached_property
    def _sorties(self) -> float:
        """The enemy's aircraft that each unit in view may expect, for the rest of this turn and the next."""
        battle, stakes = self.battle, self.stakes
        theirs = air_power_dice(battle, stakes.enemy)
        usual = max(0, 0.4 * (theirs - air_power_dice(battle, stakes.side)) + 0.2) if theirs else 0
        due = len(battle.armies[stakes.enemy].tray.air) + stakes.weights.wariness * usual * bool(stakes.turns_left)
        return due / (1 + len(self.friends))

    def _strike(self, unit: Unit) -> float:
        battle, stakes = self.battle, self.stakes
        dice = dice_at(battle.values.aircraft[battle.setting.sides[stakes.enemy].aircraft], unit.type)
        effect = effects.of_attack(air_attack(battle.values, dice, battle.as_target(unit)), unit)
        return self._sorties * stakes.harm(effect, unit, stakes.region.holds(unit.at))

    def danger(self, unit: Unit) -> float:
        if not self._sorties:
            return 0
        sheltered = unit.type.flak or any(_covers(gun, unit.at) for gun in self.guns)
        return self._strike(unit) * (_SHELTER if sheltered else 1)

    @cached_property
    def _charges(self) -> list[tuple[Unit, float, set[str]]]:
        """Each unit that has no flak of its own, what shelter saves it, and the guns that cover it now."""
        return [
            (unit, (1 - _SHELTER) * self._strike(unit), {gun.id for gun in self.guns if _covers(gun, unit.at)})
            for unit in self.friends
            if not unit.type.flak
        ]

    def escort(self, gun: Unit) -> float:
        """What a gun saves the friends that it alone covers."""
        if not (gun.type.flak and self._sorties):
            return 0
        return sum(saved for unit, saved, guns in self._charges if guns <= {gun.id} and _covers(gun, unit.at))
