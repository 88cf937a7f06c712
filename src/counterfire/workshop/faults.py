"""A scenario's problems in the editor's terms: on a field, on a thing, or at a point of the board."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from counterfire.files.schema import Problem, in_words
from counterfire.gamebase.designing.work import GROUND, SCENARIO, within
from counterfire.gamebase.scene import Point
from counterfire.workshop.bench import Bench


@dataclass(frozen=True, slots=True)
class Fault:
    text: str
    path: str
    """The thing or field that it is about, if there is one."""
    about: str
    spots: list[Point]


def fault_of(bench: Bench, problem: Problem, names: dict[str, str]) -> Fault:
    """`names` has the name of each thing and field that the page shows, by its path."""
    problem = bench.designer.placed(problem)
    path = _innermost(_path(bench, problem), names)
    text = re.sub(r"`(\w+)`", lambda key: f"“{in_words(key[1])}”", problem.message)
    text = re.sub(r" \([A-Z]+-[\w.]+\)$", "", text)
    text = text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))
    return Fault(text, path, names.get(path, ""), bench.designer.spots(problem))


def _path(bench: Bench, problem: Problem) -> str:
    place = re.sub(r"\[(\d+)\]", lambda number: f".{int(number[1]) - 1}", problem.place)
    for prefix in (f"{bench.designer.ground}.", f"{bench.ground_name}: ") if bench.designer.ground else ():
        if place.startswith(prefix):
            return f"{GROUND}.{place.removeprefix(prefix)}"
    if problem.within:
        return f"{GROUND}.{place}" if problem.within[-1] == bench.ground_name else ""
    return f"{SCENARIO}.{place}"


def _innermost(path: str, shown: Iterable[str]) -> str:
    """What holds that place or, failing that, the first that it holds."""
    holders = [each for each in shown if within(path, each)]
    return max(holders, key=len, default=next((each for each in shown if path and within(each, path)), ""))
