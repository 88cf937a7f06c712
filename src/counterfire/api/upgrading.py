"""Bringing what was stored under earlier rules into today's form. It happens in memory, and changes no file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError

from counterfire.api import catalogue
from counterfire.engine import BadInput, Json
from counterfire.engine.history import Row, Snapshot
from counterfire.files import records
from counterfire.files.records import Header
from counterfire.files.schema import Schema
from counterfire.gamebase.revisions import Upgrade, upgrades_since
from counterfire.gamebase.title import Title


def upgraded_record(header: Header, rows: list[Row]) -> tuple[Header, list[Row]]:
    title = catalogue.find_title(header.game)
    content, options = header.content, header.options
    for upgrade in upgrades_since(header.rules_revision, title.upgrades):
        content, options = _upgraded_set_up(upgrade, content, options)
        with _refusing_damage():
            rows = [_upgraded_row(upgrade, row, content) for row in rows]
    today = {"version": records.VERSION, "rules_revision": title.rules_revision, "options": options}
    return header.model_copy(update=today | {"content": _with_new_figures(content, title)}), rows


def upgraded_content(title: Title[Any], revision: int, content: Json, options: Json) -> tuple[Json, Json]:
    """The content and options of a game that has not begun."""
    for upgrade in upgrades_since(revision, title.upgrades):
        content, options = _upgraded_set_up(upgrade, content, options)
    return _with_new_figures(content, title), options


def _upgraded_set_up(upgrade: Upgrade, content: Json, options: Json) -> tuple[Json, Json]:
    with _refusing_damage():
        return upgrade.content(deepcopy(content)), upgrade.options(dict(options))


def _upgraded_row(upgrade: Upgrade, row: Row, content: Json) -> Row:
    snapshot = row.snapshot and Snapshot(upgrade.state(deepcopy(row.snapshot.data), content), row.snapshot.result)
    return row._replace(snapshot=snapshot, events=tuple(upgrade.events(row.events)))


def _with_new_figures(content: Json, title: Title[Any]) -> Json:
    """A figure that the rules have come to need since is taken from today's standard values."""
    standard, stored = title.values(), content.get("values")
    missing = _missing_figures(stored, type(standard))
    if title.needs_every_entry and isinstance(stored, dict):
        tables = ((name, table) for name, table in standard if isinstance(stored.get(name), dict))
        missing += [(name, key) for name, table in tables for key in table if key not in stored[name]]
    if not missing:
        return content
    values, figures = deepcopy(content["values"]), standard.in_full()
    for *table, name in missing:
        # An entry that a user added has no standard figure. It needs an upgrade step, or the rules will refuse it.
        with suppress(LookupError, TypeError):
            reduce(getitem, table, values)[name] = reduce(getitem, table, figures)[name]
    return content | {"values": values}


def _missing_figures(values: object, model: type[Schema]) -> list[Sequence[Any]]:
    try:
        model.model_validate(values)
    except ValidationError as error:
        return [fault["loc"] for fault in error.errors(include_url=False) if fault["type"] == "missing"]
    return []


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Upgrade steps see a file before the rules have checked it, and it may have been edited."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadInput(f"is not as its revision of the rules wrote it, so it cannot be upgraded ({error!r})") from None
