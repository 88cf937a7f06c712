"""The shape of scenario, table and force files. Distances are in inches, from the table's north-west corner."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, field_validator

from counterfire.files.schema import Id, Label, Prose, Schema
from counterfire.files.spelling import EntryOf, PartOf
from counterfire.gamebase.open_table.features import Shaped, Spot
from counterfire.games.tank_aces.buying import Purchase
from counterfire.games.tank_aces.experience import ExperienceTable
from counterfire.games.tank_aces.plan import Plan
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType

Light = Literal["day", "dawn", "fog", "night"]
MissionName = Literal["scrapyard", "free-for-all", "encounter", "dust-up", "out-of-the-fog"]
Side = Literal["allies", "axis"]
Topic = Literal["marker", "area", "deploy", "move", "route", "shoot", "volley", "assault", "edge"]

FINALE = "out-of-the-fog"
GENERATED = "generated"
MOST_PLATOONS = 20
MOST_FEATURES, MOST_PLACES = 200, 20

TableName = Annotated[Label, PartOf("table", special=(GENERATED,))]
ForceName = Annotated[Label, PartOf("force")]


class Place(Schema):
    """A name on the table, by which the log says where things happen."""

    name: Label = Field(description="Its name, such as that of a village.")
    at: Spot = Field(title="Place", description="Its inches east and south of the north-west corner.")


class TableFile(Schema):
    name: Label = Field(description="What the lobby calls the table.")
    features: tuple[Shaped, ...] = Field((), max_length=MOST_FEATURES, description="Its pieces of terrain.")
    places: tuple[Place, ...] = Field((), max_length=MOST_PLACES, description="The names that are written on it.")


class PlatoonEntry(Purchase):
    """A platoon has tanks, or else troops, which are infantry or guns."""

    ace: bool = Field(False, description="Its first tank is the ace's, which is so of one HQ or Combat platoon.")

    @property
    def can_carry_ace(self) -> bool:
        """TA-C19."""
        return self.role in ("hq", "combat") and bool(self.tanks)


class ForceFile(Schema):
    name: Label = Field(description="What the lobby calls the force.")
    company: Annotated[Id, EntryOf("companies")] = Field(description="The company whose diagram it is bought from.")
    limit: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        default=None, title="Points total", description="The points that the force builder holds it to."
    )
    diagram_only: bool = Field(default=False, description="Refuse any platoon that the company's diagram lacks.")
    platoons: tuple[PlatoonEntry, ...] = Field(min_length=1, max_length=MOST_PLATOONS, description="Its platoons.")


class PlayerEntry(Schema):
    id: Id = Field(description="A short name for the seat, which options and records use.")
    name: Label = Field(description="What the page calls the player.")
    side: Side = Field(description="The side that he fights for.")
    ace: Label = Field("The ace", description="The name of his ace.")
    forces: tuple[ForceName, ...] = Field(
        min_length=1, max_length=8, description="The forces on offer, the usual first."
    )
    points: int | None = Field(
        None,
        ge=1,
        le=9999,
        title="Points to spend",
        description="A handicap: his force is cut down or built up to so many points, whatever the scenario's limit.",
    )
    abilities: tuple[Label, ...] = Field((), max_length=36, description="The abilities that his ace has.")


class Hint(Schema):
    when: Topic = Field(description="The kind of order beside which it is shown.")
    text: Prose = Field(description="What it tells the player.")


_NAMES: TypeAdapter[MissionName] = TypeAdapter(MissionName)


class ScenarioFile(Schema):
    game: Literal["tank-aces"] = Field(description="The game that the scenario is for.")
    title: Label = Field(description="Its name in the lobby.")
    summary: Prose = Field("", description="A line about it for the lobby.")
    briefing: Prose = Field("", description="What the players read before they begin.")
    minutes: int | None = Field(None, ge=1, le=999, description="About how long it takes to play.")
    mission: MissionName | Plan = Field(description="One of the game's missions, or a mission of your own.")
    campaign_turn: int = Field(
        ge=1, le=3, description="Scrapyard is fought in turn 1 or 2, and every other mission in turn 3, by platoons."
    )
    points: int | None = Field(
        None, ge=1, le=9999, description="The most that a force may cost; without it, any force may be fielded."
    )
    most_armour: int | None = Field(
        None,
        ge=7,
        le=30,
        title="House limit on Front armour",
        description="A heavier tank is exchanged for its company's usual ones, unless an option switches this off.",
    )
    tables: tuple[TableName, ...] = Field(
        min_length=1, max_length=8, description="The tables on offer, the usual first."
    )
    light: Light = Field("day", description="The light in which the battle usually begins.")
    attacker: Side | None = Field(
        None, title="Attacker in the finale", description="In the finale, the side with more campaign points."
    )
    spare_squares: bool = Field(default=True, description="Without them, the finale's table is as short as it can be.")
    players: tuple[PlayerEntry, ...] = Field(
        min_length=2, max_length=8, description="One player for each side, or in the finale up to four."
    )
    vehicles: dict[Id, TeamType] = Field(default={}, max_length=50, description="Tanks that the game does not list.")
    hints: tuple[Hint, ...] = Field((), description="Advice that is shown during play.")

    @field_validator("mission", mode="before")
    @classmethod
    def _a_name_or_a_plan(cls, given: object) -> MissionName | Plan:
        """Only the form that was given is checked, so that a problem has the plain path of its key."""
        return Plan.model_validate(given) if isinstance(given, dict | Plan) else _NAMES.validate_python(given)


class CampaignLink(Schema):
    """Where a battle that was started from a campaign reports to."""

    campaign: Label
    key: Label
    route: Literal["A", "B", "R"] | None = None
    """The finale has none."""
    players: dict[Id, int]
    counts_late: bool = False
    """Without this, a result that the campaign refused when the battle ended stays refused."""
    experience: ExperienceTable | None = None
    """The campaign's own table, which decides a Scrapyard battle."""
    points: int | None = None
    """What the campaign allowed each force, which sizes the finale's table."""


class Content(Schema):
    """Everything that a battle is played with. A record carries a copy."""

    scenario: ScenarioFile
    tables: dict[str, TableFile] = Field(default={})
    forces: dict[str, ForceFile]
    values: Values
    link: CampaignLink | None = None
    posts_stay_held: bool = False
    """A finale that began under the first revision, where a post scored until an enemy took it."""
    forces_agreed: bool = False
    """The battle began under earlier prices, so its forces are not held to today's."""
