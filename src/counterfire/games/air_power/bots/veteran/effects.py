"""What an attack is likely to do to a unit, from the rules' exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from counterfire.games.air_power.attack import Attack, Target
from counterfire.games.air_power.melee import Melee, margins
from counterfire.games.air_power.rules import chances, fire
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.state import Unit

_APPROACH = (("long",), (), ("close",), ("close", "flank"))


class Effect(NamedTuple):
    wears: float = 0
    """The change in its `wear`. That of a unit that is Dispersed no longer counts."""
    disperses: float = 0
    suppresses: float = 0
    """The chance that it is left on the table, suppressed."""
    forces_back: float = 0

    @property
    def stops(self) -> float:
        """The chance that it can neither move on nor fire."""
        return self.disperses + self.suppresses


def wear(disruption: int, cohesion: int) -> float:
    """How far this much Disruption takes a unit toward dispersal. Each point counts more than the last."""
    share = disruption / cohesion
    return share * (0.72 + 0.28 * share)


def _added(ends: Iterable[tuple[float, int, bool]], disruption: int, cohesion: int) -> Effect:
    """Each end is a chance, the Disruption taken, and whether the unit is suppressed."""
    wears = disperses = suppresses = forces_back = 0.0
    for chance, taken, suppressed in ends:
        gone = disruption + taken >= cohesion
        wears += chance * ((0 if gone else wear(disruption + taken, cohesion)) - wear(disruption, cohesion))
        if gone:
            disperses += chance
        elif suppressed:
            suppresses += chance
            forces_back += chance * bool(taken)
    return Effect(wears, disperses, suppresses, forces_back)


@lru_cache(maxsize=8192)
def _of_attack(attack: Attack, disruption: int, cohesion: int) -> Effect:
    ends = chances.endings(attack).items()
    return _added(((float(chance), end.disruption, end.suppresses) for end, chance in ends), disruption, cohesion)


def of_attack(attack: Attack, target: Unit) -> Effect:
    return _of_attack(attack, target.disruption, target.type.cohesion)


def of_melee(melee: Melee, attacker: Unit, defender: Unit) -> tuple[Effect, Effect]:
    """On the attacker, and on the defender."""
    ends = [(float(chance), margin) for margin, chance in margins(melee).items()]
    lost = ((chance, -margin, True) for chance, margin in ends if margin < 0)
    won = ((chance, margin, True) for chance, margin in ends if margin > 0)
    return (
        _added(lost, attacker.disruption, attacker.type.cohesion),
        _added(won, defender.disruption, defender.type.cohesion),
    )


@lru_cache(maxsize=2048)
def of_approach(setting: Setting, dice: int, target: Target, cohesion: int) -> tuple[Effect, ...]:
    """Of a shot at long, effective and close range, and at close range from a flank."""
    attacks = (fire.direct_attack(setting.values, dice, modifiers, target) for modifiers in _APPROACH)
    return tuple(_of_attack(attack, cohesion - target.left, cohesion) for attack in attacks)
