"""The form that sets up a study."""

from collections.abc import Mapping
from typing import NamedTuple

from counterfire.api.autoplay import LEVELS
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.gamebase.title import spelled
from counterfire.hosts.web.filled import under
from counterfire.lab.plan import Plan, make_plan

OTHER = "other"
_MOST_SUGGESTED = 6


class Sweep(NamedTuple):
    name: str
    label: str
    settings: str
    """The settings that the form suggests."""


def sweeps(scenario: Scenario) -> dict[str, list[Sweep]]:
    """What the form offers to compare, under its headings."""
    title, names = scenario.title, {seat.id: seat.name for seat in scenario.briefing.seats}
    options = [
        Sweep(f"option.{option.key}", option.label, ", ".join(map(spelled, option.values[:_MOST_SUGGESTED])))
        for option in title.options(scenario.content)
    ]
    forces = [
        Sweep(
            f"force.{seat}.{kind}", f"{names[seat]}: the number of {name} units", f"{count}, {count - 1}, {count + 1}"
        )
        for (seat, kind, name), count in title.analyst().forces(GameSession.start(scenario, 0).match.state).items()
    ]
    return {"An option": options, "The size of a force": forces}


def read_plan(scenario: Scenario, fields: Mapping[str, str]) -> Plan:
    bots, options = (under(prefix, fields) for prefix in ("bot.", "option."))
    for level in bots.values():
        # Any other name would be run as a Python file.
        if level not in LEVELS:
            raise BadInput(unknown("bot level", level, LEVELS))
    name = fields.get("path", "") if fields.get("sweep") == OTHER else fields.get("sweep", "")
    sweep = f"{name}={fields.get('settings', '')}" if fields.get("sweep") else ""
    games, seed = (
        _number("The number of games", fields.get("games", "")),
        _number("The seed", fields.get("seed") or "0"),
    )
    return make_plan(scenario, games, seed, bots, options, sweep, swap="swap" in fields)


def _number(what: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadInput(f"{what} is a whole number, not {quoted(text)}.") from None
