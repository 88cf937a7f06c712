"""Objectives and Tactical Edges on the table: placing them and taking them (F-56, TA-B8, TA-B9)."""

from collections.abc import Iterator
from itertools import islice

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, Secret, draw, immutable
from counterfire.gamebase.question import Words
from counterfire.games.tank_aces.rules.command import independent
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.questions import SeatQuestion
from counterfire.games.tank_aces.rules.rolls import hold
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import DOUBLED, EDGE, Battle, Marker, Team
from counterfire.space import plane

EDGES_PLACED = 4


@immutable
class PlaceMarker(SeatQuestion):
    kind: str
    zone: Zone
    owner: str = ""

    def prompt(self, battle: Battle, seat: str) -> str:
        if self.kind == EDGE:
            return "Place a Tactical Edge, face down, in the marked area."
        ours = self.owner == battle.setting.side_of(seat)
        task = "you to defend" if ours else "you to take" if self.owner else "either side to take"
        return f"Place an objective for {task} in the marked area."

    def _places(self, battle: Battle) -> Iterator[str]:
        choices = (f"mark {plane.write_point(point)}" for point in self.zone.scattered(3 * len(battle.markers), 200))
        return (choice for choice in choices if self.allows(battle, choice))

    def candidates(self, battle: Battle) -> list[str]:
        return [*islice(self._places(battle), 6), "none"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["mark", place] if point := plane.read_point(place):
                return self._why_not_at(battle, point)
            case ["none"] if not any(self._places(battle)):
                return None
        return self.not_now(battle, words)

    def _why_not_at(self, battle: Battle, point: plane.Point) -> Refusal | None:
        if not self.zone.holds(battle, (point,)):
            return Refusal("It must lie inside the marked area.", self.zone.rule)
        apart = battle.length("edge-spacing")
        if self.kind == EDGE and any(
            own.kind == EDGE and plane.distance(own.at, point) <= apart for own in battle.markers
        ):
            return Refusal(f"It must be more than {plane.inches(apart)} from every other Edge.", "TA-B8")
        return None

    def carry_out(self, battle: Battle, words: Words) -> None:
        if point := plane.read_point(words[-1]):
            battle.markers += (Marker(self.kind, point, self.owner),)
            battle.log(f"placed-{self.kind}", self.zone.rule, seat=self.seat, at=list(point))


def place_edges(battle: Battle) -> list[PlaceMarker]:
    _, _, east, south = battle.setting.ground.box
    margin, seats = battle.length("edge-spacing") + 1, list(battle.setting.players)
    zone = Zone(((margin, margin, east - margin, south - margin),), "TA-B8")
    return [PlaceMarker(seats[turn % 2], EDGE, zone) for turn in range(EDGES_PLACED)]


def can_hold(battle: Battle, team: Team) -> bool:
    return team.unit.role != AMBUSH_PARTY and not independent(battle, team)


def is_on(battle: Battle, team: Team, marker: Marker) -> bool:
    """Whether it is near enough to hold the marker. Its hull is drawn only if its centre is close."""
    hold = battle.length("objective")
    return plane.distance(team.at, marker.at) <= hold + team.unit.radius and team.hull.distance_to(marker.at) <= hold


def holders(battle: Battle, marker: Marker, side: str) -> list[Team]:
    """The side's teams that hold it (F-56), the nearest first. None do if an enemy is as near."""
    close = [team for team in battle.on_table() if is_on(battle, team, marker)]
    close = [team for team in close if team.operational and can_hold(battle, team)]
    if any(team.unit.side != side for team in close):
        return []
    return sorted(close, key=lambda team: plane.distance(team.at, marker.at))


def takers(battle: Battle, marker: Marker, side: str) -> list[Team]:
    """A team that has moved at the double can hold a marker, but not take it (F-56)."""
    return [team for team in holders(battle, marker, side) if DOUBLED not in team.marks]


@immutable
class TakeEdges(Action[Battle]):
    def run(self, battle: Battle) -> None:
        for marker in battle.markers:
            teams = takers(battle, marker, battle.side) if marker.kind == EDGE else []
            if team := next((team for team in teams if team.unit.role in ("hq", "combat")), None):
                battle.markers = tuple(other for other in battle.markers if other != marker)
                battle.tell("edge-taken", "TA-B9", team)
                battle.push(DrawEdge(team.unit.seat, "TA-B9"))


def gain_edge(battle: Battle, seat: str, edge: str, rule: str) -> None:
    hold(battle, seat, [*battle.hands[seat].edges.open(battle), edge])
    if battle.setting.open_edges:
        battle.log("edge-shown", rule, seat=seat, edge=edge)
    else:
        battle.log("edge-seen", rule, seen_by=(seat,), seat=seat, edge=edge)


@immutable
class DrawEdge(Chance[Battle]):
    seat: str
    rule: str

    def roll(self, battle: Battle) -> Roll:
        return draw(battle.bag.open(battle))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        battle.bag = Secret((), tuple(edge for edge in battle.bag.open(battle) if edge != rolled.only))
        gain_edge(battle, self.seat, rolled.only, self.rule)
