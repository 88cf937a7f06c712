"""The words that the whole campaign shares: sides, routes, turns and names."""

import unicodedata
from functools import lru_cache
from typing import Annotated, Literal, NoReturn

from pydantic import BeforeValidator, Field

from counterfire.engine import IllegalChoice, Refusal
from counterfire.files import names

Side = Literal["allies", "axis"]
Winner = Literal["allies", "axis", "draw"]
Route = Literal["A", "B", "R"]

SIDES: tuple[Side, ...] = ("allies", "axis")
ROUTES: tuple[Route, ...] = ("A", "B", "R")
TURNS = (1, 2, 3)
LAST_TURN = 3
LONGEST_NAME = 60

tidy = lru_cache(maxsize=2048)(names.tidy)


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Names match whatever their case, spacing or joiners, and with or without the full stop that a phone adds."""
    return unicodedata.normalize("NFKC", names.JOINERS.sub("", tidy(name))).casefold().rstrip(". ")


def opposite(side: Side) -> Side:
    return "axis" if side == "allies" else "allies"


def forbid(reason: str, rule: str = "") -> NoReturn:
    raise IllegalChoice(Refusal(reason, rule))


_TIDY = BeforeValidator(lambda value: tidy(value) if isinstance(value, str) else value)

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), _TIDY]
OptionalName = Annotated[str, Field(max_length=LONGEST_NAME), _TIDY]
Note = Annotated[str, Field(max_length=500), _TIDY]
Turn = Annotated[int, Field(ge=1, le=LAST_TURN)]
Count = Annotated[int, Field(ge=0, le=99)]
Score = Annotated[int, Field(ge=0, le=999)]
Serial = Annotated[int, Field(ge=1, le=10**9)]
