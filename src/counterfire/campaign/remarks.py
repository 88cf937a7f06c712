"""What has been said and done about a game since it was played."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from counterfire.campaign.results import Result

Kind = Literal["reported", "confirmed", "disputed", "answered", "upheld", "corrected", "struck"]


class Remark(NamedTuple):
    kind: Kind
    player: int | None = None
    """None for the organiser."""
    words: str = ""
    old: Result | None = None
    new: Result | None = None
    after_game: int = 0
    """The last game on record when it was made."""

    @property
    def is_ruling(self) -> bool:
        return self.player is None


def agreed(remarks: Sequence[Remark]) -> set[int]:
    """The players who have put their name to the game as it now stands."""
    players: set[int] = set()
    for remark in remarks:
        if remark.kind == "corrected":
            players.clear()
        elif remark.player and remark.kind != "answered":
            (players.discard if remark.kind == "disputed" else players.add)(remark.player)
    return players
