"""The shape of a scenario file: one mission with a ready squadron, or a campaign."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.files.spelling import EntryOf
from counterfire.games.air_assault.values import BandId, Few, Level, Small

MOST_AIRCRAFT = 12
Load = Annotated[dict[Annotated[Id, EntryOf("weapons")], Few], Field(max_length=20)]


class ReadyAircraft(Schema):
    type: Annotated[Id, EntryOf("aircraft")] = Field(title="Aircraft", description="The kind of aircraft.")
    pilot: Annotated[Id, EntryOf("pilots")] | None = Field(None, description="Who flies it; a drone has no pilot.")
    level: Level = Field("average", title="Skill level", description="How experienced its pilot is.")
    load: Load = Field({}, description="How many of each weapon are already loaded; any that do not fit are left off.")


class SingleMission(Schema):
    target: Annotated[Id, EntryOf("battalions", "assaults")] = Field(
        description="The battalion to attack, or the Air Assault card to fly."
    )
    any_target: bool = Field(
        False, title="Any target", description="The player may pick another target of the same kind."
    )
    band: BandId | None = Field(
        None, title="Range band", description="Where a battalion is on the sector map, if not where its deck starts."
    )
    so: Small = Field(title="SO points", description="The Special Option points to spend on ordnance and fuel.")
    scouts: Few = Field(0, description="How many scouts the squadron has, of which one goes on this mission.")
    aircraft: tuple[ReadyAircraft, ...] = Field(
        max_length=MOST_AIRCRAFT, title="Squadron", description="The aircraft that fly the mission."
    )


class ScenarioFile(Schema):
    """One mission with a ready squadron, or a whole campaign."""

    game: Literal["air-assault"] = Field(description="The game that it is for.")
    title: Label = Field(description="Its name in the lobby.")
    summary: Label = Field(description="A line about it for the lobby.")
    briefing: Prose = Field("", description="What the players read before they start.")
    minutes: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        None, title="Minutes to play", description="About how long it takes."
    )
    campaign: Annotated[Id, EntryOf("campaigns")] = Field(
        description="The campaign card, from which a single mission takes its terrain."
    )
    situation: Annotated[Id, EntryOf("situations")] | None = Field(
        None, description="The situation card, for a campaign."
    )
    mission: SingleMission | None = Field(
        None,
        title="Single mission",
        description="One mission with a ready squadron; without it, the scenario is a whole campaign.",
    )
