"""Putting teams on the table: at deployment, from ambush (F-58), from reserve, or on a secret plot (TA-F3)."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Self

from counterfire.engine import Refusal, Secret, immutable
from counterfire.gamebase.question import Words
from counterfire.gamebase.wording import and_more
from counterfire.games.tank_aces.layouts import Outline, is_a_box, region_of
from counterfire.games.tank_aces.rules import command, movement, routes, sight
from counterfire.games.tank_aces.rules.questions import GO, Draft, Send, to_place
from counterfire.games.tank_aces.setting import AMBUSH_PARTY
from counterfire.games.tank_aces.state import AWAY, MOVED, PLOTTED, TABLE, Battle, Stand, Team
from counterfire.space import plane
from counterfire.space.plane import Box, Point

DEPLOY, PLOT, SPRING, ARRIVE = "deploy", "plot", "ambush", "arrive"
_VERBS = {DEPLOY: "Deploy", PLOT: "Plot, in secret,", SPRING: "Spring the ambush of", ARRIVE: "Bring on"}
_ABREAST, _FILE_GAP, _RANK_GAP = 4, 260, 290
_OFFERED, _TRIED = 4, 150
AMBUSH_SPREAD = 4 * plane.INCH


class Zone(NamedTuple):
    boxes: tuple[Box, ...]
    rule: str
    from_centre: int = 0
    """Nothing may be nearer than this to the centre of the table."""
    outlines: tuple[Outline, ...] = ()
    """The shape within each box, unless all are plain boxes."""

    @classmethod
    def drawn(cls, battle: Battle, outlines: tuple[Outline, ...], rule: str, from_centre: int = 0) -> Self:
        boxes = tuple(plane.box_within(outline, battle.setting.ground.box) for outline in outlines)
        return cls(boxes, rule, from_centre, () if all(map(is_a_box, outlines)) else outlines)

    @property
    def shapes(self) -> tuple[Outline, ...]:
        return self.outlines or tuple(map(plane.corners, self.boxes))

    def holds(self, battle: Battle, corners: Sequence[Point]) -> bool:
        box = plane.box_round(corners)
        if plane.distance(plane.middle(box), battle.setting.ground.centre) < self.from_centre:
            return False
        within = (number for number, own in enumerate(self.boxes) if plane.box_holds(own, box))
        return any(not self.outlines or all(map(region_of(self.outlines[own]).holds, corners)) for own in within)

    def scattered(self, start: int, count: int) -> Iterator[Point]:
        """Points that spread evenly over it, however many are taken."""
        for number in range(start, start + count):
            west, north, east, south = self.boxes[number % len(self.boxes)]
            across, down = (500 + number * 755) % 1000, (500 + number * 570) % 997
            yield (
                (west + (east - west) * across // 1000) // 10 * 10,
                (north + (south - north) * down // 1000) // 10 * 10,
            )


def home_zone(battle: Battle, seat: str, rule: str) -> Zone:
    drawn = battle.layout.zones[battle.role_of(battle.setting.side_of(seat))] if battle.setting.plan else ()
    return Zone(battle.areas[seat], rule, battle.count("no man's land"), Zone.drawn(battle, drawn, rule).outlines)


def plotted(battle: Battle, side: str) -> list[Team]:
    stands = battle.plots[side].open(battle) if side in battle.plots else ()
    return [battle.teams[stand.team].standing(stand.at, stand.facing) for stand in stands]


@immutable
class Placing(Draft):
    """A platoon is placed as one, in ranks of four, or else one team after another."""

    teams: tuple[str, ...]
    zone: Zone
    way: str = DEPLOY
    at: Point | None = None
    facing: int | None = None
    later: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    """The teams of the platoon that have been placed, one by one, before these."""

    def prompt(self, battle: Battle, seat: str) -> str:
        name = and_more(battle.teams[self.teams[0]].name, len(self.teams))
        return f"{_VERBS[self.way]} {name} {'here?' if self.at else 'in the marked area.'}"

    def partner(self, battle: Battle) -> Team | None:
        """The team of an ability's ambush that has been placed first (TA-A13 to TA-A15)."""
        first = battle.teams[self.earlier[0]] if self.earlier else None
        return first if first and first.unit.role == AMBUSH_PARTY and first.where == TABLE else None

    def _places(self, battle: Battle) -> Iterator[str]:
        zone = self.zone
        if partner := self.partner(battle):
            zone = Zone((plane.box_round([partner.at], AMBUSH_SPREAD + partner.unit.wide),), zone.rule)
        points = zone.scattered(7 * len(battle.on_table()) + battle.played, _TRIED)
        choices = (to_place(point) for point in points)
        return (choice for choice in choices if self.allows(battle, choice))

    def candidates(self, battle: Battle) -> list[str]:
        """A few places. If the platoon fits none, its teams may go one by one, and failing that it is left out."""
        if self.at:
            return [GO]
        return list(islice(self._places(battle), _OFFERED)) or ["alone" if self.allows(battle, "alone") else GO]

    def has_room(self, battle: Battle) -> bool:
        return any(self._places(battle))

    def revised(self, battle: Battle, words: Words) -> Self | None:
        match words:
            case ["to", place] if point := plane.read_point(place):
                return self.but(at=point)
            case ["face", degrees] if (angle := plane.read_angle(degrees)) is not None:
                return self.but(facing=angle)
            case ["alone"] if self.teams[1:]:
                return self.but(teams=self.teams[:1], later=self.teams[1:] + self.later)
        return None

    def masked(self, battle: Battle, seat: str | None) -> Self:
        """A plot that is half drafted is as secret as one that is made."""
        secret = self.way == PLOT and seat not in battle.setting.seats(battle.setting.side_of(self.seat))
        return self.but(at=None, facing=None) if secret else self

    def formation(self, battle: Battle) -> list[Team]:
        if not self.at:
            return []
        facing = self._usual_facing(battle, self.at) if self.facing is None else self.facing
        teams = []
        for number, name in enumerate(self.teams):
            rank, file = divmod(number, _ABREAST)
            right = (file + 1) // 2 * (1 if file % 2 else -1) * _FILE_GAP
            teams.append(battle.teams[name].standing(plane.step(self.at, facing, -rank * _RANK_GAP, right), facing))
        return teams

    def _usual_facing(self, battle: Battle, at: Point) -> int:
        if self.way == ARRIVE:
            return _inward(battle, at)[1]
        facing = plane.bearing(at, routes.threat(battle, battle.setting.side_of(self.seat), at))
        # Ranks that are square to the table fit a deployment area best.
        return (facing + 45) // 90 % 4 * 90 if self.teams[1:] and self.way != SPRING else facing

    def why_illegal(self, battle: Battle) -> Refusal | None:
        teams, side = self.formation(battle), battle.setting.side_of(self.seat)
        others = battle.on_table() + (plotted(battle, side) if self.way == PLOT else [])
        for team in teams:
            if not self.zone.holds(battle, team.hull.corners):
                return Refusal(f"{team.name} must be wholly inside the marked area.", self.zone.rule)
        for team in teams:
            if refusal := movement.why_no_room(battle, team, others) or self._why_too_near(battle, team):
                return refusal
        if teams and (partner := self.partner(battle)) and not partner.within(AMBUSH_SPREAD, teams[0]):
            return Refusal(f"It must be within {plane.inches(AMBUSH_SPREAD)} of {partner.name}.", "TA-A13")
        mates = [other for other in others if teams and other.id in self.earlier]
        if mates and self.way != SPRING and not any(command.near(teams[0], mate) for mate in mates):
            return Refusal(f"{teams[0].name} must be In Command.", "F-19")
        return None

    def _why_too_near(self, battle: Battle, team: Team) -> Refusal | None:
        for enemy in battle.enemies(team.unit.side):
            keep, rule = battle.length("keep-off") - 1, "F-10"
            if self.way == SPRING and team.within(battle.length("ambush-seen"), enemy):
                hidden = "ambush-recce" if "recce" in enemy.unit.type.rules else "ambush-hidden"
                keep, rule = battle.length(hidden if sight.concealed(battle, enemy, team) else "ambush-seen"), "F-58"
            if team.within(keep, enemy):
                return Refusal(f'{team.name} must be over {round(keep / plane.INCH)}" from {enemy.name}.', rule)
        return None

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        """An ambush with no room deploys in the ordinary way. Teams with no room even then are left out."""
        return Refusal("Choose a place first.", self.zone.rule) if not self.at and self.has_room(battle) else None

    def give(self, battle: Battle) -> None:
        if self.later:
            battle.push(Placing(self.seat, self.later, self.zone, self.way, earlier=self.earlier + self.teams))
        if not self.at and self.way == SPRING and battle.teams[self.teams[0]].unit.role != AMBUSH_PARTY:
            battle.push(self.but(way=DEPLOY, later=()))
        elif not self.at:
            battle.push(Send(self.teams, AWAY, self.zone.rule))
        elif self.way == PLOT:
            self._plot(battle)
        else:
            for team in self.formation(battle):
                come = _inward(battle, team.at)[0]
                battle.put(team.marked(MOVED).but(travelled=come) if self.way == ARRIVE else team)
            battle.log(f"placed-{self.way}", self.zone.rule, teams=list(self.teams), at=list(self.at))

    def _plot(self, battle: Battle) -> None:
        side = battle.setting.side_of(self.seat)
        stands = tuple(Stand(team.id, team.at, team.facing) for team in plotted(battle, side) + self.formation(battle))
        battle.plots[side] = Secret(tuple(battle.setting.seats(side)), stands)
        battle.put(*(battle.teams[name].but(where=PLOTTED) for name in self.teams))
        battle.log("placed-plot", self.zone.rule, teams=list(self.teams))


def _inward(battle: Battle, at: Point) -> tuple[int, int]:
    """The distance from the nearest side of the table, and the bearing away from it."""
    _, _, east, south = battle.setting.ground.box
    return min((at[1], 180), (south - at[1], 0), (at[0], 90), (east - at[0], 270))
