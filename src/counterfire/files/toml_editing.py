"""Changing a TOML file's data without disturbing its comments or its layout."""

import json
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, InlineTable, Item, Table, Whitespace

from counterfire.engine import Json

_WIDEST_LIST = 90


def rewritten(text: str, before: Json, after: Json) -> str:
    """The text, which reads as `before`, with only what differs in `after` written anew."""
    if before == after:
        return text
    document = tomlkit.parse(text)
    _change_table(document, before, after)
    return tomlkit.dumps(document)


def _change_table(table: Any, before: Json, after: Json) -> None:
    for key in before.keys() - after.keys():
        remarks = _take_closing_remarks(table.get(key))
        table.pop(key, None)
        _last_body(table).extend(remarks)
    for key, value in after.items():
        if key not in table:
            table[key] = _item(value, headed=isinstance(table, tomlkit.TOMLDocument))
        elif value != before.get(key) and not _change(table[key], before.get(key), value):
            remarks = _take_closing_remarks(table[key])
            table[key] = _with_headings(value) if _wants_headings(table, value) else _item(value)
            _last_body(table).extend(remarks)


def _change(item: Any, before: Any, after: Any) -> bool:
    """Returns whether the item could be changed where it stands."""
    if isinstance(before, dict) and isinstance(after, dict):
        # An inline table holds no comment, and is tidier for being written afresh.
        if isinstance(item, InlineTable):
            return False
        # A table with no heading of its own would vanish with its last entry.
        if not after and (not isinstance(item, Table) or item.is_super_table()):
            return False
        _change_table(item, before, after)
    elif isinstance(before, list) and isinstance(after, list) and before and after:
        _change_list(item, before, after)
    else:
        return False
    return True


def _change_list(items: Any, before: list[Any], after: list[Any]) -> None:
    headed = isinstance(items, AoT)
    remarks = _take_closing_remarks(items)
    old, new = ([json.dumps(entry, sort_keys=True) for entry in entries] for entries in (before, after))
    for change, start, end, first, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        if change == "equal":
            continue
        paired = min(end - start, last - first)
        for n in range(paired):
            if not _change(items[start + n], before[start + n], after[first + n]):
                items[start + n] = _item(after[first + n])
        for n in reversed(range(start + paired, end)):
            del items[n]
        for n in range(paired, last - first):
            items.insert(start + n, _headed(after[first + n]) if headed else _item(after[first + n]))
    if isinstance(items, AoT):
        _last_body(items[-1]).extend(remarks)
    elif "\n" not in items.as_string() and len(items.as_string()) > _WIDEST_LIST:
        items.multiline(True)


def _item(value: Any, headed: bool = False) -> Item:
    """With `headed`, a table or a list of tables gets headings. Otherwise it is written inline."""
    if isinstance(value, dict):
        return _headed(value) if headed else _inline(value)
    if isinstance(value, list):
        entries = tomlkit.array()
        entries.extend(map(_item, value))
        return entries.multiline(len(entries.as_string()) > _WIDEST_LIST)
    if isinstance(value, str) and "\n" in value and not value.startswith("\n"):
        # TOML drops a line break that follows the opening quotes.
        return _parsed(tomlkit.string(value, multiline=True).as_string().replace('"""', '"""\n', 1))
    made: Item = tomlkit.item(value)
    return made


def _headed(value: Json) -> Table:
    table = tomlkit.table()
    for key, entry in value.items():
        table[key] = _item(entry)
    return table.add(tomlkit.nl())


def _wants_headings(holder: Any, value: Any) -> bool:
    """A table of tables would make one long line."""
    nested = isinstance(value, dict) and any(isinstance(entry, dict) for entry in value.values())
    return nested and isinstance(holder, tomlkit.TOMLDocument)


def _with_headings(value: Json) -> Table:
    table = _headed({key: entry for key, entry in value.items() if not isinstance(entry, dict)})
    table.update({key: _headed(entry) for key, entry in value.items() if isinstance(entry, dict)})
    return table


def _inline(value: Json) -> Item:
    pairs = (f"{tomlkit.key(key).as_string()} = {_item(entry).as_string()}" for key, entry in value.items())
    return _parsed(f"{{ {', '.join(pairs)} }}" if value else "{}")


def _parsed(text: str) -> Item:
    return tomlkit.value(text)


def _last_body(item: Any) -> list[Any]:
    """The lines of the last table that is written under this one, or else its own."""
    if isinstance(item, AoT):
        return _last_body(item[-1]) if item else []
    container = item.value if isinstance(item, Table) else item
    if not isinstance(container, Container):
        return []
    last = next((entry for key, entry in reversed(container.body) if key and entry.as_string()), None)
    return _last_body(last) if isinstance(last, Table | AoT) else container.body


def _take_closing_remarks(item: Any) -> list[Any]:
    """A comment above a heading is about what follows, but TOML's reader gives it to the table before."""
    body, remarks = _last_body(item) if isinstance(item, Table | AoT) else [], list[Any]()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        remarks.insert(0, body.pop())
    return remarks
