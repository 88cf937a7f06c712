"""Changing one thing about a scenario: an option, a value, a setting of its file or the size of a force."""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import quoted, unknown
from counterfire.files.overrides import overridden
from counterfire.files.schema import validate

MOST_SETTINGS = 40
MOST_UNITS = 99
KINDS = ("option", "value", "force", "scenario")
NOTHING = "none"
"""The setting for an empty list. The items of other lists are joined by +."""


def read(sweep: str) -> tuple[str, list[str]]:
    """What is swept, and its settings."""
    name, _, listed = (part.strip() for part in sweep.partition("="))
    settings = [setting.strip() for setting in listed.split(",") if setting.strip()]
    if not settings or "." not in name:
        raise BadInput(f"a sweep reads like option.afterburners=on,off or force.blue.gev=1,2,3, not {quoted(sweep)}")
    if len(settings) > MOST_SETTINGS:
        raise BadInput(f"a sweep has at most {MOST_SETTINGS} settings, not {len(settings)}")
    if len(set(settings)) < len(settings):
        raise BadInput(f"the sweep {quoted(sweep)} lists a setting twice")
    return name, settings


def changed(
    plain: GameSession, options: Mapping[str, object], name: str, setting: str
) -> tuple[Json, dict[str, object]]:
    """The content and the options to play with."""
    title, content = plain.title, deepcopy(plain.header.content)
    kind, *path = name.split(".")
    if kind == "option":
        return content, {**options, ".".join(path): setting}
    if kind == "value":
        values = validate(type(title.values()), content["values"])
        figures = values.in_full()
        _put(figures, path, setting)
        content["values"] = overridden(values, {path[0]: figures[path[0]]}).as_json()
    elif kind == "scenario" and "scenario" in content:
        file = validate(title.schemas["scenario"], content["scenario"]).in_full()
        _put(file, path, setting)
        content["scenario"] = validate(title.schemas["scenario"], file).as_json()
    elif kind == "force":
        _resize(plain, content, path, setting)
        offered = {option.key for option in title.options(content)}
        return content, {key: value for key, value in options.items() if key in offered}
    else:
        raise BadInput(unknown("kind of sweep", kind, KINDS))
    return content, dict(options)


def _resize(plain: GameSession, content: Json, path: list[str], setting: str) -> None:
    if len(path) != 2:
        raise BadInput("a force is named by its seat and a kind of unit, as in force.blue.gev")
    plain.check_seat(path[0])
    if not (len(setting) < 9 and setting.isdecimal() and int(setting) <= MOST_UNITS):
        raise BadInput(f"a number of units is from 0 to {MOST_UNITS}")
    plain.title.analyst().resize(content, plain.header.options, path[0], path[1], int(setting))


def _put(data: Any, path: list[str], setting: str) -> None:
    *above, last = path
    for part in above:
        data = data[_key(data, part)]
    key = _key(data, last)
    data[key] = _like(data[key], setting)


def _key(data: object, part: str) -> str | int:
    """An item of a list goes by its id, or by its place, counted from 1."""
    keys: dict[str, str | int] = {}
    if isinstance(data, dict):
        keys = {key: key for key in data}
    elif isinstance(data, list):
        keys = {str(place + 1): place for place in range(len(data))}
        keys |= {item["id"]: place for place, item in enumerate(data) if isinstance(item, dict) and "id" in item}
    if part not in keys:
        raise BadInput(unknown("setting", part, keys))
    return keys[part]


def _like(old: object, setting: str) -> object:
    """Read a setting's text as the same type as the value that it replaces."""
    if isinstance(old, dict):
        raise BadInput(f"that is a table; add one of {', '.join(list(old)[:30])}")
    if isinstance(old, list):
        items = [] if setting == NOTHING else setting.split("+")
        return [_like(old[0] if old else None, item.strip()) for item in items]
    try:
        value = tomllib.loads(f"value = {setting}")["value"]
    except (ValueError, RecursionError):
        return setting
    return value if isinstance(value, int | float) and not isinstance(old, str) else setting
