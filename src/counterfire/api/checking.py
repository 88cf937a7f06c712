"""Telling what kind of file a user has written, and whether it is sound."""

from collections.abc import Callable
from typing import Any, NamedTuple

from counterfire.api import catalogue
from counterfire.api.scenario import parts_of, values_of
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.overrides import WITHOUT, OverrideFile
from counterfire.files.schema import Problems, Schema, problems_in, reading, validate
from counterfire.gamebase.title import Title

SCENARIO, OVERRIDES = "scenario", "overrides"


class Kind(NamedTuple):
    title: Title[Any]
    name: str


def kind_of(data: Json) -> Kind:
    """A file that names no game is the part, such as a map, that has most of its keys and misses fewest."""
    if "game" in data:
        only_values = "values" in data and not data.keys() & (_scenario_keys(data["game"]) - {"game"})
        return Kind(catalogue.find_title(data["game"]), OVERRIDES if only_values else SCENARIO)
    fits = {
        Kind(title, name): _fit(data, schema)
        for title in catalogue.titles().values()
        for name, schema in title.schemas.items()
    }
    best = max(fits, key=fits.__getitem__)
    if fits[best][0] < 2 or best.name == SCENARIO:
        games = " or ".join(f'"{game}"' for game in catalogue.titles())
        raise BadInput(f"is no map, table or force; a scenario or override file needs the line game = {games}")
    return best


def _fit(data: Json, schema: type[Schema]) -> tuple[int, int]:
    missing = [key for key, field in schema.model_fields.items() if field.is_required() and key not in data]
    return len(data.keys() & schema.model_fields.keys()), -len(missing)


def check(data: Json, users_file: Callable[[str], Json], overrides: OverrideFile | None = None) -> Kind:
    """Raises BadInput with every problem. `overrides` are the player's, whose own faults are not this file's."""
    kind = kind_of(data)
    title = kind.title
    before = values = values_of(title, overrides)
    if kind.name == SCENARIO:
        scenario = catalogue.read_scenario("checked", data, users_file, overrides)
        values = validate(type(before), scenario.content["values"]) if "values" in data else before
    elif kind.name == OVERRIDES:
        check_playable(checked := catalogue.read_overrides(data))
        values = values_of(title, checked)
    else:
        schema, parts = title.schemas[kind.name], parts_of(title, users_file, values, {})
        title.check_part(validate(schema, parts.understood(data, schema)), values)
    problems, known = Problems(), dict(before.slips(title.values()))
    for place, slip in values.slips(title.values()):
        if place not in known:
            problems.add(f"values.{place}", slip)
    problems.refuse()
    return kind


def check_source(source: catalogue.Source) -> Kind:
    data = source.data
    with reading(source.file):
        return check(data, source.beside, source.overrides)


def check_playable(overrides: OverrideFile) -> None:
    """Sound values may still spoil a scenario, as when a smaller stack limit breaks its set-up."""
    for name in catalogue.files():
        if name.startswith(f"{overrides.game}/"):
            try:
                catalogue.find_scenario(name, overrides)
            except BadInput as error:
                first = problems_in(error)[0].without_file()
                raise BadInput(f"with these values {name} cannot be played: {first}") from None


def json_schema(title: Title[Any], kind: str) -> Json:
    kinds = [*title.schemas, OVERRIDES]
    if kind not in kinds:
        raise BadInput(unknown("kind of file", kind, kinds))
    schema = OverrideFile.model_json_schema() if kind == OVERRIDES else title.schemas[kind].model_json_schema()
    if kind in (SCENARIO, OVERRIDES):
        values = _partial(type(title.values()).model_json_schema(ref_template="#/$defs/values.{model}"))
        schema["$defs"] = schema.get("$defs", {}) | {f"values.{k}": v for k, v in values.pop("$defs", {}).items()}
        schema["properties"]["values"] = values
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": f"{title.name} {kind}"}


def _partial(node: Any) -> Any:
    """An override names only what it changes, and may say what an entry is `like` and what it is `without`."""
    if isinstance(node, list):
        return [_partial(item) for item in node]
    if not isinstance(node, dict):
        return node
    limits = ("required", "minProperties") if node.get("type") == "object" else ()
    loosened = {key: _partial(value) for key, value in node.items() if key not in limits}
    if limits and "properties" in loosened:
        loosened["properties"]["like"] = {"type": "string", "description": "For a new entry: the one to start from."}
    if limits:
        without = {"type": "array", "items": {"type": "string"}, "description": "The figures to take away."}
        loosened["properties"] = loosened.get("properties", {}) | {WITHOUT: without}
        for pattern, each in loosened.get("patternProperties", {}).items():
            loosened["patternProperties"][pattern] = {"anyOf": [each, without]}
        if "propertyNames" in loosened:
            loosened["propertyNames"] = {"anyOf": [loosened["propertyNames"], {"const": WITHOUT}]}
    return loosened


def _scenario_keys(game: object) -> set[str]:
    return set(catalogue.find_title(game).schemas[SCENARIO].model_fields)
