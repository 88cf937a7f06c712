"""What the editor's page shows of a draft."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import BadInput
from counterfire.files.schema import Problem, problems_in
from counterfire.gamebase.designing.designer import ABOUT
from counterfire.gamebase.designing.vocabulary import Field, Page, Shelf, Thing
from counterfire.gamebase.designing.work import SCENARIO, within
from counterfire.gamebase.scene import Board, Shape
from counterfire.gamebase.title import Seat
from counterfire.workshop import saving
from counterfire.workshop.bench import Bench
from counterfire.workshop.faults import Fault, fault_of


@dataclass(frozen=True, slots=True)
class Ground:
    key: str
    """The page sends this back, and is not sent the same shapes again."""
    bounds: tuple[float, float, float, float]
    shapes: list[Shape]


@dataclass(frozen=True, slots=True)
class Tab:
    """A page, with its forms made."""

    name: str
    seat: str
    text: str
    fold: str
    shelves: tuple[Shelf, ...]
    lists: tuple[str, ...]
    fields: tuple[Field, ...]
    builder: str


@dataclass(frozen=True, slots=True)
class DraftView:
    revision: int
    title: str
    can_undo: bool
    can_redo: bool
    saved_as: str
    """Its key in the lobby, if it is there just as it is now."""
    colours: list[str]
    seats: tuple[Seat, ...]
    """There are none until it can be played."""
    ground: Ground | None
    things: list[Thing]
    tabs: list[Tab]
    selected: Field | None
    faults: list[Fault]


def view_of(bench: Bench, selected: str = "", known_ground: str = "") -> DraftView:
    draft, designer, scenario, problems = bench.draft, bench.designer, None, tuple[Problem, ...]()
    try:
        scenario = bench.scenario()
    except BadInput as error:
        problems = problems_in(error)
    things, tabs = list(designer.things()), _tabs(bench)
    chosen = next((thing for thing in things if thing.path == selected and (thing.piece or thing.grip)), None)
    names = {field.path: label for tab in tabs for field, label in _labelled(tab.fields, tab.name)}
    names |= {held: tab.name for tab in tabs for held in tab.lists} | {thing.path: thing.name for thing in things}
    return DraftView(
        draft.revision,
        str(bench.work.get("scenario.title", "")),
        bool(draft.past),
        bool(draft.future),
        saving.saved_as(draft, bench.own),
        designer.seats() or [seat.id for seat in (scenario.briefing.seats if scenario else ())],
        scenario.briefing.seats if scenario else (),
        _ground(bench, scenario, known_ground),
        [thing if thing.path == selected else replace(thing, handles=()) for thing in things],
        tabs,
        replace(bench.forms.field(chosen.path), label=chosen.name) if chosen else None,
        [fault_of(bench, problem, names) for problem in problems]
        + [Fault(text, path, names.get(path, ""), []) for path, text in designer.cautions()],
    )


def _ground(bench: Bench, scenario: Scenario | None, known: str) -> Ground | None:
    basis = bench.designer.board_depends_on()
    key = sha256(json.dumps(bench.work.files if basis is None else basis).encode()).hexdigest()[:16]
    if key == known:
        return None
    board: Board | None = None
    # The problems say why it cannot be drawn.
    with suppress(BadInput):
        board = bench.designer.board()
    if not board and scenario:
        board = bench.title.board(GameSession.start(scenario, seed=0).match.state)
    return Ground(key, board.bounds, board.shapes) if board else None


def _tabs(bench: Bench) -> list[Tab]:
    keys = [f"{SCENARIO}.{key}" for key in bench.forms.node(SCENARIO).steps()]
    pages = bench.designer.pages() or [Page("About", fields=tuple(key for key in ABOUT if key in keys))]
    paths = [getattr(field, "path", field) for page in pages for field in (*page.fields, *page.lists)]
    rest = [key for key in keys if not (bench.forms.is_hidden(key) or any(within(str(path), key) for path in paths))]
    return [_tab(bench, page) for page in (*pages, *([Page("More", fields=tuple(rest))] if rest else ()))]


def _tab(bench: Bench, page: Page) -> Tab:
    fields = (bench.forms.field(each, page.lists) if isinstance(each, str) else each for each in page.fields)
    return Tab(page.name, page.seat, page.text, page.fold, page.shelves, page.lists, tuple(fields), page.builder)


def _labelled(fields: Iterable[Field], holder: str) -> Iterator[tuple[Field, str]]:
    for field in fields:
        label = holder if field.label == holder else f"{holder}, {field.label}"
        yield field, label
        yield from _labelled(field.fields, label)
