"""The rows of a results sheet, read as games."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import quoted
from counterfire.files.bulk import in_bulk
from counterfire.files.schema import validate
from counterfire.files.sheets import cells
from counterfire.files.sheets.cells import DateOrder, plain
from counterfire.files.sheets.reading import Row
from counterfire.games.tank_aces.campaign.players import Player
from counterfire.games.tank_aces.campaign.results import Facts, Result
from counterfire.games.tank_aces.campaign.settings import HouseValues
from counterfire.games.tank_aces.campaign.sheets.columns import FACTS, SEATS, Layout
from counterfire.games.tank_aces.campaign.terms import (
    LAST_TURN,
    LONGEST_NAME,
    ROUTES,
    TURNS,
    Route,
    Side,
    Winner,
    name_key,
    opposite,
    tidy,
)

T = TypeVar("T")

_SIDES: dict[str, Side] = {"allies": "allies", "allied": "allies", "ally": "allies", "axis": "axis"}
_SIDES |= {"alliierte": "allies", "achse": "axis", "axe": "axis", "german": "axis", "germans": "axis"}
_RESIGNED = " by resignation"
_DRAWS = {"draw", "drawn", "tie", "tied", "unentschieden"}
_FACT_FIELDS = {f"{name}_{seat}" for name in FACTS for seat in SEATS}
_FACTS_OF = {seat: itemgetter(*(f"{name}_{seat}" for name in FACTS)) for seat in SEATS}
_TICKS = {"ace_survived_a", "ace_survived_b"}
_COUNT_FIELDS = _FACT_FIELDS - _TICKS
_ROUTES = {before + route.lower(): route for route in ROUTES for before in ("", "route", "cc", "combatcommand")}
# A long sheet repeats the same few words and numbers.
_remembered = lru_cache(maxsize=1024)


class Fault(NamedTuple):
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.place else self.reason


@dataclass(slots=True)
class SheetGames:
    """Its players are numbered from 1, as they first appear."""

    results: dict[int, Result] = field(default_factory=dict)
    """By row."""
    faults: list[Fault] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    """As they are most often spelt."""
    aces: dict[int, str] = field(default_factory=dict)
    facts: dict[tuple[str, ...], Facts] = field(default_factory=dict)
    """By the cells that they were read from."""
    _numbers: dict[str, int] = field(default_factory=dict)
    _spellings: Counter[tuple[int, str]] = field(default_factory=Counter)

    def number(self, name: str, ace: str) -> int:
        number = self._numbers.setdefault(name_key(name), len(self._numbers) + 1)
        self.names.setdefault(number, name)
        self._spellings[number, name] += 1
        if self._spellings[number, name] > self._spellings[number, self.names[number]]:
            self.names[number] = name
        self.aces[number] = self.aces.get(number) or ace
        return number

    def players(self) -> dict[int, Player]:
        """A sheet has only the sides represented, so a player's own is taken to be the commonest."""
        sides: dict[int, Counter[Side]] = {}
        for result in self.results.values():
            for fighter in (result.a, result.b):
                sides.setdefault(fighter.player, Counter())[fighter.side] += 1
        return {n: Player(name=self.names[n], ace=self.aces[n], side=sides[n].most_common(1)[0][0]) for n in sides}


@in_bulk()
def read_games(
    layout: Layout, values: HouseValues, order: DateOrder | None = None, through_turn: int = LAST_TURN
) -> SheetGames:
    """Every bad cell is found, not just the first. Rows of later turns are passed over unread."""
    games = SheetGames(faults=[Fault("", fault) for fault in layout.faults()])
    if games.faults:
        return games
    rows, columns = layout.rows, layout.columns
    order = order or cells.date_order(row.cell(columns["date"]) for row in rows)
    for row in rows:
        padded = row.cells + ("",) * len(layout.holds)
        reader = _RowReader(layout, {name: padded[column] for name, column in columns.items()}, row, games)
        filled = reader.filled()
        if len(filled) == 1:
            reader.fault("", f"holds only {quoted(filled[0])}; fill in the game or clear the row")
        elif filled and ((turn := reader.read("turn", _turn)) is None or turn <= through_turn):
            reader.read_game(turn, values, order)
    return games


