"""Two people's overrides as one. Where they disagree, the first one's stands, and the clash is listed."""

from typing import Any, NamedTuple

from counterfire.engine import Json
from counterfire.files.overrides import WITHOUT, still_house


class Clash(NamedTuple):
    path: tuple[str, ...]
    first: Any
    second: Any
    """Either is None if it takes the figure away."""


def merge(standard: Json, first: Json, second: Json) -> tuple[Json, list[Clash]]:
    clashes: list[Clash] = []
    return _merged(standard, first, second, (), clashes), clashes


def override_of(path: tuple[str, ...], value: Any) -> Json:
    """The override that says this and no more."""
    return _as_written({path[0]: override_of(path[1:], value) if path[1:] else value})


def _merged(standard: Json, first: Json, second: Json, path: tuple[str, ...], clashes: list[Clash]) -> Json:
    merged = _spelled_out(first)
    for key, other in _spelled_out(second).items():
        own = merged.setdefault(key, other)
        if own == other or (key == "source" and "source" in standard):
            continue
        if key == "house" and isinstance(own, list) and isinstance(other, list):
            merged[key] = [figure for figure in own if figure in other]
        elif isinstance(standard.get(key), dict) and isinstance(own, dict) and isinstance(other, dict):
            merged[key] = _merged(standard[key], own, other, (*path, key), clashes)
        else:
            # An entry that both have added is one clash, as a blend of the two would be neither person's.
            clashes.append(Clash((*path, key), own, other))
    if isinstance(merged.get("house"), list):
        for side in (first, second):
            merged["house"] = merged["house"] if "house" in side else still_house(merged["house"], side)
    return _as_written(merged)


def _spelled_out(table: Json) -> Json:
    if not isinstance(table.get(WITHOUT), list):
        return dict(table)
    return {key: value for key, value in table.items() if key != WITHOUT} | dict.fromkeys(map(str, table[WITHOUT]))


def _as_written(table: Json) -> Json:
    without = [key for key, value in table.items() if value is None]
    return {key: value for key, value in table.items() if value is not None} | ({WITHOUT: without} if without else {})
