"""The medals on a game's last screen. They are our own, and change nothing in any game."""

from collections.abc import Callable
from dataclasses import dataclass

POOR_LUCK = 0.2
"""Dice that were lower than in four games of five."""


@dataclass(frozen=True, slots=True)
class Conduct:
    won: bool
    resigned: bool
    lost: float
    destroyed: float
    """Like `lost`, in the worth that the game gives its units."""
    luck: float
    opponents: tuple[str, ...]
    """The levels of the bots on the other side."""


@dataclass(frozen=True, slots=True)
class Medal:
    name: str
    citation: str
    style: str


_HIGHEST_FIRST: tuple[tuple[Medal, Callable[[Conduct], bool]], ...] = (
    (
        Medal("Veteran's Cross", "For beating the computer at its best.", "gold cross"),
        lambda own: own.won and "veteran" in own.opponents,
    ),
    (
        Medal("Unbroken Star", "For winning a fight without a loss.", "gold star"),
        lambda own: own.won and own.destroyed > 0 and not own.lost,
    ),
    (
        Medal("Long Odds Cross", "For winning with poor dice.", "silver cross"),
        lambda own: own.won and own.luck < POOR_LUCK,
    ),
    (
        Medal("Marksman's Star", "For winning, and destroying twice what you lost.", "silver star"),
        lambda own: own.won and own.destroyed >= 2 * own.lost > 0,
    ),
    (Medal("Victory Medal", "For winning.", "gold disc"), lambda own: own.won),
    (
        Medal("Defiance Star", "For giving as good as you got.", "bronze star"),
        lambda own: own.destroyed >= own.lost > 0,
    ),
    (Medal("Service Medal", "For taking the field.", "bronze disc"), lambda own: True),
)


def medal_for(conduct: Conduct) -> Medal | None:
    return None if conduct.resigned else next(medal for medal, earned in _HIGHEST_FIRST if earned(conduct))
