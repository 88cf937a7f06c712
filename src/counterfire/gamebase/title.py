"""What a game gives to the rest of the program: scenarios, rules, a screen, a bot, odds and a reference."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from inspect import Parameter, signature
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, Literal

from counterfire.engine import BadInput, Json, Odds, Rules
from counterfire.engine.errors import quoted
from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.files import disk
from counterfire.files.parts import Parts
from counterfire.files.rulebook import Chapter, read_rulebook
from counterfire.files.schema import Schema
from counterfire.gamebase.analyst import Analyst
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import Adviser
from counterfire.gamebase.card_set import CardSet
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.force_builder import ForceBuilder
from counterfire.gamebase.odds_form import Answer, OddsForm
from counterfire.gamebase.plain_odds import plain_odds
from counterfire.gamebase.printing.pages import Printout
from counterfire.gamebase.revisions import FIRST_REVISION, Upgrade, revision_after
from counterfire.gamebase.scene import Board, Fact, Forecast, Scene
from counterfire.gamebase.table_aid import TableAid

OptionValue = bool | int | str
Page = Literal["lobby", "odds"]

_SPELLINGS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


def spelled(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def names_in(table: object) -> dict[str, str]:
    """The `name` of each entry of a table of content, by its id. The table may not have been checked yet."""
    entries = table.items() if isinstance(table, dict) else ()
    return {id_: str(entry["name"]) for id_, entry in entries if isinstance(entry, dict) and "name" in entry}


@cache
def _read_weights(path: Path) -> Mapping[str, float]:
    return MappingProxyType(disk.read_toml(path) if path.exists() else {})


@dataclass(frozen=True, slots=True)
class Option:
    """A switchable ruling. The first value is the default."""

    key: str
    label: str
    values: tuple[OptionValue, ...]
    rule: str
    needs: tuple[str, *tuple[OptionValue, ...]] | None = None
    """It counts only when that other option has one of those values."""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What players read for a value, by its spelling, where that is an id or a code."""

    def name_of(self, value: object) -> str:
        return self.names.get(spelled(value)) or spelled(value).replace("-", " ").capitalize()

    def read(self, given: object) -> OptionValue:
        text = spelled(given).strip().lower()
        # A value may be the name of a user's file, and two of those may differ only in their capitals.
        for value in sorted(self.values, key=lambda value: value != given):
            if spelled(value).lower() == (_SPELLINGS.get(text, text) if isinstance(value, bool) else text):
                return value
        raise BadInput(f"option {self.key} is {' or '.join(map(spelled, self.values))}, not {quoted(given)}")


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    aim: str


@dataclass(frozen=True, slots=True)
class Briefing:
    title: str
    summary: str
    text: str
    minutes: int | None
    seats: tuple[Seat, ...]
    victory: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """Values for the rule reference. A cell's label is its column."""

    title: str
    rows: Sequence[Sequence[Fact]]


@dataclass(frozen=True, slots=True)
class ImportedMap:
    text: str
    """The map file."""
    hexes: int
    """The cells that are occupied on any tile layer."""
    notes: list[str]


@dataclass(frozen=True, slots=True)
class SharedArt:
    """Drawings and styles that several games have in common."""

    drawings: Callable[[], str]
    """Makes its SVG."""
    styles: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class WayIn:
    """A card in the lobby that starts one of a game's scenarios with some of its options set."""

    heading: str
    text: str
    button: str
    scenario: str
    """As its file is named."""
    options: Mapping[str, str]


