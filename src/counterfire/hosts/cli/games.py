"""Commands that list, play and check games."""

from pathlib import Path
from typing import Annotated

import typer

from counterfire.api import catalogue
from counterfire.api.autoplay import DEFAULT_LEVEL, own_or_built_in, play_out
from counterfire.api.session import GameSession, read_record, verify
from counterfire.engine import BadInput, Json
from counterfire.engine.own_dice import typed_in
from counterfire.engine.view import lines
from counterfire.files import disk, outputs, records
from counterfire.files.schema import reading
from counterfire.hosts.cli import content
from counterfire.hosts.cli.arguments import AsJson, Bots, Overrides, Rulings, ScenarioName, pairs
from counterfire.hosts.cli.output import print_json, print_table, say

commands = typer.Typer()
commands.add_typer(content.commands)


@commands.command()
def scenarios(as_json: AsJson = False) -> None:
    """List what can be played."""
    found = [
        {"id": scenario.id, "title": scenario.briefing.title, "seats": [seat.id for seat in scenario.briefing.seats]}
        for scenario in catalogue.scenarios()
    ]
    if as_json:
        print_json(found)
    else:
        rows = ([str(entry["id"]), str(entry["title"]), ", ".join(entry["seats"])] for entry in found)
        print_table(("Scenario", "Title", "Seats"), rows)


@commands.command()
def play(
    scenario: ScenarioName,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    bot: Bots = None,
    option: Rulings = None,
    overrides: Overrides = None,
    record: Annotated[Path | None, typer.Option(help="Write the game's record to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play one game."""
    found = catalogue.find_scenario(scenario, catalogue.overrides_in(overrides))
    session = GameSession.start(found, seed, pairs("--option", option))
    levels = dict.fromkeys(session.match.rules.seats, DEFAULT_LEVEL) | pairs("--bot", bot)
    for seat in levels:
        session.check_seat(seat)
    bots = {seat: own_or_built_in(session, level) for seat, level in levels.items()}
    if record:
        outputs.RECORD.check(record)
    with reading(f"the game with seed {int(session.header.seed, 16)}"):
        play_out(session, bots)
    if record:
        outputs.RECORD.write(record, session.record())
    _report(session, as_json)


@commands.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A game's record.")],
    fingerprint: Annotated[str | None, typer.Option(help="The dice's fingerprint, as shown at the start.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a record, die by die, and show its log."""
    with reading(file):
        session = verify(*read_record(disk.read_bytes(file, records.MAX_BYTES)))
        if fingerprint is not None and "".join(fingerprint.lower().split()) != session.fingerprint:
            raise BadInput(f"its seed is not the one that was promised: its fingerprint is {session.fingerprint}")
    rows = session.match.rows
    typed = sum(len(typed_in(row.choice)) for row in rows)
    withdrawn = sum(len(row.dice) for row in rows if row.withdrawn)
    _report(session, as_json, {"typed_dice": typed, "withdrawn_dice": withdrawn} if fingerprint else None)
    if not as_json:
        say(f"{session.match.dice_used - withdrawn} dice and draws are as the seed gives them.")
        say(f"The seed's fingerprint is {session.fingerprint}")
        for count, why in ((typed, "typed in by hand"), (withdrawn, "in orders that were taken back")):
            if count:
                say(f"Not checked: {count} {'die' if count == 1 else 'dice'} {why}.")


def _report(session: GameSession, as_json: bool, more: Json | None = None) -> None:
    match = session.match
    rows = [row for row in match.rows if not row.withdrawn]
    result, decisions = match.state.result, sum(bool(row.choice) for row in rows)
    if as_json:
        outcome = {"winners": list(result.winners) if result else [], "result": session.status}
        print_json(outcome | {"decisions": decisions, "digest": match.digest()} | (more or {}))
        return
    for line in lines(match.rules, (event for row in rows for event in row.events), None):
        dice = f" Rolled {', '.join(map(str, line.dice))}." if line.dice else ""
        say(f"\n{line.text}" if line.heading else f"  {line.text}{dice} [{line.rule}]")
    if not result:
        say(f"\nThe game is not over. {session.status}.")
    say(f"{decisions} decisions, seed {int(session.header.seed, 16)}, digest {match.digest()}")
