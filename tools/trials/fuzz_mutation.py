"""Changes that keep a file's syntax, so that they reach the code behind the parser. One in six is of raw bytes."""

import io
import json
import re
import tomllib
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

from tools.trials.fuzz_readers import BESIDE

NUMBERS = (0, 1, -1, 2, 3, 7, 12, 20, 99, 100, 999, 9999, 65536, 10**6, 2**31, 2**63, 10**30, 0.5, 1e-9, 1e308, -1e308)
TEXTS = ("", " ", "0", "-1", "nan", "inf", "1e999", "0000", "9999", "٣", "²", "9" * 5000, "\0", "\n", "\x1b", "\uffff")
TEXTS_TOO = (
    "{}",
    "%s",
    "<b>",
    "&",
    '"',
    "=1+1",
    "a-1",
    "../x.toml",
    "İß",
    "東京",
    "x" * 300,
    "31/02/2026",
    "XFD1048576",
)
ODDITIES: tuple[Any, ...] = (None, True, False, [], {}, [[]], [0], [""], {"x": 1}, float("inf"), float("nan"))
_TOKEN = re.compile(rb'(?<==")[^"<]*(?=")|(?<=>)[^<]+(?=<)')
_CELL = re.compile(rb"[^,;\t\n]+")
_ELEMENT = re.compile(rb"<([\w:-]+)\b[^<>]*?(/>|>.*?</\1>)| [\w:-]+=\"[^\"]*\"", re.DOTALL)

Slot = tuple[Any, Any]
"""A table or a list, and a key in it."""


def as_toml(data: dict[str, Any]) -> bytes:
    return "".join(f"{_inline(key)} = {_inline(value)}\n" for key, value in data.items()).encode()


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(key)} = {_inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if value is None:
        return "2026-01-01"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False, default=str)


def _tree(data: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(data) if data.startswith(b"{") else tomllib.loads(data.decode())
    return None


def _files_in(seed: bytes) -> list[bytes]:
    if not seed.startswith(b"PK"):
        return seed.split(BESIDE)
    with zipfile.ZipFile(io.BytesIO(seed)) as archive:
        return [archive.read(name) for name in archive.namelist()]


def _slots(node: Any) -> Iterator[Slot]:
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _slots(node[key])


class Mutator:
    def __init__(self, seeds: Iterable[bytes], raw: Callable[[bytes], bytes]) -> None:
        self.raw = raw
        self.seen: dict[object, list[Any]] = defaultdict(list)
        """The values that the seeds have under each key."""
        self.siblings: dict[str, set[str]] = defaultdict(set)
        for tree in (_tree(part) for seed in seeds for part in _files_in(seed)):
            for node, key in _slots(tree):
                if isinstance(node, dict):
                    self.seen[key].append(node[key])
                    self.siblings[key].update(node)

    def mutated(self, data: bytes, luck: Random) -> bytes:
        parts = data.split(BESIDE)
        chosen = luck.choice([0, len(parts) - 1, len(parts) - 1])
        parts[chosen] = self._file(parts[chosen], luck)
        return BESIDE.join(parts)

    def _file(self, data: bytes, luck: Random) -> bytes:
        if luck.random() < 1 / 6 or not data:
            return self.raw(data or b" ")
        if data.startswith(b"PK"):
            return self._archive(data, luck)
        if not (tree := _tree(data)):
            return self._markup(data, luck)
        self._change(*_pick(tree, luck), luck)
        try:
            return json.dumps(tree).encode() if data.startswith(b"{") else as_toml(tree)
        except ValueError:
            return self.raw(data)

    def _change(self, node: Any, key: Any, luck: Random) -> None:
        way = luck.random()
        if way < 0.12:
            del node[key]
        elif way < 0.24 and isinstance(node, list):
            node[key:key] = [node[key]] * luck.choice([1, 1, 1, 10, 200])
        elif way < 0.24 and key in self.siblings:
            other = luck.choice(sorted(self.siblings[key]))
            node[other] = deepcopy(luck.choice(self.seen[other]))
        elif way < 0.28 and isinstance(node, dict):
            node[luck.choice([*TEXTS, *TEXTS_TOO, f"{key}-2"])] = node.pop(key)
        elif way < 0.5 and key in self.seen:
            node[key] = deepcopy(luck.choice(self.seen[key]))
        else:
            node[key] = self._value(node[key], luck)

    def _value(self, old: object, luck: Random) -> object:
        if luck.random() < 0.15:
            return deepcopy(luck.choice([*ODDITIES, *NUMBERS, *TEXTS]))
        if isinstance(old, bool):
            return not old
        if isinstance(old, int | float):
            return luck.choice([luck.choice(NUMBERS), luck.choice(NUMBERS), 0, old + 1, old - 1, old * 2, -old])
        if isinstance(old, str) and old and luck.random() < 0.5:
            return self.raw(old.encode(errors="replace")).decode(errors="replace")
        return luck.choice([*TEXTS, *TEXTS_TOO]) if isinstance(old, str) else type(old)()

    def _markup(self, data: bytes, luck: Random) -> bytes:
        """XML or CSV: change a value, or drop or repeat an element, an attribute or a line."""
        is_xml = data.startswith(b"<")
        if luck.random() < 0.25:
            pattern = _ELEMENT if is_xml else re.compile(rb".*\n")
            found = pattern.search(data, luck.randrange(len(data)))
            new = found[0] * luck.choice([0, 0, 2, 30]) if found else b""
        else:
            tokens = list((_TOKEN if is_xml else _CELL).finditer(data))
            found = luck.choice(tokens) if tokens else None
            special = str(luck.choice([*NUMBERS, *TEXTS, *TEXTS_TOO])).encode()
            new = luck.choice([special, special, luck.choice(tokens)[0], self.raw(found[0] or b"0")]) if found else b""
        return data[: found.start()] + new + data[found.end() :] if found else self.raw(data)

    def _archive(self, data: bytes, luck: Random) -> bytes:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                parts = {name: archive.read(name) for name in archive.namelist()}
            names = [name for name in parts if "theme" not in name and "docProps" not in name]
            (chosen,) = luck.choices(names, [5 if re.search("sheet1|content", name) else 1 for name in names])
            parts[chosen] = (self._file if chosen.endswith((".toml", ".json")) else self._markup)(parts[chosen], luck)
            with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, part in parts.items():
                    archive.writestr(name, part)
        except Exception:  # An archive that an earlier change broke.
            return self.raw(data)
        return saved.getvalue()


def _pick(tree: Any, luck: Random) -> Slot:
    """Walking down gives each branch a like share, however large it is. Files name themselves in short values."""
    node = tree
    while True:
        keys = list(node) if isinstance(node, dict) else range(len(node))
        (key,) = luck.choices(keys, [4 if node[key] and isinstance(node[key], dict | list) else 1 for key in keys])
        if not (node[key] and isinstance(node[key], dict | list)) or luck.random() < 0.12:
            return node, key
        node = node[key]
