"""The expected result of an exchange of fire: a side's shots, the enemy's answer, and the side's next shots.

Each gun fires at the target where it gains most, and counts only as far as it is likely to be alive. So the estimate
allows for overkill, for an enemy with more targets than guns, and for killing a gun before it fires.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from counterfire.gamebase.bots.adviser import GROUND, SAFETY, SHOTS, THREAT, Prospects

Shots = Mapping[str, float]
"""For each unit's id, the share of the target's worth that the shot is expected to destroy."""


class Stance(NamedTuple):
    """The shots that one unit can fire, and the fire that it draws, in one place."""

    shots: Shots
    drawn: Shots
    """The fire that it draws, by the id of the enemy that fires."""
    next_shots: Shots
    ground: float = 0


@dataclass(slots=True)
class Exchange:
    worths: Mapping[str, float]
    """What each unit of either side is worth, by its id."""
    caution: float
    foresight: float
    """The weight of next turn's shots."""
    wariness: float
    """The weight of each enemy gun that could fire at a unit, even if that gun has a better target."""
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
        """The prospects if one unit had this stance instead of its own."""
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
