"""The shape of scenario and map files."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.games.airstrike.values import Values

Edge = Literal["north", "east", "south", "west"]
HexName = Annotated[str, Field(pattern=r"^[0-9]{4}$")]
Topic = Literal[
    "move",
    "destination",
    "copter",
    "speed",
    "entry",
    "flight",
    "heading",
    "bomb",
    "fire",
    "volley",
    "overrun",
    "second-move",
]

MAX_UNITS = 500
MAX_TURNS = 99


class Place(Schema):
    name: Label
    at: HexName


class MapFile(Schema):
    name: Label
    terrain: Annotated[str, Field(max_length=30_000)]
    roads: tuple[Prose, ...] = ()
    streams: tuple[Prose, ...] = ()
    ridges: tuple[Prose, ...] = ()
    places: tuple[Place, ...] = ()


class Placement(Schema):
    type: Id
    at: HexName | None = None
    squads: Annotated[int, Field(ge=1, le=3)] = 1
    landed: bool = False
    arrives: Annotated[int, Field(ge=1, le=MAX_TURNS)] = 1
    points: Annotated[int, Field(ge=0, le=999)] | None = None


class Side(Schema):
    id: Id
    name: Label
    aim: Prose = ""
    edge: Edge
    stance: Literal["attack", "defend"] = "attack"
    units: tuple[Placement, ...] = Field(min_length=1, max_length=MAX_UNITS)


class VictoryLevel(Schema):
    lead: Annotated[int, Field(ge=-9999, le=9999)] | None = None
    winner: Id | None = None
    name: Label


class Hint(Schema):
    when: Topic
    side: Id | None = None
    turn: int | None = None
    text: Prose


class ScenarioFile(Schema):
    game: Literal["airstrike"]
    title: Label
    summary: Prose = ""
    briefing: Prose = ""
    minutes: Annotated[int, Field(ge=1, le=999)] | None = None
    map: Label
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)]
    sides: tuple[Side, Side]
    victory: tuple[VictoryLevel, ...] = Field(min_length=1)
    hints: tuple[Hint, ...] = ()


class Content(Schema):
    """Everything that a game is played with. A record carries a copy."""

    scenario: ScenarioFile
    map: MapFile
    values: Values
