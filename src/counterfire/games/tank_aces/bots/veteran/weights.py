"""The figures of `data/weights.toml`, which says what each one means."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    caution: float
    foresight: float
    wariness: float
    on_the_move: float
    bail: float
    ace: float
    bogging: float
    urge: float
    haste: float
    leading: float
    victory: float
    post: float
