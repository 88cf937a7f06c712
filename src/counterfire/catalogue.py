"""The games that are installed, and their scenarios."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.parts import Parts
from counterfire.files.schema import reading
from counterfire.title import Briefing, OptionValue, Title


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    title: Title[Any]
    content: Json
    briefing: Briefing


@cache
def titles() -> dict[str, Title[Any]]:
    """Each folder of `games` that has a `title.py`, and each game that another package registers."""
    folders = (path.parent.name for path in (Path(__file__).parent / "games").glob("*/title.py"))
    found = [import_module(f"counterfire.games.{folder}.title").TITLE for folder in folders]
    found += [entry.load() for entry in entry_points(group="counterfire.games")]
    return {title.id: title for title in sorted(found, key=lambda title: title.id)}


def find_title(name: object) -> Title[Any]:
    if not isinstance(name, str) or name not in titles():
        raise BadInput(unknown("game", name, titles()))
    return titles()[name]


@cache
def _files() -> dict[str, Path]:
    return {
        f"{title.id}/{path.stem}": path
        for title in titles().values()
        for path in sorted((title.folder / "data" / "scenarios").glob("*.toml"))
    }


def scenarios() -> list[Scenario]:
    return [built_in(name) for name in _files()]


@cache
def built_in(name: str) -> Scenario:
    if name not in _files():
        raise BadInput(unknown("scenario", name, _files()))
    return _read(_files()[name])


def find_scenario(name: str) -> Scenario:
    """A built-in scenario by its id, or a scenario file."""
    return _read(Path(name)) if name.lower().endswith(".toml") else built_in(name)


def _read(path: Path) -> Scenario:
    with reading(path):
        data = read_toml(path)
        if "game" not in data:
            raise BadInput('is not a scenario: it needs a line such as game = "airstrike"')
        title = find_title(data["game"])
        parts = Parts(title.folder / "data", lambda name: read_toml(path.parent / name))
        content = title.content(data, parts) | {"values": title.values().as_json()}
        opening = title.rules(content, settle_options(title, content, {})).set_up()
    return Scenario(f"{title.id}/{path.stem[:100]}", title, content, title.briefing(opening))


def settle_options(title: Title[Any], content: Json, given: Mapping[str, object]) -> dict[str, OptionValue]:
    """A value for every option: the one given, or its default."""
    options = {option.key: option for option in title.options(content)}
    for key in given:
        if key not in options:
            raise BadInput(unknown("option", key, options))
    return {key: option.read(given[key]) if key in given else option.values[0] for key, option in options.items()}
