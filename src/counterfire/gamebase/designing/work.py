"""A scenario as it lies on the editor's bench."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from counterfire.engine import BadInput, Json
from counterfire.files.overrides import without_values
from counterfire.files.parts import Parts
from counterfire.files.schema import M, validate

T = TypeVar("T")

SCENARIO, GROUND = "scenario", "ground"
GONE = "That is no longer in the scenario."


@dataclass(frozen=True, slots=True)
class Work:
    """The files' data, as it is written and with no defaults filled in. It always fits the schemas.

    A path names a place in it, with lists counted from 0, as in `scenario.sides.1.units.4` or `ground.roads`.
    """

    files: dict[str, Json]
    """The `scenario` and, in a game that has one, its `ground`: the map or table."""
    values: Any
    """The game's figures, with the player's corrections and the scenario's own."""
    parts: Parts

    @property
    def scenario(self) -> Json:
        return self.files[SCENARIO]

    def read(self, schema: type[M]) -> M:
        """The scenario, with its defaults."""
        return validate(schema, without_values(self.scenario))

    @property
    def ground(self) -> Json:
        return self.files[GROUND]

    def get(self, path: str, default: Any = None) -> Any:
        return value_at(self.files, path, default)

    def put(self, path: str, value: Any) -> None:
        holder, step = self._holder(path)
        holder[step] = value

    def append(self, path: str, value: Any) -> str:
        """Gives the new entry's path."""
        self.put(path, entries := [*self.get(path, []), value])
        return f"{path}.{len(entries) - 1}"

    def remove(self, path: str) -> None:
        if self.get(path) is not None:
            holder, step = self._holder(path)
            del holder[step]

    def _holder(self, path: str) -> tuple[Any, str | int]:
        """A table that is missing on the way is made."""
        above, _, step = path.rpartition(".")
        if above and self.get(above) is None and not step.isdecimal():
            self.put(above, {})
        holder = self.get(above) if above else None
        if isinstance(holder, dict):
            return holder, step
        if isinstance(holder, list) and step.isdecimal() and int(step) < len(holder):
            return holder, int(step)
        raise BadInput(GONE)


def value_at(node: Any, path: str, default: Any = None) -> Any:
    for step in path.split("."):
        if isinstance(node, list) and step.isdecimal() and int(step) < len(node):
            node = node[int(step)]
        elif isinstance(node, dict) and step in node:
            node = node[step]
        else:
            return default
    return node


def within(path: str, holder: str) -> bool:
    return f"{path}.".startswith(f"{holder}.")


def look_up(path: str, table: Mapping[str, T]) -> T | None:
    """The entry whose key is the longest ending of the path. A `*` stands for a number, as in `units.*.type`.

    A whole path, with its numbers, comes before any ending.
    """
    steps = re.sub(r"\.\d+(?=\.|$)", ".*", path).split(".")
    endings = (".".join(steps[n:]) for n in range(len(steps)))
    return next((table[ending] for ending in (path, *endings) if ending in table), None)
