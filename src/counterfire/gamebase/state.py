"""The state that each game declares, as in `@declared class Battle(GameState)`."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, Self, TypeVar, dataclass_transform, get_args, get_origin, get_type_hints

from counterfire.engine import Json, Secret, State, Value
from counterfire.gamebase import saving
from counterfire.gamebase.declaring import Declared, Keeping, declaration
from counterfire.gamebase.scene import memo_by_identity


class GameState(State):
    """A field holds an immutable value, or a dict of them whose default is `field(default_factory=dict)`."""

    __slots__ = ()

    def __post_init__(self) -> None:
        State.__init__(self)

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]: ...

    def rivals(self, seat: str) -> tuple[str, ...]:
        """Who wins if this seat resigns."""
        return tuple(other for other in self.seats if other != seat)

    def restored(self, opening: Self) -> None:
        """Finish a position that was just read: give secrets their holders, and work out `Derived` fields.

        It may come from a user's file, so raise BadInput for what the fields' own types cannot see to be wrong.
        """

    def copy(self) -> Self:
        cls: type = type(self)
        twin = State.copy(self)
        _field_copier(cls)(self, twin)
        return twin

    def masked(self, seat: str | None) -> Self:
        """A copy with every secret that the seat does not hold blanked."""
        cls: type = type(self)
        twin = self.copy()
        for name in _secret_fields(cls):
            setattr(twin, name, _masked(getattr(self, name), seat))
        twin.steps = [step.masked(self, seat) for step in self.steps]
        return twin

    def restore(self, data: Json) -> Self:
        """The saved position of a game that has this one as its opening."""
        cls: type = type(self)
        fixed = {field.name: getattr(self, field.name) for field in declaration(cls) if field.keeping is Keeping.FIXED}
        state: Self = cls(**fixed, **saving.saved_fields(self, data))
        state.restored(self)
        return state


G = TypeVar("G", bound=GameState)
T = TypeVar("T")


def memo_by_position(draw: Callable[[G], T], state: G) -> T:
    """Call `draw`, or reuse its result for this position, which every seat and most previews have in common.

    So `draw` is given a state without its steps, and without any field that can hold a secret.
    """
    cls: type = type(state)
    parts: list[object] = [state.result]
    for name, changes in _public_fields(cls):
        value = getattr(state, name)
        parts += (name, *value, *value.values()) if changes else (value,)
    drawn: T = memo_by_identity(_drawn_in_public, state, draw, *parts)
    return drawn


def _drawn_in_public(state: G, draw: Callable[[G], T], *_: object) -> T:
    cls: type = type(state)
    public = state.copy()
    for name in ("steps", *_secret_fields(cls)):
        delattr(public, name)
    return draw(public)


@dataclass_transform(eq_default=False)
def declared(cls: type[G]) -> type[G]:
    return dataclass(slots=True, eq=False, repr=False)(cls)


@cache
def _field_copier(cls: type) -> Callable[[GameState, GameState], None]:
    """A copy shares every field but the dicts that play changes. Like `but`, it has a line of code for each field."""
    source = ["def copy_fields(state, twin):", "    pass"]
    for field in declaration(cls):
        source.append(f"    twin.{field.name} = state.{field.name}" + ".copy()" * _is_changed_in_place(field))
    scope: dict[str, Any] = {}
    exec("\n".join(source), scope)
    return scope["copy_fields"]  # type: ignore[no-any-return]


@cache
def _public_fields(cls: type) -> list[tuple[str, bool]]:
    """Each with whether play changes it in place."""
    return [
        (field.name, _is_changed_in_place(field)) for field in declaration(cls) if field.name not in _secret_fields(cls)
    ]


def _is_changed_in_place(field: Declared) -> bool:
    return isinstance(field.default, dict) and field.keeping is not Keeping.FIXED


@cache
def _secret_fields(cls: type) -> tuple[str, ...]:
    changing = (field for field in declaration(cls) if field.keeping is not Keeping.FIXED)
    return tuple(field.name for field in changing if _holds_secret(field.type))


def _holds_secret(type_: Any) -> bool:
    if get_origin(type_) is Secret:
        return True
    if not isinstance(type_, type):
        return any(map(_holds_secret, get_args(type_)))
    if is_dataclass(type_):
        return bool(_secret_fields(type_))
    return hasattr(type_, "_fields") and any(map(_holds_secret, get_type_hints(type_).values()))


def _masked(value: Any, seat: str | None) -> Any:
    if isinstance(value, Secret):
        return value.masked(seat)
    if isinstance(value, dict):
        return {key: _masked(part, seat) for key, part in value.items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(_masked(part, seat) for part in value)
    cls: type = type(value)
    if isinstance(value, Value) and (names := _secret_fields(cls)):
        return value.but(**{name: _masked(getattr(value, name), seat) for name in names})
    return value
