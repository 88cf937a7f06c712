"""The ways in which a team may move."""

from typing import NamedTuple

from counterfire.games.tank_aces.state import BUSY, DOUBLED


class Pace(NamedTuple):
    name: str
    rule: str
    label: str = ""
    factor: int = 1
    marks: tuple[str, ...] = ()


NORMAL = Pace("normal", "F-8")
DOUBLE = Pace("double", "F-17", "At the double", marks=(DOUBLED, BUSY))
RECCE = Pace("recce", "F-63")


def extra_move(rule: str) -> Pace:
    """A short move on top of the normal one."""
    return Pace("extra", rule)
