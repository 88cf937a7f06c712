"""The shape of scenario and table files. Places are in inches from the table's north-west corner."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.files.spelling import EntryOf, PartOf
from counterfire.gamebase.open_table.features import Shaped, Size
from counterfire.games.air_power.values import Dice, Inches, Values

MAX_TURNS = 30
MAX_UNITS = 40
MAX_FEATURES = 40
QUALITY = {"raw": -1, "regular": 0, "veteran": 1}
"""The Reaction Dice that a unit's quality adds (C-54)."""

Edge = Literal["north", "east", "south", "west"]
Topic = Literal["deploy", "chain", "orders", "group", "activation", "unit", "aim", "mission", "air-attack", "flak"]
Measure = Annotated[float, Field(ge=0, le=120, allow_inf_nan=False)]
Place = tuple[Measure, Measure]
SideId = Annotated[Id, EntryOf("sides")]


class FeatureEntry(Shaped):
    id: Id = Field(title="Short name", description="What a scenario's objective calls it.")
    name: Label | None = Field(None, description="The name that is written on the table.")
    width: Size = Field(1, description="How many inches wide it is, if it is a line.")


class TableFile(Schema):
    """An open table and its terrain."""

    name: Label = Field(description="The table's name.")
    width: Annotated[int, Field(ge=24, le=120)] = Field(description="Inches from west to east.")
    depth: Annotated[int, Field(ge=24, le=120)] = Field(description="Inches from north to south.")
    features: tuple[FeatureEntry, ...] = Field(
        (), max_length=MAX_FEATURES, title="Terrain", description="Its woods, villages, roads and other terrain."
    )


class UnitEntry(Schema):
    type: Annotated[Id, EntryOf("units")] = Field(title="Unit", description="The kind of unit.")
    quality: Literal["raw", "regular", "veteran"] = Field("regular", description="How well trained it is.")


class PlacedEntry(UnitEntry):
    at: Place = Field(
        title="Place", description="Where it starts, though its player may move it within the deployment zone."
    )


class BlindEntry(Schema):
    at: Place = Field(
        title="Place", description="Where it starts, though its player may move it within the deployment zone."
    )
    units: tuple[UnitEntry, ...] = Field(
        (), max_length=9, description="The units that it hides; with none, it is a dummy."
    )


class ForceUnit(UnitEntry):
    starts: Literal["table", "blind", "hidden", "reserve"] = Field(
        "table", description="Whether it starts in view on the table, on a Blind, hidden in cover, or in reserve."
    )


class ForceFile(Schema):
    """A battle group's units, which any scenario's side can field."""

    name: Label = Field(description="What the workshop calls the force.")
    company: Id = Field(title="Battle group", description="The diagram that it is bought from, which is us or german.")
    limit: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        default=None, title="Points total", description="The points that the force builder holds it to."
    )
    aircraft: Annotated[Id, EntryOf("aircraft")] | None = Field(
        None, description="The kind of aircraft that flies for it, in place of the scenario's."
    )
    units: tuple[ForceUnit, ...] = Field(min_length=1, max_length=MAX_UNITS, description="Its units.")


