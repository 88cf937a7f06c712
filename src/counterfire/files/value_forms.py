"""A game's values as the fields of a form, and a filled form as values. Both follow the values' JSON Schema."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from counterfire.engine import Json
from counterfire.files.overrides import WITHOUT, still_house
from counterfire.files.schema import in_words

Path = tuple[str, ...]
PROVENANCE = ("source", "house", "rule")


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
    text: str
    menu: tuple[str, ...]
    help: str
    several: bool
    """It takes a list, with commas between."""
    optional: bool
    """It, or a table that holds it, may be left out."""


def entries(values: Json) -> dict[str, list[Entry]]:
    """By section. A section that is not a collection is one entry."""
    return {
        key: [Entry((key, name), entry) for name, entry in value.items()]
        if isinstance(value, dict) and value and all(isinstance(entry, dict) for entry in value.values())
        else [Entry((key,), value)]
        for key, value in values.items()
    }


class Form:
    def __init__(self, schema: Json, path: Path) -> None:
        self._definitions = schema.get("$defs", {})
        self.can_add = False
        for key in path:
            self.can_add = len(path) > 1 and key not in self._merged(schema).get("properties", {})
            schema = self._child(schema, key)
        self._schema = schema

    def fields(self, value: Any) -> list[Field]:
        return list(self._fields(self._schema, value, "value"))

    def groups(self, value: Any) -> dict[str, list[Field]]:
        """The fields, by the name of the table that holds them."""
        groups: dict[str, list[Field]] = {}
        for field in self.fields(value):
            groups.setdefault(field.name.rpartition(".")[0], []).append(field)
        return groups

    def read(self, value: Any, filled: Mapping[str, str]) -> Any:
        """The entry as the form has it. A field that was emptied gives None."""
        return self._read(self._schema, value, "value", filled)

    def _fields(self, schema: Json, value: Any, name: str, optional: bool = False) -> Iterator[Field]:
        merged = self._merged(schema)
        optional = optional or merged["optional"]
        if (parts := self._parts(schema, value)) is not None:
            for key, (child, part) in parts.items():
                yield from self._fields(child, part, f"{name}.{key}", optional)
            return
        several = "array" in merged["types"]
        leaf = self._merged(self._child(schema, "0")) if several else merged
        menu = ("yes", "no") if leaf["types"] == {"boolean"} else tuple(map(text_of, leaf["enum"]))
        yield Field(name, text_of(value), menu, merged.get("description", ""), several, optional)

    def _read(self, schema: Json, value: Any, name: str, filled: Mapping[str, str]) -> Any:
        types = self._merged(schema)["types"]
        if (parts := self._parts(schema, value)) is None:
            text = filled.get(name, text_of(value)).strip()
            if text == text_of(value).strip():
                return value
            if "array" not in types:
                return _typed(text, types) if text else None
            item = self._merged(self._child(schema, "0"))["types"]
            return [_typed(part.strip(), item) for part in text.split(",") if part.strip()]
        read = {key: self._read(child, part, f"{name}.{key}", filled) for key, (child, part) in parts.items()}
        if "array" in types:
            rows = [row for key, row in read.items() if row is not None and f"remove.{name}.{key}" not in filled]
            return rows if rows or value is not None else None
        typed = {key: part for key, part in read.items() if part is not None or key in (value or {})}
        if all(part in (None, []) for part in read.values()) and (value is None or self._merged(schema)["optional"]):
            return None
        return (value or {}) | typed

    def _parts(self, schema: Json, value: Any) -> dict[str, tuple[Json, Any]] | None:
        """What a table, or a list of tables, holds. A list gets one empty row more. None for a plain value."""
        merged = self._merged(schema)
        if isinstance(value, dict) or (value is None and "object" in merged["types"]):
            offered = merged["properties"] or self._merged(merged.get("propertyNames", {}))["enum"]
            keys = [key for key in dict.fromkeys([*(value or {}), *offered]) if key not in PROVENANCE]
            return {key: (self._child(schema, key), (value or {}).get(key)) for key in keys}
        if "array" in merged["types"] and self._merged(self._child(schema, "0"))["types"] & {"object", "array"}:
            rows = [] if value is None else [*value, None]
            return {str(n + 1): (self._child(schema, str(n)), row) for n, row in enumerate(rows)}
        return None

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


def _typed(text: str, types: set[str]) -> Any:
    """Text that fits none of the types is kept, for the schema to say what is wrong with it."""
    if "boolean" in types and text in ("yes", "no"):
        return text == "yes"
    for name, kind in (("integer", int), ("number", float)):
        with suppress(ValueError):
            if name in types:
                return kind(text)
    return text
