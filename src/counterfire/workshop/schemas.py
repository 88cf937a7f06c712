"""Finding the way through a file's JSON Schema."""

from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Schema, json_schema_of

_TYPES: dict[str, type | tuple[type, ...]] = {
    "object": dict, "array": list, "string": str, "boolean": bool, "integer": int, "number": (int, float),
}  # fmt: skip


class Node:
    """The schema of one value, with its reference followed. Of several types, it is the one that the value has."""

    def __init__(self, schema: Json, definitions: Json, value: Any, required: bool = True) -> None:
        self._definitions, self.value, self.required = definitions, value, required
        branches = [self._followed(each) for each in schema.get("anyOf") or schema.get("oneOf") or [schema]]
        self.nullable = any(each.get("type") == "null" for each in branches)
        branches = [each for each in branches if each.get("type") != "null"]
        fitting = (each for each in branches if isinstance(value, _TYPES.get(each.get("type", ""), ())))
        self.schema: Json = next(fitting, branches[0]) | schema
        self.type: str = self.schema.get("type", "string")

    def _followed(self, schema: Json) -> Json:
        found: Json = self._definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        return found

    @property
    def shown(self) -> Any:
        """Its value, or else its default."""
        return self.schema.get("default") if self.value is None else self.value

    @property
    def is_record(self) -> bool:
        """A table with fixed keys, unlike one that counts things by their ids."""
        return "properties" in self.schema

    @property
    def is_row(self) -> bool:
        """A list of a fixed length, such as a point."""
        return bool(self.schema.get("minItems", 0) == self.schema.get("maxItems"))

    def steps(self) -> list[str]:
        if self.type == "array":
            return [str(n) for n in range(len(self.shown or ()))]
        return list(self.schema["properties"] if self.is_record else self.shown or ())

    def child(self, step: str) -> "Node":
        held = self.shown
        if self.type == "array" and step.isdecimal():
            n, fixed = int(step), self.schema.get("prefixItems", ())
            schema = fixed[n] if n < len(fixed) else self.schema.get("items")
            value = held[n] if n < len(held or ()) else None
        else:
            patterned = next(iter(self.schema.get("patternProperties", {}).values()), None)
            schema = self.schema.get("properties", {}).get(step) or patterned or self.schema.get("additionalProperties")
            value = held.get(step) if isinstance(held, dict) else None
        if not isinstance(schema, dict):
            raise BadInput("A scenario has no such setting.")
        required = step in self.schema.get("required", ()) or self.is_row
        return Node(schema, self._definitions, value, required)


def root(model: type[Schema], data: Json) -> Node:
    schema = json_schema_of(model)
    return Node(schema, schema.get("$defs", {}), data)
