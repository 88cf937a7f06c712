"""The figures of `data/weights.toml`, which says what each one means."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    caution: float
    foresight: float
    wariness: float
    on_the_move: float
    from_rest: float
    patience: float
    stalking: float
    bail: float
    ace: float
    bogging: float
    thickets: float
    together: float
    urge: float
    haste: float
    leading: float
    edge: float
    victory: float
    post: float
