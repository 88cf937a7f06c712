"""Finding the header of a results sheet, and what each column holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.files.sheets.cells import plain
from counterfire.files.sheets.reading import Row, Tab, column_letter

SEATS = ("a", "b")
FACTS = ("tanks_left", "kills", "ace_survived", "ace_kills")
PER_SEAT = ("player", "ace", "side", *FACTS, "experience")
FIELDS = ("date", "turn", "route", *(f"{name}_{seat}" for seat in SEATS for name in PER_SEAT), "winner")
IGNORED = "ignored"

_ALSO_CALLED = {
    "route": ("area",),
    "turn": ("campaign turn",),
    "winner": ("winning side",),
    "experience": ("xp",),
    "ace_kills": ("kill rings", "rings"),
}
_ASKED = {
    "date": ("when did you play", "date of the game", "date played", "played on"),
    "turn": ("which turn", "which campaign turn"),
    "route": ("which route", "which area", "where did you play"),
    "winner": ("who won",),
    "player_a": ("your name",),
    "player_b": ("opponent", "your opponent", "opponent's name", "who did you play"),
}
_WHOSE = {"a": ("your", "my"), "b": ("their", "opponent", "opponent's", "your opponent's")}
_ASKED_OF = {"ace_survived": "did {} ace survive", "ace_kills": "kills by {} ace", "experience": "{} xp"}
_STAMPS = {"timestamp", "completiontime", "submittedat", "zeitstempel", "horodateur", "marcatemporal", "tijdstempel"}
_WORDED = ("route", "player_a", "player_b", "side_a", "side_b")
_TOTALS = ("total", "totals", "sum", "summe")
_DEEPEST_HEADER = 30
_ENOUGH_TO_BE_SURE = 4


def _spellings(field: str) -> list[str]:
    name, _, seat = field.rpartition("_")
    if seat not in SEATS:
        return [field, *_ALSO_CALLED.get(field, ())]
    marks = (seat, str(SEATS.index(seat) + 1))
    words = (name, *_ALSO_CALLED.get(name, ()))
    return [form for word in words for mark in marks for form in (word + mark, mark + word, f"player{mark}{word}")]


_KNOWN = {plain(spelling): field for field in FIELDS for spelling in _spellings(field)} | {"": IGNORED}
_QUESTIONS = {plain(question): field for field, questions in _ASKED.items() for question in questions} | {
    plain(question.format(whose)): f"{name}_{seat}"
    for seat in SEATS
    for whose in _WHOSE[seat]
    for name in PER_SEAT
    for question in ("{}" + name, _ASKED_OF.get(name, "{}" + name))
}


def header_keys(header: Row) -> list[str]:
    """A form may ask one question twice, once for each player, so repeats are numbered."""
    words = [plain(cell)[:200] for cell in header.cells]
    return [f"{word}_{words[:n].count(word)}" if word and word in words[:n] else word for n, word in enumerate(words)]


@dataclass(frozen=True)
class Layout:
    tab: Tab
    header: Row
    holds: tuple[str | None, ...]
    """What each column holds: a field, IGNORED, or None if that is not known."""

    @cached_property
    def columns(self) -> dict[str, int]:
        return {field: column for column, field in enumerate(self.holds) if field and field != IGNORED}

    @cached_property
    def stamp_column(self) -> int | None:
        """The column of a form's timestamps, if it has one."""
        return next((n for n, cell in enumerate(self.header.cells) if plain(cell) in _STAMPS), None)

    @property
    def is_form(self) -> bool:
        first_player = plain(self.header.cell(self.columns["player_a"]))
        return self.stamp_column is not None or first_player.startswith("your")

    @cached_property
    def rows(self) -> list[Row]:
        """A line of totals is no game, and nor is a header that is repeated further down."""
        header = [plain(cell) for cell in self.header.cells]
        below = (row for row in self.tab.rows if row.number > self.header.number and not self._is_totals(row))
        return [row for row in below if not all(plain(row.cell(n)) == word for n, word in enumerate(header))]

    def _is_totals(self, row: Row) -> bool:
        """A player may be called Sum, but then the row also has an opponent, a side or a route."""
        if plain(row.cell(0)) not in _TOTALS:
            return False
        worded = (row.cell(column) for field, column in self.columns.items() if column and field in _WORDED)
        return not any(char.isalpha() for text in worded for char in text)

    def place(self, row: Row, field: str) -> str:
        if field not in self.columns:
            return f"row {row.number}"
        return f"row {row.number}, cell {column_letter(self.columns[field])}{row.number} ({field})"

    def faults(self) -> list[str]:
        found = []
        for field, last in self.columns.items():
            if (first := self.holds.index(field)) != last:
                found.append(f"columns {column_letter(first)} and {column_letter(last)} both hold {field}")
        if missing := self._missing():
            found.append(f"the header (row {self.header.number}) has no column for {', '.join(missing)}")
        return found

    def _missing(self) -> list[str]:
        facts = [f"{name}_{seat}" for seat in SEATS for name in FACTS]
        slip = ["experience_a", "experience_b", "winner"]
        held = set(self.columns)
        is_slip = held.isdisjoint(facts) or held.issuperset(slip)
        sides = [] if held & {"side_a", "side_b"} else ["side_a", "side_b"]
        needed = ["date", "route", "player_a", "player_b", *sides, *(slip if is_slip else facts)]
        return [field for field in needed if field not in held]


def lay_out(tabs: Sequence[Tab], matched: Mapping[str, str], tab_name: str | None = None) -> Layout:
    """`matched` says what unknown headers hold, by their keys."""
    layouts = {tab.name: _layout(tab, matched) for tab in tabs}
    if tab_name:
        if tab_name not in layouts:
            raise BadInput(unknown("tab", tab_name, layouts))
        return layouts[tab_name]
    whole = [layout for layout in layouts.values() if layout.rows and not layout.faults()]
    if len(whole) > 1:
        raise BadInput(f"the tabs {', '.join(quoted(each.tab.name) for each in whole)} all hold results; choose one")
    return whole[0] if whole else max(layouts.values(), key=lambda layout: (len(layout.columns), len(layout.holds)))


def _layout(tab: Tab, matched: Mapping[str, str]) -> Layout:
    """Find the header: the row with the most known words or, if none has enough, the first with the most cells."""
    layouts = [Layout(tab, row, _holds(row, matched)) for row in tab.rows[:_DEEPEST_HEADER]]
    best = max(layouts, key=lambda layout: len(layout.columns))
    if len(best.columns) >= _ENOUGH_TO_BE_SURE:
        return best
    return max(layouts, key=lambda layout: sum(map(bool, layout.header.cells)))


def _holds(header: Row, matched: Mapping[str, str]) -> tuple[str | None, ...]:
    """What each column holds. A form's question, or its timestamp as the date, fills only a missing field."""
    keys = header_keys(header)
    holds = [matched.get(key) or _KNOWN.get(key.partition("_")[0]) for key in keys]
    for spare in (_QUESTIONS, dict.fromkeys(_STAMPS, "date")):
        for column, key in enumerate(keys):
            if holds[column] is None and spare.get(key) not in holds:
                holds[column] = spare.get(key)
    for column, key in enumerate(keys):
        if key in _STAMPS and (holds[column] is None or holds.count("date") > 1):
            holds[column] = IGNORED
    return tuple(holds)