@dataclass(slots=True)
class _RowReader:
    layout: Layout
    texts: dict[str, str]
    """By field."""
    row: Row
    games: SheetGames
    bad: bool = False

    def text(self, name: str) -> str:
        return self.texts.get(name, "")

    def filled(self) -> list[str]:
        """Unticked boxes that were filled down the sheet make no game."""
        return [text for name, text in self.texts.items() if text and name not in _TICKS]

    def fault(self, name: str, reason: object) -> None:
        self.bad = True
        self.games.faults.append(Fault(self.layout.place(self.row, name), str(reason)))

    def read(self, name: str, parse: Callable[[str], T], optional: bool = False) -> T | None:
        try:
            if text := self.texts.get(name):
                return parse(text)
            if not optional:
                self.fault(name, "is empty, or shows an error such as #N/A" if name in self.texts else f"has no {name}")
        except BadInput as error:
            self.fault(name, error)
        return None

    def read_game(self, turn: int | None, values: HouseValues, order: DateOrder | None) -> None:
        has_facts = self._has_facts()
        game: Json = {
            "turn": turn,
            "date": self.read("date", lambda text: cells.day(text, order)),
            "route": self.read("route", lambda text: _route(text, turn, values)),
            **{seat: self._fighter(seat, has_facts) for seat in SEATS},
            "winner": self.read("winner", self._winner, optional=has_facts),
            "resigned": self.text("winner").lower().endswith(_RESIGNED),
        }
        if not self.bad:
            self._keep(game)

    def _has_facts(self) -> bool:
        totals = self.text("experience_a") or self.text("experience_b")
        return self.texts.keys() >= _FACT_FIELDS and (not totals or any(map(self.text, _COUNT_FIELDS)))

    def _fighter(self, seat: str, has_facts: bool) -> Json:
        name, ace = self.read(f"player_{seat}", _name), self.read(f"ace_{seat}", _name, optional=True)
        fighter: Json = {"player": name and self.games.number(name, ace or ""), "side": self._side(seat)}
        if has_facts:
            return fighter | {"facts": self._facts(seat)}
        return fighter | {"experience": self.read(f"experience_{seat}", _count)}

    def _facts(self, seat: str) -> Facts | None:
        """Few games differ in their facts, so those that were read before are shared."""
        if known := self.games.facts.get(written := _FACTS_OF[seat](self.texts)):
            return known
        counts = {name: self.read(f"{name}_{seat}", _count) for name in FACTS if name != "ace_survived"}
        if (counts["ace_kills"] or 0) > (counts["kills"] if counts["kills"] is not None else 99):
            self.fault(f"ace_kills_{seat}", f"is more than the whole force's {counts['kills']} kills, which include it")
        # Where a cross means yes, an empty cell means no.
        survived = bool(self.read(f"ace_survived_{seat}", cells.yes_or_no, optional=True))
        if self.bad:
            return None
        return self.games.facts.setdefault(written, validate(Facts, counts | {"ace_survived": survived}))

    def _side(self, seat: str) -> Side | None:
        side = self._side_given(seat)
        self.read(f"side_{seat}", _side, optional=bool(side) or f"side_{seat}" not in self.texts)
        if seat == "b" and side and side == self._side_given("a"):
            self.fault("side_b", f"both are {side.title()}; give the sides that they represented in this game (TA-C4)")
        return side

    def _side_given(self, seat: str) -> Side | None:
        """One player's side tells the other's."""
        if side := _side_named(self.text(f"side_{seat}")):
            return side
        other = _side_named(self.text("side_b" if seat == "a" else "side_a"))
        return other and opposite(other)

    def _winner(self, text: str) -> Winner | None:
        if side := _side_named(text.lower().removesuffix(_RESIGNED)):
            return side
        if plain(text) in _DRAWS:
            return "draw"
        for seat in SEATS:
            if name_key(text) == name_key(self.text(f"player_{seat}")):
                return self._side_given(seat)
        raise BadInput(f"{quoted(text)} should be Allies, Axis, draw or one of the two players")

    def _keep(self, game: Json) -> None:
        if game["a"]["player"] == game["b"]["player"]:
            return self.fault("player_b", "is the same player as player_a")
        try:
            result = validate(Result, game)
            result.check_winner()
        except BadInput as error:
            return self.fault("winner", error)
        self.games.results[self.row.number] = result
        return None


@_remembered
def _name(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_NAME:
        raise BadInput(f"a name has from 1 to {LONGEST_NAME} characters")
    return name


@_remembered
def _count(text: str) -> int:
    return cells.whole_number(text, 0, 99)


@_remembered
def _turn(text: str) -> int:
    return cells.whole_number(re.sub(r"(?i)^t(urn)?(?=\s*\d)", "", text), 1, LAST_TURN)


@_remembered
def _side_named(text: str) -> Side | None:
    return _SIDES.get(plain(text).removeprefix("the"))


def _side(text: str) -> Side:
    if side := _side_named(text):
        return side
    raise BadInput(f"{quoted(text)} should be Allies or Axis")


def _route(text: str, turn: int | None, values: HouseValues) -> Route:
    word = plain(text)
    if word in _ROUTES:
        return _ROUTES[word]
    for route, its_turn in ((route, its_turn) for route in ROUTES for its_turn in TURNS):
        if word == plain(area := values.area(its_turn, route)):
            if turn not in (its_turn, None):
                raise BadInput(f"{area} is an area of turn {its_turn}, but this game is in turn {turn} (TA-C2)")
            return route
    areas = f", or one of {', '.join(values.area(turn, route) for route in ROUTES)}" if turn else ""
    raise BadInput(f"{quoted(text)} should be route A, B or R{areas}")
