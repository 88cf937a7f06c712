"""The fitted figures, which data/weights.toml explains."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    caution: float
    daring: float
    wariness: float
    foresight: float
    patience: float
    urgency: float
    service: float
    ordnance: float
    crowding: float
    wave: float
    absence: float
    cohesion: float
