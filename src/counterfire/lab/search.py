"""Choosing which setting of a dial to try next, and which is nearest to even."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from counterfire.gamebase.dials import Dial
from counterfire.lab.curves import Fit
from counterfire.lab.wording import MOST_DRAWN, too_drawn

ROUNDS = 20
_SETTLED = 8
"""The search ends early once so many rounds in a row have tried one setting."""
_DRAW_MARGIN = 0.05
_ANY_CHANGE, _WHOLE_DIAL = 0.02, 0.04
"""What a change must gain, as a share of wins: for any change at all, and for one from end to end."""


class Round(NamedTuple):
    setting: int
    wins: int
    """By the first side."""
    decided: int
    games: int


class Search:
    """It fits one curve to the wins and one to the draws, so a round also tells it about the settings nearby.

    Each round tries the setting that would be best if one of the likely curves were true (Thompson sampling). So it
    need not be told which way the dial works, and a lucky round misleads it only until the next.
    """

    def __init__(self, dial: Dial, is_legal: Callable[[int], bool], seed: int) -> None:
        self.rounds: list[Round] = []
        self.ruled_out: set[int] = set()
        self._now, self._is_legal, self._luck = dial.now, is_legal, Random(seed)
        last = len(dial.settings) - 1
        self._places = {setting: number / max(1, last) - 0.5 for number, setting in enumerate(dial.settings)}
        self._wins, self._draws = Fit(), Fit()

    @property
    def over(self) -> bool:
        latest = [each.setting for each in self.rounds[-_SETTLED:]]
        return len(self.rounds) >= ROUNDS or latest.count(latest[0] if latest else 0) == _SETTLED

    def add(self, result: Round) -> None:
        self.rounds.append(result)
        self._wins.add(self._places[result.setting], result.wins, result.decided)
        self._draws.add(self._places[result.setting], result.games - result.decided, result.games)

    def alone_in_drawing(self, result: Round) -> bool:
        """Whether only this setting draws too often, as at a victory threshold. A smooth curve cannot show that."""
        others = [each for each in self.rounds if each.setting not in (result.setting, *self.ruled_out)]
        games, decided = sum(each.games for each in others), sum(each.decided for each in others)
        return too_drawn(1 - result.decided / result.games) and games - decided < games * MOST_DRAWN / 2

    def rule_out(self, result: Round) -> None:
        self.rounds.append(result)
        self.ruled_out.add(result.setting)

    def to_try(self) -> int:
        if not self.rounds:
            return self._now
        wins, draws = self._wins.guess(self._luck), self._draws.guess(self._luck)
        return self._cheapest(lambda place: _uneven(wins.chance(place)) + _drawish(draws.chance(place)))

    def best(self) -> int:
        uneven, drawish = self._wins.average(_uneven), self._draws.average(_drawish)
        return self._cheapest(lambda place: uneven(place) + drawish(place))

    def _cheapest(self, cost: Callable[[float], float]) -> int:
        """Of settings that are about as good, it takes the one that changes the scenario least."""

        def in_all(setting: int) -> float:
            change = abs(self._places[setting] - self._places[self._now])
            return cost(self._places[setting]) + _ANY_CHANGE * bool(change) + _WHOLE_DIAL * change

        return next(filter(self._is_legal, sorted(self._places.keys() - self.ruled_out, key=in_all)))


def _uneven(chance: float) -> float:
    return abs(chance - 0.5)


def _drawish(chance: float) -> float:
    return max(0, chance - MOST_DRAWN + _DRAW_MARGIN)
