"""What a study found, in words that need no statistics."""

from typing import NamedTuple

from counterfire.lab.statistics import Estimate, share
from counterfire.lab.tally import Findings, Tally

FAIR = (0.4, 0.6)
"""A scenario counts as fair if each side wins this share of the decided games."""
MOST_DRAWN = 0.25
"""With a larger share of its games drawn, even wins do not make a scenario fair."""
CAVEAT = "This measures bots, not people. People plan further ahead, and may find what the bots miss."


class Side(NamedTuple):
    name: str
    wins: int
    rate: Estimate
    seat: str = ""


def seat_names(findings: Findings) -> dict[str, str]:
    names = {seat.id: seat.name for seat in findings.plan.briefing.seats}
    return {seat: names.get(seat, seat) for seat in findings.seats} | {"": "The enemy"}


def sides(tally: Tally, names: dict[str, str]) -> list[Side]:
    """Seats that have always won together are one side."""
    teams: dict[object, list[str]] = {}
    for seat in tally.seats:
        teams.setdefault(frozenset(won for won in tally.outcomes if seat in won) or seat, []).append(seat)
    return [
        Side(" and ".join(names[seat] for seat in team), tally.wins(team[0]), tally.rate(team[0]), team[0])
        for team in teams.values()
    ]


def bots(findings: Findings, tally: Tally) -> list[Side]:
    levels = findings.plan.levels.values() if findings.plan.swap else ()
    return [Side(level, tally.bot_wins[level], share(tally.bot_wins[level], tally.decided)) for level in levels]


def verdict(findings: Findings, tally: Tally, names: dict[str, str]) -> str:
    if not tally.decided:
        return "No game was won, so there is nothing to compare." if tally.games else "No game has finished yet."
    if findings.plan.swap:
        best = max(bots(findings, tally), key=lambda bot: bot.wins)
        return f"{best.name} is the stronger bot." if best.rate.low > 0.5 else "Neither bot is clearly the stronger."
    leader = max(sides(tally, names), key=lambda side: side.wins)
    if len(tally.seats) == 1:
        return f"The bot wins {percent(leader.rate.value)} of its games."
    if len(set(findings.plan.levels.values())) > 1:
        return f"The seats had different bots, so this does not show what is fair. {leader.name} won most often."
    if len(sides(tally, names)) > 2:
        return f"{leader.name} won most often."
    return fairness(leader.name, leader.rate, tally.drawn)


def too_drawn(drawn: float) -> bool:
    return drawn > MOST_DRAWN


def far_from_even(rate: Estimate) -> bool:
    return rate.low > FAIR[1] or rate.high < FAIR[0]


def looks_even(rate: Estimate) -> bool:
    """Either the whole likely range is fair, or it is fairly narrow and has an even share within it."""
    if rate.low >= FAIR[0] and rate.high <= FAIR[1]:
        return True
    return FAIR[0] <= rate.value <= FAIR[1] and rate.low <= 0.5 <= rate.high and rate.high - rate.low < 0.3


def fairness(leader: str, rate: Estimate, drawn: float) -> str:
    """Say whether a scenario is fair, given the side that won more, its share of the wins, and the share of draws."""
    if too_drawn(drawn) and not far_from_even(rate):
        return f"With {percent(drawn)} of its games drawn, the scenario cannot be called fair."
    if rate.low >= FAIR[0] and rate.high <= FAIR[1]:
        return "The scenario is fair."
    if rate.low > FAIR[1]:
        return f"The scenario clearly favours {leader}."
    if rate.low > 0.5:
        return f"The scenario leans toward {leader}; more games would show by how much."
    if looks_even(rate):
        return "The scenario looks fair, but it takes more games to be sure."
    return "These games are too few to say whether the scenario is fair."


def percent(part: float) -> str:
    return f"{part:.0%}"


def likely(rate: Estimate) -> str:
    return f"{rate.low * 100:.0f} to {percent(rate.high)}"


def change(shift: Estimate) -> str:
    """A difference in wins, with its range."""
    value, low, high = (round(100 * max(-1, min(1, part))) for part in shift)
    return f"{value:+} ({low:+} to {high:+})".replace("+0", "0")
