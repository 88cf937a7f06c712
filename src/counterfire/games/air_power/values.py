"""Every figure of the game, as `data/values.toml` gives it and an override may correct it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Schema, Sourced, validate

MOST_DICE = 20
Dice = Annotated[int, Field(ge=0, le=MOST_DICE)]
Inches = Annotated[int, Field(ge=0, le=120)]
Needs = Annotated[int, Field(ge=2, le=6)]
Count = Annotated[int, Field(ge=1, le=9)]
Cover = Literal["none", "light", "medium", "heavy"]


class Entry(Sourced):
    name: Label


class UnitType(Entry):
    code: Annotated[
        str, Field(min_length=1, max_length=8, description="What the table calls it, if its name is too long.")
    ]
    kind: Literal["tank", "half-track", "truck", "infantry", "gun"] = Field(description="What it moves and looks like.")
    target: Literal["AT", "FP"] = Field(description="Whether Anti-Tank or Firepower dice hurt it.")
    move: Inches = Field(description="The fixed part of a move, in inches.")
    move_factor: Count = Field(1, description="What the move die is multiplied by.")
    reaction: tuple[Dice, ...] = Field(min_length=1, max_length=2, description="Reaction Dice: direct fire, artillery.")
    range: tuple[Inches, Inches, Inches] = Field(description="The limits of close, effective and long range.")
    firepower: Dice = Field(description="Dice against FP targets.")
    anti_tank: Dice = Field(description="Dice against AT targets.")
    anti_tank_range: Inches = Field(0, description="A shorter limit for its Anti-Tank dice, or 0.")
    flak: Dice = Field(0, description="Anti-aircraft dice.")
    flak_range: Inches = Field(0, description="Anti-aircraft range, in inches.")
    cohesion: Count = Field(3, description="The Disruption that disperses it.")
    recon: bool = Field(False, description="It spots better, and may join a full Command Group.")
    fires_ahead: bool = Field(False, description="It fires only into the 180 degrees to its front.")
    tank_destroyer: bool = Field(False, description="It fights a close assault as badly as a gun does.")
    points: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        None, description="Its price in the force builder. Without one, it is priced by its figures."
    )

    @property
    def vehicle(self) -> bool:
        return self.kind not in ("infantry", "gun")

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if list(self.range) != sorted(self.range):
            raise ValueError("range should rise from close to long, as in [8, 16, 32]")
        return self


class Aircraft(Entry):
    firepower: Dice = Field(description="Attack Dice against FP targets and Blinds.")
    anti_tank: Dice = Field(description="Attack Dice against AT targets.")
    reaction: Dice = Field(description="Reaction Dice against flak.")
    cohesion: Count = Field(3, description="The Disruption that disperses it.")


class Terrain(Entry):
    cover: Cover = Field("none", description="The cover of a unit whose centre is in it.")
    covers_vehicles: bool = Field(True, description="Vehicles get its cover too.")
    slows: Literal["none", "vehicles", "all"] = Field("none", description="For whom each inch counts double.")
    crossing: Inches = Field(0, description="Inches that it costs to cross.")
    screens: bool = Field(False, description="Sight goes only a little way in or out, and never through.")
    high: bool = Field(False, description="It blocks sight between lower units.")


class Fire(Entry):
    needs: Needs = Field(description="The usual target number.")
    suppressed_needs: Needs = Field(description="What a suppressed unit's Reaction Dice need.")
    light: Dice = Field(description="Reaction Dice for light cover.")
    medium: Dice = Field(description="Reaction Dice for medium cover.")
    heavy: Dice = Field(description="Reaction Dice for heavy cover.")
    fall_back: Inches = Field(description="Inches that a unit is Forced Back, before the dice.")
    sight_depth: Inches = Field(description="Inches that sight reaches into woods and villages.")
    artillery: Dice = Field(description="A battery's dice.")

    def cover_dice(self, cover: Cover) -> int:
        return {"none": 0, "light": self.light, "medium": self.medium, "heavy": self.heavy}[cover]


class Command(Entry):
    group: Count = Field(description="The most units in a Command Group.")
    radius: Inches = Field(description="Inches from the centre of a group's leader.")
    opposition: Dice = Field(description="Dice against a rally, a call for artillery or a morale check.")


class Assault(Entry):
    first_round: Dice = Field(description="What the attacker takes off its target number in the first round.")
    overrun: Dice = Field(description="What a tank takes off it as well, against a soft unit in the open.")
    ill_suited: Dice = Field(description="What guns and tank destroyers add to it, and Firepower against armour.")
    cover: Dice = Field(description="What the attacker adds to it against medium or heavy cover.")
    tank_in_cover: Dice = Field(description="What a tank adds as well, against infantry in medium cover.")


class Smoke(Entry):
    radius: Inches = Field(description="Inches from the middle of a smoke screen to its edge.")
    turns: Count = Field(description="The turns that it lasts, counting the one in which it is laid.")


class TakeAndHold(Entry):
    morale: Dice = Field(description="Morale Points for capturing the objective.")
    morale_if_broken: Dice = Field(description="What a side that has none gets instead.")


class Concealment(Entry):
    blind_move: Inches = Field(description="The fixed part of a Blind's move.")
    blind_seen: Inches = Field(description="A Blind in sight is revealed within this range.")
    hidden_seen: Inches = Field(description="A hidden unit is revealed within this range.")
    spotting_range: Inches = Field(description="The range of spotting.")
    spotting: Dice = Field(description="A unit's spotting dice.")
    recon_spotting: Dice = Field(description="A recon unit's spotting dice.")
    hiding: Dice = Field(description="Dice against being spotted, before cover.")


class Air(Entry):
    needs: Needs = Field(description="What Attack Dice need against a unit.")
    blind_needs: Needs = Field(description="What both sides need in an attack on a Blind.")
    blind_reaction: Dice = Field(description="A Blind's Reaction Dice.")
    friendly_fire: Inches = Field(description="How far from the target friendly fire reaches.")
    most_aircraft: Count = Field(description="The most aircraft in a turn.")
    poor_weather: Dice = Field(description="Air Power Dice that poor weather costs each side.")
    recon_dice: Dice = Field(description="Dice of aerial reconnaissance.")
    recon_range: Inches = Field(description="Inches that aerial reconnaissance searches.")


class Values(Schema):
    units: dict[Id, UnitType]
    aircraft: dict[Id, Aircraft]
    terrain: dict[Id, Terrain]
    fire: Fire
    command: Command
    assault: Assault
    smoke: Smoke
    take_and_hold: TakeAndHold
    concealment: Concealment
    air: Air


@cache
def standard_values() -> Values:
    return validate(Values, read_toml(Path(__file__).parent / "data" / "values.toml"))