class Title(ABC, Generic[S]):
    id: str
    name: str
    credit: str
    blurb = ""
    """A few words under its name in the lobby."""
    terms: Mapping[str, str] = MappingProxyType({})
    """Words of its rules that a newcomer would not know. A rule that is shown alone explains those that it uses."""
    folder: Path
    """Holds `data/scenarios/*.toml`, `data/rules*.toml`, and `view/art` with `art.svg`, `cover.svg` and stylesheets."""
    shared_art: SharedArt | None = None
    opener = ""
    """The scenario to begin with, as its file is named."""
    way_in: WayIn | None = None
    shown_first: tuple[Page, ...] = ()
    """The pages for all games that open on this one."""
    imports_maps = False
    table_aid: type[TableAid] | None = None
    card_set: type[CardSet] = CardSet
    force_builder: type[ForceBuilder] | None = None
    """A game that has one lists "force" among its `schemas`."""
    verbs: tuple[str, ...] = ()
    """The words of its notation, for the adapters. They spell out any other letter by letter."""
    schemas: Mapping[str, type[Schema]]
    """The kinds of file that users may write: "scenario", and each kind of part, such as "map"."""
    upgrades: Sequence[Upgrade] = ()
    """One for each time that its rules have changed, oldest first."""
    needs_every_entry = False
    """Its rules need all the entries of the standard values' tables, so a stored game gains those that it lacks."""
    bot_revision = FIRST_REVISION
    """Raised when its bots come to play differently, so that old studies and balances are not taken for today's."""

    @property
    def rules_revision(self) -> int:
        return revision_after(self.upgrades)

    @abstractmethod
    def values(self) -> Schema:
        """Every figure that an override may correct. A table of figures gives its `source`, and its `house` ones."""

    @abstractmethod
    def options(self, content: Json) -> tuple[Option, ...]: ...

    @abstractmethod
    def odds_command(self) -> Callable[..., Odds]:
        """A function of the values. Its keyword parameters, each annotated with its help, are the options of `odds`."""

    @abstractmethod
    def content(self, scenario: Json, parts: Parts) -> Json:
        """A scenario file with the parts that it names. With `values` added, this is what a record carries."""

    @abstractmethod
    def rules(self, content: Json, options: Mapping[str, OptionValue]) -> Rules[S]:
        """Raise BadInput if the content cannot be played."""

    @abstractmethod
    def briefing(self, state: S, /) -> Briefing: ...

    @abstractmethod
    def board(self, state: S, /) -> Board: ...

    @abstractmethod
    def scene(self, view: View[S]) -> Scene: ...

    @abstractmethod
    def regular_bot(self) -> Bot[S]: ...

    @abstractmethod
    def tables(self, values: Any, /) -> list[Table]: ...

    def accepted_options(self, content: Json, /) -> tuple[Option, ...]:
        """Those on offer, and any that change nothing in this scenario, which scripts and records may still name."""
        return self.options(content)

    def variant(self, content: Json, options: Mapping[str, OptionValue], /) -> str:
        """A few words that tell a game from others of its scenario, in the lobby's lists."""
        return ""

    def odds_options(self) -> list[Parameter]:
        return [own for own in signature(self.odds_command()).parameters.values() if own.kind is own.KEYWORD_ONLY]

    def odds_page(self, values: Any, form: OddsForm, /) -> Answer:
        """Ask the page's questions, and then answer them or raise BadInput."""
        return plain_odds(self.odds_command(), self.odds_options(), values, form)

    def link_options(self, content: Json, /) -> Mapping[str, OptionValue] | None:
        """The options that a game by link must have, or None if it has secrets, as both devices hold all of it."""
        return None

    def parts_in_play(self, state: S, content: Json, options: Mapping[str, OptionValue], /) -> Json:
        """For `Game.content`: the "map" and any other parts that this game is played with. They may hold no secret."""
        return {}

    def adviser(self) -> Adviser[S]:
        """What guides the `veteran` bot."""
        return Adviser(self.regular_bot(), self.weights())

    def recruit_bot(self) -> Bot[S]:
        """A plausible but forgiving opponent, for first games."""
        return self.regular_bot()

    @property
    def weights_file(self) -> Path:
        return self.folder / "data" / "weights.toml"

    def weights(self) -> Mapping[str, float]:
        """The figures by which `veteran` judges, as the league has fitted them."""
        return _read_weights(self.weights_file)

    def forecast(self, seen: View[S], choice: str, /) -> Forecast | None:
        """For a legal choice that ends an order, such as a move that is made as soon as its piece is dropped."""
        return None

    def why_it_ended(self, end: S, stored: str, /) -> str:
        """What players are told of the result. Records keep its `stored` text, so that cannot be reworded."""
        return stored

    def final_facts(self, end: S, seat: str, /) -> Iterable[Fact]:
        """What the ending says of a side before its losses, such as where its score came from."""
        return ()

    def analyst(self) -> Analyst[S]:
        """How the lab counts its units and losses."""
        return Analyst(self.scene)

    def designer(self) -> type[Designer]:
        """What the scenario editor offers."""
        return Designer

    def check_part(self, part: Schema, values: Any, /) -> None:
        """Raise BadInput for faults in a part, such as a map, that its schema cannot see."""

    def printout(self, state: S, /) -> Printout | None:
        """The scenario on paper. Without one of its own, a game prints its briefing and its rules."""
        return None

    def import_map(self, name: str, data: bytes, beside: Callable[[str], bytes | None], terrain: str, /) -> ImportedMap:
        """A Tiled map, with `terrain` where its tiles name none. A game that has this sets `imports_maps`."""
        raise BadInput(f"{self.name} has no maps from Tiled.")

    def built_in_files(self) -> dict[str, list[Path]]:
        return {kind: sorted((self.folder / "data" / f"{kind}s").glob("*.toml")) for kind in self.schemas}

    @property
    def drawings(self) -> list[str]:
        """Its SVG, with what it shares kept apart, so that a page of several games can hold that once."""
        own = (self.folder / "view" / "art" / "art.svg").read_text(encoding="utf-8")
        return [self.shared_art.drawings(), own] if self.shared_art else [own]

    def art(self) -> str:
        return "".join(self.drawings)

    def art_styles(self) -> str:
        own = sorted((self.folder / "view" / "art").glob("*.css"))
        paths = (*(self.shared_art.styles if self.shared_art else ()), *own)
        return "".join(path.read_text(encoding="utf-8") for path in paths)

    @property
    def cover(self) -> Path | None:
        """Its picture in the lobby, if it has one: half as wide again as it is high."""
        return path if (path := self.folder / "view" / "art" / "cover.svg").exists() else None

    def terms_in(self, text: str) -> dict[str, str]:
        """A term of one letter counts only as a word by itself."""
        letters = set(re.findall(r"\b[A-Z]\b", text))
        return {
            term: meaning
            for term, meaning in self.terms.items()
            if (term in letters if len(term) == 1 else term.lower() in text.lower())
        }

    def chapters(self) -> list[Chapter]:
        paths = sorted((self.folder / "data").glob("rules*.toml"))
        return [chapter for path in paths for chapter in read_rulebook(path)]