class Side(Schema):
    id: Id = Field(title="Short name", description="What the rest of the file calls this side.")
    name: Label = Field(description="The name that players see.")
    aim: Prose = Field("", description="What it is trying to do.")
    edge: Edge = Field(
        title="Home edge", description="The edge from which it deploys, and by which its reserves enter."
    )
    command_dice: Annotated[int, Field(ge=2, le=10)] = Field(
        title="Command Dice", description="The dice that it rolls for orders each turn."
    )
    staff_orders: Dice = Field(
        0, title="Staff Orders", description="Those that it starts with, which may not be more than its Command Dice."
    )
    rally_dice: Dice = Field(4, title="Rally Dice", description="The dice that it rolls to remove Disruption.")
    morale: Annotated[int, Field(ge=1, le=99)] = Field(
        title="Morale Points", description="What it can lose before its morale collapses."
    )
    army_morale_dice: Dice = Field(
        3, title="Army Morale Dice", description="The dice that it rolls for army morale checks, if that option is on."
    )
    air_power_dice: Dice = Field(
        0, title="Air Power Dice", description="The dice that it rolls for aircraft each turn, or 0 for no aircraft."
    )
    aircraft: Annotated[Id, EntryOf("aircraft")] = Field(
        "fighter-bomber", description="The kind of aircraft that flies for it."
    )
    artillery_dice: Dice = Field(
        0,
        title="Artillery Response Dice",
        description="The dice that it rolls to call artillery, or 0 for no artillery.",
    )
    deploy: Inches = Field(
        6, title="Deployment depth", description="How many inches from its edge its units and Blinds may be set up."
    )
    hide: Inches = Field(18, title="Hiding depth", description="How many inches from its edge its hidden units may be.")
    force: Annotated[Label, PartOf("force")] | None = Field(
        None, description="A built-in force or a force file, whose units join any that are listed here."
    )
    units: tuple[PlacedEntry, ...] = Field(
        (), max_length=MAX_UNITS, title="Units in view", description="The units that start on the table for all to see."
    )
    blinds: tuple[BlindEntry, ...] = Field(
        (), max_length=8, description="Markers that hide units, whose contents are shuffled among them."
    )
    hidden: tuple[UnitEntry, ...] = Field(
        (), max_length=12, title="Hidden units", description="The units that start unseen in cover."
    )
    reserves: tuple[UnitEntry, ...] = Field(
        (), max_length=12, description="The units that may be ordered on from turn 2."
    )

    @property
    def every_unit(self) -> list[UnitEntry]:
        return [*self.units, *(unit for blind in self.blinds for unit in blind.units), *self.hidden, *self.reserves]


class Objective(Schema):
    area: Id = Field(description="The terrain feature to hold; whoever holds it alone after the last turn wins.")
    side: SideId | None = Field(
        None,
        title="To be taken by",
        description="This side wins as soon as it holds the area at the end of a turn, and otherwise loses.",
    )
    units: Annotated[int, Field(ge=1, le=MAX_UNITS)] = Field(
        1, title="Units to hold it", description="How many unsuppressed units it takes to hold the area."
    )


class Hint(Schema):
    when: Topic = Field(description="The moment at which it is shown.")
    side: SideId | None = Field(None, description="It is shown only to this side.")
    text: Prose = Field(description="The advice.")


class ScenarioFile(Schema):
    """A battle: its table, its two sides and its objective."""

    game: Literal["air-power"] = Field(description="The game that it is for.")
    title: Label = Field(description="Its name in the lobby.")
    summary: Prose = Field("", description="A line about it for the lobby.")
    briefing: Prose = Field("", description="What the players read before they start.")
    minutes: Annotated[int, Field(ge=1, le=999)] | None = Field(
        None, title="Minutes to play", description="About how long it takes."
    )
    table: Annotated[Label, PartOf("table")] = Field(description="A built-in table, or a table file of your own.")
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)] = Field(description="The last turn of the battle.")
    air_power: bool = Field(
        True, title="Aircraft", description="Aircraft take part, unless the players switch them off."
    )
    weather: Literal["clear", "poor"] = Field(
        "clear", description="The weather unless the players change it; poor weather means fewer aircraft."
    )
    sides: tuple[Side, Side] = Field(description="The two sides, of which the second deploys first.")
    attacker: SideId | None = Field(
        None, description="This side has the first turn to itself, and loses unless it holds the objective at the end."
    )
    objective: Objective = Field(description="The ground that the battle is fought for.")
    hints: tuple[Hint, ...] = Field((), description="Advice for new players, of which the first that fits is shown.")


class Content(Schema):
    """Everything that a game is played with. A record carries a copy."""

    scenario: ScenarioFile
    table: TableFile
    values: Values
