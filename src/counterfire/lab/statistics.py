"""Estimates with their 95% intervals."""

from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

_Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(part: int, whole: int) -> Estimate:
    """Wilson's interval, which stays sound for few games and for shares near none or all."""
    if not whole:
        return Estimate(0, 0, 1)
    middle = (part + _Z**2 / 2) / (whole + _Z**2)
    margin = _Z * sqrt(part * (whole - part) / whole + _Z**2 / 4) / (whole + _Z**2)
    return Estimate(part / whole, max(0, middle - margin), min(1, middle + margin))


@dataclass(slots=True)
class Mean:
    """A running mean, which keeps none of its samples."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, sample: float) -> None:
        self.count += 1
        self.total += sample
        self.squares += sample * sample

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0

    @property
    def estimate(self) -> Estimate:
        if self.count < 2:
            return Estimate(self.value, -inf, inf)
        variance = max(0, self.squares - self.total * self.value) / (self.count - 1)
        margin = _student(self.count - 1) * sqrt(variance / self.count)
        return Estimate(self.value, self.value - margin, self.value + margin)


def _student(freedom: int) -> float:
    """Student's t: from the table for the smallest samples, and after that by a series that is good to 1%."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
