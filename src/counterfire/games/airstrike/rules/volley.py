"""Ordering combined fire: choosing who joins in against one target (O-18, O-19)."""

from collections.abc import Sequence
from typing import ClassVar, Self

from counterfire.engine import Refusal, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.log_text import name as gun_name
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.combined_fire import CombinedFire
from counterfire.games.airstrike.rules.missile_defence import MissileDefence
from counterfire.games.airstrike.rules.ogres import CheckOgre
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.strength import Gun, Overrun
from counterfire.games.airstrike.state import Battle


@immutable
class Volley(CombinedFire, Order):
    """`with` adds a whole weapon, `one` a single barrel or squad, `all` every gun that bears. `fire` rolls."""

    drafting: ClassVar[bool] = True

    @classmethod
    def declare(cls, battle: Battle, side: str, target: str, overrun: Overrun | None = None) -> Self:
        """If only one weapon bears, and it cannot be divided, it has joined already."""
        volley = cls(side, target, overrun)
        spare = volley.spare(battle)
        return volley.joined(spare) if len(spare) == 1 and spare[0].barrels == 1 else volley

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        target = gun_name(battle.setting, self.target)
        where = "Overrun. " if self.overrun else ""
        if not self.guns:
            return f"{where}Pick the units that fire at {target}."
        names = [gun_name(battle.setting, gun.name) for gun in self.guns]
        firers = listing(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"])
        return f"{where}{firers} will fire at {target}." + (" You may add more." if self.spare(battle) else "")

    def spare(self, battle: Battle) -> list[Gun]:
        """What could still join in."""
        bearing = targets.guns_on(battle, self.side, self.target, self.overrun)
        if self.guns:
            bearing = [Gun(gun.unit, gun.weapon, gun.barrels - self._barrels(gun)) for gun in bearing]
        return [gun for gun in bearing if gun.barrels and not self.clashes(battle, gun)]

    def joined(self, guns: Sequence[Gun]) -> Self:
        volley = self.guns
        for gun in guns:
            if already := self._barrels(gun):
                whole = Gun(gun.unit, gun.weapon, gun.barrels + already)
                volley = tuple([whole if each[:2] == gun[:2] else each for each in volley])
            else:
                volley += (gun,)
        return type(self)(self.side, self.target, self.overrun, volley)

    def with_everyone(self, battle: Battle) -> Self:
        """A unit with a choice of weapons keeps its missile, unless nothing else will do."""
        spare = self.spare(battle)
        thrifty = self._with_each(battle, spare)
        return thrifty if thrifty.main_strike(battle).column != TOO_WEAK else self._with_each(battle, spare[::-1])

    def _with_each(self, battle: Battle, guns: list[Gun]) -> Self:
        volley = self
        for gun in guns:
            if not volley.clashes(battle, gun):
                volley = volley.joined([gun])
        return volley

    def candidates(self, battle: Battle) -> list[str]:
        names = [gun.name for gun in self.spare(battle)]
        return [*[f"with {name}" for name in names], *[f"one {name}" for name in names], "all", "fire"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["with", *name]:
                return self._why_not_join(battle, " ".join(name))
            case ["one", name] if any(gun.barrels > 1 and gun.name == name for gun in self.spare(battle)):
                return None
            case ["all"] if len(spare := self.spare(battle)) > 1:
                # One unit with a choice of weapons is not "all", but an Ogre is.
                return None if len({gun.unit for gun in spare}) > 1 or battle.units[spare[0].unit].ogre else NOT_NOW
            case ["fire"]:
                return self._why_hold_fire(battle)
        return NOT_NOW

    def carry_out(self, battle: Battle, words: Words) -> None:
        if (verb := words[0]) == "fire":
            self.fire(battle)
        elif verb == "all":
            battle.push(self.with_everyone(battle))
        else:
            unit, weapon = _named(words[1])
            gun = targets.unfired(battle.units[unit], weapon)
            battle.push(self.joined([gun._replace(barrels=gun.barrels - self._barrels(gun) if verb == "with" else 1)]))

    def fire(self, battle: Battle) -> None:
        battle.push(*(CheckOgre(gun.unit) for gun in self.guns if battle.units[gun.unit].ogre))
        defence = None if self.overrun else MissileDefence.against(battle, self)
        battle.push(*([defence] if defence else self.strikes(battle)))
        for gun in self.guns:
            targets.spend(battle, gun, self.target)

    def _barrels(self, gun: Gun) -> int:
        for unit, weapon, barrels in self.guns:
            if unit == gun.unit and weapon == gun.weapon:
                return barrels
        return 0

    def clashes(self, battle: Battle, gun: Gun) -> bool:
        for unit, weapon, _ in self.guns if battle.units[gun.unit].type.one_weapon_a_turn else ():
            if unit == gun.unit and weapon != gun.weapon:
                return True
        return False

    def _why_hold_fire(self, battle: Battle) -> Refusal | None:
        if not self.guns:
            return Refusal("Pick at least one unit to fire.", "O-18")
        if self.overrun and self.spare(battle) and self.main_strike(battle).column == TOO_WEAK:
            return Refusal("In an overrun an attack must reach 1-2. Add more attackers.", "O-62")
        return None

    def _why_not_join(self, battle: Battle, name: str) -> Refusal | None:
        unit_id, weapon = _named(name)
        unit = own_unit(battle, self.side, unit_id)
        if isinstance(unit, Refusal):
            return unit
        if unit.type.bombloads and not unit.type.weapons:
            return Refusal(f"{unit.name} has no gun. It attacks by dropping bombs as it flies.", "AS-4.042")
        if weapon not in unit.type.weapons:
            return Refusal(f"{unit.name} has no such weapon.", unit.type.rule)
        gun = targets.unfired(unit, weapon)
        if self.clashes(battle, gun):
            return Refusal(f"{unit.name} cannot use its gun and its missile in one turn.", "AS-3.14")
        left = gun.name == name and gun.barrels > self._barrels(gun)
        return (
            targets.why_silent(battle, unit, weapon, self.overrun)
            or targets.why_no_shot(battle, gun, aimed_at(battle, self.target), self.overrun)
            or (None if left else Refusal(f"{unit.name} is in this attack already.", "O-17"))
        )


def _named(gun: str) -> tuple[str, str]:
    unit, _, weapon = gun.partition("/")
    return unit, weapon or "gun"
