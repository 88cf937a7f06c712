"""Value overrides: a few figures, laid over a game's standard values."""

from copy import deepcopy
from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import nearest, unknown
from counterfire.files.schema import Id, M, Problems, Schema, validate

LIKE = "like"
"""In a new entry, names the entry to start from."""
MOST_ENTRIES = 500


class OverrideFile(Schema):
    game: Id
    values: dict[str, Any]


def overridden(standard: M, changes: object) -> M:
    """Tables are merged key by key, and anything else is replaced whole."""
    if not isinstance(changes, dict):
        raise BadInput("values: should be a table, as in [values.units.heavy-tank]")
    problems, near_misses = Problems(), dict[str, str]()
    merged = _merge(standard.model_dump(mode="json"), changes, "values", problems, near_misses)
    try:
        result = validate(type(standard), merged)
    except BadInput as error:
        lines = (f"values.{line}" if ": " in line else f"values: {line}" for line in str(error).splitlines())
        for line in dict.fromkeys(_reworded(line, near_misses) for line in lines):
            problems.add("", line)
    problems.refuse()
    return result


def _merge(standard: Json, changes: Json, place: str, problems: Problems, near_misses: dict[str, str]) -> Json:
    if len(changes) > MOST_ENTRIES:
        raise BadInput(f"{place}: has more than the limit of {MOST_ENTRIES} entries")
    merged = dict(standard)
    for key, change in changes.items():
        base = standard.get(key)
        if isinstance(change, dict) and base is None:
            base = _starting_point(standard, key, change, f"{place}.{key}", problems, near_misses)
            if base is None:
                continue
            change = {name: value for name, value in change.items() if name != LIKE}
        both_tables = isinstance(change, dict) and isinstance(base, dict)
        merged[key] = _merge(base or {}, change, f"{place}.{key}", problems, near_misses) if both_tables else change
    if isinstance(standard.get("house"), list) and "house" not in changes:
        # A figure that its owner has typed in is no longer our guess.
        merged["house"] = [figure for figure in standard["house"] if figure not in changes]
    return merged


def _starting_point(
    siblings: Json, key: str, change: Json, place: str, problems: Problems, near_misses: dict[str, str]
) -> Json | None:
    if LIKE not in change:
        if nearest(key, siblings):
            near_misses[place] = unknown("entry", key, siblings)
        return {}
    if isinstance(change[LIKE], str) and isinstance(model := siblings.get(change[LIKE]), dict):
        return deepcopy(model) | ({"source": "house"} if "source" in model else {})
    problems.add(f"{place}.{LIKE}", unknown("entry", change[LIKE], siblings))
    return None


def _reworded(line: str, near_misses: dict[str, str]) -> str:
    """An incomplete new entry whose id is close to an old one is most likely a slip of the pen."""
    for place, message in near_misses.items():
        if line.startswith(f"{place}.") and line.endswith("is missing"):
            return f"{place}: {message}"
    return line


def differences(standard: Json, played: Json, place: str = "") -> list[str]:
    """In words, each figure that is not the standard one."""
    found = []
    for key, value in played.items():
        usual, here = standard.get(key), f"{place}.{key}".removeprefix(".")
        if isinstance(value, dict):
            found += differences(usual, value, here) if isinstance(usual, dict) else [f"{here} is added"]
        elif value != usual and key not in ("house", "source"):
            found.append(f"{here} is changed" if isinstance(value, list) else f"{here} is {value}")
    return found
