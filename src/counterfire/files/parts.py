"""What a scenario names: files such as its map, and entries of the values such as its units."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import parse_toml, read_toml
from counterfire.files.folders import Folder, base_name, is_toml, plain_name, stem_of
from counterfire.files.schema import FaultyInput, M, Problem, Schema, reading, validate
from counterfire.files.spelling import EntryOf, Mark, PartOf, Vocabulary, folded, meant, respell, respelled


@dataclass(frozen=True, slots=True)
class _Shelf:
    """The files of one kind, by name. Reading them is slow, so it is done only for a name that is no exact id."""

    ours: dict[str, Json]
    own: dict[str, Json]

    def meant(self, typed: str, special: tuple[str, ...]) -> str | None:
        by_stem = {stem_of(name): name for name in self.own}
        if stem := meant(typed, by_stem):
            return by_stem[stem]
        titled = {name: _names_of(data) for name, data in (self.ours | self.own).items()}
        return Vocabulary(titled | {word: [] for word in special}).meant(typed)

    def namesake(self, typed: str) -> str | None:
        """The user's file that goes by this name of a built-in one, and differs from it."""
        if not (ours := Vocabulary({name: _names_of(data) for name, data in self.ours.items()}).meant(typed)):
            return None
        for name, data in self.own.items():
            # A copy that kept its title is not meant by the built-in one's very id.
            names = [stem_of(name), *(() if typed == ours else _names_of(data))]
            if folded(typed) in map(folded, names) and data != self.ours[ours]:
                return name
        return None


@dataclass(frozen=True, slots=True)
class Parts:
    data: Path
    """The game's data folder, which has the built-in maps in `maps`, and so on."""
    users_file: Callable[[str], Json]
    schemas: Mapping[str, type[Schema]] = field(default_factory=dict)
    values: Schema | None = None
    scenario: Json = field(default_factory=dict)
    """The last two have the entries that a file may call by name."""
    _vocabularies: dict[tuple[str, ...], Vocabulary] = field(default_factory=dict, init=False)
    _built_in: dict[str, dict[str, Path]] = field(default_factory=dict, init=False)
    _shelves: dict[str, _Shelf] = field(default_factory=dict, init=False)

    def read(self, kind: str, name: str, schema: type[M]) -> M:
        """A name that ends in .toml is the user's own file. Any other is a built-in one."""
        if is_toml(name):
            with reading(name):
                return validate(schema, self.understood(self.users_file(name), schema))
        if name not in (built_in := self.built_in(kind)):
            raise FaultyInput(Problem(kind, unknown(kind, name, [*built_in, *self._shelf(kind).own])))
        return validate(schema, read_toml(built_in[name]))

    def built_in(self, kind: str) -> dict[str, Path]:
        if kind not in self._built_in:
            self._built_in[kind] = {path.stem: path for path in sorted((self.data / f"{kind}s").glob("*.toml"))}
        return self._built_in[kind]

    def titles(self, kind: str) -> dict[str, str]:
        """What each built-in part and each of the user's is called, by the name that a scenario gives for it."""
        shelf = self._shelf(kind)
        titles = {name: str(data.get("name", name)) for name, data in shelf.ours.items()}
        titles |= {name: f"{data.get('name', name)} (yours)" for name, data in shelf.own.items()}
        return dict(sorted(titles.items(), key=lambda entry: entry[1]))

    def understood(self, data: Json, schema: type[BaseModel]) -> Json:
        """A copy of the data, with the clean id for each name that was typed."""
        respell(clean := deepcopy(data), schema, self.spell)
        return clean

    def spell(self, typed: str, mark: Mark) -> str:
        if isinstance(mark, EntryOf):
            return self._vocabulary(mark.tables).meant(typed) or typed
        if is_toml(typed):
            return typed[: typed.lower().rindex(".toml") + len(".toml")]
        if typed in mark.special or typed in self.built_in(mark.kind):
            return typed
        return self._shelf(mark.kind).meant(typed, mark.special) or typed

    def preferring_own(self, scenario: bytes) -> tuple[bytes, dict[str, str]]:
        """For a scenario that came together with the user's files, such as an edited copy of a built-in map.

        Where it names one of those as it would a built-in one, it is made to name the file. Gives those names too.
        """
        named, changed = set[str](), dict[str, str]()

        def noting(typed: str, _: Mark) -> str:
            named.add(plain_name(typed) if is_toml(typed) else "")
            return typed

        def preferring(typed: str, mark: Mark) -> str:
            own = self._shelf(mark.kind).namesake(typed) if isinstance(mark, PartOf) and not is_toml(typed) else None
            return changed.setdefault(typed, own) if own and plain_name(own) not in named else typed

        with suppress(BadInput):
            respell(parse_toml(scenario), self.schemas["scenario"], noting)
            respell(parse_toml(scenario), self.schemas["scenario"], preferring)
            return respelled(scenario, self.schemas["scenario"], preferring) if changed else scenario, changed
        return scenario, {}

    def _vocabulary(self, names: tuple[str, ...]) -> Vocabulary:
        if names not in self._vocabularies:
            tables = [getattr(self.values, name, {}) for name in names]
            tables += [_by_id(self.scenario.get(name)) for name in names]
            known = {id_: _names_of(entry) for table in tables for id_, entry in table.items()}
            self._vocabularies[names] = Vocabulary(known)
        return self._vocabularies[names]

    def _shelf(self, kind: str) -> _Shelf:
        if kind not in self._shelves:
            ours = {name: read_toml(path) for name, path in self.built_in(kind).items()}
            self._shelves[kind] = _Shelf(ours, dict(self._own_files(kind)))
        return self._shelves[kind]

    def _own_files(self, kind: str) -> Iterator[tuple[str, Json]]:
        """Those that could be of this kind."""
        keys = set(self.schemas[kind].model_fields if kind in self.schemas else ())
        for name in sorted(self.users_file.names()) if isinstance(self.users_file, Folder) else ():
            with suppress(BadInput):
                if "game" not in (data := self.users_file(name)) and len(data.keys() & keys) > 1:
                    yield base_name(name), data


def _by_id(entries: object) -> dict[str, Any]:
    if isinstance(entries, list):
        return {each["id"]: each for each in entries if isinstance(each, dict) and isinstance(each.get("id"), str)}
    return entries if isinstance(entries, dict) else {}


def _names_of(entry: object) -> list[str]:
    names = (entry.get(key) if isinstance(entry, dict) else getattr(entry, key, None) for key in ("name", "code"))
    return [name for name in names if isinstance(name, str)]
