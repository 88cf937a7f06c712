"""A declared position as JSON, and back."""

from dataclasses import MISSING, is_dataclass
from functools import cache, partial, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, create_model

from counterfire.engine import Json, Secret, State
from counterfire.files.schema import Schema, validate
from counterfire.gamebase.declaring import Declared, Keeping, Unit, declaration


def dump(state: State) -> Json:
    """A secret that is blank becomes null. Within a unit, a field that is at its default is left out."""
    return _fields_as_json(state, bool(state.steps), with_defaults=True)


def saved_fields(opening: State, data: Json) -> Json:
    """The state's fields that this data holds, checked. A secret comes back with no holders."""
    cls: type = type(opening)
    return _given(validate(_schema(cls), data, opening))


def _fields_as_json(value: object, in_turn: bool, with_defaults: bool = False) -> Json:
    cls: type = type(value)
    data = {}
    for field in declaration(cls):
        if field.saved or (in_turn and field.keeping is Keeping.IN_TURN):
            part = getattr(value, field.name)
            if (with_defaults and field.keeping is not Keeping.IF_ANY) or part != field.default:
                part = field.saved_as.write(part) if field.saved_as else part
                data[field.name] = _as_json(tuple(part.values()) if field.keeping is Keeping.LISTED else part, in_turn)
    return data


def _as_json(value: object, in_turn: bool) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | frozenset):
        return [_as_json(part, in_turn) for part in (value if isinstance(value, tuple) else sorted(value))]
    if isinstance(value, dict):
        return {key: _keyed_as_json(part, in_turn) for key, part in value.items()}
    return _as_json(value.value, in_turn) if isinstance(value, Secret) else _fields_as_json(value, in_turn)


def _keyed_as_json(value: object, in_turn: bool) -> Any:
    """A unit's key is its id, which need not be said twice."""
    data = _as_json(value, in_turn)
    return {name: part for name, part in data.items() if name != "id"} if isinstance(value, Unit) else data


@cache
def _schema(cls: type) -> type[Schema]:
    saved: Json = {field.name: _field_schema(field) for field in declaration(cls) if field.saved}
    return create_model(cls.__name__, __base__=Schema, **saved)


def _field_schema(field: Declared) -> tuple[Any, Any]:
    # The class supplies a field's default, so the schema only has to know whether there is one.
    required = ... if field.default is MISSING else None
    if field.saved_as:
        return _generic(Annotated, field.saved_as.type, AfterValidator(field.saved_as.read)), required
    if field.keeping is not Keeping.LISTED:
        return _saved_type(field.type), required
    table, *limits = get_args(field.type)
    listed = _generic(tuple, _saved_type(get_args(table)[1]), ...)
    return _generic(Annotated, listed, *limits, AfterValidator(_by_id)), required


def _saved_type(type_: Any) -> Any:
    """The type that pydantic reads in its place, with validators that build the real thing."""
    origin, parts = get_origin(type_), get_args(type_)
    if origin is Annotated:
        return _generic(Annotated, _saved_type(parts[0]), *parts[1:])
    if origin is Secret:
        return _generic(Annotated, _saved_type(parts[0]), AfterValidator(lambda value: Secret((), value)))
    if origin in (Union, UnionType):
        return reduce(or_, map(_saved_type, parts))
    if origin in (tuple, frozenset, dict):
        saved = _generic(origin, *map(_saved_type, parts))
        keyed = origin is dict and isinstance(parts[1], type) and issubclass(parts[1], Unit)
        return _generic(Annotated, saved, BeforeValidator(_with_ids)) if keyed else saved
    if isinstance(type_, type) and is_dataclass(type_):
        return _generic(Annotated, _schema(type_), AfterValidator(partial(_built, type_)))
    if hasattr(type_, "_fields"):
        items = map(_saved_type, get_type_hints(type_, include_extras=True).values())
        return _generic(Annotated, _generic(tuple, *items), AfterValidator(lambda read: type_(*read)))
    return type_


def _generic(origin: Any, *parts: Any) -> Any:
    return origin[parts]


def _given(read: Schema) -> Json:
    return {name: getattr(read, name) for name in read.model_fields_set}


def _built(cls: type, read: Schema, info: ValidationInfo) -> object:
    saved = _given(read)
    return cls(**saved, **(cls.fixed_fields(info.context, saved) if issubclass(cls, Unit) else {}))


def _by_id(units: tuple[Unit, ...]) -> dict[str, Unit]:
    if len(table := {unit.id: unit for unit in units}) < len(units):
        raise ValueError("an id is used twice")
    return table


def _with_ids(table: object) -> object:
    if not isinstance(table, dict):
        return table
    return {key: part | {"id": key} if isinstance(part, dict) else part for key, part in table.items()}
