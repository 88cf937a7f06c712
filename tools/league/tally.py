"""The outcomes of a series of games, added up."""

from collections.abc import Iterable
from statistics import fmean

from counterfire.lab.statistics import Estimate, share
from counterfire.lab.wording import likely, percent
from tools.league.bouts import Outcome


class Tally:
    def __init__(self, outcomes: Iterable[Outcome | None]) -> None:
        played = list(outcomes)
        self.outcomes = [each for each in played if each]
        self.games, self.void = len(self.outcomes), played.count(None)
        self.wins, self.draws, self.losses = ([each.result for each in self.outcomes].count(n) for n in (1, 0, -1))

    def __str__(self) -> str:
        void = f", and {self.void} void" if self.void else ""
        return f"{self.wins}–{self.draws}–{self.losses}{void}"

    @property
    def decided(self) -> Estimate:
        """Its share of the decided games."""
        return share(self.wins, self.wins + self.losses)

    @property
    def in_words(self) -> str:
        grade = "" if self.grade is None else f", mean grade {self.grade:.2f}"
        return f"{self}: {percent(self.decided.value)} of decided ({likely(self.decided)}){grade}"

    @property
    def grade(self) -> float | None:
        grades = [each.grade for each in self.outcomes if each.grade is not None]
        return fmean(grades) if grades else None

    @property
    def thinking(self) -> float:
        """The 95th percentile of its turns, in CPU-seconds."""
        turns = sorted(turn for each in self.outcomes for turn in each.thinking)
        return turns[int(0.95 * len(turns))] if turns else 0
