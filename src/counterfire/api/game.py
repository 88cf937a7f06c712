"""The public Python API. `docs/programmers/scripting.md` is its manual."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path

from counterfire.api import autoplay, catalogue
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Json
from counterfire.engine import view as views
from counterfire.files import disk, outputs, records
from counterfire.files.schema import reading


class Game:
    """A game in progress. Get one from `new_game` or `load`."""

    __slots__ = ("_session",)

    def __init__(self, session: GameSession) -> None:
        self._session = session

    def __repr__(self) -> str:
        return f"<Game {self._session.header.scenario}: {self.result or f'{self.to_act} to act'}>"

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> bytes:
        """The rules hold caches that cannot be pickled, and the record has all that is needed."""
        return self._session.record()

    def __setstate__(self, record: bytes) -> None:
        self._session = GameSession.open(record)

    @property
    def seats(self) -> list[str]:
        return list(self._session.match.rules.seats)

    @property
    def over(self) -> bool:
        return self._session.match.state.result is not None

    @property
    def winners(self) -> list[str]:
        """Empty while the game runs, and after a draw."""
        result = self._session.match.state.result
        return list(result.winners) if result else []

    @property
    def result(self) -> str | None:
        """How the game ended, in words."""
        result = self._session.match.state.result
        return str(result.text) if result else None

    @property
    def waiting(self) -> list[str]:
        """Every seat that may act now."""
        return list(self._session.match.waiting)

    @property
    def to_act(self) -> str | None:
        """The first seat that may act, or None when the game is over."""
        return next(iter(self._session.match.waiting), None)

    @property
    def notice(self) -> str | None:
        """Set by `load` if today's rules could not follow the record to its end."""
        return self._session.notice or None

    def choices(self, seat: str | None = None) -> list[str]:
        """The legal choices of a seat, by default the one to act."""
        if seat is not None:
            self._session.check_seat(seat)
        return self._session.match.choices(seat)

    def play(self, choice: str, seat: str | None = None) -> None:
        """Make a choice; any dice roll themselves. Raises IllegalChoice, and changes nothing, if it is not legal."""
        self._session.match.play(choice, seat)

    def view(self, seat: str | None) -> Json:
        """What a seat may know, as JSON-ready data. None is a spectator."""
        if seat is not None:
            self._session.check_seat(seat)
        match = self._session.match
        return views.as_json(match.rules, views.view(match, seat))

    def content(self) -> Json:
        """The scenario, options, map and figures as played, as JSON-ready data. It holds no secret."""
        return self._session.played_content

    def preview(self, seat: str, choices: Sequence[str]) -> Json:
        """The view that would follow these choices, up to the next roll, with any `refusal`. Changes nothing."""
        self._session.check_seat(seat)
        if isinstance(choices, str) or not all(isinstance(choice, str) for choice in choices):
            raise BadInput("preview takes a list of choices, each a string")
        match = self._session.match
        seen = views.preview(match, seat, choices)
        refusal = seen.refusal and seen.refusal._asdict()
        return views.as_json(match.rules, seen) | {"refusal": refusal, "complete": not (seen.drafting or refusal)}

    def suggest(self, seat: str | None = None, level: str = "veteran") -> list[str]:
        """The choices of the order that a built-in bot would give: none if the seat is not asked. Changes nothing."""
        if seat is not None:
            self._session.check_seat(seat)
        return autoplay.next_order(self._session, seat or self.to_act or "", level)

    def undo(self, seat: str | None = None) -> None:
        """Take back the last order. Raises IllegalChoice past a roll, a secret or a change of player."""
        self._session = self._session.undone(seat or self.to_act or "")

    def resign(self, seat: str) -> None:
        """End the game at once: the seat's whole side loses."""
        self._session.check_seat(seat)
        self._session = self._session.resigned(seat)

    def log(self, seat: str | None = None) -> list[str]:
        """What has happened, as far as a seat may know. None is a spectator."""
        match = self._session.match
        events = (event for row in match.rows if not row.withdrawn for event in row.events)
        return [line.text for line in views.lines(match.rules, events, seat)]

    def copy(self) -> Game:
        """An independent game that rolls the same dice from here on."""
        return Game(self._session.copy())

    def digest(self) -> str:
        """A hash of the position."""
        return self._session.match.digest()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record, seed and all. Raises BadInput rather than replace a file that is not a record."""
        outputs.RECORD.write(Path(path), self._session.record())


def new_game(
    scenario: str | PathLike[str],
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    overrides: str | PathLike[str] | None = None,
) -> Game:
    """Start a scenario, given by its id or its file. Without a seed, the dice cannot be foreseen."""
    return Game(
        GameSession.start(catalogue.find_scenario(fspath(scenario), catalogue.overrides_in(overrides)), seed, options)
    )


def load(path: str | PathLike[str]) -> Game:
    """Resume a saved game. Raises BadInput if the file is not a sound record."""
    with reading(path):
        return Game(GameSession.open(disk.read_bytes(Path(path), records.MAX_BYTES)))
