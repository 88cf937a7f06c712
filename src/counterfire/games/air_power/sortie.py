"""An aircraft's state over one sortie, and what flak does to it (C-52)."""

from typing import NamedTuple

from counterfire.games.air_power.attack import Attack
from counterfire.games.air_power.dice import Pool
from counterfire.games.air_power.values import Values


class Sortie(NamedTuple):
    dice: int
    """Its Attack Dice, or its dice for reconnaissance."""
    reaction: int
    cohesion: int = 3
    disruption: int = 0
    shaken: bool = False
    """Flak has rolled more 6s than it did."""
    driven_off: bool = False

    def flak(self, values: Values, dice: int) -> Attack:
        return Attack(Pool(dice, values.fire.needs), Pool(self.reaction, values.fire.needs))

    def after_flak(self, flak: Attack) -> "Sortie":
        disruption = min(self.cohesion, self.disruption + flak.disruption)
        return self._replace(disruption=disruption, shaken=self.shaken or flak.suppresses, driven_off=flak.forces_back)

    @property
    def dispersed(self) -> bool:
        return self.disruption >= self.cohesion

    @property
    def flies_on(self) -> bool:
        """AP-6."""
        return not (self.dispersed or self.driven_off)

    @property
    def dice_left(self) -> int:
        return max(0, self.dice - self.disruption - self.shaken)

    @property
    def fate(self) -> str:
        return "dispersed" if self.dispersed else "driven off" if self.driven_off else "gets through"
