"""What a campaign remembers of the sheets that were imported."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import Field

from counterfire.campaign.results import Result
from counterfire.files.schema import Schema
from counterfire.files.sheets.cells import DateOrder


class Habits(Schema):
    """How the club writes its sheets, which is asked once."""

    encoding: Annotated[str, Field(max_length=40)] = ""
    dates: DateOrder | None = None
    empty_is_no: bool = False


class KnownRow(NamedTuple):
    game: int
    result: Result
    """The result as the sheet last gave it. The game may have been corrected since."""
    batch: int
    """The import that first brought it, counting from 1."""
    stamp: str = ""
    repeat: bool = False
    """It is a second report of its game."""
    gone: bool = False
    """The organiser has seen that it vanished from its sheet."""


@dataclass(frozen=True, slots=True)
class SheetMemory:
    """An import replaces it whole, so copies of a campaign can share it."""

    rows: dict[str, KnownRow] = field(default_factory=dict)
    left_out: dict[str, int] = field(default_factory=dict)
    """Rows of which only a fingerprint was stored, and the import that left each out."""
    players: frozenset[int] = frozenset()
    """The players whom a sheet added."""
    columns: dict[str, str] = field(default_factory=dict)
    """Headers that the organiser matched, and what they hold."""
    habits: Habits = field(default_factory=Habits)
    imports: int = 0
