"""What a seat may know, as a vector of fixed length. It is made from the masked state alone."""

from collections.abc import Iterator
from math import tanh
from typing import Any
from zlib import crc32

from counterfire.api.session import GameSession
from counterfire.engine import flow

_SPARE_UNITS = 32
_PER_UNIT = 5
_BUCKETS = 1024


class Observer:
    """The vector holds the seat, five figures for each unit, and hashes of the state, prompt and words chosen."""

    def __init__(self, session: GameSession) -> None:
        self.rules, self.analyst = session.match.rules, session.title.analyst()
        start = self.rules.set_up()
        self.units = {name: slot for slot, name in enumerate(self.analyst.census(start))}
        self.bounds = session.title.board(start).bounds
        self.size = len(self.rules.seats) + _PER_UNIT * (len(self.units) + _SPARE_UNITS) + _BUCKETS

    def observe(self, state: Any, seat: str, said: tuple[int, ...]) -> list[float]:
        """Every figure is between -1 and 1."""
        seen = self.rules.mask(state, seat)
        question = flow.decision(seen)
        asked = question.prompt(seen, seat) if question and seat in question.seats(seen) else ""
        facts = {"state": self.rules.dump(seen), "asked": asked, "said": [str(word) for word in said]}
        hashed = [0.0] * _BUCKETS
        for name, amount in _facts("", facts):
            hashed[crc32(name.encode()) % _BUCKETS] += amount
        seats = [float(each == seat) for each in self.rules.seats]
        return [*seats, *self._units(seen, seat), *map(tanh, hashed)]

    def _units(self, seen: Any, seat: str) -> list[float]:
        """For each unit: whose it is, whether it is on the board, how far east and south it is, and its worth."""
        west, north, width, depth = self.bounds
        rows = [(0.0,) * _PER_UNIT] * (len(self.units) + _SPARE_UNITS)
        spare = iter(range(len(self.units), len(rows)))
        for name, unit in self.analyst.census(seen).items():
            if (slot := self.units[name] if name in self.units else next(spare, None)) is not None:
                x, y = unit.at or (west, north)
                place = (min(1, max(0, part)) for part in ((x - west) / width, (y - north) / depth))
                rows[slot] = (1 if unit.seat == seat else -1, bool(unit.at), *place, unit.worth / (unit.worth + 10))
        return [figure for row in rows for figure in row]


def _facts(path: str, data: object) -> Iterator[tuple[str, float]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _facts(f"{path}.{key}", value)
    elif isinstance(data, list | tuple):
        for place, item in enumerate(data):
            yield from _facts(f"{path}.{item.get('id', place) if isinstance(item, dict) else place}", item)
    elif isinstance(data, int | float):
        yield path, data / (abs(data) + 10)
    else:
        yield f"{path}={data}", 0.5


def rewards(state: Any, seats: tuple[str, ...]) -> list[float]:
    """1 for a win and -1 for a loss. A draw, and a game that is not over, give 0."""
    if not state.result or not (state.result.winners or len(seats) == 1):
        return [0.0] * len(seats)
    return [1.0 if seat in state.result.winners else -1.0 for seat in seats]
