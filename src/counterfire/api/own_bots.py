"""Bots that users write. Naming one runs its code, so only the command line takes such a name."""

import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import getmodule
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from counterfire.engine import BadInput, Json, Rules, flow
from counterfire.engine.errors import quoted, unknown
from counterfire.engine.view import View, as_json
from counterfire.files.schema import reading
from counterfire.gamebase.bots import Bot

Chooser = Callable[[Json, Random], object]


class OwnBot(Bot[Any]):
    """Wraps a user's function, which takes what `Game.view` gives and a seeded `Random`, and returns a choice."""

    def __init__(self, name: str, rules: Rules[Any]) -> None:
        self.name, self.rules = name, rules
        with reading(f"bot {quoted(name)}"):
            self._choose = _load(name)

    def choose(self, view: View[Any], luck: Random) -> list[str]:
        assert view.seat
        with reading(f"bot {quoted(self.name)}"):
            choice = self._choose(as_json(self.rules, view), luck)
            if not isinstance(choice, str):
                raise BadInput(f"returned {quoted(choice)}, which is not a choice: a choice is a string")
            if refusal := flow.refusal(view.state, view.seat, choice):
                raise BadInput(f"chose {quoted(choice)}: {refusal}")
        return [choice]


def fingerprint(name: str) -> str:
    """A hash of the file that defines the bot, so that a study can tell when it has been edited."""
    file = getattr(getmodule(_load(name)), "__file__", None)
    return sha256(Path(file).read_bytes()).hexdigest()[:16] if file else ""


@cache
def _load(name: str) -> Chooser:
    """Load the function named by FILE.py:FUNCTION or MODULE:FUNCTION."""
    place, _, function = name.rpartition(":")
    try:
        module = _from_file(Path(place)) if place.endswith(".py") else import_module(place)
    except (ImportError, OSError, SyntaxError, ValueError, TypeError) as error:
        raise BadInput(f"cannot be loaded: {error}") from None
    functions: dict[str, Chooser] = {key: value for key, value in vars(module).items() if callable(value)}
    if function not in functions:
        raise BadInput(unknown("function", function, functions))
    return functions[function]


def _from_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"counterfire_bot_{path.stem}", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
