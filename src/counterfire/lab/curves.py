"""Learning, from a few games at each of several settings, how a chance rises or falls along a dial."""

from collections.abc import Callable
from math import exp, log
from random import Random
from typing import NamedTuple

_SLOPES = (0.25, 1, 2, 4, 8, 16, 32, 64, 128)
"""How much the log-odds change from one end of the dial to the other: from no effect to a cliff."""
_STEP = 0.25
_BEYOND = 4
"""In log-odds: how far from even a curve may stay along the whole dial."""
_UPSETS = 0.01
"""No game is taken for certain, so that one freak result cannot rule out the true curve."""
_NEGLIGIBLE = 0.001


class Curve(NamedTuple):
    """An S-shaped curve. A place on the dial is from -0.5 to 0.5."""

    middle: float
    slope: float

    def chance(self, place: float) -> float:
        return _UPSETS + (1 - 2 * _UPSETS) / (1 + exp(-self.middle - self.slope * place))


class Fit:
    """Many curves, each weighted by how well it explains the games so far. All slopes start equally likely."""

    def __init__(self) -> None:
        self._logs: dict[Curve, float] = {}
        for slope in _SLOPES:
            steps = round((slope / 2 + _BEYOND) / _STEP)
            curves = [Curve(step * _STEP, sign * slope) for step in range(-steps, steps + 1) for sign in (1, -1)]
            self._logs |= dict.fromkeys(curves, -log(len(curves)))

    def add(self, place: float, part: int, whole: int) -> None:
        """It happened in `part` of `whole` games at that place."""
        for curve in self._logs:
            chance = curve.chance(place)
            self._logs[curve] += part * log(chance) + (whole - part) * log(1 - chance)

    def guess(self, luck: Random) -> Curve:
        """One curve, the likelier ones more often."""
        weights = self._weights()
        return luck.choices(list(weights), list(weights.values()))[0]

    def average(self, cost: Callable[[float], float]) -> Callable[[float], float]:
        """Given what a chance costs, what each place is expected to cost."""
        weights = self._weights()
        whole = sum(weights.values())
        return lambda place: sum(weight * cost(curve.chance(place)) for curve, weight in weights.items()) / whole

    def _weights(self) -> dict[Curve, float]:
        best = max(self._logs.values())
        return {curve: weight for curve, own in self._logs.items() if (weight := exp(own - best)) > _NEGLIGIBLE}
