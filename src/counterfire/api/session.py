"""A match with its title and header. The public `Game`, the server and the bots all work on this."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from secrets import randbits
from typing import Any

from counterfire.api import catalogue
from counterfire.api.scenario import Scenario, settle_options
from counterfire.api.upgrading import upgraded_record
from counterfire.engine import BadInput, IllegalChoice, Json, Match, Rules, replay
from counterfire.engine.chance import SeededDice
from counterfire.engine.errors import quoted, unknown
from counterfire.engine.history import Row
from counterfire.engine.resigning import resign
from counterfire.engine.view import preview
from counterfire.files import records
from counterfire.files.overrides import differences
from counterfire.files.records import Header
from counterfire.files.schema import reading, validate
from counterfire.gamebase.title import Briefing, Title

SEED_BITS = 256


@dataclass(slots=True)
class GameSession:
    title: Title[Any]
    header: Header
    match: Match[Any]
    notice: str = ""
    _names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        typed_by: tuple[str, ...] = (),
    ) -> GameSession:
        seed = randbits(SEED_BITS) if seed is None else seed
        if not isinstance(seed, int) or not 0 <= seed < 2**SEED_BITS:
            raise BadInput(f"a seed is a whole number from 0 to 2^{SEED_BITS} - 1, not {quoted(seed)}")
        title = scenario.title
        settled = settle_options(title, scenario.content, options or {})
        played: Json = {"game": title.id, "scenario": scenario.id, "options": settled, "content": scenario.content}
        header = Header(**played, rules_revision=title.rules_revision, seed=f"{seed:x}", typed_by=typed_by)
        return cls(title, header, Match.start(_rules(header, scenario.text), _dice(header)))

    @classmethod
    def from_header(cls, header: Header) -> GameSession:
        """The game at its start. An option that the header leaves out takes its default."""
        title, rules = catalogue.find_title(header.game), _rules(header)
        header = header.model_copy(update={"options": settle_options(title, header.content, header.options)})
        return cls(title, header, Match.start(rules, _dice(header)))

    @classmethod
    def resume(cls, header: Header, rows: Sequence[Row]) -> GameSession:
        match, notice = replay.resume(_rules(header), _dice(header), rows)
        return cls(catalogue.find_title(header.game), header, match, notice)

    @classmethod
    def open(cls, record: bytes) -> GameSession:
        """Resume from a user's file, which is checked first."""
        return cls.resume(*read_record(record))

    @property
    def briefing(self) -> Briefing:
        return self.title.briefing(self.match.state)

    @property
    def fingerprint(self) -> str:
        return _dice(self.header).fingerprint

    @property
    def played_values(self) -> Any:
        """The figures that this game began with."""
        return validate(type(self.title.values()), self.header.content["values"])

    @property
    def played_content(self) -> Json:
        """A fresh copy, with every default written out. A record's other content, such as a campaign's key, is not."""
        content, options = self.header.content, self.header.options
        return {
            "game": self.title.id,
            "scenario": validate(self.title.schemas["scenario"], content["scenario"]).in_full(),
            "options": dict(options),
            "values": self.played_values.in_full(),
            "map": None,
            **self.title.parts_in_play(self.match.state, content, options),
        }

    @property
    def corrections(self) -> list[str]:
        """In words, each value of this game that is not today's standard one."""
        standard, played = self.title.values(), self.played_values
        return differences(standard.in_full(), played.in_full())

    @property
    def status(self) -> str:
        """How the game ended or, until then, who is to act."""
        if result := self.match.state.result:
            return str(result.text)
        return " and ".join(map(self.seat_name, self.match.waiting)) + " to act"

    def seat_name(self, seat: str) -> str:
        if not self._names:
            self._names |= {each.id: each.name for each in self.briefing.seats}
        return self._names[seat]

    def check_seat(self, seat: object) -> None:
        if seat not in self.match.rules.seats:
            raise BadInput(unknown("seat", seat, self.match.rules.seats))

    def copy(self) -> GameSession:
        return replace(self, match=self.match.copy())

    def after(self, seat: str, choices: Sequence[str], previewed: bool = False) -> GameSession:
        """The session after a whole order. Its preview comes first, so that a refusal cannot reveal a roll."""
        if not previewed and (refusal := preview(self.match, seat, choices).refusal):
            raise IllegalChoice(refusal)
        later = self.copy()
        for choice in choices:
            later.match.play(choice, seat)
        return later

    def with_fresh_dice(self, value: str) -> GameSession:
        """The session with this value mixed into all the dice that are still to be rolled."""
        header = self.header.model_copy(update={"fresh": (*self.header.fresh, (self.match.dice_used, value))})
        later = replace(self.copy(), header=header)
        later.match.dice = _dice(header)
        return later

    def undone(self, seat: str) -> GameSession:
        return replace(self, match=replay.undo(self.match, seat))

    def taken_back(self, seat: str) -> GameSession:
        return replace(self, match=replay.take_back(self.match, seat))

    def resigned(self, seat: str) -> GameSession:
        later = self.copy()
        resign(later.match, seat)
        return later

    def record(self) -> bytes:
        return records.dump(self.header, self.match.rows)


def read_record(record: bytes) -> tuple[Header, list[Row]]:
    header, rows = upgraded_record(*records.parse(record))
    rules = _rules(header)
    for seat in set(header.typed_by).difference(rules.seats):
        raise BadInput(f"typed_by: {unknown('seat', seat, rules.seats)}")
    for number, row in enumerate(rows, 1):
        with reading(f"row {number}"):
            winners = row.snapshot.result.winners if row.snapshot and row.snapshot.result else ()
            for seat in (*winners, row.seat):
                if seat and seat not in rules.seats:
                    raise BadInput(unknown("seat", seat, rules.seats))
            if row.snapshot:
                rules.restore(row.snapshot.data)
    return header, rows


def verify(header: Header, rows: Sequence[Row]) -> GameSession:
    match = replay.verify(_rules(header), _dice(header), rows)
    return GameSession(catalogue.find_title(header.game), header, match)


def _dice(header: Header) -> SeededDice:
    fresh = tuple((first, bytes.fromhex(value)) for first, value in header.fresh)
    return SeededDice(int(header.seed, 16), header.typed_by, fresh)


def _rules(header: Header, content: str = "") -> Rules[Any]:
    return _shared_rules(header.game, content or json.dumps(header.content), json.dumps(header.options))


@lru_cache(maxsize=32)
def _shared_rules(game: str, content: str, options: str) -> Rules[Any]:
    """Games of one scenario share one `Rules` object, and so share the caches of its map."""
    title, data = catalogue.find_title(game), json.loads(content)
    with reading("content"):
        return title.rules(data, settle_options(title, data, json.loads(options)))
