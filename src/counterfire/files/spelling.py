"""Names as people type them, such as `Bomber`, `heavy tank` or `woods`, made into the ids that a schema wants."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files import disk
from counterfire.files.schema import ID_PATTERN, Problems


class EntryOf:
    """Marks the id of an entry of these tables: a game's values, or a list in the scenario, such as its sides."""

    def __init__(self, *tables: str) -> None:
        self.tables = tables


@dataclass(frozen=True, slots=True)
class PartOf:
    """Marks the name of a map, table or force: a built-in one, a user's file, or one of the `special` words."""

    kind: str
    special: tuple[str, ...] = ()


Mark = EntryOf | PartOf
Spell = Callable[[str, Mark], str]


def folded(text: str) -> str:
    """Its letters and digits alone, without capitals or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class Vocabulary:
    """Ids, each with the other names that it goes by."""

    def __init__(self, known: Mapping[str, Iterable[str]]) -> None:
        self._known = known

    @cached_property
    def _spellings(self) -> tuple[dict[str, list[str]], ...]:
        by_id, by_name = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for id_, names in self._known.items():
            by_id[folded(id_)].append(id_)
            for name in names:
                by_name[folded(name)].append(id_)
        return by_id, by_name

    def meant(self, typed: str) -> str | None:
        """Raises BadInput if two fit equally."""
        if typed in self._known:
            return typed
        wanted = folded(typed[:200])
        for spellings in ([wanted], [wanted.removesuffix("s"), f"{wanted}s"]) if wanted else ():
            for ids in self._spellings:
                found = list(dict.fromkeys(id_ for spelling in spellings for id_ in ids.get(spelling, ())))
                if found[1:]:
                    raise BadInput(
                        f"{quoted(typed)} could be {' or '.join(map(quoted, found[:8]))}; write one of those"
                    )
                if found:
                    return found[0]
        return None


def meant(typed: str, ids: Iterable[str]) -> str | None:
    return Vocabulary(dict.fromkeys(ids, ())).meant(typed)


def as_id(typed: str) -> str:
    """In lower case with hyphens, if that is enough to make an id of it."""
    plain = re.sub(r"[\s_]+", "-", typed.strip().lower())
    return plain if re.fullmatch(ID_PATTERN, plain) else typed


def respell(data: Any, schema: type[BaseModel], spell: Spell) -> None:
    """Put right, in place, each id and each choice from a list. What fits nothing is left for the schema to refuse."""
    problems = Problems()
    _Respelling(spell, problems).of(data, schema, "")
    problems.refuse()


def respelled(text: bytes, schema: type[BaseModel], spell: Spell) -> bytes:
    """The same for a file, which keeps its comments."""
    respell(clean := deepcopy(data := disk.parse_toml(text)), schema, spell)
    if clean == data:
        return text
    # Every schema imports this file, and a study's workers need not wait for that library.
    import tomlkit

    respell(document := tomlkit.parse(disk.decode(text)), schema, spell)
    return tomlkit.dumps(document).encode()


@cache
def _fields(schema: type[BaseModel]) -> dict[str, Any]:
    return {key: field.rebuild_annotation() for key, field in schema.model_fields.items()}


@dataclass(frozen=True, slots=True)
class _Respelling:
    spell: Spell
    problems: Problems

    def of(self, value: Any, type_: Any, place: str) -> Any:
        """A text is given back respelled, and a table or a list is changed where it stands."""
        origin, within = get_origin(type_), get_args(type_)
        if origin in (Union, UnionType):
            fitting = [each for each in within if _could_be(value, each)]
            return self.of(value, fitting[0], place) if len(fitting) == 1 else value
        if isinstance(value, str):
            return self._text(value, type_, place)
        if origin is Annotated:
            # What is too long is refused by the schema, and no time is spent on it.
            too_long = any(len(value) > getattr(limit, "max_length", len(value)) for limit in _limits(within[1:]))
            return value if too_long else self.of(value, within[0], place)
        if isinstance(value, list) and origin in (tuple, list):
            types = within[:1] * len(value) if origin is list or within[-1] is ... else within
            for number, (item, its_type) in enumerate(zip(list(value), types, strict=False)):
                self._put(value, number, item, its_type, f"{place}[{number + 1}]")
        elif isinstance(value, dict):
            self._table(value, type_, f"{place}." if place else "")
        return value

    def _table(self, table: dict[str, Any], type_: Any, prefix: str) -> None:
        if isinstance(type_, type) and issubclass(type_, BaseModel):
            for key, its_type in _fields(type_).items():
                if key in table:
                    self._put(table, key, table[key], its_type, prefix + key)
        elif get_origin(type_) is dict:
            key_type, value_type = get_args(type_)
            for key in list(table):
                self._put(table, key, table[key], value_type, place := prefix + quoted(key)[1:-1])
                if (clean := self.of(key, key_type, place)) != key:
                    if clean in table:
                        self.problems.add(place, f"means {quoted(clean)}, which is given twice")
                    table[clean] = table.pop(key)

    def _put(self, holder: Any, key: str | int, value: Any, type_: Any, place: str) -> None:
        if isinstance(value, str | list | dict) and (clean := self.of(value, type_, place)) is not value:
            holder[key] = clean

    def _text(self, typed: str, type_: Any, place: str) -> str:
        clean = typed
        try:
            if get_origin(type_) is Literal:
                clean = meant(typed, (each for each in get_args(type_) if isinstance(each, str))) or typed
            elif get_origin(type_) is Annotated:
                clean = self._marked(typed, *get_args(type_), place=place)
        except BadInput as error:
            self.problems.add(place, str(error))
        return typed if clean == typed else clean

    def _marked(self, typed: str, type_: Any, *notes: object, place: str) -> str:
        clean: str = self.of(typed, type_, place)
        for mark in notes:
            if isinstance(mark, EntryOf | PartOf):
                clean = self.spell(str(clean), mark)
        return as_id(clean) if any(getattr(limit, "pattern", "") == ID_PATTERN for limit in _limits(notes)) else clean


def _limits(notes: Iterable[object]) -> list[object]:
    return [limit for note in notes for limit in getattr(note, "metadata", [note])]


def _could_be(value: object, type_: Any) -> bool:
    origin = get_origin(type_) or type_
    if origin is Annotated:
        return _could_be(value, get_args(type_)[0])
    if isinstance(value, str):
        return origin in (str, Literal)
    return origin in (tuple, list) if isinstance(value, list) else origin not in (str, Literal, tuple, list, NoneType)
