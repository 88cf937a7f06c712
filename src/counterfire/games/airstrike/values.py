"""The shape of the data files: units, terrain and tables."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Schema, validate
from counterfire.files.slotted import Derived, SlottedSourced, derive, derived, slotted

_DATA = Path(__file__).parent / "data"

Mode = Literal["infantry", "marine", "gev", "light", "heavy", "ogre", "wheeled", "fixed", "building", "copter", "plane"]
CombatResult = Literal["NE", "D", "X"]
Column = Literal["1-2", "1-1", "2-1", "3-1", "4-1"]
Speed = Annotated[str, Field(pattern=r"^[1-9]/[1-9]$")]
Small = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=20)]
Cost = Annotated[int, Field(ge=0, le=99)] | Annotated[str, Field(pattern=r"^[1-9]/[236]$")]
Factor = Annotated[float, Field(ge=0, le=1, multiple_of=0.25)]


Points = Annotated[int, Field(ge=0, le=999)]
Blow = Column | Literal["X", "-"]
BlastRow = Literal[
    "gev", "defence-1", "defence-2", "defence-3", "infantry", "town", "road", "ogre", "building-20", "building-50",
    "building-over-50",
]  # fmt: skip


@slotted
class Entry(SlottedSourced):
    rule: Label = Field(description="The id of the rule that gives these figures.")


@slotted
class Weapon:
    attack: Small = Field(description="Attack strength of each barrel or squad.")
    range: Small = Field(description="Range in hexes.")
    barrels: Positive = Field(1, description="How many the unit has; each may fire apart.")
    shots: Annotated[int, Field(ge=1, le=99)] | None = Field(None, description="Shots for the whole game, if limited.")
    at_planes: Factor = Field(0, description="Multiplies its attack on planes; at 0 it cannot fire at them.")
    at_submerged: Factor = Field(0, description="Multiplies its attack on a submerged target.")
    anti_aircraft: bool = Field(False, description="Halved against ground units.")
    antipersonnel: bool = Field(False, description="Hurts only infantry and targets with no defence.")
    overrun_only: bool = Field(False, description="Fires only in an overrun.")
    beam: Literal["laser", "tower"] | None = Field(None, description="A laser, which needs a line of fire.")
    defence: Small = Field(0, description="On an Ogre, the defence of each one.")
    points: Small = Field(0, description="On an Ogre, what the enemy scores for each one.")


@slotted
class UnitType(Entry):
    name: Label = Field(description="Its name on the page.")
    code: Label = Field(description="Its short name on the counter.")
    mode: Mode = Field(description="How it moves: its column of the terrain table.")
    defence: Small = Field(0, description="Defence strength; for infantry, of each squad.")
    spillover_defence: Small = Field(0, description="Its least defence against spillover.")
    move: tuple[Positive, ...] = Field((), max_length=2, description="Movement points, and those of a second move.")
    cost: Cost = Field(0, description="Price in armour units, such as 2 or '1/2'.")
    points: Points = Field(description="What the enemy scores for it; for infantry, for each squad.")
    weapons: dict[Id, Weapon] = Field(default={}, max_length=8, description="Its weapons; the usual one is 'gun'.")
    one_weapon_a_turn: bool = Field(False, description="It uses only one of its weapons in a turn.")
    speeds: tuple[Speed, ...] = Field((), description="A plane's speeds, such as '5/4'.")
    bombloads: Small = Field(0, description="Bombloads for the whole game.")
    afterburners: Small = Field(0, description="Turns of afterburner.")
    treads: Small = Field(0, description="Tread units. A unit that has any is an Ogre, with a record sheet.")
    size: Small = Field(0, description="An Ogre's or superheavy's size, for ramming.")
    sp: Points = Field(0, description="A building's structure points.")
    shelters: bool = Field(False, description="Infantry may enter this building.")
    riders: Annotated[int, Field(ge=0, le=3)] = Field(0, description="Squads that may ride on it.")
    enclosed: bool = Field(False, description="Its riders cannot fire, and share its fate.")
    hold: Small = Field(0, description="A copter's room for cargo, in armour units.")
    troop_bay: bool = Field(False, description="It may swap bombloads for squads that jump.")
    jumps: bool = Field(False, description="These squads jump from aircraft.")
    engineers: bool = Field(False, description="These squads build and demolish.")
    cruise_missile: bool = Field(False, description="It carries a cruise missile.")
    points_empty: Points = Field(0, description="What the enemy scores for it once its cruise missile is gone.")
    ram_treads: Small = Field(0, description="Treads that it takes from an Ogre by ramming.")
    ram_dice: Small = Field(0, description="Dice of treads that it takes from an Ogre by ramming.")
    ram_building_dice: Small = Field(0, description="Dice of structure points that it takes by ramming.")
    rammed_treads: Small = Field(1, description="Treads that an Ogre loses by ramming it.")

    building: Derived[bool] = derived()
    command_post: Derived[bool] = derived()
    infantry: Derived[bool] = derived()
    transport: Derived[bool] = derived()
    """It is built to carry, unlike a tank that takes a rider."""
    first_move: Derived[int] = derived()
    second_move: Derived[int] = derived()
    longest_range: Derived[int] = derived()
    """Below 0 if it is unarmed."""
    sixths: Derived[int] = derived()
    """The cost in sixths of an armour unit, so that halves and thirds add up exactly."""

    def __post_init__(self) -> None:
        derive(
            self,
            building=self.mode == "building",
            command_post=any(weapon.overrun_only for weapon in self.weapons.values()),
            infantry=self.mode in ("infantry", "marine"),
            transport=self.hold > 0 or self.riders > 1,
            first_move=self.move[0] if self.move else 0,
            second_move=self.move[1] if len(self.move) > 1 and not self.treads else 0,
            longest_range=max((weapon.range for weapon in self.weapons.values()), default=-1),
            sixths=int(Fraction(self.cost) * 6),
        )

    @model_validator(mode="after")
    def _figures_fit_the_mode(self) -> Self:
        if (self.mode == "plane") != bool(self.speeds):
            raise ValueError("planes, and only planes, have speeds")
        if self.building != bool(self.sp):
            raise ValueError("buildings, and only buildings, have sp")
        if self.treads and (self.mode != "ogre" or not self.move):
            raise ValueError("a unit with treads has the mode 'ogre', and a move")
        return self


@slotted
class Terrain(Entry):
    name: Label = Field(description="Its name on the page.")
    letter: str = Field(pattern=r"^[a-z.]$", description="The letter that stands for it in map files.")
    cost: dict[Mode, Positive] = Field(description="Movement points to enter. A mode that is left out may not.")
    stops: tuple[Mode, ...] = Field((), description="The modes whose movement it ends for the turn.")
    disables: tuple[Mode, ...] = Field((), description="The modes that it may disable.")
    sticks: tuple[Mode, ...] = Field((), description="The modes that may stick in it.")
    cover: dict[Literal["infantry", "marine", "other"], Positive] = Field(default={}, description="Multiplies defence.")
    least_defence: Small = Field(0, description="A lower defence counts as this.")
    blast_cover: Small = Field(0, description="Hexes that it adds to a unit's distance from a cruise missile.")

    def usual_cover(self, infantry: bool) -> int:
        """What it multiplies the defence of ordinary infantry by, or of anything else. Marines may differ."""
        return self.cover.get("infantry" if infantry else "other", 1)

    blocks_lasers: bool = Field(False, description="It blocks a laser, and hides units from a laser tower.")


@slotted
class CombatResults(Entry):
    columns: dict[Column, Annotated[tuple[CombatResult, ...], Field(min_length=6, max_length=6)]] = Field(
        min_length=5, description="For each column, the results of a roll of 1 to 6."
    )

    @model_validator(mode="after")
    def _every_column_can_hurt(self) -> Self:
        # Otherwise an overrun could go on for ever.
        if any(set(results) == {"NE"} for results in self.columns.values()):
            raise ValueError("every column needs a D or an X")
        return self


@slotted
class Turning(Entry):
    straight: dict[Speed, Positive] = Field(description="For each speed, the hexes flown straight before a turn.")
    afterburner: Speed = Field(description="The speed on afterburner.")


@slotted
class Blast(Entry):
    rows: dict[BlastRow, Annotated[tuple[Blow, ...], Field(min_length=6, max_length=6)]] = Field(
        min_length=11, description="For each kind of target, the attack at 1 to 6 hexes from a cruise missile."
    )


@slotted
class Figure(Entry):
    name: Label = Field(description="What the figure is.")
    value: int = Field(ge=1, le=99, description="The figure.")


class Figures(Schema):
    bombload: Figure
    ground_stack: Figure
    air_stack: Figure
    hazard: Figure
    recovery: Figure
    hex_defence: Figure
    stream_bridge: Figure
    river_bridge: Figure
    laser_damaged: Figure
    shelter: Figure
    collateral: Figure
    cloud_turns: Figure
    intercept_light: Figure
    intercept_heavy: Figure
    intercept_battery: Figure
    intercept_missile: Figure
    stop_missile: Figure


class Values(Schema):
    units: dict[Id, UnitType] = Field(description="Units, Ogres and buildings, by id.")
    terrain: dict[Id, Terrain] = Field(description="Kinds of terrain, by id.")
    blast: Blast
    combat_results: CombatResults
    turning: Turning
    figures: Figures

    @model_validator(mode="after")
    def _speeds_can_turn(self) -> Self:
        speeds = {self.turning.afterburner, *(speed for unit in self.units.values() for speed in unit.speeds)}
        if missing := sorted(speeds - set(self.turning.straight)):
            raise ValueError(f"the turning table has no row for speed {missing[0]}")
        return self


@cache
def standard_values() -> Values:
    units = read_toml(_DATA / "units.toml") | read_toml(_DATA / "ogres.toml") | read_toml(_DATA / "buildings.toml")
    data = {"units": units, "terrain": read_toml(_DATA / "terrain.toml")}
    return validate(Values, data | read_toml(_DATA / "tables.toml"))
