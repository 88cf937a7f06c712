"""What a game tells the `veteran` bot. With this adviser alone, it tries a few choices and plays each to the end."""

from collections.abc import Mapping
from random import Random
from typing import Generic, NamedTuple

from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, first_order

Prospects = Mapping[str, float]
"""What a position is worth to a seat, in parts that add up. Each is named by why a player would want more of it."""

WINNING = "it wins more often"
SCORE = "it comes out further ahead in losses"
SHOTS = "it gets better shots"
SAFETY = "it draws less fire"
THREAT = "it is better placed for next turn"
GROUND = "it gains ground"

_OTHER_CHOICES = 3


class Idea(NamedTuple):
    choices: list[str]
    """Only the last may lead to a roll."""
    prospects: Prospects | None = None
    """If the adviser can work them out, with the dice at their odds. Such an idea needs no roll-outs."""
    reason: str = ""
    """For the one idea of an adviser that has done its own weighing."""


class Adviser(Generic[S]):
    victory = 1.0
    """What a win is worth, beside the parts of an estimate."""

    def __init__(self, regular: Bot[S]) -> None:
        self.regular = regular

    def ideas(self, view: View[S], luck: Random) -> list[Idea]:
        """Orders worth weighing: first `regular`'s own, then its neighbours. Either all have prospects, or none."""
        usual = first_order(self.regular, view, luck)
        others = sorted((luck.random(), choice) for choice in view.choices if choice != usual[0])
        return [Idea(usual), *(Idea([choice]) for _, choice in others[:_OTHER_CHOICES])]

    def guess(self, seen: S, seat: str, luck: Random, /) -> S:
        """A copy of the masked state with its blanks filled at random. A roll-out stops at any that is left."""
        return seen.copy()

    def work(self, state: S, /) -> int:
        """How many orders may be played in roll-outs, to choose this one."""
        return 300

    def settled(self, start: S, state: S, /) -> bool:
        """Whether a roll-out has gone far enough for the estimate to take over."""
        return False

    def estimate(self, state: S, seat: str, /) -> Prospects:
        """Of the position at the end of a roll-out, whose `events` are all that happened in it."""
        return {}
