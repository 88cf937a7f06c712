"""Small values that never change: counters, steps and the like. Play makes and reads millions of them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeVar, dataclass_transform

T = TypeVar("T")


class Value:
    __slots__ = ()

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return replace(self, **changes)  # type: ignore[type-var]


@dataclass_transform(frozen_default=True)
def immutable(cls: type[T]) -> type[T]:
    """A dataclass that the type check keeps frozen. One that is frozen as it runs takes four times as long to make."""
    made: Any = dataclass(slots=True, unsafe_hash=True)(cls)
    if issubclass(made, Value):
        made.but = _written_out(made)
    return made  # type: ignore[no-any-return]


def _written_out(cls: Any) -> Callable[..., Any]:
    """`but` with a line for each field, as `dataclass` writes `__init__`."""
    names = [field.name for field in fields(cls)]
    source = [
        f"def but(self, {', '.join(f'{name}=...' for name in names)}):",
        "    twin = _new(_cls)",
        *(f"    twin.{name} = self.{name} if {name} is ... else {name}" for name in names),
        "    return twin",
    ]
    scope: dict[str, Any] = {"_new": object.__new__, "_cls": cls}
    exec("\n".join(source), scope)
    return scope["but"]  # type: ignore[no-any-return]
