"""The cells of a results sheet, as people write them and as forms word their choices."""

import re
from functools import lru_cache

from counterfire.campaign.settings import HouseValues
from counterfire.campaign.terms import LAST_TURN, LONGEST_NAME, ROUTES, TURNS, Route, Side, tidy
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.sheets import cells
from counterfire.files.sheets.cells import plain

_SIDES: dict[str, Side] = {"allies": "allies", "allied": "allies", "ally": "allies", "axis": "axis"}
_SIDES |= {"alliierte": "allies", "achse": "axis", "axe": "axis", "german": "axis", "germans": "axis"}
_ROUTES = {before + route.lower(): route for route in ROUTES for before in ("", "route", "cc", "combatcommand")}
_TURNS = {
    form: turn
    for turn, ordinal in zip(TURNS, ("1st", "2nd", "3rd"), strict=True)
    for form in (f"{turn}", f"t{turn}", f"turn{turn}", f"campaignturn{turn}", ordinal, f"{ordinal}turn")
}
_DRAWS = {"draw", "adraw", "itwasadraw", "drawn", "tie", "tied", "unentschieden"}
_SEATS = {"i": "a", "me": "a", "idid": "a", "opponent": "b", "myopponent": "b", "they": "b", "theydid": "b"}
# A long sheet repeats the same few words and numbers.
_remembered = lru_cache(maxsize=1024)


@_remembered
def name(text: str) -> str:
    if not 0 < len(tidied := tidy(text)) <= LONGEST_NAME:
        raise BadInput(f"a name has from 1 to {LONGEST_NAME} characters")
    return tidied


@_remembered
def count(text: str) -> int:
    return 0 if plain(text) == "none" else cells.whole_number(re.sub(r"(?i) (tank|kill|xp)s?$", "", text), 0, 99)


@_remembered
def turn(text: str) -> int:
    return cells.choice(text, _TURNS) or cells.whole_number(text, 1, LAST_TURN)


@_remembered
def side_named(text: str) -> Side | None:
    if "lost" in cells.parts(text):
        return None
    return cells.choice(re.sub(r"(?i)^the ", "", text), _SIDES)


def side(text: str) -> Side:
    if named := side_named(text):
        return named
    raise BadInput(f"{quoted(text)} should be Allies or Axis")


def victor(text: str) -> str:
    """The winner named in text such as "Axis won" or "Anna wins"."""
    return re.sub(r"(?i) (won|wins?|victory)[.!]?$", "", text)


def is_draw(text: str) -> bool:
    return not _DRAWS.isdisjoint(cells.parts(text))


def seat_named(text: str) -> str | None:
    """On a form, the first player is the one who answers."""
    return _SEATS.get(plain(text))


class Places:
    """Routes, by their letters or by the names of a campaign's areas."""

    def __init__(self, values: HouseValues) -> None:
        self._values = values
        self._areas = {plain(values.area(turn, route)): (turn, route) for route in ROUTES for turn in TURNS}
        self._routes = {area: route for area, (_, route) in self._areas.items()} | _ROUTES

    def turn(self, text: str) -> int | None:
        area = None if plain(text) in _ROUTES else cells.choice(text, self._areas)
        return area[0] if area else None

    def route(self, text: str, turn: int | None) -> Route:
        if not (route := cells.choice(text, self._routes)):
            areas = f", or one of {', '.join(self._values.area(turn, route) for route in ROUTES)}" if turn else ""
            raise BadInput(f"{quoted(text)} should be route A, B or R{areas}")
        if turn and (its_turn := self.turn(text) or turn) != turn:
            area = self._values.area(its_turn, route)
            raise BadInput(f"{area} is an area of turn {its_turn}, but this game is in turn {turn} (TA-C2)")
        return route
