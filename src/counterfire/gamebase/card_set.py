"""How a game describes its values to the card editor: what each entry looks like, and which ids its fields may hold."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from counterfire.gamebase.scene import Card


class Borrowing(NamedTuple):
    """An entry whose figures stand in another table, as a pilot's do in a profile. They are edited on its own card."""

    key: str
    """Its field that names the other entry."""
    table: str


class CardSet:
    borrowing: ClassVar[Mapping[str, Borrowing]] = {}
    """By the table whose entries borrow."""
    uncopied: ClassVar[tuple[str, ...]] = ()
    """The fields that a copy of an entry starts without."""
    headings: ClassVar[Mapping[str, str]] = {}
    """For the tables whose keys are poor names."""

    def __init__(self, values: Any) -> None:
        self.values = values

    def cards(self, table: str, id_: str, /) -> dict[str, Card]:
        """The entry as the game shows it. Each of several faces is under the key of the figures that it shows."""
        return {}

    def menus(self, table: str, id_: str, /) -> Mapping[str, Mapping[str, str]]:
        """The ids that a field may hold, with their names, by the field's place: "crew", or "diagram.*.platoons"."""
        return {}


def names_of(*tables: Mapping[str, Any]) -> dict[str, str]:
    return {id_: entry.name for table in tables for id_, entry in table.items()}
