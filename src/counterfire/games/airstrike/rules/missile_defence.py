"""Lasers against Ogre missiles (O-84)."""

from collections.abc import Sequence
from typing import Self

from counterfire.engine import Action, Chance, Odds, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.airstrike.rules import standing, targets
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combined_fire import CombinedFire
from counterfire.games.airstrike.rules.interception import airborne_at, lasers_of
from counterfire.games.airstrike.rules.orders import Order, dice, total
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.state import Battle


@immutable
class MissileDefence(Action[Battle]):
    """Each laser that can see the missiles arrive has one try at them. What is left of the volley then strikes."""

    volley: CombinedFire
    lasers: tuple[Gun, ...]
    agreed: bool = False

    @classmethod
    def against(cls, battle: Battle, volley: CombinedFire) -> Self | None:
        if not _missiles(battle, volley):
            return None
        missile = airborne_at(aimed_at(battle, volley.target).hex)
        seeing = tuple(
            Gun(laser.id, name, 1)
            for laser, name in lasers_of(battle, battle.opponent(volley.side))
            if not targets.why_unseen(battle, laser, laser.type.weapons[name], missile)
        )
        return cls(volley, seeing) if seeing else None

    def run(self, battle: Battle) -> None:
        defender = battle.opponent(self.volley.side)
        if not self.lasers or not _missiles(battle, self.volley):
            battle.push(*self.volley.strikes(battle))
        elif self.agreed or standing.applies(battle, defender, standing.INTERCEPTION):
            battle.push(StopMissile(self))
        else:
            battle.push(UseLasers(self))


def _missiles(battle: Battle, volley: CombinedFire) -> list[Gun]:
    return [gun for gun in volley.guns if battle.units[gun.unit].type.weapons[gun.weapon].shots]


@immutable
class UseLasers(Order):
    defence: MissileDefence
    closed = True

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (battle.opponent(self.defence.volley.side),)

    def prompt(self, battle: Battle, seat: str) -> str:
        target = aimed_at(battle, self.defence.volley.target).name
        return f"A missile is on its way to {target}. Lasers that try to stop it cannot attack in your next turn."

    def candidates(self, battle: Battle) -> list[str]:
        return ["intercept", "hold"]

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        return Refusal("Intercept the missile, or hold fire.", "O-84")

    def carry_out(self, battle: Battle, words: Words) -> None:
        battle.push(self.defence.but(agreed=True) if words == ["intercept"] else self.defence.but(lasers=()))

    def odds(self, battle: Battle) -> Sequence[Odds]:
        return self.defence.volley.odds(battle)


@immutable
class StopMissile(Chance[Battle]):
    defence: MissileDefence

    def roll(self, battle: Battle) -> Roll:
        return dice(2)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        volley, (laser, *others) = self.defence.volley, self.defence.lasers
        needed = battle.setting.values.figures.stop_missile.value
        targets.spend(battle, laser)
        hit = total(rolled) >= needed
        side = battle.units[laser.unit].side
        battle.log("intercept", "O-84", rolled.faces, side=side, unit=laser.name, needed=needed, hit=hit)
        volley = volley.without(_missiles(battle, volley)[0]) if hit else volley
        battle.push(self.defence.but(volley=volley, lasers=tuple(others)))
