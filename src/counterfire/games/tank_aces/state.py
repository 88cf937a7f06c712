"""A battle's position."""

from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, Any, NamedTuple, Self, get_args

from pydantic import Field

from counterfire.engine import BadInput, Json, Secret, immutable
from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems
from counterfire.gamebase import declaring
from counterfire.gamebase.declaring import Fixed
from counterfire.gamebase.state import declared
from counterfire.games.tank_aces.caches import StateWithCaches
from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.layouts import Layout
from counterfire.games.tank_aces.plan import Role
from counterfire.games.tank_aces.scenario import Light
from counterfire.games.tank_aces.setting import OPPOSITE, SIDES, Setting, Unit, side_in
from counterfire.space import plane
from counterfire.space.plane import Point, Region

Number = Annotated[int, Field(ge=-100_000, le=100_000)]
Angle = Annotated[int, Field(ge=0, le=359)]
At = tuple[Number, Number]
Area = Annotated[tuple[tuple[Number, Number, Number, Number], ...], Field(min_length=1)]

PREPARING, STARTING, MOVEMENT, SHOOTING, ASSAULT = STEPS = (
    "preparing", "starting", "movement", "shooting", "assault"
)  # fmt: skip

# Where a team is.
WAITING, PLOTTED, TABLE, RESERVE, AMBUSH, DESTROYED, AWAY, SCREENED = PLACES = (
    "waiting", "plotted", "table", "reserve", "ambush", "destroyed", "away", "screened"
)  # fmt: skip

# Marks that stay until a rule removes them.
ACE, LEADER, BAILED, BOGGED, PINNED, DUG_IN, SHAKEN, BRIDGE = (
    "ace", "leader", "bailed", "bogged", "pinned", "dug-in", "shaken", "bridge"
)  # fmt: skip
LASTING = frozenset({ACE, LEADER, BAILED, BOGGED, PINNED, DUG_IN, SHAKEN, BRIDGE})
# Any other mark is about the team's latest turn, and goes when its next begins.
ORDERED, MOVED, DOUBLED, FIRED, FULL_ROF, BOMBARDED, BUSY, STORMED, FIRED_SMOKE = (
    "ordered", "moved", "doubled", "fired", "full-rof", "bombarded", "busy", "stormed", "fired-smoke"
)  # fmt: skip

EDGE, OBJECTIVE, POST, HIDDEN_MINES = MARKERS = ("edge", "objective", "post", "hidden-mines")
EDGES = (
    "ammo-dump",
    "armour-plates",
    "experimental-optics",
    "field-manuals",
    "letters-from-home",
    "visit-from-the-general",
)


@immutable
class Team(declaring.Unit):
    unit: Fixed[Unit]
    where: str
    at: At = (0, 0)
    facing: Angle = 0
    marks: frozenset[str] = frozenset()
    travelled: Number = 0
    sees: Number = 0
    """How far it sees this turn, at night or in fog."""
    hits: Number = 0
    """Taken in this Shooting Step."""
    ranged_in: tuple[At, Number] | None = None
    """The aiming point of its last bombardment, and the turn."""
    turret: Angle | None = None
    """The bearing of its turret, once that has turned from the hull's front (F-32)."""

    @classmethod
    def fixed_fields(cls, opening: "Battle", saved: Json) -> Json:
        if saved["id"] not in opening.teams:
            raise BadInput(unknown("team", saved["id"], opening.teams))
        return {"unit": opening.teams[saved["id"]].unit}

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def hull(self) -> Region:
        return plane.rectangle(self.at, self.facing, self.unit.long, self.unit.wide)

    @property
    def tank(self) -> bool:
        return self.unit.tank

    @property
    def armoured(self) -> bool:
        return self.unit.type.armoured

    @property
    def security(self) -> bool:
        """It is in the security section of a tank destroyer platoon (F-45)."""
        return "security" in self.unit.type.rules

    @property
    def as_turret(self) -> Self:
        """The team facing as its turret does, to judge what is behind the turret's front."""
        return self if self.turret is None else self.but(facing=self.turret)

    @property
    def ace(self) -> bool:
        return ACE in self.marks

    @property
    def operational(self) -> bool:
        return self.where == TABLE and BAILED not in self.marks and BOGGED not in self.marks

    @property
    def platoon(self) -> str:
        """The ace belongs to no platoon, whichever tank he is in (TA-B6), and nor does an observer (F-46)."""
        if ACE in self.marks:
            return f"{self.unit.seat} ace"
        return self.id if self.unit.spots_for else self.unit.platoon

    def marked(self, *marks: str) -> Self:
        return self.but(marks=self.marks.union(marks))

    def without(self, *marks: str) -> Self:
        return self.but(marks=self.marks.difference(marks))

    def standing(self, at: Point, facing: int) -> Self:
        return self.but(where=TABLE, at=at, facing=facing, turret=None)

    def aiming_at(self, other: Self) -> Self:
        return self.but(turret=plane.bearing(self.at, other.at)) if self.unit.type.turreted else self

    def range_to(self, other: Self) -> int:
        """Between the nearest points of their hulls (F-5)."""
        return plane.gap(self.hull, other.hull)

    def within(self, far: int, other: Self) -> bool:
        """Hulls are measured only if their centres leave it in doubt."""
        beyond = plane.distance(self.at, other.at) - far
        if beyond > self.unit.radius + other.unit.radius:
            return False
        return beyond <= self.unit.core + other.unit.core or self.range_to(other) <= far


