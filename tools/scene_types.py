"""Writes the page's JSDoc types for a scene and for the editor from the Python classes. `make format` runs it."""

import re
import textwrap
from dataclasses import is_dataclass
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from counterfire.engine import Line, Note, Refusal, Result
from counterfire.gamebase import scene
from counterfire.gamebase.designing import vocabulary
from counterfire.gamebase.title import Seat
from counterfire.workshop import faults, view

_CLIENT = Path(__file__).resolve().parent.parent / "src" / "counterfire" / "client"
_NAMES: dict[Any, str] = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_NAMES |= {scene.Point: "Point", Any: "unknown"}
_SCENE = """// The parts of a scene. `make format` writes this file from gamebase/scene.py; do not edit it.

/**
 * @typedef {[number, number]} Point"""
_EDITOR = """// What the editor is sent. `make format` writes this file from workshop/view.py; do not edit it.

/** @import { Piece, Point, Shape } from "../server/scene-types.js" */

/**"""


def classes_of(*modules: ModuleType) -> list[type]:
    found = ((module, each) for module in modules for each in vars(module).values() if isinstance(each, type))
    return [each for module, each in found if is_dataclass(each) and each.__module__ == module.__name__]


def js_type(hint: Any) -> str:
    if hint in _NAMES:
        return _NAMES[hint]
    if isinstance(hint, type) and (is_dataclass(hint) or issubclass(hint, tuple)):
        return hint.__name__
    kind, parts = get_origin(hint), get_args(hint)
    if kind is Literal:
        return " | ".join(f'"{word}"' for word in parts)
    if kind is UnionType:
        return " | ".join(map(js_type, parts))
    if kind in (list, set) or (kind is tuple and parts[-1] is ...):
        return f"({js_type(parts[0])})[]" if get_origin(parts[0]) is UnionType else f"{js_type(parts[0])}[]"
    if kind is tuple:
        return f"[{', '.join(map(js_type, parts))}]"
    raise TypeError(f"{hint} has no JSDoc type yet: add it to {Path(__file__).name}")


def typedef(class_: type) -> str:
    hints = get_type_hints(class_)
    fields = ", ".join(f"{name}: {js_type(hint)}" for name, hint in hints.items() if get_origin(hint) is not ClassVar)
    # Lines break only after a comma, as textwrap does not break at a no-break space.
    line = re.sub(r"(?<!,) ", "\xa0", f"@typedef {{{{{fields}}}}} {class_.__name__}")
    return textwrap.fill(line, 120, initial_indent=" * ", subsequent_indent=" *   ").replace("\xa0", " ")


def texts() -> dict[Path, str]:
    files = {
        "server/scene-types.js": (_SCENE, [*classes_of(scene), Note, Line, Refusal, Result]),
        "workshop/editor-types.js": (_EDITOR, [*classes_of(vocabulary, faults, view), Seat]),
    }
    return {
        _CLIENT / name: "\n".join([opening, *map(typedef, classes), " */", "", "export {};", ""])
        for name, (opening, classes) in files.items()
    }


if __name__ == "__main__":
    for path, text in texts().items():
        path.write_text(text, encoding="utf-8", newline="\n")
