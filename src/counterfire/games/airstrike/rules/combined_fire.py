"""Several guns against one target, and the attacks that they make (O-18, O-35)."""

from collections.abc import Sequence
from typing import Self

from counterfire.engine import Odds, Value, immutable
from counterfire.games.airstrike.rules.aiming import aimed_at, strike_at
from counterfire.games.airstrike.rules.ogres import TREADS
from counterfire.games.airstrike.rules.spillover import spillover
from counterfire.games.airstrike.rules.squads import MOST_SQUADS
from counterfire.games.airstrike.rules.strength import Gun, Overrun, gun_strength
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import Battle


@immutable
class CombinedFire(Value):
    side: str
    target: str
    overrun: Overrun | None = None
    guns: tuple[Gun, ...] = ()

    def main_strike(self, battle: Battle, guns: Sequence[Gun] | None = None) -> Strike:
        """O-18: the strengths are added."""
        target = aimed_at(battle, self.target)
        strengths = tuple([gun_strength(battle, gun, target, self.overrun) for gun in guns or self.guns])
        return strike_at(battle, "overrun" if self.overrun else "fire", self.side, strengths, self.target, self.overrun)

    def strikes(self, battle: Battle) -> list[Strike]:
        """Each attack and its spillover, of which an overrun has none (O-64)."""
        target, strikes = aimed_at(battle, self.target), []
        for guns in self.attacks(battle):
            strikes.append(self.main_strike(battle, guns))
            strikes += () if self.overrun else spillover(battle, self.side, guns, target)
        return strikes

    def without(self, gun: Gun) -> Self:
        """Less one barrel of that gun."""
        guns = (joined._replace(barrels=joined.barrels - (joined.name == gun.name)) for joined in self.guns)
        return self.but(guns=tuple(joined for joined in guns if joined.barrels))

    def attacks(self, battle: Battle) -> list[tuple[Gun, ...]]:
        """O-35: each unit, and each weapon of an Ogre, attacks treads alone. Up to 3 squads in a hex are one unit."""
        if not self.target.endswith(f"/{TREADS}"):
            return [self.guns] if self.guns else []
        attacks: list[list[Gun]] = []
        for gun in self.guns:
            if battle.units[gun.unit].ogre:
                attacks += [[gun._replace(barrels=1)] for _ in range(gun.barrels)]
            elif joined := next((guns for guns in attacks if _one_unit(battle, [*guns, gun])), None):
                joined.append(gun)
            else:
                attacks.append([gun])
        return [tuple(guns) for guns in attacks]

    def odds(self, battle: Battle) -> Sequence[Odds]:
        return [odds for strike in self.strikes(battle) for odds in strike.odds(battle)] if self.guns else ()


def _one_unit(battle: Battle, guns: list[Gun]) -> bool:
    firers = [battle.units[gun.unit] for gun in guns]
    together = all(firer.type.infantry and firer.hex == firers[0].hex for firer in firers)
    return together and sum(gun.barrels for gun in guns) <= MOST_SQUADS
