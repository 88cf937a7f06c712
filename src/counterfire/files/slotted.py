"""Tables of figures that a game's bots read all the time. Python 3.11 reads a slot far faster than a model's field."""

from dataclasses import field
from typing import Annotated, Any, TypeVar, cast, dataclass_transform

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass
from pydantic.json_schema import SkipJsonSchema

from counterfire.files.schema import HouseFigures, Source, SourceOfFigures

T = TypeVar("T")

Derived = Annotated[T, SkipJsonSchema()]
"""The type of a field that `__post_init__` works out, as in `armed: Derived[bool] = derived()`."""


@dataclass_transform(frozen_default=True, kw_only_default=True)
def slotted(cls: type[T]) -> type[T]:
    """A frozen dataclass with slots, which is declared and checked as a `Schema` is, and may be a field of one."""
    return cast(type[T], dataclass(cls, frozen=True, slots=True, kw_only=True, config=ConfigDict(extra="forbid")))


def derived() -> Any:
    """No file gives this field, and none is written with it."""
    # pydantic 2.9 does not pass `init` on to the dataclass, whose `replace` would then give the field.
    return field(default=Field(None, init=False, exclude=True, repr=False), init=False, repr=False)


def derive(table: object, **fields: object) -> None:
    for name, value in fields.items():
        object.__setattr__(table, name, value)


@slotted
class SlottedSourced:
    """A table of figures that says where they come from."""

    # pydantic lists a field that has no `Field` after all those that have one.
    source: SourceOfFigures = Field()
    house: HouseFigures = Field(())

    def source_of(self, figure: str) -> Source:
        return "house" if figure in self.house else self.source
