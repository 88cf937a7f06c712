"""What never changes during a battle: the players, their teams, the ground and the figures."""

from dataclasses import dataclass

from counterfire.games.tank_aces.ground import Ground
from counterfire.games.tank_aces.layouts import Layout
from counterfire.games.tank_aces.plan import OWN_RULE, STANDARD, Plan, Role
from counterfire.games.tank_aces.scenario import CampaignLink, ScenarioFile
from counterfire.games.tank_aces.values import Mobility, Values
from counterfire.games.tank_aces.vehicles import TeamType

SIDES = ("allies", "axis")
SIDE_NAMES = {"allies": "Allies", "axis": "Axis"}
OPPOSITE = {"allies": "axis", "axis": "allies"}
AMBUSH_PARTY = "ambush"
"""The role of teams that an ability brings on for one turn."""


def side_in(role: Role, attacking_side: str) -> str:
    return attacking_side if role == "attacker" else OPPOSITE[attacking_side]


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A team as it is listed in its force. Distances are in hundredths of an inch."""

    id: str
    name: str
    seat: str
    side: str
    nation: str
    platoon: str
    role: str
    type: TeamType
    mobility: Mobility
    rating: str
    motivation: int
    skill: int
    hit_on: int
    command: int
    long: int
    wide: int
    radius: int
    """No part of it is farther than this from its centre."""
    core: int
    """All that is this near to its centre is part of it."""
    tank: bool
    starts_as_ace: bool = False

    @property
    def spots_for(self) -> str:
        """An observer's battery. He acts apart from it (F-46)."""
        return self.platoon if "observer" in self.type.rules else ""


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    seat: str
    name: str
    side: str
    ace: str
    force: str
    abilities: tuple[str, ...]
    """The ids of their rules, such as TA-A25."""


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    scenario: ScenarioFile
    values: Values
    ground: Ground
    players: dict[str, Player]
    units: dict[str, Unit]
    scores: dict[str, int]
    """The figures, read as scores on a die."""
    lengths: dict[str, int]
    """The figures, read as distances."""
    light: str
    turn_limit: int
    tactical_edges: bool
    link: CampaignLink | None
    open_edges: bool = False
    standing_orders: bool = False
    most_armour: int | None = None
    """The house limit, if it is in force."""
    posts_stay_held: bool = False
    plan: Plan | None = None
    """Scrapyard and the finale have none."""
    layouts: tuple[Layout, ...] = ()

    @property
    def stated(self) -> Plan:
        """The plan, for the rules that only a mission with one comes to."""
        assert self.plan
        return self.plan

    @property
    def own_mission(self) -> bool:
        return self.scenario.mission is self.plan

    @property
    def mission_rule(self) -> str:
        return STANDARD[mission] if isinstance(mission := self.scenario.mission, str) else OWN_RULE

    @property
    def meeting_engagement(self) -> bool:
        return not self.plan or self.plan.meeting_engagement

    @property
    def platoons(self) -> bool:
        """Before campaign turn 3 every tank fights on its own (TA-B1), and there is no morale (TA-B4)."""
        return self.scenario.campaign_turn == 3

    def who_sees_edges_of(self, seat: str) -> tuple[str, ...]:
        return tuple(self.players) if self.open_edges else (seat,)

    def seats(self, side: str) -> list[str]:
        return [seat for seat, player in self.players.items() if player.side == side]

    def side_of(self, who: str) -> str:
        """Of a team or a seat."""
        return (self.units.get(who) or self.players[who]).side

    def side_name(self, side: str) -> str:
        first, *more = self.seats(side)
        return SIDE_NAMES[side] if more else self.players[first].name
