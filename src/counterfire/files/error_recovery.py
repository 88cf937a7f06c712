"""Finding every problem in one go. A reader stops at faults of form, so we patch those over and ask it again."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, TypeVar

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Problem, Problems, problems_in

T = TypeVar("T")

_ROUNDS = 4


def read_thoroughly(read: Callable[[Json], T], data: Json, example: Callable[[], Json]) -> T:
    """What `read` gives, or every problem that it has. `example` gives a sound file that lends what is missing."""
    try:
        return read(data)
    except BadInput as error:
        latest = problems_in(error)
    problems, data, patched = Problems(), deepcopy(data), set[str]()
    tables = {place: (table, lender) for place, table, lender in _tables(data, example())}
    for _ in range(_ROUNDS):
        for problem in latest:
            if problem not in problems.found and not any(_caused_by(problem, place) for place in patched):
                problems.found.append(problem)
        newly = {problem.place for problem in latest if not problem.within and _patch(tables, problem.place)}
        if not newly:
            break
        patched |= newly
        try:
            read(data)
            break
        except BadInput as error:
            latest = problems_in(error)
    raise problems.error()


def _tables(node: Any, lender: Any, place: str = "") -> Iterator[tuple[str, Json, Json]]:
    """Each table in the data, with its place and its counterpart in the example: in a list, that is the first."""
    if isinstance(node, dict):
        lender = lender if isinstance(lender, dict) else {}
        yield place, node, lender
        for key, child in node.items():
            yield from _tables(child, lender.get(key), f"{place}.{key}" if place else key)
    elif isinstance(node, list):
        for number, child in enumerate(node, 1):
            yield from _tables(child, lender[0] if isinstance(lender, list) and lender else None, f"{place}[{number}]")


def _caused_by(problem: Problem, patched: str) -> bool:
    """A complaint about what was patched, or about the table that holds it, is not the user's fault."""
    if problem.within or not problem.place:
        return False
    holder = patched.rpartition(".")[0]
    return problem.place in (patched, holder) or problem.place.startswith((f"{patched}.", f"{patched}["))


def _patch(tables: dict[str, tuple[Json, Json]], place: str) -> bool:
    """Drop a faulty single value, or lend a missing one. Returns whether anything changed."""
    holder, _, key = place.rpartition(".")
    table, lender = tables.get(holder, ({}, {}))
    # On another map, every hex that the scenario names could be wrong. No setting's name has a space.
    if isinstance(table.get(key), dict | list) or key in ("", "map") or " " in place:
        return False
    if key in table:
        del table[key]
    elif isinstance(lender.get(key), str | int):
        table[key] = lender[key]
    else:
        return False
    return True
