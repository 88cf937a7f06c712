"""The figures by which `veteran` judges. `data/weights.toml` says what each means."""

from dataclasses import dataclass

POINTS_PER_VP = 5.0
"""The rate at which worth on the sector map is changed into worth on the battlefield."""


@dataclass(frozen=True)
class Weights:
    crash: float
    stress: float
    repair: float
    pop_up: float
    silencing: float
    thrift: float
    foresight: float
    staying: float
    punch: float
    so: float
    upkeep: float
    overrun: float
