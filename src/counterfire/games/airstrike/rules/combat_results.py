"""The combat results table (O-5 to O-10). Play and the odds both go through `Attack`.

Strengths are floats. They are only ever added, halved and doubled, which floats do exactly (O-8).
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from counterfire.engine import Roll, Tally, outcomes
from counterfire.games.airstrike.values import CombatResults

TOO_WEAK, AUTOMATIC = "below 1-2", "automatic"
DESTROYED, DAMAGED, UNHARMED = "destroyed", "damaged", "unharmed"

_SPILLOVER = {"X": "D", "D": "NE", "NE": "NE"}
_OVERRUN = {"X": "X", "D": "X", "NE": "NE"}
_SHIFTS = {"spillover": _SPILLOVER, "overrun": _OVERRUN, "gas": {"X": "X", "D": "NE", "NE": "NE"}}


def column(attack: float, defence: float) -> str:
    """O-6, O-7: the ratio is rounded in the defender's favour."""
    if attack <= 0 or 2 * attack < defence:
        return TOO_WEAK
    if attack >= 5 * defence:
        return AUTOMATIC
    return "1-2" if attack < defence else f"{int(attack // defence)}-1"


def results(table: CombatResults, name: str) -> tuple[str, ...]:
    """The result for each face of the die, or a single result if no roll is needed."""
    for listed, faces in table.columns.items():
        if listed == name:
            return faces
    return ("X",) if name == AUTOMATIC else ("NE",)


def shifted(faces: tuple[str, ...], kind: str) -> tuple[str, ...]:
    """O-10: spillover shifts results down and overruns shift them up. Agent Mauve needs an X (AS-8.02)."""
    shift = _SHIFTS.get(kind)
    return tuple(shift[result] for result in faces) if shift else faces


class Attack(NamedTuple):
    """One roll on the table. `frail` is a target that a D destroys."""

    faces: tuple[str, ...]
    frail: bool

    def roll(self) -> Roll | None:
        return Roll(self.faces) if len(self.faces) > 1 else None

    def after(self, tally: Tally) -> Self:
        return self._replace(faces=tuple(tally))

    @property
    def fate(self) -> str:
        """O-9, once the die is rolled."""
        (result,) = self.faces
        if result == "NE":
            return UNHARMED
        return DESTROYED if result == "X" or self.frail else DAMAGED


@lru_cache(maxsize=256)
def chances(attack: Attack) -> dict[str, Fraction]:
    fates = dict.fromkeys((DESTROYED, DAMAGED, UNHARMED), Fraction(0))
    for settled, chance in outcomes(attack).items():
        fates[settled.fate] += chance
    return fates
