"""The chart of each side's wins over time."""

from datetime import date
from itertools import accumulate
from typing import NamedTuple

from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import SIDES, Side

LEFT, RIGHT, TOP, BOTTOM = 38, 404, 32, 176
_GRID_LINES = 4
_WIDTH, _LABEL_WIDTH = 420, 52


class Curve(NamedTuple):
    side: Side
    path: str
    wins: int


class TurnMark(NamedTuple):
    turn: int
    x: float
    """Where the turn's first game is."""
    label_x: float


class Chart(NamedTuple):
    curves: list[Curve]
    grid: dict[int, float]
    """The height of each number of wins that has a line."""
    turns: list[TurnMark]
    first: date
    last: date


def chart(campaign: Campaign) -> Chart | None:
    by_day = campaign.standings.wins_by_day
    if not by_day:
        return None
    first, last = min(by_day), max(by_day)
    totals = {side: list(accumulate(wins[side] for wins in by_day.values())) for side in SIDES}
    step = max(1, -(-max(running[-1] for running in totals.values()) // _GRID_LINES))
    step += -step % (1 if step < 10 else 5 if step < 100 else 50)

    def x(day: date) -> float:
        # A day's margin at each end, so that even one evening makes a line.
        return round(LEFT + (RIGHT - LEFT) * ((day - first).days + 1) / ((last - first).days + 2), 1)

    def y(wins: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * wins / (step * _GRID_LINES), 1)

    def curve(side: Side) -> Curve:
        steps = "".join(f"H{x(day)}V{y(wins)}" for day, wins in zip(by_day, totals[side], strict=True))
        return Curve(side, f"M{LEFT} {BOTTOM}{steps}H{RIGHT}", totals[side][-1])

    latest_first = sorted(campaign.results.values(), key=lambda result: result.date, reverse=True)
    turns = {result.turn: x(result.date) for result in latest_first}
    grid = {line * step: y(line * step) for line in range(_GRID_LINES + 1)}
    return Chart([curve(side) for side in SIDES], grid, _spread(turns), first, last)


def _spread(turns: dict[int, float]) -> list[TurnMark]:
    """Turns may begin within days of each other, so each label leaves room for those on both sides of it."""
    marks: list[TurnMark] = []
    for turn, x in sorted(turns.items(), key=lambda start: (start[1], start[0])):
        after_the_last = marks[-1].label_x + _LABEL_WIDTH if marks else x
        marks.append(TurnMark(turn, x, min(max(x, after_the_last), _WIDTH - _LABEL_WIDTH * (len(turns) - len(marks)))))
    return marks
