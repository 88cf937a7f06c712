"""Make it fair: search one dial for the setting nearest to even, and then confirm that on dice of its own."""

from copy import deepcopy
from typing import Any

from counterfire.api.catalogue import Source
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.gamebase.dials import Dial
from counterfire.lab import tryout
from counterfire.lab.plan import GameSpec
from counterfire.lab.playing import Played
from counterfire.lab.search import ROUNDS, Round, Search
from counterfire.lab.tryout import Tryout
from counterfire.lab.wording import far_from_even

_GAMES_A_ROUND = 12
_FIRST_LOOK = 50
"""A setting that is plainly far from even after so many games of its confirmation gets no more."""
_MOST_RETRIES = 2
SEEDS = ROUNDS + 1 + _MOST_RETRIES
"""It uses so many studies' seeds, from the one that it is given."""


def dials_of(scenario: Scenario) -> dict[str, Dial]:
    start = GameSession.start(scenario, 0).match.state
    return {dial.id: dial for dial in scenario.title.analyst().dials(start, scenario.content) if dial.settings[1:]}


class Balancing:
    def __init__(self, source: Source, dial: str, seed: int) -> None:
        self._source, self._seed, self._scenario = source, seed, source.scenario()
        dials = dials_of(self._scenario)
        if dial not in dials:
            raise BadInput(unknown("thing to change", dial, dials))
        self.dial = dials[dial]
        self.illegal: set[int] = set()
        self._legal = {self.dial.now: self._scenario}
        self.search = Search(self.dial, self._is_legal, seed)
        self.confirming = False
        self._begin(self.search.to_try(), _GAMES_A_ROUND)

    @property
    def played(self) -> int:
        return sum(each.games for each in self.search.rounds) + self.tryout.played

    @property
    def total(self) -> int:
        """It falls if the search or the confirmation ends early."""
        if self.confirming:
            return self.played - self.tryout.played + self.tryout.total
        return ROUNDS * _GAMES_A_ROUND + tryout.GAMES

    @property
    def done(self) -> bool:
        return self.confirming and self.tryout.done

    def wanted(self, most: int) -> list[GameSpec]:
        before_the_look = _FIRST_LOOK - self.tryout.played
        return self.tryout.wanted(min(most, before_the_look) if before_the_look > 0 else most)

    def add(self, game: Played) -> None:
        self.tryout.add(game)
        tally = self.tryout.tally
        if self.confirming:
            if tally.games == _FIRST_LOOK:
                self._look()
        elif self.tryout.done:
            self.search.add(self._round())
            self.confirming = self.search.over
            if self.confirming:
                self._begin(self.search.best(), tryout.GAMES)
            else:
                self._begin(self.search.to_try(), _GAMES_A_ROUND)

    def data(self, setting: int) -> Json:
        """The scenario file's whole data, with that setting."""
        before = self._scenario.content
        if setting == self.dial.now:
            return self._source.data
        self.dial.turn(after := {**before, "scenario": deepcopy(before["scenario"])}, setting)
        return dict(as_authored(self._source.data, before["scenario"], after["scenario"]))

    def _round(self) -> Round:
        tally = self.tryout.tally
        return Round(self.setting, tally.wins(tally.seats[0]), tally.decided, tally.games)

    def _look(self) -> None:
        tally = self.tryout.tally
        if len(self.search.ruled_out) < _MOST_RETRIES and self.search.alone_in_drawing(self._round()):
            self.search.rule_out(self._round())
            self._begin(self.search.best(), tryout.GAMES)
        elif far_from_even(tally.rate(tally.seats[0])):
            self.tryout.total = _FIRST_LOOK

    def _begin(self, setting: int, games: int) -> None:
        """Every round has new dice, or a change to a victory threshold would only replay the same games."""
        self.setting = setting
        self.tryout = Tryout(self._legal[setting], self._seed + len(self.search.rounds), games)

    def _is_legal(self, setting: int) -> bool:
        if setting not in self.illegal and setting not in self._legal:
            try:
                self._legal[setting] = self._source.scenario(self.data(setting))
            except BadInput:
                self.illegal.add(setting)
        return setting in self._legal


def as_authored(written: Any, before: Any, after: Any) -> Any:
    """A file's data as its author wrote it, changed only where `after` differs from `before`.

    `before` is that data as it was read, which may leave out defaults and respell names.
    """
    if before == after:
        return written
    if isinstance(written, dict) and isinstance(after, dict):
        before = before or {}
        changed = [key for key, new in after.items() if new != before.get(key, [])]
        kept = {key: old for key, old in written.items() if key in after or key not in before}
        return kept | {key: as_authored(written.get(key), before.get(key), after[key]) for key in changed}
    if isinstance(written, list) and isinstance(before, list) and len(written) == len(before):
        if len(after) == len(before):
            return [as_authored(*each) for each in zip(written, before, after, strict=True)]
        return [written[before.index(item)] if item in before else item for item in after]
    return after
