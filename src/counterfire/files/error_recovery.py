"""Finding every problem in one go. A reader stops at faults of form, so we patch those over and ask it again."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Problems

T = TypeVar("T")
Place = tuple[str | int, ...]

_ROUNDS = 4
_PLACE = re.compile(r"([\w-]+(?:\[\d+\]|\.[\w-]+)*): ")


def read_thoroughly(read: Callable[[Json], T], data: Json, example: Callable[[], Json]) -> T:
    """What `read` gives, or every problem that it has. `example` is a sound file that lends what is missing."""
    try:
        return read(data)
    except BadInput as error:
        lines = str(error).splitlines()
    problems, data, patched = Problems(), deepcopy(data), set[Place]()
    for _ in range(_ROUNDS):
        # A complaint about what was patched in, or about the entry that holds it, is not the user's fault.
        for line in lines:
            if line not in problems.found and not any(_touches(_place(line), place) for place in patched):
                problems.add("", line)
        newly = {place for line in lines if (place := _place(line)) and _patch(data, place, example())}
        if not newly:
            break
        patched |= newly
        try:
            read(data)
            break
        except BadInput as error:
            lines = str(error).splitlines()
    raise problems.error()


def _place(line: str) -> Place:
    found = _PLACE.match(line)
    parts = re.findall(r"\[(\d+)\]|([\w-]+)", found[1]) if found else []
    return tuple(int(number) - 1 if number else key for number, key in parts)


def _touches(place: Place, patched: Place) -> bool:
    return bool(place) and (place[: len(patched)] == patched or place == patched[:-1])


def _patch(data: Json, place: Place, example: Json) -> bool:
    """Drop a faulty single value, or lend a missing one. Returns whether anything changed."""
    *path, key = place
    table = _follow(data, path)
    if not isinstance(table, dict) or isinstance(table.get(key), dict | list) or key == "map":
        return False
    if key in table:
        del table[key]
        return True
    lender = _follow(example, [0 if isinstance(step, int) else step for step in path])
    if isinstance(lender, dict) and isinstance(lender.get(key), str | int):
        table[key] = lender[key]
        return True
    return False


def _follow(node: Any, path: list[str | int]) -> Any:
    try:
        for step in path:
            node = node[step]
    except (LookupError, TypeError):
        return None
    return node
