"""Writes the page's JSDoc types for a scene from the classes in `gamebase/scene.py`. `make format` runs it."""

import re
import textwrap
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from counterfire.engine import Line, Note, Refusal, Result
from counterfire.gamebase import scene

FILE = Path(__file__).resolve().parent.parent / "src" / "counterfire" / "client" / "server" / "scene-types.js"
CLASSES = [
    *(each for each in vars(scene).values() if isinstance(each, type) and is_dataclass(each)),
    *(Note, Line, Refusal, Result),
]
_NAMES: dict[Any, str] = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_NAMES |= {scene.Point: "Point"} | {each: each.__name__ for each in CLASSES}
_OPENING = """// The parts of a scene. `make format` writes this file from gamebase/scene.py; do not edit it.

/**
 * @typedef {[number, number]} Point"""


def js_type(hint: Any) -> str:
    if hint in _NAMES:
        return _NAMES[hint]
    kind, parts = get_origin(hint), get_args(hint)
    if kind is UnionType:
        return " | ".join(map(js_type, parts))
    if kind in (list, set) or (kind is tuple and parts[-1] is ...):
        return f"({js_type(parts[0])})[]" if get_origin(parts[0]) is UnionType else f"{js_type(parts[0])}[]"
    if kind is tuple:
        return f"[{', '.join(map(js_type, parts))}]"
    raise TypeError(f"{hint} has no JSDoc type yet: add it to {Path(__file__).name}")


def typedef(class_: type) -> str:
    fields = ", ".join(f"{name}: {js_type(hint)}" for name, hint in get_type_hints(class_).items())
    # Lines break only after a comma, as textwrap does not break at a no-break space.
    line = re.sub(r"(?<!,) ", "\xa0", f"@typedef {{{{{fields}}}}} {class_.__name__}")
    return textwrap.fill(line, 120, initial_indent=" * ", subsequent_indent=" *   ").replace("\xa0", " ")


def text() -> str:
    return "\n".join([_OPENING, *map(typedef, CLASSES), " */", "", "export {};", ""])


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8", newline="\n")
