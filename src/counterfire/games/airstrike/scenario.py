"""The shape of scenario and map files."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.files.spelling import EntryOf, PartOf
from counterfire.games.airstrike.values import Points, Small, Values

Edge = Literal["north", "east", "south", "west"]
HexName = Annotated[str, Field(pattern=r"^[0-9]{4}$")]
Topic = Literal[
    "buy", "set-up", "move", "destination", "copter", "speed", "entry", "flight", "heading", "bomb", "fire", "volley",
    "overrun", "second-move",
]  # fmt: skip

MAX_UNITS = 500
MAX_TURNS = 99

Turn = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Squads = Annotated[int, Field(ge=1, le=3)]
Positive = Annotated[int, Field(ge=1, le=99)]
UnitId = Annotated[Id, EntryOf("units")]
SideId = Annotated[Id, EntryOf("sides")]
MapName = Annotated[Label, PartOf("map")]


class Place(Schema):
    name: Label = Field(description="The name that is written on the map.")
    at: HexName = Field(title="Hex", description="Where the name is written.")


class MapFile(Schema):
    """A hex map. The even columns sit half a hex lower."""

    name: Label = Field(description="The map's name.")
    terrain: str = Field(max_length=30_000, description="A line for each row, with a terrain letter for each hex.")
    roads: tuple[Prose, ...] = Field(
        (), description="Each is a line of neighbouring hexes, and makes a bridge where it crosses water or a stream."
    )
    streams: tuple[Prose, ...] = Field((), description="The hexsides along which streams run.")
    ridges: tuple[Prose, ...] = Field((), description="The hexsides along which ridges run.")
    beaches: tuple[Prose, ...] = Field((), description="Hexsides on a shore that a GEV crosses without stopping.")
    ramps: tuple[Prose, ...] = Field(
        (), description="Hexsides on a shore that also join a road to the water, for a GEV's road bonus."
    )
    places: tuple[Place, ...] = Field((), title="Place names", description="Names to write on the map.")


class Passenger(Schema):
    type: UnitId = Field(title="Unit", description="The kind of unit that is carried.")
    squads: Squads = Field(1, description="Its size, if it is infantry.")


class Placement(Schema):
    type: UnitId = Field(title="Unit", description="The kind of unit, Ogre or building.")
    at: HexName | None = Field(
        None,
        title="Hex",
        description="Where it starts; without a hex it is set up by its player, or else enters by the edge.",
    )
    squads: Squads = Field(1, description="Its size, if it is infantry.")
    landed: bool = Field(False, title="Starts landed", description="A copter starts on the ground.")
    arrives: Turn = Field(
        1, title="Arrives on turn", description="The turn from which a unit with no hex may enter by its side's edge."
    )
    points: Points | None = Field(
        None, title="Victory points", description="What the enemy scores for destroying it, if not the usual."
    )
    sp: Annotated[int, Field(ge=1, le=999)] | None = Field(
        None, title="Structure points", description="How much damage a building can take, if not the usual."
    )
    prize: Points = Field(
        0,
        title="Points if captured",
        description="What the enemy scores for capturing a building; 0 means its victory points.",
    )
    carries: tuple[Passenger, ...] = Field((), max_length=12, description="Its riders, cargo, jumpers or garrison.")
    mauve: Small = Field(
        0, title="Agent Mauve loads", description="How many of its loads are Agent Mauve, if that option is on."
    )


class Reward(Schema):
    by: Turn = Field(MAX_TURNS, title="By turn", description="The last turn on which it is earned.")
    points: Points = Field(description="What the side scores for each unit that leaves.")


class Exit(Schema):
    edge: Edge = Field(description="The edge by which units may leave for good.")
    types: tuple[UnitId, ...] = Field(
        (), title="Units that may leave", description="The kinds of unit that may leave; with none listed, all may."
    )
    rewards: tuple[Reward, ...] = Field(
        (), description="Points for leaving, of which the first whose turn has not passed is earned."
    )
    required: bool = Field(
        False,
        title="Must leave",
        description="Those that are still on the map after the last turn are lost, planes apart.",
    )


class Spoils(Schema):
    town: Points = Field(0, description="Points for each town hex that becomes rubble or a crater.")
    river_bridge: Points = Field(0, description="Points for each river bridge that is down.")
    stream_bridge: Points = Field(0, description="Points for each stream bridge that is down, or whose road is cut.")


class Reinforcements(Schema):
    types: tuple[UnitId, ...] = Field(
        min_length=6, max_length=6, title="Units", description="The kind of unit that comes, for each face of a die."
    )
    at: tuple[HexName, ...] = Field(
        min_length=6, max_length=6, title="Hexes", description="Where it comes on, for each face of a second die."
    )


class Objective(Schema):
    name: Label = Field(description="What it is called.")
    at: HexName = Field(title="Hex", description="The hex to hold, where any river bridge must still be standing.")
    points: Points = Field(description="What the side scores at the end if it alone has ground units there.")


class Purchase(Schema):
    armour: Small = Field(0, title="Armour units", description="Armour units to spend on all but infantry.")
    squads: Small = Field(0, description="Ordinary squads to spend on infantry.")
    types: tuple[UnitId, ...] = Field(
        min_length=1, title="Units on sale", description="The kinds of unit that it may buy."
    )
    aircraft: tuple[UnitId, ...] = Field(
        (), title="Aircraft on sale", description="What it may also buy if the players switch on buying aircraft."
    )
    most: dict[UnitId, Small] = Field(
        default={}, title="At most", description="The most units or squads of a kind that it may have."
    )
    suggested: tuple[UnitId, ...] = Field(
        (),
        title="Suggested force",
        description="The suggested force buys these in turn, or with none listed all that is on sale.",
    )


class SetUp(Schema):
    depth: Positive = Field(description="Units set up within this many hexes of the side's edge.")
    rear: Positive | None = Field(
        None,
        title="Depth of the rear",
        description="How many hexes deep the rear area is, if what stands in front of it is limited.",
    )
    forward_attack: Points = Field(
        0,
        title="Forward attack strength",
        description="The most attack strength that may set up in front of the rear area.",
    )


class Side(Schema):
    id: Id = Field(title="Short name", description="What the rest of the file calls this side.")
    name: Label = Field(description="The name that players see.")
    aim: Prose = Field("", description="What it is trying to do.")
    edge: Edge = Field(
        title="Home edge", description="The edge by which its units enter, and from which its set-up area is measured."
    )
    stance: Literal["attack", "defend"] = Field("attack", description="How boldly the computer plays it.")
    units: tuple[Placement, ...] = Field(
        (), max_length=MAX_UNITS, description="The units that it is given, which it needs unless it buys some."
    )
    buy: Purchase | None = Field(
        None, title="Buying", description="What it may buy before play, for which it needs a set-up area."
    )
    set_up: SetUp | None = Field(
        None, title="Set-up area", description="Where its player sets up the units that have no hex."
    )
    exit: Exit | None = Field(
        None, title="Leaving the map", description="Where its units may leave the map, and what that earns."
    )
    objectives: tuple[Objective, ...] = Field((), max_length=50, description="Hexes that it scores for holding.")
    spoils: Spoils | None = Field(
        None, description="What it scores for wrecked terrain, which needs terrain damage to be on."
    )
    reinforcements: Reinforcements | None = Field(None, description="One unit comes at random in each of its turns.")


class VictoryLevel(Schema):
    """The first level whose conditions all hold decides the game."""

    name: Label = Field(description="What the result is called.")
    winner: SideId | None = Field(None, description="The side that wins; with none, it is a draw.")
    lead: Annotated[int, Field(ge=-9999, le=9999)] | None = Field(
        None, title="Least lead", description="The first side is ahead by at least this many points."
    )
    destroyed: tuple[UnitId, ...] = Field((), description="No unit of these kinds is left.")
    escaped: tuple[UnitId, ...] = Field((), description="A unit of each of these kinds has left the map.")
    wiped_out: SideId | None = Field(None, description="This side has nothing left.")
    strength: dict[SideId, Points] = Field(
        default={},
        title="Strength left",
        description="Each side that is listed has at least this much attack strength left.",
    )

    @property
    def conditional(self) -> bool:
        return bool(self.destroyed or self.escaped or self.wiped_out or self.strength)


class Hint(Schema):
    when: Topic = Field(description="The moment at which it is shown.")
    side: SideId | None = Field(None, description="It is shown only to this side.")
    turn: int | None = Field(None, description="It is shown only on this turn.")
    text: Prose = Field(description="The advice.")


class ScenarioFile(Schema):
    """A battle: its map, its two sides and how it is won."""

    game: Literal["airstrike"] = Field(description="The game that it is for.")
    title: Label = Field(description="Its name in the lobby.")
    summary: Prose = Field("", description="A line about it for the lobby.")
    briefing: Prose = Field("", description="What the players read before they start.")
    minutes: Annotated[int, Field(ge=1, le=999)] | None = Field(
        None, title="Minutes to play", description="About how long it takes."
    )
    map: MapName = Field(description="A built-in map, or a map file of your own.")
    other_maps: tuple[MapName, ...] = Field(
        (), max_length=12, description="More maps, which the players can choose among the options."
    )
    budgets: tuple[Positive, ...] = Field(
        (),
        max_length=12,
        description="Armour units that players can choose to buy with; the squads to spend are scaled to match.",
    )
    turns: Turn = Field(description="The last turn of the battle.")
    ramming: bool = Field(False, description="Units ram, as on the Ogre map, and there are no overruns.")
    stacking: Positive | None = Field(
        None, title="Stacking limit", description="How many vehicles a side may stack in a hex, if not the usual 5."
    )
    terrain_damage: bool = Field(
        False, description="Towns and bridges can be wrecked, unless the players switch that off."
    )
    sides: tuple[Side, Side] = Field(description="The first side moves first, and the second sets up first.")
    victory: tuple[VictoryLevel, ...] = Field(
        min_length=1,
        title="Levels of victory",
        description="The first level that fits decides; go from the highest lead down to one with no condition.",
    )
    hints: tuple[Hint, ...] = Field((), description="Advice for new players, of which the first that fits is shown.")


class Content(Schema):
    """Everything that a game is played with. A record carries a copy."""

    scenario: ScenarioFile
    map: MapFile
    other_maps: dict[Label, MapFile] = Field(default={})
    values: Values
