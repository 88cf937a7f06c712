"""An exchange of fire, with the dice at their odds: a side's shots, the enemy's answer, and its own next shots.

Each gun takes the target that is worth most of what is left, and a gun that is probably dead hardly fires. So the
estimate sees what no unit can see alone: overkill, an enemy with more targets than guns, and a threat that is silenced.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from counterfire.gamebase.bots.adviser import GROUND, SAFETY, SHOTS, THREAT, Prospects

Shots = Mapping[str, float]
"""By unit, the share of the target's worth that a shot should take."""


class Stance(NamedTuple):
    """What one unit can do, and suffer, where it stands."""

    shots: Shots
    drawn: Shots
    """By the enemy who fires."""
    next_shots: Shots
    ground: float = 0


@dataclass(slots=True)
class Exchange:
    worths: Mapping[str, float]
    """Of the units of both sides."""
    caution: float
    foresight: float
    """What next turn's shots count for."""
    wariness: float
    """What every gun that bears counts for, even if it has a better target."""
    stances: dict[str, Stance] = field(default_factory=dict)

    def prospects(self) -> Prospects:
        stances, alive = self.stances.items(), dict.fromkeys(self.worths, 1.0)
        dealt = self._fire(((name, stance.shots) for name, stance in stances), alive)
        answers: dict[str, dict[str, float]] = {}
        exposure = 0.0
        for name, stance in stances:
            for enemy, harm in stance.drawn.items():
                answers.setdefault(enemy, {})[name] = harm
                exposure += harm * alive[enemy] * self.worths[name]
        taken = self._fire(answers.items(), alive) + self.wariness * exposure
        later = self._fire(((name, stance.next_shots) for name, stance in stances), alive)
        ground = sum(stance.ground for _, stance in stances)
        return {SHOTS: dealt, SAFETY: -self.caution * taken, THREAT: self.foresight * later, GROUND: ground}

    def with_stance(self, name: str, stance: Stance) -> Prospects:
        """The prospects if one unit stood otherwise."""
        before, self.stances[name] = self.stances[name], stance
        prospects = self.prospects()
        self.stances[name] = before
        return prospects

    def _fire(self, guns: Iterable[tuple[str, Shots]], alive: dict[str, float]) -> float:
        """Guns with the fewest targets choose first."""
        total, worths = 0.0, self.worths
        for gun, shots in sorted(guns, key=lambda gun: len(gun[1])):
            best, victim = 0.0, ""
            for target, harm in shots.items():
                if (gain := harm * alive[target] * worths[target]) > best:
                    best, victim = gain, target
            if victim:
                total += best * alive[gun]
                alive[victim] *= 1 - shots[victim] * alive[gun]
        return total


def total(prospects: Prospects) -> float:
    return sum(prospects.values())
