"""Small values that never change: counters, steps and the like. Play makes and reads millions of them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

T = TypeVar("T")


class Value:
    __slots__ = ()

    often_changed: ClassVar[tuple[str, ...]] = ()
    """A value with dozens of fields may name those that `but` should be quick for."""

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
    named = [name for name in names if name in cls.often_changed or not cls.often_changed]
    source = [
        f"def but(self, {''.join(f'{name}=..., ' for name in named)}{'**rest' if cls.often_changed else ''}):",
        "    twin = _new(_cls)",
        *(f"    twin.{name} = self.{name}" + f" if {name} is ... else {name}" * (name in named) for name in names),
        "    for name in rest: setattr(twin, name, rest[name])" if cls.often_changed else "",
        "    return twin",
    ]
    scope: dict[str, Any] = {"_new": object.__new__, "_cls": cls}
    exec("\n".join(source), scope)
    return scope["but"]  # type: ignore[no-any-return]
