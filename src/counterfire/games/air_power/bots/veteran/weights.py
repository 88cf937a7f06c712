"""The figures by which `veteran` judges. `data/weights.toml` gives them, and says what each means."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    caution: float
    wariness: float
    foresight: float
    crowding: float
    thrift: float
    pin: float
    urge: float
    haste: float
    hold: float
    staff: float
    patience: float
    wound: float
