"""Forms, made from the files' schemas and the menus that a game gives."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce
from math import inf
from typing import Any

from counterfire.engine import BadInput
from counterfire.files.schema import Schema
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.designing.vocabulary import Choice, Field
from counterfire.gamebase.designing.work import GONE, look_up
from counterfire.workshop import schemas
from counterfire.workshop.schemas import Node

_LONGEST_LINE = 200
_NAMING_KEYS = ("name", "title", "type", "when")


class Forms:
    def __init__(self, designer: Designer, models: Mapping[str, type[Schema]]) -> None:
        self._designer, self._models = designer, models
        self._menus = dict(designer.menus())
        if designer.ground:
            work, path = designer.work, designer.ground_path
            others = self._menus.get(path) or work.parts.titles(designer.ground)
            # What is being drawn is in no file yet.
            self._menus[path] = {work.get(path): work.ground["name"], **others}

    def node(self, path: str) -> Node:
        file, *steps = path.split(".")
        if file not in self._models:
            raise BadInput(GONE)
        return reduce(Node.child, steps, schemas.root(self._models[file], self._designer.work.files[file]))

    def is_hidden(self, path: str) -> bool:
        return path == "scenario.game" or self._designer.hides(path)

    def field(self, path: str, without: Collection[str] = ()) -> Field:
        """The form for all that is at this path, but for the paths in `without`."""
        above, _, step = path.rpartition(".")
        return self._entry(above, self.node(above), step, without)

    def least(self, path: str, node: Node) -> Any:
        """The smallest value that fits, to be changed afterwards."""
        if (own := self._designer.fresh(path)) is not None:
            return own
        if choices := self._choices(path, node):
            return choices[0][0]
        if node.type in ("object", "array"):
            steps = node.schema.get("required", map(str, range(node.schema.get("minItems", 0))))
            made = {step: self.least(f"{path}.{step}", node.child(step)) for step in steps}
            return made if node.type == "object" else list(made.values())
        number = min(max(1, node.schema.get("minimum", 1)), node.schema.get("maximum", 1))
        return {"string": f"New {node.schema.get('title', 'entry').lower()}", "boolean": True}.get(node.type, number)

    def _entry(self, above: str, holder: Node, step: str, without: Collection[str]) -> Field:
        return self._designer.reworded(self._labelled(above, holder, step, without))

    def _labelled(self, above: str, holder: Node, step: str, without: Collection[str]) -> Field:
        path, node = f"{above}.{step}", holder.child(step)
        made = self._field(path, node, without)
        if holder.is_record:
            return made
        if holder.type == "object":
            return replace(made, label=dict(self._choices(above, holder)).get(step, step), help="", removable=True)
        spare = len(holder.steps()) > holder.schema.get("minItems", 0)
        named = (each for key in _NAMING_KEYS for each in made.fields if each.path == f"{path}.{key}" and each.value)
        names = (dict(each.choices).get(each.value, each.value) for each in named)
        label = next(names, f"{holder.schema.get('title', 'Entry')} {int(step) + 1}")
        return replace(made, label=label, help="", removable=spare, listed=True)

    def _field(self, path: str, node: Node, without: Collection[str]) -> Field:
        schema, choices = node.schema, self._choices(path, node)
        plain = Field(path, schema.get("title", ""), "text", node.shown, schema.get("description", ""))
        if node.type in ("object", "array"):
            return self._group(plain, node, without)
        if choices:
            own = () if node.shown in (None, *dict(choices)) else ((node.shown, str(node.shown)),)
            return replace(plain, kind="menu", choices=(*([(None, "None")] if node.nullable else ()), *own, *choices))
        if node.type in ("integer", "number"):
            least, most = schema.get("minimum"), schema.get("maximum")
            return replace(plain, kind="number", least=least, most=most, whole=node.type == "integer")
        if node.type == "boolean":
            return replace(plain, kind="switch")
        return replace(plain, kind="prose") if schema.get("maxLength", 0) > _LONGEST_LINE else plain

    def _group(self, plain: Field, node: Node, without: Collection[str]) -> Field:
        path, group = plain.path, replace(plain, kind="group", value=None)
        if node.shown is None and node.nullable:
            return replace(group, adds="Add")
        steps = [key for key in node.steps() if f"{path}.{key}" not in without and not self.is_hidden(f"{path}.{key}")]
        fields = tuple(self._entry(path, node, step, without) for step in steps)
        group = replace(group, fields=fields, removable=node.nullable)
        if node.is_record or len(fields) >= (node.schema.get("maxItems") or node.schema.get("maxProperties") or inf):
            return group
        if node.type == "object":
            unused = tuple(choice for choice in self._choices(path, node) if choice[0] not in steps)
            return replace(group, adds="Add" * bool(unused), choices=unused)
        return replace(group, adds="Add", choices=self._choices(f"{path}.0", node.child("0")))

    def _choices(self, path: str, node: Node) -> tuple[Choice, ...]:
        if (menu := look_up(path, self._menus)) is not None and node.type != "array" and not node.is_record:
            return tuple(menu.items())
        listed = node.schema.get("enum") or node.schema.get("propertyNames", {}).get("enum", ())
        return tuple((value, str(value).replace("-", " ").capitalize()) for value in listed)
