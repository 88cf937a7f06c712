"""A game's values as the fields of a form, and a filled form as values. Both follow the values' JSON Schema."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from anyascii import anyascii

from counterfire.engine import Json
from counterfire.files.overrides import WITHOUT, still_house
from counterfire.files.schema import FaultyInput, Problem, in_words

Path = tuple[str, ...]
Menus = Mapping[str, Mapping[str, str]]
PROVENANCE = ("source", "house", "rule")

_NEW = "+"
"""The key of the empty row by which a table grows."""
_FEW = 18
"""A table with more fields than this folds away those that are at their defaults."""
_SHORT_MENU = 30
"""A table with no more possible keys than this has a field for each."""
_MANY = 999


@dataclass(frozen=True, slots=True)
class Entry:
    """What one form edits: a unit, a card or a table."""

    path: Path
    value: Any

    @property
    def name(self) -> str:
        named = self.value.get("name") if isinstance(self.value, dict) else None
        return named if isinstance(named, str) else in_words(self.path[-1])

    @property
    def unconfirmed(self) -> list[str]:
        if not isinstance(self.value, dict):
            return []
        return ["all"] if self.value.get("source") == "house" else list(self.value.get("house", ()))


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    text: str
    kind: str = "text"
    """A "tick", a "number", a "menu" or a "text"."""
    menu: Mapping[str, str] = field(default_factory=dict)
    """What people read for each id."""
    help: str = ""
    several: int = 0
    """If it takes a list, the most that it may hold."""
    optional: bool = False
    """It, or a table that holds it, may be left out."""
    folded: bool = False
    """It is seldom used, and this entry does not use it."""


@dataclass(frozen=True, slots=True)
class Group:
    """A table of figures."""

    name: str
    label: str
    fields: list[Field]
    groups: list["Group"]
    help: str = ""
    removable: bool = False
    new: bool = False
    """Filling it in adds it."""

    def all_fields(self) -> list[Field]:
        return [*self.fields, *(each for group in self.groups for each in group.all_fields())]


def entries(values: Json) -> dict[str, list[Entry]]:
    """By section. A section that is not a collection is one entry."""
    return {
        key: [Entry((key, name), entry) for name, entry in value.items()]
        if isinstance(value, dict) and value and all(isinstance(entry, dict) for entry in value.values())
        else [Entry((key,), value)]
        for key, value in values.items()
    }


class Form:
    """`menus` has the ids that a field may hold, by its place in the entry, as in "crew" or "diagram.*.platoons".

    For a table, they are its keys. Each field's name is its place, after the `root`.
    """

    def __init__(self, schema: Json, path: Path, menus: Menus | None = None, root: str = "value") -> None:
        self._definitions, self._menus, self._root = schema.get("$defs", {}), menus or {}, root
        self.can_add = False
        for key in path:
            table = self._merged(schema)
            self.can_add = len(path) > 1 and key not in [*table["properties"], *self._listed_keys(table)]
            schema = self._child(schema, key)
        self._schema = schema

    def group(self, value: Any) -> Group:
        found = self._node(self._schema, value, self._root, "Value", False)
        return found if isinstance(found, Group) else Group(self._root, "", [found], [])

    def fields(self, value: Any) -> list[Field]:
        return self.group(value).all_fields()

    def read(self, value: Any, filled: Mapping[str, str]) -> Any:
        """The entry as the form has it. A field that was emptied gives None."""
        return self._read(self._schema, value, self._root, filled)

    def _node(self, schema: Json, value: Any, name: str, label: str, optional: bool) -> Field | Group:
        merged = self._merged(schema)
        if (parts := self._parts(schema, value, name)) is None:
            return self._field(schema, value, name, label, optional or merged["optional"])
        fixed, keys = bool(merged["properties"]), self._menu(name)
        loose = optional or merged["optional"] or not (fixed or "minProperties" in merged)
        group = Group(name, label, [], [], merged.get("description", ""), merged["optional"], value is None)
        for key, (child, part) in parts.items():
            about = self._merged(child)
            words = (fixed and self._title(merged, key)) or keys.get(key) or _spelt(key)
            node = self._node(child, part, f"{name}.{key}", words, loose)
            if key == _NEW:
                group.groups.append(self._new_row(name, node))
            elif isinstance(node, Group):
                group.groups.append(replace(node, removable=node.removable or not (fixed or "minProperties" in merged)))
            else:
                unused = len(parts) > _FEW and part in (None, [], about.get("default")) if fixed else part is None
                unused = unused or (part == about.get("default") == "" and node.kind == "text")
                group.fields.append(replace(node, folded=bool(unused) and value is not None))
        return group

    def _title(self, table: Json, key: str) -> str:
        """The title that was written for a key, unless it is only the key with capitals."""
        title = str(table["properties"][key][0].get("title", "")) if key in table["properties"] else ""
        return "" if title.lower() == key.replace("_", " ") and title in (title.title(), in_words(key)) else title

    def _new_row(self, table: str, node: Field | Group) -> Group:
        keys = self._menu(table)
        which = Field(f"key.{table}", "Which" if keys else "Name", "", "menu" if keys else "text", keys, optional=True)
        fields, groups = (node.fields, node.groups) if isinstance(node, Group) else ([replace(node, label="Value")], [])
        return Group(node.name, _NEW, [which, *fields], groups, new=True)

    def _field(self, schema: Json, value: Any, name: str, label: str, optional: bool) -> Field:
        merged = self._merged(schema)
        several = merged.get("maxItems", _MANY) if "array" in merged["types"] else 0
        leaf = self._merged(self._child(schema, "0")) if several else merged
        menu = self._menu(name) or {text_of(each): _spelt(text_of(each)) for each in leaf["enum"]}
        plain = "number" if leaf["types"] in ({"integer"}, {"number"}) and not several else "text"
        kind = "tick" if leaf["types"] == {"boolean"} else "menu" if menu else plain
        return Field(name, label, text_of(value), kind, menu, merged.get("description", ""), several, optional)

    def _menu(self, name: str) -> Mapping[str, str]:
        place = name.removeprefix(f"{self._root}.")
        return next((menu for pattern, menu in self._menus.items() if fnmatchcase(place, pattern)), {})

    def _read(self, schema: Json, value: Any, name: str, filled: Mapping[str, str]) -> Any:
        merged = self._merged(schema)
        if (parts := self._parts(schema, value, name)) is None:
            return self._read_field(schema, value, filled.get(name, text_of(value)).strip())
        read = {
            key: None if f"remove.{name}.{key}" in filled else self._read(child, part, f"{name}.{key}", filled)
            for key, (child, part) in parts.items()
        }
        if "array" in merged["types"]:
            rows = [row for row in read.values() if row is not None]
            return rows if rows or value is not None else None
        if (added := read.pop(_NEW, None)) is not None:
            if not (key := id_from(filled.get(f"key.{name}", ""))):
                raise FaultyInput(Problem(f"key.{name}", "is needed for the new one"))
            read[key] = added
        typed = {key: part for key, part in read.items() if part is not None or key in (value or {})}
        if all(part in (None, []) for part in read.values()) and (value is None or merged["optional"]):
            return None
        return (value or {}) | typed

    def _read_field(self, schema: Json, value: Any, text: str) -> Any:
        types = self._merged(schema)["types"]
        if types == {"boolean"}:
            # A ticked box is sent after a hidden "no". In a new row, an empty box adds nothing.
            return text.endswith("yes") or (None if value is None else False)
        if text == text_of(value).strip():
            return value
        if "array" not in types:
            return _typed(text, types) if text else None
        item = self._merged(self._child(schema, "0"))["types"]
        return [_typed(part.strip(), item) for part in text.split(",") if part.strip()]

    def _parts(self, schema: Json, value: Any, name: str) -> dict[str, tuple[Json, Any]] | None:
        """What a table, or a list of tables, holds, with an empty row if it can grow. None for a plain value."""
        merged = self._merged(schema)
        if isinstance(value, dict) or (value is None and "object" in merged["types"]):
            menu = self._menu(name)
            offered = merged["properties"] or (menu if len(menu) <= _SHORT_MENU else ()) or self._listed_keys(merged)
            keys = [key for key in dict.fromkeys([*(value or {}), *(offered or [_NEW])]) if key not in PROVENANCE]
            return {key: (self._child(schema, key), (value or {}).get(key)) for key in keys}
        if "array" in merged["types"] and self._merged(self._child(schema, "0"))["types"] & {"object", "array"}:
            rows = [] if value is None else [*value, None]
            return {str(n + 1): (self._child(schema, str(n)), row) for n, row in enumerate(rows)}
        return None

    def _listed_keys(self, table: Json) -> list[str]:
        return list(self._merged(table.get("propertyNames", {}))["enum"])

    def _child(self, schema: Json, key: str) -> Json:
        merged = self._merged(schema)
        patterned = [*merged.get("patternProperties", {}).values(), *merged.get("prefixItems", ())]
        options = merged["properties"].get(key) or [merged.get("items"), merged.get("additionalProperties"), *patterned]
        return {"anyOf": [option for option in options if isinstance(option, dict)]}

    def _merged(self, schema: Json) -> Json:
        """One schema for all the alternatives of this one: their `types`, their `enum` and their `properties`."""
        merged: Json = {"types": set(), "enum": [], "properties": {}, "optional": False}
        pending = [schema]
        for node in pending:
            pending += [self._definitions[node["$ref"].rpartition("/")[2]]] if "$ref" in node else []
            pending += [*node.get("anyOf", ()), *node.get("oneOf", ())]
            merged = node | merged
            merged["types"] |= {node["type"]} - {"null"} if "type" in node else set()
            merged["optional"] |= node.get("type") == "null"
            merged["enum"] += node.get("enum", [node["const"]] if "const" in node else [])
            for key, child in node.get("properties", {}).items():
                merged["properties"].setdefault(key, []).append(child)
        return merged


def changes(standard: Any, edited: Any) -> Any:
    """The least that an override must say to give the edited value, or None if it need say nothing."""
    if not (isinstance(standard, dict) and isinstance(edited, dict)):
        return None if standard == edited else _without_nulls(edited)
    each = {key: changes(standard.get(key), value) for key, value in edited.items() if key != "house"}
    changed = {key: change for key, change in each.items() if change is not None}
    if without := [key for key, usual in standard.items() if usual is not None and edited.get(key) is None]:
        changed[WITHOUT] = without
    # The list of house figures is written only if it does not follow from the changed figures.
    if (house := still_house(edited.get("house", []), changed)) != still_house(standard.get("house", []), changed):
        changed["house"] = house
    return changed or None


def _without_nulls(value: Any) -> Any:
    """TOML has no way to write one."""
    if isinstance(value, dict):
        return {key: _without_nulls(part) for key, part in value.items() if part is not None}
    return [_without_nulls(part) for part in value] if isinstance(value, list) else value


def text_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def id_from(name: str) -> str:
    id_ = re.sub(r"[^a-z0-9]+", "-", anyascii(name).lower()).strip("-")
    return (f"no-{id_}" if id_[:1].isdigit() else id_)[:40]


def _spelt(choice: str) -> str:
    """Most words of two letters are initials, such as HQ. A code, such as "2-1" or "NE", stays as it is."""
    if not choice[:1].islower():
        return choice
    return re.sub(r"(?i)\b(?!a[st]|by|in|no|o[fn]|to|up)[a-z]{2}\b", lambda word: word[0].upper(), in_words(choice))


def _typed(text: str, types: set[str]) -> Any:
    """Text that fits none of the types is kept, for the schema to say what is wrong with it."""
    for name, kind in (("integer", int), ("number", float)):
        with suppress(ValueError):
            if name in types:
                return kind(text)
    return text
