"""Checking data against a schema, with every problem named by its place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from counterfire.engine import BadInput
from counterfire.engine.errors import nearest, quoted

ID_PATTERN = r"^[a-z][a-z0-9-]*$"
Id = Annotated[str, Field(pattern=ID_PATTERN, max_length=40)]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Prose = Annotated[str, Field(max_length=5000)]
Source = Literal["supplement", "base", "house"]
SourceOfFigures = Annotated[Source, Field(description="Where the figures come from.")]
HouseFigures = Annotated[
    tuple[Label, ...],
    Field(title="House values", description="Those of the figures that are house values all the same."),
]

M = TypeVar("M", bound=BaseModel)

MISSING = "is missing"
_MOST_SHOWN = 100
_MOST_LISTED = 20_000
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_ENDS_IN_A_FILE = re.compile(r"\.\w+'?$")
_VERBS = ("is ", "has ", "holds ")
"""A message that begins with one of these makes a sentence with the file's name."""
_PATTERNS = {
    ID_PATTERN: "should be in lower case with hyphens, as in 'heavy-tank'",
    r"^[0-9]{4}$": "should be four digits, column then row, as in '0507'",
}


def in_words(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").capitalize()


class Schema(BaseModel):
    """A key that users write has a `description` of one sentence, and a `title` if its name makes a poor label."""

    model_config = ConfigDict(frozen=True, extra="forbid", field_title_generator=lambda key, _: in_words(key))

    def as_json(self) -> dict[str, Any]:
        """The data without its defaults, which keeps a record short."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def in_full(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def slips(self, standard: Self) -> Iterator[tuple[str, str]]:
        """For a game's values: the place and message of each misspelt name that a game can be played with.

        A new file is refused for these, but a stored file or game still opens.
        """
        return iter(())


class Sourced(Schema):
    """A table of figures that says where they come from."""

    source: SourceOfFigures
    house: HouseFigures = ()

    def source_of(self, figure: str) -> Source:
        return "house" if figure in self.house else self.source


class Problem(NamedTuple):
    place: str
    """Where it is in the data, as in `sides[1].units[2].at`. It is empty for a problem of the whole."""
    message: str
    within: tuple[str, ...] = ()
    """What was being read, outermost first, such as a scenario's file and then its map's."""

    def without_file(self) -> Self:
        return self._replace(within=self.within[1:])

    def __str__(self) -> str:
        where = ": ".join([*self.within, self.place] if self.place else self.within)
        if not self.place and _ENDS_IN_A_FILE.search(where) and self.message.startswith(_VERBS):
            return f"{where} {self.message}"
        return f"{where}: {self.message}" if where else self.message


class FaultyInput(BadInput):
    """A refusal that carries its problems. Its text has a line for each."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def problems_in(error: BadInput) -> tuple[Problem, ...]:
    if isinstance(error, FaultyInput):
        return error.problems
    return tuple(Problem("", line) for line in str(error).splitlines())


class Problems:
    """Collects what is wrong, so that a user can mend it all in one go."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, place: str, message: str) -> None:
        self.found.append(Problem(place, message))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Note a refusal from within, and go on."""
        try:
            yield
        except BadInput as error:
            self.found += problems_in(error)

    def error(self) -> BadInput:
        more = len(self.found) - _MOST_SHOWN
        return FaultyInput(*self.found[:_MOST_SHOWN], *([Problem("", f"... and {more} more")] if more > 0 else []))

    def refuse(self) -> None:
        if self.found:
            raise self.error()


def validate(model: type[M], data: object, context: object = None) -> M:
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        if error.error_count() > _MOST_LISTED:
            raise BadInput(f"has {error.error_count():,} faults, which is too many to list") from None
        problems = Problems()
        for number, detail in enumerate(filter(_is_its_own_fault, error.errors(include_url=False))):
            suggestion = _suggestion(model, detail) if number < _MOST_SHOWN else ""
            problems.add(place_of(detail), explain(detail) + suggestion)
        raise problems.error() from None


def _is_its_own_fault(detail: ErrorDetails) -> bool:
    """A list that is long enough is also called too short when its items are faulty, as those are not counted."""
    given = detail["input"]
    return not (detail["type"] == "too_short" and isinstance(given, list) and len(given) >= detail["ctx"]["min_length"])


def _suggestion(model: type[BaseModel], detail: ErrorDetails) -> str:
    if detail["type"] in _UNKNOWN_KEY:
        close = nearest(detail["loc"][-1], _keys(model) - {detail["loc"][-1]}, 0.7)
    else:
        allowed = re.findall(r"'([^']*)'", str(detail.get("ctx", {}).get("expected", "")))
        close = nearest(detail["input"], allowed) if isinstance(detail["input"], str) and len(allowed) > 1 else ""
    return f"; did you mean '{close}'?" if close else ""


@cache
def json_schema_of(model: type[BaseModel]) -> dict[str, Any]:
    """It is slow to make, so all callers share it, and none may change it."""
    return model.model_json_schema()


@cache
def _keys(model: type[BaseModel]) -> set[str]:
    schema = json_schema_of(model)
    return {key for table in (schema, *schema.get("$defs", {}).values()) for key in table.get("properties", ())}


def place_of(detail: ErrorDetails) -> str:
    """Lists are numbered from 1, as people count."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in detail["loc"])
    return "".join(parts).removeprefix(".")


def explain(detail: ErrorDetails) -> str:
    if detail["type"] == "missing":
        return MISSING
    if detail["type"] in _UNKNOWN_KEY:
        return "is not a known setting"
    message = _PATTERNS.get(detail.get("ctx", {}).get("pattern", ""), detail["msg"].removeprefix("Value error, "))
    if detail["type"] == "dataclass_type":
        message = f"should be a valid dictionary or instance of {detail['ctx']['class_name']}"
    found = f" (found {quoted(detail['input'])})" if isinstance(detail["input"], str | int | float) else ""
    return message.removeprefix("Input ") + found


@contextmanager
def reading(what: object) -> Iterator[None]:
    """Put a file's name, or that of a part of it, before each problem of a refusal."""
    try:
        yield
    except BadInput as error:
        raise FaultyInput(*(each._replace(within=(str(what), *each.within)) for each in problems_in(error))) from None
