"""The shape of the data files: every card, counter and table."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator

from counterfire.engine import Json
from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Label, Schema
from counterfire.files.slotted import Derived, SlottedSourced, derive, derived, slotted

Small = Annotated[int, Field(ge=0, le=99)]
MOST_SO = 99
"""The most option points that a card or a mission gives."""
MOST_OF_FEW = 30
Few = Annotated[int, Field(ge=0, le=MOST_OF_FEW)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
Year = Annotated[int, Field(ge=1900, le=2200)]
Counts = Annotated[dict[Id, Few], Field(max_length=20)]

_PRINTED = "aaa aaa-site apc building command helicopter infantry sam scud spa storage tank truck"
_ANY_UNIT: Json = {"propertyNames": {"anyOf": [{"enum": _PRINTED.split()}, {"type": "string"}]}}
Units = Annotated[Counts, Field(json_schema_extra=_ANY_UNIT)]
"""Any enemy may be named. The schema lists the printed ones, so that a form has a box for each."""

BandId = Literal["enemy-rear", "enemy-transit", "front-line", "friendly-transit", "friendly-rear"]
Role = Literal["assault", "support", "command"]
Side = Literal["ne", "e", "se", "sw", "w", "nw"]
Level = Literal["newbie", "green", "average", "skilled", "veteran", "ace"]
Damage = Literal["bullet-holes", "cannon", "controls", "display", "engine", "hud", "pylon", "structure"]
Passing = Literal["altitude", "attack", "no-cannon", "no-strike", "no-stand-off", "no-hover"]
Goal = Literal["eliminate", "rescue", "retrieve", "capture"]
NoteKind = Literal["nothing", "loiter", "pop-ups", "stand-off", "stress", "advance", "commands", "drains", "spoils"]

BANDS: tuple[BandId, ...] = get_args(BandId)
LEVELS: tuple[Level, ...] = get_args(Level)
DAMAGE: tuple[Damage, ...] = get_args(Damage)
AVERAGE = LEVELS.index("average")


@slotted
class Entry(SlottedSourced):
    name: Label = Field(description="The name that players see")


@slotted
class AircraftType(Entry):
    crew: Id | None = Field(None, description="The pilots' type, such as ah-64; none for a drone")
    year: Year = Field(description="Its first year in service")
    cost: Annotated[int, Field(ge=1, le=99)] = Field(description="Price in SO")
    weight: Few = Field(description="Weight points (WP) that it carries")
    transport: Few = Field(0, description="WP of soldiers or cargo that it carries")
    structure: Few = Field(description="Structure hits that it survives")
    cannon: tuple[Small, ...] = Field((), max_length=3, description="The attack number of each built-in gun")
    min_speed: Annotated[int, Field(ge=0, le=3)] = Field(description="Fewest hexes in a turn; 0 if it can hover")
    max_speed: Annotated[int, Field(ge=1, le=4)] = Field(description="Most hexes in a turn")
    negates_as: Id | None = Field(None, description="The core type whose hit counters it ignores, such as ah-1")
    weapons: tuple[Id, ...] = Field((), max_length=40, description="The counters that it may load")
    stand_off: Modifier = Field(0, description="Added to its Stand-Off rolls")
    spotter: Modifier = Field(0, description="Added to other aircraft's Stand-Off rolls while it is on the map")
    high_only: bool = Field(False, description="Always at High, where it draws no pop-ups")
    no_pop_ups: bool = Field(False, description="Draws no pop-ups at High")
    gunship: bool = Field(False, description="Its guns reach range 1 in any direction, with Stand-Off, ignoring cover")
    copies: Few = Field(description="Cards in the box")

    @property
    def draws_pop_ups(self) -> bool:
        return not (self.high_only or self.no_pop_ups)


@slotted
class Weapon(Entry):
    kind: Literal["weapon", "cannon", "soldier", "ecm-pod", "fuel-tank"] = Field("weapon", description="Its kind")
    weight: Annotated[int, Field(ge=1, le=30)] = Field(description="Weight points (WP)")
    ordnance: Few = Field(description="Ordnance points (OP)")
    hit: Small = Field(0, description="The attack number; for an ECM Pod, the roll that cancels a hit")
    stock: Few = Field(description="Counters in the box")
    min_range: Few = Field(0, description="Shortest range")
    max_range: Few = Field(0, description="Longest range")
    altitude: Literal["either", "high", "low"] = Field("either", description="The altitude that it is used from")
    targets: Literal["ground", "vehicles-and-structures", "air", "any"] = Field("ground", description="What it attacks")
    hex_attack: bool = Field(False, description="Rolls against every ground unit in the hex")
    independent: bool = Field(False, description="May aim at a hex of its own, in any direction")
    kept_on: Small = Field(0, description="Not spent on this modified roll or better; 0 if always spent")
    dice: Annotated[int, Field(ge=1, le=4)] = Field(1, description="Dice rolled at its one target")
    turns: Few = Field(0, description="Loiter turns that a Fuel Tank adds")
    carried_as: Id | None = Field(None, description="Whatever may load that counter may load this one")
    back_hit: Small = Field(0, description="A soldier's attack number when flipped; 0 if it has one side")
    completes: Literal["nothing", "rescue", "retrieve", "capture"] = Field(
        "nothing", description="The objective that this soldier completes"
    )
    ignores: tuple[Id, ...] = Field((), description="Enemies whose modifier it ignores")


@slotted
class EnemyType(Entry):
    kind: Literal["vehicle", "structure", "infantry", "helicopter"] = Field(description="Its type")
    points: Few = Field(0, description="What it counts toward its battalion's strength")
    light: Few = Field(0, description="Light hits that it inflicts")
    heavy: Few = Field(0, description="Heavy hits that it inflicts")
    range: Few = Field(0, description="Its range in hexes")
    modifier: Modifier = Field(0, description="Added to rolls against it")
    pop_ups: Few = Field(0, description="Counters in the pop-up cup")

    armed: Derived[bool] = derived()

    def __post_init__(self) -> None:
        derive(self, armed=self.light + self.heavy > 0)


@slotted
class SpecialNote:
    kind: NoteKind = Field(
        "nothing",
        description="What changes: loiter, pop-ups, stand-off and stress in missions against it; its own advance; "
        "that of the Assault battalions that it commands; the SO that it drains daily; or the SO of its spoils",
    )
    amount: Modifier = Field(0, description="By how much")


@slotted
class BattalionCard(Entry):
    code: Annotated[str, Field(max_length=4)] = Field("", description="The mark on its counter, such as 3A")
    role: Role = Field(description="Its deck")
    vp: Annotated[int, Field(ge=1, le=99)] = Field(description="VP for destroying it")
    units: Units = Field(description="Its enemy units, and how many of each")
    half: Small = Field(description="At this many points or fewer it is at Half")
    destroyed: Small = Field(description="At this many points or fewer it is destroyed")
    fixed: bool = Field(False, description="It never moves")
    band: BandId | None = Field(None, description="Where it starts, if not where its deck does")
    note: SpecialNote = Field(SpecialNote(), description="Its special note")


@slotted
class DayEffect:
    kind: Literal[
        "nothing", "so", "vp", "stress", "battalion", "loiter", "stand-off", "attack", "pop-ups", "advance"
    ] = Field("nothing", description="What changes, for the whole squadron or the whole day")
    amount: Modifier = Field(0, description="By how much")


@slotted
class Reward:
    kind: Literal["nothing", "so", "vp", "stress", "xp"] = Field(
        "nothing", description="What changes; stress and XP are for each pilot who flew"
    )
    amount: Modifier = Field(0, description="By how much")


@slotted
class TargetBound:
    kind: Literal[
        "nothing", "so", "vp", "stress", "loiter", "light-hits", "heavy-hits", "add-aaa", "remove-enemies", "fast-start"
    ] = Field("nothing", description="What happens")
    amount: Modifier = Field(0, description="How many, or by how much")
    discard: Few = Field(0, description="WP to discard: this avoids hits, and is the price of any other effect")


@slotted
class HomeBound:
    kind: Literal["nothing", "so", "vp", "stress", "xp", "one-pilot-xp", "light-hits", "heavy-hits"] = Field(
        "nothing", description="What happens"
    )
    amount: Modifier = Field(0, description="How many, or by how much")
    discard: Few = Field(0, description="WP to discard: this avoids hits, and is the price of any other effect")


@slotted
class AssaultCard(Entry):
    vp: Small = Field(description="VP won by success, and lost by failure")
    band: BandId = Field(description="Where the mission is flown")
    goal: Goal = Field(description="The objective's keyword")
    objective: Label = Field(description="The objective counter's name")
    same_hex: Units = Field(description="Enemies in the objective's hex")
    elsewhere: Units = Field({}, description="Enemies placed at random")
    loiter: Modifier = Field(0, description="Extra loiter turns")
    on_draw: DayEffect = Field(DayEffect(), description="Gained when the card is drawn")
    success: Reward = Field(Reward(), description="The Success bonus")


@slotted
class Condition(Entry):
    terms: Literal["always", "may-pay", "pay-to-avoid"] = Field("always", description="When the effect applies")
    cost: Small = Field(0, description="The payment in SO")
    effect: DayEffect = Field(DayEffect(), description="Its effect")
    copies: Few = Field(1, description="Cards in the deck")


@slotted
class EventCard(Entry):
    target_bound: TargetBound = Field(TargetBound(), description="On the way out")
    home_bound: HomeBound = Field(HomeBound(), description="On the way home")
    copies: Few = Field(1, description="Cards in the deck")


@slotted
class HitFace(Entry):
    side: Literal["light", "heavy"] = Field(description="The yellow or the red face")
    effect: Literal["nothing", "stress", "killed", "wounded", Passing, Damage] = Field(description="What it does")
    amount: Few = Field(0, description="Stress gained, or the penalty to attacks")
    ignored_by: Id | None = Field(None, description="The core type that it names, such as ah-1")
    copies: Few = Field(1, description="Counters with this face")


@slotted
class GroundHit(Entry):
    hits: Few = Field(description="Hits on the soldier")
    copies: Few = Field(description="Counters in the cup")


@slotted
class Skills:
    fast: bool = Field(False, description="Acts before the enemy")
    strike: Modifier = Field(0, description="Added to attacks at range 0")
    stand_off: Modifier = Field(0, description="Added to attacks at range 1 or more")
    cool: Few = Field(0, description="Stress shed after a mission")
    evasive: Few = Field(0, description="Hits cancelled each turn")
    okay: Small = Field(description="The most stress at which he is Okay")
    shaken: Small = Field(description="The most stress at which he is only Shaken")
    xp: Small = Field(0, description="XP needed for the next level; 0 if there is none")


@slotted
class Profile(Entry):
    levels: dict[Level, Skills] = Field(min_length=6, description="The card's figures at each level")


@slotted
class PilotCard(Entry):
    crew: Id = Field(description="The type that he flies, such as ah-64")
    profile: Id = Field(description="The profile that holds his figures")


@slotted
class CampaignCard(Entry):
    year: Year = Field(description="No later aircraft may be bought")
    battalion_vp: Small = Field(description="Battalions are drawn until their VP reach this")
    tiles: tuple[Id, ...] = Field(min_length=10, max_length=10, description="Its ten terrain tiles")
    poor: Small = Field(description="Fewest VP for Poor")
    adequate: Small = Field(description="Fewest VP for Adequate")
    good: Small = Field(description="Fewest VP for Good")
    great: Small = Field(description="Fewest VP for Great")
    still_days: Few = Field(0, description="Opening days on which no battalion moves")
    no_enemy: Modifier = Field(0, description="No Enemy counters added to the pop-up cup")


@slotted
class Situation(Entry):
    so: Small = Field(description="SO at the start")
    days: Annotated[int, Field(ge=1, le=20)] = Field(description="Its length")
    daily_so: Small = Field(description="SO gained each evening")
    quotas: tuple[Small, ...] = Field((), max_length=20, description="Battalion VP to destroy on day 1, day 2, ...")
    quota_vp: Small = Field(0, description="VP lost for a missed quota")


@slotted
class Tile(Entry):
    ridges: tuple[Side, ...] = Field((), max_length=6, description="The hexsides that have a ridge")


@slotted
class Band(Entry):
    penalty: Few = Field(description="WP that each aircraft loses")
    stress: Few = Field(description="Stress for a mission there")
    so_lost: Few = Field(description="SO lost each day for each battalion there")


@slotted
class Advance(Entry):
    start: BandId = Field(description="Where such a battalion starts")
    retreat: Modifier = Field(description="It retreats on this roll or less")
    advance: Modifier = Field(description="It advances on this roll or more")


@slotted
class Result(Entry):
    """A row of a table. The row with the highest `at_least` that the roll reaches applies, or else the lowest."""

    at_least: Modifier = Field(description="The lowest modified roll for this row")
    stress: Modifier = Field(0, description="Stress gained")
    turns: Few = Field(0, description="Loiter turns gained, on the scout table")
    lost: bool = Field(False, description="The scout or the downed pilot is lost")


@slotted
class Figure(Entry):
    value: Small = Field(description="The figure")
    rule: Label = Field(description="The rule that uses it")


class Figures(Schema):
    scout_cost: Figure
    level_cost: Figure
    fueling_cost: Figure
    ordnance_per_so: Figure
    transport_per_so: Figure
    loiter_turns: Figure
    most_turns: Figure
    first_bingo: Figure
    second_bingo: Figure
    no_enemy: Figure
    hover_range: Figure
    penalty: Figure
    pylon_weight: Figure
    engine_crash: Figure
    wound_stress: Figure
    rest: Figure
    pilot_vp: Figure
    aircraft_vp: Figure
    repair_cost: Figure
    leave_cost: Figure
    leave_stress: Figure
    half_advance: Figure
    drone_evasive: Figure

    @field_validator("drone_evasive")
    @classmethod
    def _fits_a_pilots_card(cls, figure: Figure) -> Figure:
        if figure.value > MOST_OF_FEW:
            raise ValueError(f"its value should be at most {MOST_OF_FEW}, as a pilot's Evasive is")
        return figure


class Values(Schema):
    aircraft: dict[Id, AircraftType] = Field(max_length=100, description="Aircraft cards")
    weapons: dict[Id, Weapon] = Field(max_length=100, description="Weapon, cannon and soldier counters")
    assaults: dict[Id, AssaultCard] = Field(max_length=100, description="Air Assault cards")
    ground_hits: dict[Id, GroundHit] = Field(max_length=20, description="Ground Forces Hit counters")
    conditions: dict[Id, Condition] = Field(max_length=100, description="Special Condition cards")
    events: dict[Id, EventCard] = Field(max_length=100, description="Mission Event cards")
    battalions: dict[Id, BattalionCard] = Field(max_length=100, description="Battalion cards")
    enemies: dict[Id, EnemyType] = Field(max_length=100, description="Enemy and pop-up counters")
    hits: dict[Id, HitFace] = Field(max_length=200, description="The faces of the hit counters")
    pilots: dict[Id, PilotCard] = Field(max_length=300, description="Pilots")
    profiles: dict[Id, Profile] = Field(max_length=300, description="The figures on pilot cards")
    campaigns: dict[Id, CampaignCard] = Field(min_length=1, max_length=50, description="Campaign cards")
    situations: dict[Id, Situation] = Field(min_length=1, max_length=50, description="Situation cards")
    tiles: dict[Id, Tile] = Field(max_length=100, description="Terrain tiles")
    bands: dict[BandId, Band] = Field(min_length=5, description="The sector map")
    advances: dict[Role, Advance] = Field(min_length=3, description="Battalion movement")
    scouting: dict[Id, Result] = Field(min_length=1, max_length=20, description="The scout table")
    ridge_evasion: dict[Id, Result] = Field(min_length=1, max_length=20, description="The ridge evasion table")
    rescue: dict[Id, Result] = Field(min_length=1, max_length=20, description="The search and rescue table")
    figures: Figures = Field(description="Single figures of the rules")

    def slips(self, standard: Self) -> Iterator[tuple[str, str]]:
        types = [kind.crew for values in (standard, self) for kind in values.aircraft.values() if kind.crew]
        # An aircraft may not ask for a new type of pilot until there is one, so he may be typed by its id.
        types = list(dict.fromkeys([*types, *(id_ for id_ in self.aircraft if id_ not in standard.aircraft)]))
        named: dict[str, str | None] = {f"pilots.{id_}.crew": pilot.crew for id_, pilot in self.pilots.items()}
        named |= {f"aircraft.{id_}.negates_as": kind.negates_as for id_, kind in self.aircraft.items()}
        named |= {f"hits.{id_}.ignored_by": face.ignored_by for id_, face in self.hits.items()}
        for place, name in named.items():
            if name and name not in types:
                yield place, unknown("type of aircraft", name, types)


def look_up(table: dict[str, Result], roll: int) -> Result:
    rows = sorted(table.values(), key=lambda row: row.at_least)
    return next((row for row in reversed(rows) if roll >= row.at_least), rows[0])
