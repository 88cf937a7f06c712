"""A side's dice for the turn: Command Dice, Dice Chains, Wild Dice and Air Mission Dice."""

from collections.abc import Sequence
from typing import NamedTuple

from counterfire.games.air_power.dice import FACES

ABORTED, SPECIAL = 1, 6


class Tray(NamedTuple):
    """Faces are kept in rising order. Dice of one face are a chain (C-8)."""

    dice: tuple[int, ...] = ()
    """Command Dice. The 1s are set aside (C-7)."""
    air: tuple[int, ...] = ()
    """Air Mission Dice. The 6s are Special Air Missions."""
    wild: int = 0
    """Dice gained from the opponent's Command Failure."""

    @property
    def chains(self) -> list[int]:
        return sorted({*self.air} - {SPECIAL} | {*self.dice})

    @property
    def sixes(self) -> int:
        return self.dice.count(6)

    @property
    def specials(self) -> int:
        return self.air.count(SPECIAL)

    def pick_up(self, face: int) -> tuple["Tray", "Hand"]:
        """C-10, C-45."""
        aircraft = 0 if face == SPECIAL else self.air.count(face)
        rest = Tray(_without(self.dice, face, self.dice.count(face)), _without(self.air, face, aircraft), self.wild)
        return rest, Hand(face, self.dice.count(face), aircraft)

    def less_six(self) -> "Tray":
        return self._replace(dice=_without(self.dice, 6, 1))

    def less_special(self) -> "Tray":
        return self._replace(air=_without(self.air, SPECIAL, 1))

    def with_missions(self, faces: Sequence[int]) -> "Tray":
        """C-44."""
        return self._replace(air=tuple(sorted(face for face in faces if face != ABORTED)))


class Hand(NamedTuple):
    """The chain that is being spent in this pulse. A pulse with no chain has face 0."""

    face: int = 0
    dice: int = 0
    aircraft: int = 0
    staff: int = 0
    """How many of the dice are Staff Orders. These are spent first, and cannot be used to restock."""
    wild: int = 0
    """How many of the dice were added as Wild Dice, Staff Orders included. They too are spent first."""

    def less(self, dice: int) -> "Hand":
        return self._replace(dice=self.dice - dice, staff=max(0, self.staff - dice), wild=max(0, self.wild - dice))

    def restocked(self, dice: int) -> "Hand":
        return self._replace(dice=self.dice - dice, wild=min(self.wild, self.dice - dice))


def fails(faces: Sequence[int]) -> bool:
    """Command Failure (C-6)."""
    return faces.count(1) > faces.count(6)


def tray_of(faces: Sequence[int], opponents: Sequence[int]) -> Tray:
    """A side's own 1s are set aside (C-7); those of an opponent who failed are Wild Dice (C-6)."""
    return Tray(tuple(sorted(face for face in faces if face != 1)), (), opponents.count(1) if fails(opponents) else 0)


def precedence(faces: Sequence[int]) -> tuple[int, ...]:
    """The side for which this is greater takes the first pulse (C-9)."""
    return (not fails(faces), *(faces.count(int(face)) for face in reversed(FACES[1:])))


def arrival(face: int) -> str:
    """An Air Mission Die in words (C-44)."""
    return {ABORTED: "aborts", SPECIAL: "is a Special Air Mission"}.get(face, f"goes in the chain of {face}s")


def _without(faces: tuple[int, ...], face: int, count: int) -> tuple[int, ...]:
    start = faces.index(face) if count else 0
    return faces[:start] + faces[start + count :]
