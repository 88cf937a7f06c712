"""The vehicles, infantry and guns that can be fielded."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from counterfire.files.schema import Id, Label, Schema, Source, Sourced
from counterfire.files.spelling import EntryOf

DATA = Path(__file__).parent / "data"

Nation = Literal["us", "german", "british", "soviet"]
Rating = Literal[
    "reluctant-conscript",
    "reluctant-trained",
    "reluctant-veteran",
    "confident-conscript",
    "confident-trained",
    "confident-veteran",
    "fearless-conscript",
    "fearless-trained",
    "fearless-veteran",
]
SpecialRule = Literal[
    "awkward-layout",
    "breakthrough-gun",
    "full-rof-moving",
    "gun-shield",
    "hen-and-chicks",
    "hull-mounted",
    "limited-vision",
    "no-he",
    "observer",
    "overloaded",
    "protected-ammo",
    "recce",
    "schurzen",
    "security",
    "semi-indirect",
    "slow-traverse",
    "smoke",
    "smoke-bombardment",
    "smooth-ride",
    "stabiliser",
    "unarmoured",
    "unreliable",
    "wide-tracks",
]
Art = Literal[
    "sherman",
    "sherman-long",
    "light",
    "open-turret",
    "howitzer",
    "panzer",
    "panther",
    "casemate",
    "tiger",
    "infantry",
    "gun",
]
Armour = Annotated[int, Field(ge=0, le=30)]
Points = Annotated[int, Field(ge=0, le=9999, description="The price in points.")]


class Entry(Sourced):
    name: Label = Field(description="Its full name.")
    source: Source = Field("house", description="Where the figures come from.")
    doubt: str = Field(default="", max_length=200, description="Why its figures may be wrong.")


class Weapon(Schema):
    range: int = Field(ge=1, le=200, description="How many inches it reaches.")
    rof: int = Field(default=1, ge=1, le=6, title="Rate of fire", description="The dice that it rolls when halted.")
    anti_tank: int = Field(ge=0, le=30, title="Anti-tank", description="Its Anti-tank rating.")
    firepower: int = Field(ge=1, le=6, description="The score that a Firepower test needs.")


class TeamType(Entry):
    code: str = Field(default="", max_length=12, title="Short name", description="What the table and the log call it.")
    art: Art = Field(default="sherman", title="Picture", description="The model that stands for it on the table.")
    kind: Literal["tank", "infantry", "gun"] = Field(
        default="tank", description="What sort of team it is; every vehicle counts as a tank."
    )
    points: Points = 0
    rating: Rating = Field(default="confident-trained", description="The rating that the price is for.")
    front: Armour = Field(default=0, title="Front armour", description="Its armour against shots from ahead.")
    side: Armour = Field(default=0, title="Side armour", description="Its armour against shots from the side or rear.")
    top: Armour = Field(default=0, title="Top armour", description="Its armour against bombardments and assaults.")
    mobility: Annotated[Id, EntryOf("mobility")] = Field(
        default="standard",
        description="Its row of the movement table, such as standard, half-tracked, wheeled or jeep.",
    )
    gun: Weapon | None = Field(
        default=None, title="Main gun", description="Its main gun, which a vehicle with machine-guns may go without."
    )
    bombardment: Weapon | None = Field(default=None, description="Its figures when it fires as artillery, if it can.")
    machine_guns: int = Field(
        default=2, ge=0, le=4, title="Machine-guns", description="How many rifle-calibre machine-guns a vehicle has."
    )
    fifty_cals: int = Field(
        default=0, ge=0, le=4, title=".50 cals", description="How many .50 cal machine-guns a vehicle has."
    )
    tank_assault: int = Field(default=2, ge=0, le=9, description="Its rating against tanks in an assault.")
    rules: tuple[SpecialRule, ...] = Field(
        default=(), title="Special rules", description="The special rules that it has."
    )

    @model_validator(mode="after")
    def _armed(self) -> Self:
        if not self.gun and (self.kind != "tank" or not self.machine_guns + self.fifty_cals):
            raise ValueError("needs a gun, unless it is a vehicle with machine-guns")
        return self

    @property
    def escort(self) -> bool:
        """An observer or a security section goes with a platoon, but carries neither its commander nor the ace."""
        return "observer" in self.rules or "security" in self.rules

    @property
    def armoured(self) -> bool:
        return self.kind == "tank" and "unarmoured" not in self.rules

    @property
    def turreted(self) -> bool:
        return self.kind == "tank" and self.gun is not None and "hull-mounted" not in self.rules
