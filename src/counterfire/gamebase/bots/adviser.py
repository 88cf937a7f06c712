"""What a game tells the `veteran` bot. The default offers a few choices, and has each played to the end."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Generic, NamedTuple, Self

from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, first_order

Prospects = Mapping[str, float]
"""What a position is worth to a seat, in parts that add up. Each key is a reason to show, such as `SHOTS`."""

WINNING = "it wins more often"
SCORE = "it comes out further ahead in losses"
SHOTS = "it gets better shots"
SAFETY = "it draws less fire"
THREAT = "it is better placed for next turn"
GROUND = "it gains ground"

_OTHER_CHOICES = 3


def merits(gains: Prospects) -> str:
    """In words, the one or two parts in which an order gains most on another, if it gains in any."""
    least = max(1e-9, max(gains.values(), default=0) / 3)
    return " and ".join([part for part in sorted(gains, key=lambda part: -gains[part]) if gains[part] >= least][:2])


class Idea(NamedTuple):
    choices: list[str]
    """Only the last may lead to a roll."""
    reason: str = ""
    """The reason to show, if the adviser has made the choice itself and offers only this idea."""


class Adviser(Generic[S]):
    victory = 1.0
    """What a win is worth, beside the parts of an estimate."""

    def __init__(self, regular: Bot[S], weights: Mapping[str, float] = MappingProxyType({})) -> None:
        self.regular = regular

    def reweighted(self, weights: Mapping[str, float]) -> Self:
        """The same adviser with other weights, for the league to try."""
        return type(self)(self.regular, weights)

    def ideas(self, view: View[S], luck: Random) -> list[Idea]:
        """The one order that it has chosen, or several to compare by roll-outs, with the usual one first."""
        usual = first_order(self.regular, view, luck)
        others = sorted((luck.random(), choice) for choice in view.choices if choice != usual[0])
        return [Idea(usual), *(Idea([choice]) for _, choice in others[:_OTHER_CHOICES])]

    def guess(self, seen: S, seat: str, luck: Random, /) -> S:
        """A copy of the masked state with its secrets guessed at random. A roll-out stops at a secret left blank."""
        return seen.copy()

    def work(self, state: S, /) -> int:
        """How many orders may be played in roll-outs, to choose this one."""
        return 300

    def settled(self, start: S, state: S, /) -> bool:
        """Whether a roll-out has gone far enough for the estimate to take over."""
        return False

    def estimate(self, state: S, seat: str, /) -> Prospects:
        """What the position at the end of a roll-out is worth. Its `events` are all that happened in the roll-out."""
        return {}
