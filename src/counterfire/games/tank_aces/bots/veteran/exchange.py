"""The expected result of an exchange of fire: a side's shots, the enemy's answer, and the side's next shots.

Each gun fires at the target where it gains most, and counts only as far as it is likely to be alive. So the estimate
allows for overkill, for an enemy with more targets than guns, and for killing a gun before it fires.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

Shots = Mapping[str, float]
"""For each team's id, the share of the target's worth that the shot is expected to destroy."""


class Stance(NamedTuple):
    """The shots that one team can fire, and the fire that it draws, in one place."""

    shots: Shots
    drawn: Shots
    """The fire that it draws, by the id of the enemy that fires."""
    next_shots: Shots
    ground: float = 0


class Exchange:
    """It is fought as it is made. `worths` has every team of either side, and `stances` those of our own."""

    def __init__(self, worths: Mapping[str, float], stances: Mapping[str, Stance]) -> None:
        self.worths, self.alive = worths, dict.fromkeys(worths, 1.0)
        self.dealt = self._fire([(name, own.shots) for name, own in stances.items() if own.shots])
        answers: dict[str, dict[str, float]] = {}
        self.exposure = 0.0
        """What would be lost if each enemy could fire at every team in his sights."""
        for name, stance in stances.items():
            for enemy, harm in stance.drawn.items():
                answers.setdefault(enemy, {})[name] = harm
                self.exposure += harm * self.alive[enemy] * worths[name]
        self.taken = self._fire(answers.items())
        self.lasting = dict(self.alive)
        """Each team's chance of being there when our next turn starts."""
        self.later = self._fire([(name, own.next_shots) for name, own in stances.items()])

    def _fire(self, guns: Iterable[tuple[str, Shots]]) -> float:
        """Guns with the fewest targets choose first."""
        total, worths, alive = 0.0, self.worths, self.alive
        for gun, shots in sorted(guns, key=lambda gun: len(gun[1])):
            best, victim = 0.0, ""
            for target, harm in shots.items():
                if (gain := harm * alive[target] * worths[target]) > best:
                    best, victim = gain, target
            if victim:
                total += best * alive[gun]
                alive[victim] *= 1 - shots[victim] * alive[gun]
        return total
