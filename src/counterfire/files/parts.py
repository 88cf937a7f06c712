"""What a scenario names: files such as its map, and entries of the values such as its units."""

from collections.abc import Callable, Mapping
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
from counterfire.files.spelling import Mark, PartOf, folded, meant, respell, respelled

Known = dict[str, list[str]]
"""Ids, each with the other names that it goes by."""


@dataclass(frozen=True, slots=True)
class Parts:
    data: Path
    """The game's data folder, which has the built-in maps in `maps`, and so on."""
    users_file: Callable[[str], Json]
    schemas: Mapping[str, type[Schema]] = field(default_factory=dict)
    values: Schema | None = None
    scenario: Json = field(default_factory=dict)
    """The last two have the entries that a file may call by name."""

    def read(self, kind: str, name: str, schema: type[M]) -> M:
        """A name that ends in .toml is the user's own file. Any other is a built-in one."""
        if is_toml(name):
            with reading(name):
                return validate(schema, self.understood(self.users_file(name), schema))
        if name not in (built_in := self.built_in(kind)):
            raise FaultyInput(Problem(kind, unknown(kind, name, [*built_in, *self.own(kind)])))
        return validate(schema, read_toml(built_in[name]))

    def understood(self, data: Json, schema: type[BaseModel]) -> Json:
        """A copy of the data, with the clean id for each name that was typed."""
        respell(clean := deepcopy(data), schema, self.spell)
        return clean

    def spell(self, typed: str, mark: Mark) -> str:
        if isinstance(mark, PartOf):
            return self._part_meant(typed, mark)
        tables = [getattr(self.values, table, {}) for table in mark.tables]
        tables += [_by_id(self.scenario.get(table)) for table in mark.tables]
        if any(typed in table for table in tables):
            return typed
        return meant(typed, {id_: _names_of(entry) for table in tables for id_, entry in table.items()}) or typed

    def built_in(self, kind: str) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.data / f"{kind}s").glob("*.toml"))}

    def own(self, kind: str) -> Known:
        """The user's files that could be of this kind. Each goes by its name without .toml, and by its title."""
        found: Known = {}
        keys = self.schemas[kind].model_fields.keys() if kind in self.schemas else set[str]()
        for name in sorted(self.users_file.names()) if isinstance(self.users_file, Folder) else ():
            with suppress(BadInput):
                if "game" not in (data := self.users_file(name)) and len(data.keys() & keys) > 1:
                    found[base_name(name)] = [stem_of(name), *_names_of(data)]
        return found

    def preferring_own(self, scenario: bytes) -> tuple[bytes, dict[str, str]]:
        """For a scenario that came together with the user's files, such as an edited copy of a built-in map.

        Where it names one of those as it would a built-in one, it is made to name the file. Gives those names too.
        """
        named, changed = set[str](), dict[str, str]()

        def noting(typed: str, _: Mark) -> str:
            named.add(plain_name(typed) if is_toml(typed) else "")
            return typed

        def preferring(typed: str, mark: Mark) -> str:
            own = self._namesake(typed, mark) if isinstance(mark, PartOf) and not is_toml(typed) else None
            return changed.setdefault(typed, own) if own and plain_name(own) not in named else typed

        with suppress(BadInput):
            respell(parse_toml(scenario), self.schemas["scenario"], noting)
            text = respelled(scenario, self.schemas["scenario"], preferring)
            return text if changed else scenario, changed
        return scenario, {}

    def _namesake(self, typed: str, mark: PartOf) -> str | None:
        built_in = self.built_in(mark.kind)
        if not (ours := meant(typed, _titled(built_in))):
            return None
        for name, (stem, *titles) in self.own(mark.kind).items():
            # A copy that kept its title is not meant by the built-in one's very id.
            fits = folded(typed) in map(folded, [stem] if typed == ours else [stem, *titles])
            if fits and self.users_file(name) != read_toml(built_in[ours]):
                return name
        return None

    def _part_meant(self, typed: str, mark: PartOf) -> str:
        if is_toml(typed):
            return typed[: typed.lower().rindex(".toml") + len(".toml")]
        if typed in mark.special or typed in (built_in := self.built_in(mark.kind)):
            return typed
        own = self.own(mark.kind)
        by_file_name = meant(typed, {stem_of(name): () for name in own})
        if found := next((name for name in own if stem_of(name) == by_file_name), None):
            return found
        return meant(typed, _titled(built_in) | own | {word: [] for word in mark.special}) or typed


def _titled(files: Mapping[str, Path]) -> Known:
    return {name: _names_of(read_toml(path)) for name, path in files.items()}


def _by_id(entries: object) -> dict[str, Any]:
    if isinstance(entries, list):
        return {each["id"]: each for each in entries if isinstance(each, dict) and isinstance(each.get("id"), str)}
    return entries if isinstance(entries, dict) else {}


def _names_of(entry: object) -> list[str]:
    names = (entry.get(key) if isinstance(entry, dict) else getattr(entry, key, None) for key in ("name", "code"))
    return [name for name in names if isinstance(name, str)]
