"""A study's results for programs: totals as JSON, and a row for each game as CSV."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from math import isfinite

from counterfire.engine import Json
from counterfire.files.sheets.writing import as_csv
from counterfire.lab.journal import Journal
from counterfire.lab.statistics import Estimate, share
from counterfire.lab.tally import Findings, Tally


def as_json(findings: Findings) -> Json:
    plan, tallies = findings.plan, findings.tallies
    whole = Tally(findings.seats)
    whole.games = findings.played
    whole.outcomes = sum((tally.outcomes for tally in tallies), Counter())
    whole.bot_wins = sum((tally.bot_wins for tally in tallies), Counter())
    found = _wins(findings, whole) | {"scenario": plan.scenario, "seed": plan.seed, "bots": plan.levels}
    found["complete"] = findings.complete
    if not plan.sweep:
        return found | _details(tallies[0])
    settings = [
        {"setting": variant.label, **_wins(findings, tally), "change": _range(tally.change.estimate), **_details(tally)}
        for variant, tally in zip(plan.variants, tallies, strict=True)
    ]
    return found | {"sweep": plan.sweep, "settings": settings}


def as_rows(findings: Findings, journal: Journal) -> Iterator[bytes]:
    """The CSV file, piece by piece."""
    plan, seats = findings.plan, findings.seats
    kinds = sorted({key for tally in findings.tallies for key in tally.ledgers})
    columns = [f"{seat or 'enemy'} {kind} {what}" for seat, kind in kinds for what in ("cost", "killed", "lost")]
    heading = ["game", "setting", "seed", *(f"{seat} bot" for seat in seats), "winners", "result", "turns"]
    yield as_csv([[*heading, "decisions", "digest", *columns]])
    for number, game in enumerate(journal.games(findings.played)):
        accounts = {account[:2]: account[3:] for account in game.accounts}
        setting = plan.variants[number % len(plan.variants)].label
        row: list[str | int] = [number + 1, setting, game.seed, *(game.levels[seat] for seat in seats)]
        row += [" ".join(game.winners), game.result, game.turns, game.decisions, game.digest]
        row += [f"{figure:g}" for key in kinds for figure in accounts.get(key, (0, 0, 0))]
        yield as_csv([row]).removeprefix(BOM_UTF8)


def _wins(findings: Findings, tally: Tally) -> Json:
    found: Json = {"games": tally.games, "wins": {seat: tally.wins(seat) for seat in tally.seats}, "draws": tally.draws}
    found["win_rates"] = {seat: _range(tally.rate(seat)) for seat in tally.seats}
    if findings.plan.swap:
        found["bot_wins"] = wins = {level: tally.bot_wins[level] for level in findings.plan.levels.values()}
        found["bot_win_rates"] = {level: _range(share(count, tally.decided)) for level, count in wins.items()}
    return found


def _details(tally: Tally) -> Json:
    units = [
        {
            "seat": seat,
            "kind": kind,
            "cost": round(ledger.cost.value, 4),
            "killed": round(ledger.killed.value, 4),
            "killed_for_cost": _range(ledger.killed_for_cost.estimate),
            "lost_of_cost": _range(ledger.lost_of_cost.estimate),
        }
        for (seat, kind), ledger in sorted(tally.ledgers.items())
    ]
    return {"turns": _range(tally.turns.estimate), "units": units}


def _range(estimate: Estimate) -> Json:
    return {name: round(value, 4) if isfinite(value) else None for name, value in estimate._asdict().items()}
