"""One game's values as a user has corrected them, and the corrections that a card's form asks for."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import count
from typing import Any

from counterfire.api import catalogue
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import quoted, unknown
from counterfire.files import value_forms
from counterfire.files.overrides import LIKE, overridden
from counterfire.files.schema import in_words, json_schema_of
from counterfire.files.value_forms import Entry, Form, Path

BORROWED = "borrowed"
"""Starts the names of the fields whose figures stand in another entry."""


class CardBox:
    def __init__(self, game: str, own: UserContent) -> None:
        self.title, self._own = catalogue.find_title(game), own
        stored = own.overrides(game)
        self.changes: Json = stored.values if stored else {}
        self.standard = self.title.values().in_full()
        values = overridden(self.title.values(), self.changes)
        self.card_set, self._now = self.title.card_set(values), values.in_full()
        self._tables = value_forms.entries(self._now)

    @property
    def sections(self) -> dict[str, list[Entry]]:
        """Figures that are edited on another's card have no section of their own."""
        lent = {each.table for each in self.card_set.borrowing.values()}
        return {table: entries for table, entries in self._tables.items() if table not in lent}

    def heading(self, table: str) -> str:
        return self.card_set.headings.get(table) or in_words(table)

    def entry(self, path: str) -> Entry:
        found = {"/".join(entry.path): entry for entries in self._tables.values() for entry in entries}
        if path not in found:
            raise BadInput(unknown("entry", path, found))
        return found[path]

    def form(self, entry: Entry, root: str = "value") -> Form:
        menus = self.card_set.menus(entry.path[0], entry.path[-1])
        return Form(json_schema_of(type(self.title.values())), entry.path, menus, root)

    def can_add(self, entry: Entry) -> bool:
        return self.form(entry).can_add and "name" in entry.value

    def lender(self, entry: Entry) -> Entry | None:
        if not (borrowing := self.card_set.borrowing.get(entry.path[0])):
            return None
        return self.entry(f"{borrowing.table}/{entry.value[borrowing.key]}")

    def fellow_borrowers(self, entry: Entry) -> list[Entry]:
        """The others whose figures change with this one's."""
        if not (lender := self._own_lender(entry)):
            return []
        key = self.card_set.borrowing[entry.path[0]].key
        return [each for each in self._tables[entry.path[0]] if each != entry and each.value[key] == lender.path[-1]]

    def usual(self, entry: Entry) -> Any:
        """The standard entry, or None for one that the user added."""
        return _at(self.standard, entry.path)

    def is_changed(self, entry: Entry) -> bool:
        return any(_at(self.changes, each.path) is not None for each in (entry, self._own_lender(entry)) if each)

    def reset(self, entry: Entry) -> Json:
        """The corrections without this entry's. A user's own figures stay if another entry borrows them."""
        changes, lender = deepcopy(self.changes), self._own_lender(entry)
        if lender and (self.usual(lender) or not self.fellow_borrowers(entry)):
            _put(changes, lender.path, None)
        return _put(changes, entry.path, None)

    def edited(self, entry: Entry, filled: Mapping[str, str], new_id: str = "") -> Json:
        """The corrections with this form's. With `new_id`, the form is a new entry, and `entry` stays as it is."""
        changes, path = deepcopy(self.changes), (entry.path[0], new_id) if new_id else entry.path
        value = self.form(entry).read(entry.value, filled)
        if lender := self.lender(entry):
            figures, mine = self.form(lender, BORROWED).read(lender.value, filled), self._own_lender(entry)
            if figures != lender.value or (mine and not new_id and "confirmed" in filled):
                lent = lender.path if mine and not new_id else self._free_path(lender.path[0], path[-1])
                figures |= {} if lent == lender.path else {"name": value["name"]}
                _put(changes, lent, self._change(lender, lent, figures, "confirmed" in filled))
                value = value | {self.card_set.borrowing[path[0]].key: lent[-1]}
        return _put(changes, path, self._change(entry, path, value, "confirmed" in filled))

    def new_id(self, entry: Entry, name: str) -> str:
        id_, others = value_forms.id_from(name), self._tables[entry.path[0]]
        if not id_ or any(id_ == other.path[-1] or name.strip() == other.name for other in others):
            fault = f"{quoted(name)} is taken" if id_ else "this one has no letter in it" if name else "it has none yet"
            raise BadInput(f"A new card needs a name of its own, and {fault}.")
        return id_

    def free_id(self, table: str) -> str:
        return self._free_path(table, "new")[-1]

    def store(self, changes: Json) -> None:
        self._own.correct(self.title.id, changes)

    def _own_lender(self, entry: Entry) -> Entry | None:
        """A lender that is named after its borrower is that one's own. Others copy it before they change it."""
        lender = self.lender(entry)
        return lender if lender and (lender.path[-1] == entry.path[-1] or lender.name == entry.name) else None

    def _free_path(self, table: str, id_: str) -> Path:
        ids = (f"{id_[:36]}-{number}" if number > 1 else id_ for number in count(1))
        return table, next(each for each in ids if each not in self._now[table])

    def _change(self, entry: Entry, path: Path, value: Any, confirmed: bool) -> Any:
        """The override that gives the value at `path`, which is the entry's own or that of a copy."""
        if not isinstance(value, dict):
            return value_forms.changes(self.usual(entry), value)
        if confirmed:
            value = value | ({"house": []} if "house" in value else {})
            value |= {"source": "base"} if value.get("source") == "house" else {}
        elif path != entry.path and "source" in value:
            value = value | {"source": "house"}
        like = (_at(self.changes, entry.path) or {}).get(LIKE)
        model = (*entry.path[:-1], like) if like else entry.path
        standard = _at(self.standard, model)
        change = value_forms.changes(standard, value)
        if model == path or standard is None:
            return change
        return {LIKE: model[-1], **(change or {}), **({"source": value["source"]} if "source" in value else {})}


def _put(changes: Json, path: Path, change: Any) -> Json:
    """A change of None removes the entry's override."""
    *sections, key = path
    table = changes.setdefault(sections[0], {}) if sections else changes
    table.pop(key, None)
    table |= {} if change is None else {key: change}
    for section in [section for section, changed in changes.items() if changed == {}]:
        del changes[section]
    return changes


def _at(tree: Any, path: Path) -> Any:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree
