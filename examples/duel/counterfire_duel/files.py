"""What users may write: scenarios, and corrections to the values."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.kit import Schema


class ScenarioFile(Schema):
    game: Literal["duel"]
    title: Annotated[str, Field(min_length=1, max_length=200)]
    length: Annotated[int, Field(ge=2, le=20, description="Spaces on the road.")]
    turns: Annotated[int, Field(ge=1, le=100)]


class Tank(Schema):
    source: Literal["supplement", "base", "house"] = "house"
    dice: Annotated[int, Field(ge=1, le=10, description="Dice in a shot.")] = 2
    armour: Annotated[int, Field(ge=1, le=10, description="Hits that destroy it.")] = 3


class Values(Schema):
    tank: Tank = Tank()
