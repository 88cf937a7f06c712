"""A mission as a file states it (F-100). Distances are in inches, from the table's north-west corner."""

import re
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from counterfire.engine import Json
from counterfire.files.disk import read_toml
from counterfire.files.schema import Schema, validate
from counterfire.gamebase.open_table.features import Area, Spot
from counterfire.games.tank_aces.vehicles import DATA

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
OTHER_ROLE: dict[Role, Role] = {"attacker": "defender", "defender": "attacker"}

MOST_TURNS = 30
TABLE_DEPTH = 48
"""Every table's inches from north to south (TA-B7)."""
SHARES = {
    "none": Fraction(0),
    "a-third": Fraction(1, 3),
    "half": Fraction(1, 2),
    "two-thirds": Fraction(2, 3),
    "all": Fraction(1),
}
STANDARD = {"free-for-all": "F-89", "encounter": "F-90", "dust-up": "F-91"}
"""The missions in `data/missions`, with their rules."""
OWN_RULE = "F-100"


class Aim(Schema):
    """What fixed objectives and placed ones have alike."""

    name: str = Field("", max_length=40, description="What the board and the log call it, such as The bridge.")
    taken_by: Literal["attacker", "defender", "either"] = Field(
        "attacker", description="Who must take it, while the other side must keep him from it."
    )
    from_turn: int = Field(1, ge=1, le=MOST_TURNS, description="The first turn in which taking it counts.")

    @property
    def in_a_sentence(self) -> str:
        return re.sub(r"^The ", "the ", self.name)

    def is_for(self, role: Role) -> bool:
        return self.taken_by in (role, "either")


class Objective(Aim):
    """An objective at a fixed place. A side takes it with a team within 4", while no enemy is as near."""

    at: Spot = Field(title="Place", description="Its inches east and south of the north-west corner.")


class ObjectiveZone(Area, Aim):
    """An objective that a player places, and the zone in which he must put it."""

    placed_by: Role = Field("attacker", description="Who places it.")


class Orders(Schema):
    """Where one side deploys, what it holds in reserve and what it must take."""

    aim: str = Field("", max_length=200, description="Its task in the briefing, which is otherwise worded for you.")
    zones: tuple[Area, ...] = Field(
        min_length=1, max_length=8, title="Deployment zones", description="Each team deploys wholly in one of these."
    )
    dug_in: bool = Field(False, description="Its infantry and guns are dug in where they deploy.")
    objectives_needed: int = Field(1, ge=1, le=8, description="How many objectives it must have at once to win.")
    reserves: Literal["none", "a-third", "half", "two-thirds", "all"] = Field(
        "none", title="Share in reserve", description="The least share of its platoons that start off the table."
    )
    reserve_platoons: tuple[Annotated[int, Field(ge=1, le=20)], ...] = Field(
        (),
        max_length=20,
        title="Platoons in reserve",
        description="Platoons that always start in reserve, by their number in the force's list.",
    )
    reserves_from_turn: int = Field(
        1, ge=1, le=MOST_TURNS, description="The turn of the first die for reserves; each later turn adds a die."
    )
    entries: tuple[Area, ...] = Field(
        (),
        max_length=8,
        title="Entry zones",
        description="Where its reserves come on; without any, along the table edge nearest to its first zone.",
    )
    scattered: bool = Field(
        False, description="A die picks among three entry zones, listed as left, centre and right, for each platoon."
    )

    @property
    def has_reserves(self) -> bool:
        return bool(self.reserve_platoons or SHARES[self.reserves])


class Plan(Schema):
    """A mission of your own, between an attacker and a defender."""

    model_config = ConfigDict(title="Mission")

    table_length: int = Field(72, ge=48, le=144, description='Its inches from west to east; every table is 48" deep.')
    attacking_side: Literal["roll", "allies", "axis"] = Field("roll", description="Who attacks, or a roll-off for it.")
    attacker_picks: Literal["nothing", "edge", "corner"] = Field(
        "nothing",
        description="With an edge he may turn all the zones half round, and with a corner he may also mirror them.",
    )
    deploys_first: Role = Field("attacker", description="Who begins to deploy.")
    deployment: Literal["by-turns", "whole-force"] = Field(
        "by-turns", description="The sides take turns to place a platoon, or each places its whole force at once."
    )
    clear_centre: int = Field(
        0, ge=0, le=24, description="No team deploys, and no objective is placed, within these inches of the centre."
    )
    moves_first: Literal["roll", "attacker", "defender"] = Field(
        "roll", description="Who has the first turn, or a roll-off for it."
    )
    meeting_engagement: bool = Field(
        False, description="In the very first turn, all teams shoot as if they had moved, and cannot bombard."
    )
    tactical_edges: bool = Field(True, title="Tactical Edges", description="The players place four Edges to fight for.")
    turn_limit: int = Field(12, ge=1, le=MOST_TURNS, description="How many turns each side has.")
    sudden_victory: bool = Field(
        True, description="A side wins as soon as it starts a turn with the objectives that it needs."
    )
    company_morale: bool = Field(
        True, description="A company that has lost more platoons than it has on the table tests, or loses."
    )
    at_turn_limit: Literal["draw", "defender-wins", "attacker-wins", "most-objectives"] = Field(
        "draw",
        title="At the turn limit",
        description="The result when time is up; a side that is named still loses if the other then has what it needs.",
    )
    attacker: Orders = Field(description="The attacker's zones, reserves and task.")
    defender: Orders = Field(description="The defender's zones, reserves and task.")
    objectives: tuple[Objective, ...] = Field((), max_length=8, description="The objectives at fixed places.")
    objective_zones: tuple[ObjectiveZone, ...] = Field(
        (), max_length=8, description="The objectives that the players place, in the order in which they do."
    )

    def orders(self, role: Role) -> Orders:
        return self.attacker if role == "attacker" else self.defender

    @property
    def aims(self) -> tuple[Aim, ...]:
        """All the objectives, in the order in which they come on to the table."""
        return *self.objectives, *self.objective_zones

    def aims_of(self, role: Role) -> list[Aim]:
        return [aim for aim in self.aims if aim.is_for(role)]


def standard_data(name: str) -> Json:
    """A standard mission as its file states it, from which a mission of one's own can start."""
    return read_toml(DATA / "missions" / f"{name}.toml")


@cache
def _standard(name: str) -> Plan:
    return validate(Plan, standard_data(name))


def plan_of(mission: str | Plan) -> Plan | None:
    """Scrapyard and the finale have none, as they are won by rules of their own."""
    return mission if isinstance(mission, Plan) else _standard(mission) if mission in STANDARD else None