class Stand(NamedTuple):
    """Where a team is plotted, or where its wreck lies."""

    team: str
    at: At
    facing: Angle


class Marker(NamedTuple):
    """A face-down Tactical Edge, an objective that `owner` (a side) defends, or a post that `owner` (a seat) holds.

    An objective that either side may take has no owner.
    """

    kind: str
    at: At
    owner: str = ""


class Work(NamedTuple):
    """Terrain that the players add."""

    terrain: str
    at: At
    facing: Angle
    long: Number
    wide: Number


class Smoke(NamedTuple):
    """A round cloud that `side` has fired. A screen is the smoke of a bombardment."""

    side: str
    at: At
    radius: Number
    screen: bool = False


class Kill(NamedTuple):
    team: str
    ring: str = ""
    """The seat whose ace made it."""


class Hand(NamedTuple):
    size: int
    edges: Secret[tuple[str, ...]]


@declared
class Battle(StateWithCaches):
    setting: Fixed[Setting]
    played: Annotated[int, Field(ge=0, le=99)]
    """Turns begun, those of both sides counted."""
    step: str
    attacker: str
    first: str
    """The side that has the first turn."""
    light: str
    markers: tuple[Marker, ...]
    works: tuple[Work, ...]
    wrecks: tuple[Stand, ...]
    kills: tuple[Kill, ...]
    bag: Secret[tuple[str, ...]]
    """The Edges that nobody has seen. Which of them a marker stands for is drawn only when it is taken."""
    pile: Secret[tuple[str, ...]]
    """The Edges that have been discarded."""
    hands: dict[str, Hand] = field(default_factory=dict)
    teams: dict[str, Team] = field(default_factory=dict)
    """Change these only through `put`, which keeps the caches true."""
    areas: dict[str, Area] = field(default_factory=dict)
    """Each seat's deployment area, or the boxes round its zones if those have other shapes."""
    counts: dict[str, Number] = field(default_factory=dict)
    """Public tallies: victory points, abilities used, the turn on which fog came."""
    standing_orders: dict[str, str] = field(default_factory=dict)
    plots: dict[str, Secret[tuple[Stand, ...]]] = field(default_factory=dict)
    """Each side's secret deployment in the finale, until both are revealed."""
    smoke: tuple[Smoke, ...] = ()

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.setting.players)

    def rivals(self, seat: str) -> tuple[str, ...]:
        return tuple(self.setting.seats(OPPOSITE[self.setting.side_of(seat)]))

    def restored(self, opening: Self) -> None:
        _check(self)
        self.teams = {name: self.teams[name] for name in opening.teams}
        held = {seat: self.hands[seat].edges.value or () for seat in self.seats}
        who_sees = self.setting.who_sees_edges_of
        self.hands = {seat: Hand(len(edges), Secret(who_sees(seat), edges)) for seat, edges in held.items()}

    @property
    def turn(self) -> int:
        return (self.played + 1) // 2

    @property
    def side(self) -> str:
        """Whose turn it is."""
        return self.first if self.played % 2 or not self.played else "axis" if self.first == "allies" else "allies"

    def role_of(self, side: str) -> Role:
        return "attacker" if side == self.attacker else "defender"

    def side_in(self, role: Role) -> str:
        return side_in(role, self.attacker)

    @property
    def layout(self) -> Layout:
        """The way that the mission's zones lie, which the attacker's area tells."""
        corner, table = self.areas[self.setting.seats(self.attacker)[0]][0][:2], self.setting.ground.box
        return min(
            self.setting.layouts,
            key=lambda own: plane.distance(plane.box_within(own.zones["attacker"][0], table)[:2], corner),
        )

    def home(self, seat: str) -> Point:
        """The middle of the seat's deployment area, which in the finale is its command post."""
        return plane.middle(self.areas[seat][0])

    def home_of_side(self, side: str) -> Point:
        return self.home(self.setting.seats(side)[0])

    @property
    def dark(self) -> bool:
        return self.light != "day"

    @property
    def built(self) -> list[Feature]:
        """The works, as terrain."""
        terrain = self.setting.values.terrain
        return [Feature(work[0], terrain[work[0]], plane.rectangle(*work[1:]), (), work.facing) for work in self.works]

    def length(self, figure: str) -> int:
        return self.setting.lengths[figure]

    def score(self, figure: str) -> int:
        return self.setting.scores[figure]

    def count(self, name: str) -> int:
        return self.counts.get(name, 0)

    def put(self, *teams: Team) -> None:
        self.team_lists = {}
        for team in teams:
            if self.sights and _as_obstacle(self.teams[team.id]) != _as_obstacle(team):
                self.sights = {}
            self.teams[team.id] = team

    def mark(self, ids: Iterable[str], *marks: str) -> None:
        self.put(*(self.teams[team].marked(*marks) for team in ids))

    def on_table(self) -> list[Team]:
        """Do not change this list, or those of the next three methods, as they are cached."""
        if (found := self.team_lists.get(TABLE)) is None:
            found = self.team_lists[TABLE] = [team for team in self.teams.values() if team.where == TABLE]
        return found

    def force(self, seat: str, where: str = TABLE) -> list[Team]:
        if (found := self.team_lists.get((seat, where))) is None:
            found = [team for team in self.teams.values() if team.where == where and team.unit.seat == seat]
            self.team_lists[seat, where] = found
        return found

    def friends(self, side: str) -> list[Team]:
        if (found := self.team_lists.get(side)) is None:
            found = [team for team in self.teams.values() if team.where == TABLE and team.unit.side == side]
            self.team_lists[side] = found
        return found

    def enemies(self, side: str) -> list[Team]:
        return self.friends(OPPOSITE[side])

    def ace(self, seat: str) -> Team | None:
        """The team that the seat's ace is in, if it is on the table."""
        return next((team for team in self.force(seat) if ACE in team.marks), None)

    def tell(self, kind: str, rule: str, team: Team, /, **facts: Any) -> None:
        self.log(kind, rule, team=team.id, at=team.at, **facts)


