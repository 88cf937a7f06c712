"""Value overrides: a few figures, laid over a game's standard values."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import nearest, quoted, unknown
from counterfire.files.schema import MISSING, FaultyInput, Id, M, Problem, Problems, Schema, problems_in, validate
from counterfire.files.spelling import meant

LIKE = "like"
"""In a new entry, names the entry to start from."""
WITHOUT = "without"
"""In an entry, or a table of one, lists the figures to take away."""
MOST_ENTRIES = 500


class OverrideFile(Schema):
    game: Id
    values: dict[str, Any]


def overridden(standard: M, changes: object) -> M:
    """Tables are merged key by key, and anything else is replaced whole."""
    if not isinstance(changes, dict):
        raise FaultyInput(Problem("values", "should be a table, as in [values.units.heavy-tank]"))
    problems, near_misses = Problems(), dict[str, str]()
    merged = _merge(standard.model_dump(mode="json"), changes, "values", problems, near_misses)
    try:
        result = validate(type(standard), merged)
    except BadInput as error:
        problems.found += dict.fromkeys(_as_typed(problem, near_misses) for problem in problems_in(error))
    problems.refuse()
    return result


def without_values(scenario: Json) -> Json:
    """A scenario file less its own overrides, which are no part of its game's schema."""
    return {key: value for key, value in scenario.items() if key != "values"}


def _merge(standard: Json, changes: Json, place: str, problems: Problems, near_misses: dict[str, str]) -> Json:
    if len(changes) > MOST_ENTRIES:
        raise FaultyInput(Problem(place, f"has more than the limit of {MOST_ENTRIES} entries"))
    merged = dict(standard)
    for key, change in changes.items():
        base = standard.get(key)
        if key == WITHOUT and isinstance(change, list):
            continue
        # A user's own entry keeps its model, even if a later release has an entry of that id.
        if isinstance(change, dict) and (base is None or LIKE in change):
            base = _starting_point(standard, key, change, f"{place}.{key}", problems, near_misses)
            if base is None:
                continue
            change = {name: value for name, value in change.items() if name != LIKE}
        both_tables = isinstance(change, dict) and isinstance(base, dict)
        merged[key] = _merge(base or {}, change, f"{place}.{key}", problems, near_misses) if both_tables else change
    for key in _taken_away(standard, changes, place, problems):
        merged.pop(key, None)
    if isinstance(standard.get("house"), list) and "house" not in changes:
        merged["house"] = still_house(standard["house"], changes)
    return merged


def _taken_away(standard: Json, changes: Json, place: str, problems: Problems) -> Iterator[str]:
    for key in _listed(changes.get(WITHOUT)):
        if not isinstance(key, str) or key not in standard:
            problems.add(f"{place}.{WITHOUT}", unknown("figure", key, standard))
        elif key in changes:
            problems.add(f"{place}.{WITHOUT}", f"{quoted(key)} is both given and taken away")
        elif place == "values" or (place.count(".") == 1 and "source" not in standard):
            problems.add(f"{place}.{WITHOUT}", f"{quoted(key)} is a whole entry, and only a figure can be taken away")
        else:
            yield key


def still_house(house: list[str], changes: Json) -> list[str]:
    """The house figures that the changes leave alone. One may be a row of a table, such as "4/5"."""
    tables = [changes, *(change for change in changes.values() if isinstance(change, dict))]
    typed = [key for table in tables for key in (*table, *_listed(table.get(WITHOUT)))]
    return [figure for figure in house if figure not in typed]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _starting_point(
    siblings: Json, key: str, change: Json, place: str, problems: Problems, near_misses: dict[str, str]
) -> Json | None:
    if LIKE not in change:
        if nearest(key, siblings):
            near_misses[place] = unknown("entry", key, siblings)
        return {}
    like = change[LIKE]
    if isinstance(like, str) and isinstance(model := siblings.get(meant(like, siblings) or ""), dict):
        return deepcopy(model) | ({"source": "house"} if "source" in model else {})
    problems.add(f"{place}.{LIKE}", unknown("entry", change[LIKE], siblings))
    return None


def _as_typed(problem: Problem, near_misses: dict[str, str]) -> Problem:
    """The problem at its place in the user's file. An incomplete new entry with almost an old id is a misspelling."""
    place = f"values.{problem.place}" if problem.place else "values"
    for entry, message in near_misses.items():
        if place.startswith(f"{entry}.") and problem.message == MISSING:
            return Problem(entry, message)
    return Problem(place, problem.message)


def differences(standard: Json, played: Json, place: str = "") -> list[str]:
    """In words, each figure that is not the standard one."""
    found = []
    for key in played | standard:
        usual, value, here = standard.get(key), played.get(key), f"{place}.{key}".removeprefix(".")
        if value is None:
            # An entry that a later release added is no correction.
            found += [f"{here} is left out"] if usual is not None and (key in played or "." in place) else []
        elif isinstance(value, dict):
            found += differences(usual, value, here) if isinstance(usual, dict) else [f"{here} is added"]
        elif value != usual and key not in ("house", "source"):
            found.append(f"{here} is changed" if isinstance(value, list) else f"{here} is {value}")
    return found
