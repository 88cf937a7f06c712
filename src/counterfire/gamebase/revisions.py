"""The revision of a game's rules, stamped on all that is stored. See `docs/programmers/records.md`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field

from counterfire.engine import BadInput, Event, Json

T = TypeVar("T")

Revision = Annotated[int, Field(ge=1)]
FIRST_REVISION = 1


def _unchanged(stored: T, *_: object) -> T:
    return stored


@dataclass(frozen=True, slots=True)
class Upgrade:
    """The step from one revision to the next. Each function is given stored data, and returns it in the new form."""

    corrects: tuple[str, ...] = ()
    """The ids of the rules that now play differently."""
    content: Callable[[Json], Json] = _unchanged
    """For the scenario, its parts and its values."""
    options: Callable[[Json], Json] = _unchanged
    state: Callable[[Json, Json], Json] = _unchanged
    """For a snapshot. The second argument is the upgraded content."""
    events: Callable[[Sequence[Event]], Sequence[Event]] = _unchanged
    """For the events of one row."""


def revision_after(upgrades: Sequence[Upgrade]) -> int:
    return FIRST_REVISION + len(upgrades)


def upgrades_since(revision: int, upgrades: Sequence[Upgrade]) -> Sequence[Upgrade]:
    if revision > (latest := revision_after(upgrades)):
        raise BadInput(f"its rules are of revision {revision}, from a newer Counterfire; this one knows up to {latest}")
    return upgrades[revision - FIRST_REVISION :]
