"""Small values that never change: counters, steps and the like. Play makes and reads millions of them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

T = TypeVar("T")


class Value:
    __slots__ = ()

    often_changed: ClassVar[tuple[str, ...]] = ()
    """A class with dozens of fields may list the busy ones. `but` takes only those as named arguments, for speed."""

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return replace(self, **changes)  # type: ignore[type-var]


@dataclass_transform(frozen_default=True)
def immutable(cls: type[T]) -> type[T]:
    """A slotted dataclass that only the type checker treats as frozen: `frozen=True` is four times as slow to make."""
    made: Any = dataclass(slots=True, unsafe_hash=True)(cls)
    if issubclass(made, Value):
        made.but = _generated_but(made)
    return made  # type: ignore[no-any-return]


def _generated_but(cls: Any) -> Callable[..., Any]:
    """Generate a fast `but` with a line of code for each field, as `dataclass` generates `__init__`."""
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
