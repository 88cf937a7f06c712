"""A battle's position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from counterfire.engine import Secret, State
from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.setting import OPPOSITE, Setting, Unit
from counterfire.space import plane
from counterfire.space.plane import Box, Point, Region

if TYPE_CHECKING:
    from counterfire.games.tank_aces.rules.menus import Menu, Options
    from counterfire.games.tank_aces.talent import Talent

PREPARING, STARTING, MOVEMENT, SHOOTING, ASSAULT = "preparing", "starting", "movement", "shooting", "assault"

# Where a team is.
WAITING, PLOTTED, TABLE, RESERVE, AMBUSH, DESTROYED, AWAY = (
    "waiting", "plotted", "table", "reserve", "ambush", "destroyed", "away"
)  # fmt: skip

# Marks that stay until a rule removes them.
ACE, LEADER, BAILED, BOGGED, PINNED, DUG_IN, SHAKEN, BRIDGE = (
    "ace", "leader", "bailed", "bogged", "pinned", "dug-in", "shaken", "bridge"
)  # fmt: skip
LASTING = frozenset({ACE, LEADER, BAILED, BOGGED, PINNED, DUG_IN, SHAKEN, BRIDGE})
# Any other mark is about the team's latest turn, and goes when its next begins.
ORDERED, MOVED, DOUBLED, FIRED, FULL_ROF, BOMBARDED, BUSY, STORMED = (
    "ordered", "moved", "doubled", "fired", "full-rof", "bombarded", "busy", "stormed"
)  # fmt: skip

EDGES = (
    "ammo-dump",
    "armour-plates",
    "experimental-optics",
    "field-manuals",
    "letters-from-home",
    "visit-from-the-general",
)


class Team(NamedTuple):
    unit: Unit
    where: str = WAITING
    at: Point = (0, 0)
    facing: int = 0
    marks: frozenset[str] = frozenset()
    travelled: int = 0
    sees: int = 0
    """How far, this turn, at night or in fog."""
    hits: int = 0
    """Taken in this Shooting Step."""
    ranged_in: tuple[Point, int] | None = None
    """The aiming point of its last bombardment, and the turn."""

    @property
    def id(self) -> str:
        return self.unit.id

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
    def ace(self) -> bool:
        return ACE in self.marks

    @property
    def operational(self) -> bool:
        return self.where == TABLE and BAILED not in self.marks and BOGGED not in self.marks

    @property
    def platoon(self) -> str:
        """The ace belongs to no platoon, whichever tank he is in (TA-B6)."""
        return f"{self.unit.seat} ace" if ACE in self.marks else self.unit.platoon

    def marked(self, *marks: str) -> Team:
        return tuple.__new__(Team, (*self[:4], self.marks.union(marks), *self[5:]))

    def without(self, *marks: str) -> Team:
        return tuple.__new__(Team, (*self[:4], self.marks.difference(marks), *self[5:]))

    def standing(self, at: Point, facing: int) -> Team:
        return tuple.__new__(Team, (self.unit, TABLE, at, facing, *self[4:]))

    def range_to(self, other: Team) -> int:
        """Between the nearest points of their hulls (F-5)."""
        return plane.gap(self.hull, other.hull)

    def within(self, far: int, other: Team) -> bool:
        """Hulls are measured only if their centres leave it in doubt."""
        beyond = plane.distance(self.at, other.at) - far
        if beyond > self.unit.radius + other.unit.radius:
            return False
        return beyond <= self.unit.core + other.unit.core or self.range_to(other) <= far


class Stand(NamedTuple):
    """Where a team is plotted, or where its wreck lies."""

    team: str
    at: Point
    facing: int


class Marker(NamedTuple):
    """A face-down Tactical Edge, an objective that `owner` (a side) defends, or a post that `owner` (a seat) holds."""

    kind: str
    at: Point
    owner: str = ""


class Work(NamedTuple):
    """Terrain that the players add."""

    terrain: str
    at: Point
    facing: int
    long: int
    wide: int


class Kill(NamedTuple):
    team: str
    ring: str = ""
    """The seat whose ace made it."""


class Hand(NamedTuple):
    size: int
    edges: Secret[tuple[str, ...]]


class Battle(State):
    """Teams change only through `put`, which drops whatever was worked out from them."""

    _POSITION = (
        "areas", "attacker", "bag", "counts", "first", "hands", "kills", "light", "markers", "pile", "played", "plots",
        "setting", "standing_orders", "step", "teams", "works", "wrecks",
    )  # fmt: skip
    __slots__ = (*_POSITION, "_lists", "listed", "sights")

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.teams: dict[str, Team] = {}
        self.played = 0
        """Turns begun, those of both sides counted."""
        self.step = PREPARING
        self.attacker = self.first = "allies"
        self.light: str = setting.light
        self.areas: dict[str, tuple[Box, ...]] = {}
        """Each seat's deployment area."""
        self.markers: tuple[Marker, ...] = ()
        self.works: tuple[Work, ...] = ()
        self.wrecks: tuple[Stand, ...] = ()
        self.kills: tuple[Kill, ...] = ()
        self.counts: dict[str, int] = {}
        """Public tallies: victory points, abilities used, the turn on which fog came."""
        self.standing_orders: dict[str, str] = {}
        self.bag: Secret[tuple[str, ...]] = Secret((), EDGES)
        """The Edges that nobody has seen. A marker is no Edge in particular until it is taken."""
        self.pile: Secret[tuple[str, ...]] = Secret((), ())
        self.hands = {seat: Hand(0, Secret((seat,), ())) for seat in setting.players}
        self.plots: dict[str, Secret[tuple[Stand, ...]]] = {}
        self._forget()

    def _forget(self) -> None:
        self._lists: dict[object, list[Team]] = {}
        self.listed: tuple[Menu, Options] | None = None
        """The menu that was last listed."""
        self.sights: dict[object, int] = {}
        """Who was found to see whom, since a team last moved."""

    def copy(self) -> Self:
        twin = super().copy()
        twin._forget()
        for name in Battle._POSITION:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if isinstance(value, dict) else value)
        return twin

    @property
    def turn(self) -> int:
        return (self.played + 1) // 2

    @property
    def side(self) -> str:
        """Whose turn it is."""
        return self.first if self.played % 2 or not self.played else "axis" if self.first == "allies" else "allies"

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
        self._lists, self.listed = {}, None
        for team in teams:
            old, self.teams[team.unit.id] = self.teams.get(team.unit.id), team
            if self.sights and not (old and old[:4] == team[:4] and (MOVED in old.marks) == (MOVED in team.marks)):
                self.sights = {}

    def mark(self, ids: Iterable[str], *marks: str) -> None:
        self.put(*(self.teams[team].marked(*marks) for team in ids))

    def on_table(self) -> list[Team]:
        """This list and the next three are shared, so must not be changed."""
        if (found := self._lists.get(TABLE)) is None:
            found = self._lists[TABLE] = [team for team in self.teams.values() if team.where == TABLE]
        return found

    def force(self, seat: str, where: str = TABLE) -> list[Team]:
        if (found := self._lists.get((seat, where))) is None:
            found = [team for team in self.teams.values() if team.where == where and team.unit.seat == seat]
            self._lists[seat, where] = found
        return found

    def friends(self, side: str) -> list[Team]:
        if (found := self._lists.get(side)) is None:
            found = [team for team in self.teams.values() if team.where == TABLE and team.unit.side == side]
            self._lists[side] = found
        return found

    def enemies(self, side: str) -> list[Team]:
        return self.friends(OPPOSITE[side])

    def ace(self, seat: str) -> Team | None:
        """If he is on the table."""
        return next((team for team in self.force(seat) if ACE in team.marks), None)

    def talents(self, team: Team) -> tuple[Talent, ...]:
        """The abilities of its ace that have a say in what this team does."""
        player, key = self.setting.players[team.unit.seat], (team.unit, ACE in team.marks)
        if (found := player.covering.get(key)) is None:
            found = player.covering[key] = tuple(talent for talent in player.talents if talent.covers(team))
        return found

    def has(self, team: Team, special_rule: str) -> bool:
        return special_rule in team.unit.type.rules or any(special_rule in own.grants for own in self.talents(team))

    def tell(self, kind: str, rule: str, team: Team, /, **facts: Any) -> None:
        self.log(kind, rule, team=team.id, at=team.at, **facts)
