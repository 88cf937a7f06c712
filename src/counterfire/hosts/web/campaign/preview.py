"""A sheet's plan, laid out as the tables of its preview."""

from datetime import date
from typing import NamedTuple, get_args

from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.sheets.importing import Action, Line, Plan, Status
from counterfire.hosts.web.campaign.showing import day

ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "mac-latin2": "Central European (Mac)",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "mac-cyrillic": "Cyrillic (Mac)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
"""The encodings that the preview's menu offers. The list is not used to guess a file's encoding."""

_ANOTHER = "Another game: add it"
_LABELS: dict[Status, dict[Action, str]] = {
    "new": {"add": "A rematch: add it", "skip": "A repeat: leave it out"},
    "changed": {"update": "Update the game", "skip": "Keep the game as it is", "add": _ANOTHER},
    "repeated": {
        "skip": "Keep the other report",
        "update": "Use this row instead",
        "add": _ANOTHER,
    },
    "vanished": {"skip": "Keep the game", "strike": "Strike the game out"},
    "unchanged": {"skip": "Leave it out", "add": "Add it as a new game"},
}
_MOST_SHOWN = 200

Cells = list[tuple[str, str]]
"""Each cell's old text and its new text."""


class Shown(NamedTuple):
    line: Line
    note: str
    game: Cells
    fighters: list[Cells]
    menu: list[tuple[str, str]]


class Table(NamedTuple):
    status: Status
    size: int
    shown: list[Shown]


def tables(plan: Plan) -> list[Table]:
    """A table for each status. A long table is cut short, but keeps every line that offers a choice."""
    found = []
    for status in get_args(Status):
        if lines := [line for line in plan.lines if line.status == status]:
            shown = [_shown(plan, line) for n, line in enumerate(lines) if n < _MOST_SHOWN or len(line.actions) > 1]
            found.append(Table(status, len(lines), shown))
    return found


def _shown(plan: Plan, line: Line) -> Shown:
    new = line.shown
    old = line.was or new
    fighters = [
        list(zip(_fighter(plan, old, before), _fighter(plan, new, after), strict=True))
        for before, after in ((old.a, new.a), (old.b, new.b))
    ]
    game = list(zip(_game(plan, old), _game(plan, new), strict=True))
    menu = [(str(action), _LABELS[line.status][action]) for action in line.actions] if len(line.actions) > 1 else []
    return Shown(line, _note(plan, line), game, fighters, menu)


def _note(plan: Plan, line: Line) -> str:
    if not line.twin or not line.row:
        return ""
    twin = f"{line.twin.kind} {line.twin.number}"
    if line.twin.kind == "game" and line.twin.number not in plan.campaign.results:
        return f"{twin}, which was struck out"
    if line.status == "repeated":
        return f"{'disagrees' if line.was else 'agrees'} with {twin}"
    return f"they also met in {twin}" if line.status == "new" else twin


def _game(plan: Plan, result: Result) -> list[str]:
    turn = f"turn {result.turn}" + " (locked)" * (result.turn <= plan.campaign.closed)
    won = "a draw" if result.outcome == "draw" else f"{result.outcome.title()} won"
    area = plan.campaign.settings.area(result.turn, result.route)
    return [
        day(result.date) + " (in the future)" * (result.date > date.today()),
        turn,
        area,
        won + " by resignation" * result.resigned,
    ]


def _fighter(plan: Plan, result: Result, mine: Fighter) -> list[str]:
    figures: list[object] = ["–"] * 4
    if facts := mine.facts:
        figures = [facts.tanks_left, facts.kills, "yes" if facts.ace_survived else "no", facts.ace_kills]
    return [plan.name(mine.player), mine.side.title(), *map(str, figures), str(result.experience(mine))]
