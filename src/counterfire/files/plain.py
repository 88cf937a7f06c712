"""Checked data as plain objects. Python 3.11 reads their fields five times as fast as a pydantic model's."""

from functools import cache, cached_property
from operator import attrgetter
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")


def plain(data: T) -> T:
    """The same data, with a stand-in for each model in it. A stand-in passes on to its model all but its fields."""
    return _plain(data)  # type: ignore[no-any-return]


def _plain(data: Any) -> Any:
    if issubclass(type(data), BaseModel):
        model: type = type(data)
        return _stand_in(model)(data)
    if type(data) is dict:
        return {key: _plain(value) for key, value in data.items()}
    return tuple(map(_plain, data)) if type(data) is tuple else data


class _StandIn:
    __slots__: tuple[str, ...] = ("_model",)

    def __init__(self, model: BaseModel) -> None:
        self._model = model
        for name in self.__slots__:
            setattr(self, name, _plain(getattr(model, name)))

    def __eq__(self, other: object) -> bool:
        return self._model == (other._model if isinstance(other, _StandIn) else other)

    def __hash__(self) -> int:
        return hash(self._model)

    def __iter__(self) -> Any:
        return ((name, getattr(self, name)) for name in type(self._model).model_fields)

    def __repr__(self) -> str:
        return repr(self._model)

    def __reduce__(self) -> tuple[Any, ...]:
        return plain, (self._model,)


def _passes_on(name: str) -> bool:
    """With its model's class, a stand-in satisfies `isinstance`."""
    return name[0] != "_" or name == "__class__" or name.startswith("__pydantic_")


@cache
def _stand_in(model: type[BaseModel]) -> type[_StandIn]:
    members = {name: each for cls in reversed(model.__mro__) for name, each in vars(cls).items() if _passes_on(name)}
    own = (*model.model_fields, *(name for name, each in members.items() if isinstance(each, cached_property)))
    passed_on = {name: property(attrgetter(f"_model.{name}")) for name in members if name not in own}
    return type(model.__name__, (_StandIn,), {"__slots__": own, **passed_on})
