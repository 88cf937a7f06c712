"""How a game declares its position. Copying, masking, saving and restoring all follow from the declaration.

A field is saved unless its type says otherwise, and its annotations, such as `Field(ge=0)`, check what is read.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_origin, get_type_hints

from counterfire.engine import Json, Value, immutable

T = TypeVar("T")
V = TypeVar("V", bound=Value)


class Keeping(Enum):
    SAVED = auto()
    IF_ANY = auto()
    FIXED = auto()
    IN_TURN = auto()
    DERIVED = auto()
    LISTED = auto()


IfAny = Annotated[T, Keeping.IF_ANY]
"""It is seldom needed, so it is saved only when it is not at its default."""
Fixed = Annotated[T, Keeping.FIXED]
"""It comes from the scenario, so it is not saved."""
InTurn = Annotated[T, Keeping.IN_TURN]
"""It matters only within a turn. A view shows it, and a restored position has its default."""
Derived = Annotated[T, Keeping.DERIVED]
"""It follows from other fields, so it is not saved. The state's `restored` works it out again."""
ById = Annotated[dict[str, T], Keeping.LISTED]
"""Units by their ids, which are saved as a list."""


@dataclass(frozen=True, slots=True)
class SavedAs:
    """Marks a field that is saved in another form, as in `Annotated[int, SavedAs(str, str, int)]`."""

    type: Any
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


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
    saved_as: SavedAs | None

    @property
    def saved(self) -> bool:
        return self.keeping in (Keeping.SAVED, Keeping.IF_ANY, Keeping.LISTED)


@cache
def declaration(cls: type) -> tuple[Declared, ...]:
    types, found = get_type_hints(cls, include_extras=True), []
    for field in fields(cls):
        type_ = types[field.name]
        marks = type_.__metadata__ if get_origin(type_) is Annotated else ()
        keeping = next((mark for mark in marks if isinstance(mark, Keeping)), Keeping.SAVED)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        saved_as = next((mark for mark in marks if isinstance(mark, SavedAs)), None)
        found.append(Declared(field.name, type_, keeping, default, saved_as))
    return tuple(found)


def refreshed(value: V) -> V:
    """A unit or other value as it starts a turn, with each `InTurn` field back at its default."""
    cls: type = type(value)
    fresh = _fresh_fields(cls)
    for name, default in fresh.items():
        if getattr(value, name) != default:
            return value.but(**fresh)
    return value


@cache
def _fresh_fields(cls: type) -> Json:
    return {field.name: field.default for field in declaration(cls) if field.keeping is Keeping.IN_TURN}
