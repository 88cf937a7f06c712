"""The shape of a scenario file: one mission with a ready squadron, or a campaign."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.games.air_assault.values import BandId, Counts, Few, Level, Small


class ReadyAircraft(Schema):
    type: Id
    pilot: Id | None = Field(None, description="None for a drone")
    level: Level = "average"
    load: Counts = Field({}, description="Counters that are already loaded, and how many of each")


class SingleMission(Schema):
    target: Id = Field(description="A battalion or an Air Assault card")
    any_target: bool = Field(False, description="The player may pick another of the same kind")
    band: BandId | None = Field(None, description="Where a battalion is, if not where its deck starts")
    so: Small = Field(description="SO for ordnance and fuel")
    scouts: Few = 0
    aircraft: tuple[ReadyAircraft, ...] = Field(min_length=1, max_length=12)


class ScenarioFile(Schema):
    game: Literal["air-assault"]
    title: Label
    summary: Label
    briefing: Prose = ""
    minutes: Annotated[int, Field(ge=1, le=9999)] | None = None
    campaign: Id = Field(description="The campaign card; a single mission takes its terrain from it")
    situation: Id | None = Field(None, description="The situation card of a campaign")
    mission: SingleMission | None = Field(None, description="Leave this out for a campaign")
