"""A scenario that is ready to be played, and how it is made from a file's data and a game's values."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.error_recovery import read_thoroughly
from counterfire.files.folders import Folder
from counterfire.files.overrides import OverrideFile, overridden, without_values
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema
from counterfire.gamebase.title import Briefing, OptionValue, Title


@dataclass(frozen=True)
class Scenario:
    id: str
    title: Title[Any]
    content: Json
    briefing: Briefing

    @classmethod
    def of(cls, title: Title[Any], name: str, content: Json) -> Self:
        """Raises BadInput if the content cannot be played."""
        opening = title.rules(content, settle_options(title, content, {})).set_up()
        return cls(f"{title.id}/{name[:100]}", title, content, title.briefing(opening))

    @cached_property
    def text(self) -> str:
        """The content as JSON. Writing it takes as long as a short game."""
        return json.dumps(self.content)


def read_for(title: Title[Any], name: str, data: Json, users_file: Callable[[str], Json], values: Schema) -> Scenario:
    """Raises BadInput with every problem of the data."""

    def read(data: Json) -> Scenario:
        return Scenario.of(title, name, _content(title, data, users_file, values))

    return read_thoroughly(read, data, lambda: next(map(read_toml, scenario_files(title)), {}))


def scenario_files(title: Title[Any]) -> list[Path]:
    """The built-in ones. The one that teaches the game comes first."""
    return sorted(title.built_in_files()["scenario"], key=lambda path: path.stem != title.opener)


def settle_options(title: Title[Any], content: Json, given: Mapping[str, object]) -> dict[str, OptionValue]:
    """A value for every option: the one given, or its default."""
    options = {option.key: option for option in title.accepted_options(content)}
    for key in given:
        if key not in options:
            raise BadInput(unknown("option", key, options))
    return {key: option.read(given[key]) if key in given else option.values[0] for key, option in options.items()}


def values_of(title: Title[Any], overrides: OverrideFile | None) -> Schema:
    if overrides and overrides.game != title.id:
        raise BadInput(f"the overrides are for {overrides.game}, not {title.id}")
    return overridden(title.values(), overrides.values) if overrides else title.values()


def played_values(title: Title[Any], values: Schema, scenario: Json) -> Schema:
    """With the scenario's own laid over them."""
    return overridden(values, understood_values(title, values, scenario["values"])) if "values" in scenario else values


def understood_values(title: Title[Any], values: Schema, changes: object) -> object:
    """Changes to the values, with the id for each name that was typed."""
    if not isinstance(changes, dict):
        return changes
    return parts_of(title, Folder.holding({}), values, changes).understood(changes, type(values))


def parts_of(title: Title[Any], users_file: Callable[[str], Json], values: Schema, scenario: Json) -> Parts:
    return Parts(title.folder / "data", users_file, title.schemas, values, scenario)


def _content(title: Title[Any], data: Json, users_file: Callable[[str], Json], values: Schema) -> Json:
    problems, content = Problems(), {}
    with problems.gathering():
        values = played_values(title, values, data)
    with problems.gathering():
        parts = parts_of(title, users_file, values, data)
        content = title.content(parts.understood(without_values(data), title.schemas["scenario"]), parts)
    problems.refuse()
    return content | {"values": values.as_json()}
