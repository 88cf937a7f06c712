"""Commands that play many games."""

from contextlib import AbstractContextManager
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from counterfire.api import catalogue
from counterfire.engine import BadInput
from counterfire.files.outputs import Output, beginning_with
from counterfire.hosts.cli.arguments import AsJson, Bots, Overrides, Rulings, ScenarioName, pairs
from counterfire.hosts.cli.output import print_json, print_table, printable, say
from counterfire.lab import balance, exports, study, wording, workers
from counterfire.lab.journal import Journal
from counterfire.lab.plan import make_plan
from counterfire.lab.report import render
from counterfire.lab.tally import Findings

commands = typer.Typer()

_INTERRUPTED = 130
_SWEEPS = "Try several settings: option.KEY=A,B, value.PATH=A,B, force.SEAT.UNIT=1,2 or scenario.PATH=A,B."

_JOURNAL = Output("the journal of a study", beginning_with(rb'\{.{0,80}"counterfire-study"'))
_REPORT = Output("a study's report", beginning_with(rb"\s*<!doctype html>.*A Counterfire study</title>"))
_ROWS = Output("a study's list of games", beginning_with(rb"(\xef\xbb\xbf)?game,setting,seed,"))

Workers = Annotated[int | None, typer.Option("--workers", help="Processes to play in; by default, one for each core.")]


@commands.command()
def simulate(
    scenario: ScenarioName,
    games: Annotated[int, typer.Option(help="How many; in a sweep, for each setting.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    bot: Bots = None,
    swap: Annotated[bool, typer.Option("--swap", help="The two bots change sides after each game.")] = False,
    option: Rulings = None,
    overrides: Overrides = None,
    sweep: Annotated[str, typer.Option(metavar="WHAT=A,B,…", help=_SWEEPS)] = "",
    count: Workers = None,
    scheduler: Annotated[str, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = "",
    journal: Annotated[Path | None, typer.Option(help="Keep the games in this file, and resume from it.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write a report to this HTML file.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write a row for each game to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and say whether the scenario is fair."""
    found = catalogue.find_scenario(scenario, catalogue.overrides_in(overrides))
    plan = make_plan(found, games, seed, pairs("--bot", bot), pairs("--option", option), sweep, swap)
    worker_pool = _worker_pool(count, scheduler, plan.total)
    _check_outputs({_JOURNAL: journal, _REPORT: report, _ROWS: csv})
    kept = Journal(journal or Path(gettempdir()) / f"counterfire-study-{token_hex(8)}.jsonl")
    plan = kept.begin(plan)
    findings = kept.findings(plan)
    try:
        _play(findings, kept, worker_pool)
        if report:
            _REPORT.write(report, render(findings).encode())
        if csv:
            _ROWS.write(csv, exports.as_rows(findings, kept))
    except (KeyboardInterrupt, BadInput) as stop:
        _say_how_to_resume(findings, kept, temporary=not journal)
        if isinstance(stop, BadInput):
            raise
        _show(kept.findings(plan), as_json)
        raise typer.Exit(_INTERRUPTED) from None
    if not journal:
        kept.path.unlink()
    _show(findings, as_json)


@commands.command("balance")
def show_balance(
    scenarios: Annotated[list[str] | None, typer.Argument(help="Built-in scenarios; by default, all.")] = None,
    measure: Annotated[bool, typer.Option("--measure", help="Play them, and store the result with the game.")] = False,
    games: Annotated[int, typer.Option(help="How many of each to play.")] = 200,
    seed: Annotated[int, typer.Option(help="Another than the one that they were tuned with.")] = 77,
    count: Workers = None,
) -> None:
    """Show how often each side of each built-in scenario wins, when regular bots play it."""
    for scenario in [catalogue.built_in(name) for name in scenarios or catalogue.files()]:
        if measure:
            findings = Findings(make_plan(scenario, games, seed))
            _play(findings, None, _worker_pool(count, "", games))
            balance.store(scenario, findings)
        found = balance.measured(scenario)
        say(f"{scenario.id}: {found.explained if found else 'It has not been measured as it is now.'}")


def _worker_pool(count: int | None, scheduler: str, games: int) -> AbstractContextManager[workers.WorkerPool]:
    if scheduler:
        if count is not None:
            raise BadInput("a cluster has its own workers, so give --scheduler or --workers, not both")
        return workers.cluster(scheduler)
    if count is not None and not 1 <= count <= workers.MOST_WORKERS:
        raise BadInput(f"--workers is from 1 to {workers.MOST_WORKERS}, not {count}")
    count = min(count or workers.cores(), games)
    return workers.pool(count) if count > 1 else workers.alone()


def _check_outputs(paths: dict[Output, Path | None]) -> None:
    """Now, and not after an hour's play."""
    given = {output: path for output, path in paths.items() if path}
    for output, path in given.items():
        output.check(path)
    # Some disks take Study and study for one file.
    if len({str(path.resolve()).casefold() for path in given.values()}) < len(given):
        raise BadInput("--journal, --report and --csv each need a file of their own")


def _play(findings: Findings, journal: Journal | None, worker_pool: AbstractContextManager[workers.WorkerPool]) -> None:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing", total=findings.plan.total, completed=findings.played)
        for _ in study.run(findings, journal, worker_pool):
            bar.advance(task)


def _say_how_to_resume(findings: Findings, journal: Journal, temporary: bool) -> None:
    if not findings.played:
        if temporary:
            journal.path.unlink()
        return
    how = f"again with --journal {journal.path}" if temporary else "again"
    typer.echo(printable(f"Stopped after {findings.played} games. To go on, give the same command {how}"), err=True)


def _show(findings: Findings, as_json: bool) -> None:
    if as_json:
        print_json(exports.as_json(findings))
        return
    (_show_sweep if findings.plan.sweep else _show_sides)(findings)
    say(f"\n{wording.CAVEAT}")


def _show_sides(findings: Findings) -> None:
    (tally,), names = findings.tallies, wording.seat_names(findings)
    unwon = "lost" if len(tally.seats) == 1 else "drawn"
    say(f"{findings.plan.scenario}: {tally.games} games, {tally.draws} {unwon}, {tally.turns.value:.1f} turns long")
    sides = [*wording.sides(tally, names), *wording.bots(findings, tally)]
    rows = ([name, str(wins), wording.percent(rate.value), wording.likely(rate)] for name, wins, rate, _ in sides)
    print_table(("", "Wins", "Of decided games", "Likely range"), rows)
    say(wording.verdict(findings, tally, names))


def _show_sweep(findings: Findings) -> None:
    plan, first, rows = findings.plan, findings.seats[0], list[list[str]]()
    for variant, tally in zip(plan.variants, findings.tallies, strict=True):
        rate, extra = tally.rate(first), wording.change(tally.change.estimate) if rows else ""
        rows.append([variant.label, str(tally.games), wording.percent(rate.value), wording.likely(rate), extra])
    say(f"{plan.scenario}, by {plan.sweep}: how often {wording.seat_names(findings)[first]} won")
    print_table(("Setting", "Games", "Share", "Likely range", "Extra wins in 100"), rows)
