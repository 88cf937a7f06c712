"""The shape of the data files: units, terrain and tables."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from counterfire.files.schema import Id, Label, Schema, Source

Mode = Literal["infantry", "marine", "gev", "light", "heavy", "ogre", "wheeled", "fixed", "copter", "plane"]
CombatResult = Literal["NE", "D", "X"]
Column = Literal["1-2", "1-1", "2-1", "3-1", "4-1"]
Speed = Annotated[str, Field(pattern=r"^[1-9]/[1-9]$")]
Small = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=20)]
Cost = Annotated[int, Field(ge=0, le=99)] | Annotated[str, Field(pattern=r"^[1-9]/[236]$")]
Factor = Annotated[float, Field(ge=0, le=1, multiple_of=0.25)]


class Sourced(Schema):
    rule: Label
    source: Source
    house: tuple[Label, ...] = ()

    def source_of(self, figure: str) -> Source:
        return "house" if figure in self.house else self.source


class Weapon(Schema):
    attack: Small
    range: Small
    barrels: Positive = 1
    shots: Positive | None = None
    at_planes: Factor = 0
    at_submerged: Factor = 0
    anti_aircraft: bool = False
    antipersonnel: bool = False
    overrun_only: bool = False


class UnitType(Sourced):
    name: Label
    code: Label
    mode: Mode
    defence: Small
    spillover_defence: Small = 0
    move: Annotated[tuple[Positive, ...], Field(max_length=2)] = ()
    cost: Cost = 0
    points: Small
    weapons: dict[Id, Weapon] = Field(default={}, max_length=8)
    one_weapon_a_turn: bool = False
    speeds: tuple[Speed, ...] = ()
    bombloads: Small = 0
    afterburners: Small = 0

    @cached_property
    def infantry(self) -> bool:
        return self.mode in ("infantry", "marine")

    @cached_property
    def sixths(self) -> int:
        """The cost in sixths of an armour unit, so that halves and thirds add up exactly."""
        return int(Fraction(self.cost) * 6)

    @model_validator(mode="after")
    def _planes_have_speeds(self) -> Self:
        if (self.mode == "plane") != bool(self.speeds):
            raise ValueError("planes, and only planes, have speeds")
        return self


class Terrain(Sourced):
    name: Label
    letter: Annotated[str, Field(pattern=r"^[a-z.]$")]
    cost: dict[Mode, Positive]
    stops: tuple[Mode, ...] = ()
    disables: tuple[Mode, ...] = ()
    sticks: tuple[Mode, ...] = ()
    cover: dict[Literal["infantry", "marine", "other"], Positive] = Field(default={})
    least_defence: Small = 0


class CombatResults(Sourced):
    columns: dict[Column, Annotated[tuple[CombatResult, ...], Field(min_length=6, max_length=6)]] = Field(min_length=5)

    @model_validator(mode="after")
    def _every_column_can_hurt(self) -> Self:
        # Otherwise an overrun could go on for ever.
        if any(set(results) == {"NE"} for results in self.columns.values()):
            raise ValueError("every column needs a D or an X")
        return self


class Turning(Sourced):
    straight: dict[Speed, Positive]
    afterburner: Speed


class Figure(Sourced):
    name: Label
    value: Positive


class Figures(Schema):
    bombload: Figure
    ground_stack: Figure
    air_stack: Figure
    hazard: Figure
    recovery: Figure


class Values(Schema):
    units: dict[Id, UnitType]
    terrain: dict[Id, Terrain]
    combat_results: CombatResults
    turning: Turning
    figures: Figures

    @model_validator(mode="after")
    def _speeds_can_turn(self) -> Self:
        speeds = {self.turning.afterburner, *(speed for unit in self.units.values() for speed in unit.speeds)}
        if missing := sorted(speeds - set(self.turning.straight)):
            raise ValueError(f"the turning table has no row for speed {missing[0]}")
        return self