def _as_obstacle(team: Team) -> object:
    """Everything about a team that can change a line of sight past it."""
    return team.where, team.at, team.facing, MOVED in team.marks


def _check(battle: Battle) -> None:
    """Refuse a saved position that names what the game does not have, or that could not be played on."""
    problems, setting, markers = Problems(), battle.setting, battle.markers
    secrets = (battle.bag, battle.pile, *(hand.edges for hand in battle.hands.values()))
    for what, named, known in (
        ("step", [battle.step], STEPS),
        ("side", [battle.attacker, battle.first, *(cloud.side for cloud in battle.smoke)], SIDES),
        ("light", [battle.light], get_args(Light)),
        ("place", [team.where for team in battle.teams.values()], PLACES),
        ("marker", [marker.kind for marker in markers], MARKERS),
        ("team", [lost[0] for lost in (*battle.wrecks, *battle.kills)], tuple(setting.units)),
        ("Edge", [edge for secret in secrets for edge in secret.value or ()], EDGES),
        ("terrain", [work.terrain for work in battle.works], tuple(setting.values.terrain)),
        ("seat", [marker.owner for marker in markers if marker.kind == POST], battle.seats),
    ):
        for name in sorted(set(named) - set(known)):
            problems.add("", unknown(what, name, known))
    seated = set(battle.hands) == set(battle.seats) and (
        set(battle.areas) == set(battle.seats) or battle.step == PREPARING
    )
    if not seated or set(setting.units) - set(battle.teams):
        problems.add("", "a team or a player is missing")
    if sum(marker.kind == EDGE for marker in markers) > len(battle.bag.value or ()):
        problems.add("bag", "has fewer Edges than lie on the table")
    if battle.plots:
        problems.add("plots", "must be empty between turns")
    problems.refuse()
