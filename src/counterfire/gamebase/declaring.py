"""How a game declares its position. Copying, masking, saving and restoring all follow from the declaration.

A field is saved unless its type says otherwise, and its annotations, such as `Field(ge=0)`, check what is read.
"""

from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_origin, get_type_hints

from counterfire.engine import Json, Value, immutable

T = TypeVar("T")
V = TypeVar("V", bound=Value)


class Keeping(Enum):
    SAVED = auto()
    FIXED = auto()
    IN_TURN = auto()
    DERIVED = auto()
    LISTED = auto()


Fixed = Annotated[T, Keeping.FIXED]
"""It comes from the scenario, so it is not saved."""
InTurn = Annotated[T, Keeping.IN_TURN]
"""It matters only within a turn. A view shows it, and a restored position has its default."""
Derived = Annotated[T, Keeping.DERIVED]
"""It follows from other fields, so it is not saved. The state's `restored` works it out again."""
ById = Annotated[dict[str, T], Keeping.LISTED]
"""Units by their ids, which are saved as a list."""


@immutable
class Unit(Value):
    """Anything with an id that a position keeps track of. It never changes: `but` makes a changed copy."""

    id: str

    @classmethod
    def fixed_fields(cls, opening: Any, saved: Json) -> Json:
        """The `Fixed` fields of the unit with these saved ones. Raises BadInput if the scenario has no such unit."""
        return {}


@dataclass(frozen=True, slots=True)
class Declared:
    """One field of a state, a unit or another value."""

    name: str
    type: Any
    keeping: Keeping
    default: Any
    """MISSING if it has none."""

    @property
    def saved(self) -> bool:
        return self.keeping in (Keeping.SAVED, Keeping.LISTED)


@cache
def declaration(cls: type) -> tuple[Declared, ...]:
    types, found = get_type_hints(cls, include_extras=True), []
    for field in fields(cls):
        type_ = types[field.name]
        marks = type_.__metadata__ if get_origin(type_) is Annotated else ()
        keeping = next((mark for mark in marks if isinstance(mark, Keeping)), Keeping.SAVED)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        found.append(Declared(field.name, type_, keeping, default))
    return tuple(found)


def refreshed(value: V) -> V:
    """A unit or other value as it starts a turn, with each `InTurn` field back at its default."""
    cls: type = type(value)
    return value.but(**_fresh_fields(cls))


@cache
def _fresh_fields(cls: type) -> Json:
    return {field.name: field.default for field in declaration(cls) if field.keeping is Keeping.IN_TURN}
