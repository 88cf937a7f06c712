"""The sums: who holds each area, campaign points, victory, and each ace's experience."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from counterfire.campaign.kept_figures import KeptFigures
from counterfire.campaign.results import Fighter, Result, experience, ring_bonus
from counterfire.campaign.settings import HouseValues
from counterfire.campaign.terms import LAST_TURN, ROUTES, SIDES, TURNS, Route, Score, Side, Winner, name_key, opposite
from counterfire.engine import Json
from counterfire.files.schema import Schema
from counterfire.games.tank_aces.experience import ExperienceTable


class Finale(Schema):
    """Victory points."""

    allies: Score
    axis: Score

    def adds(self, side: Side) -> int:
        """The winner's lead, which goes on to his campaign points (TA-C8)."""
        lead = self.allies - self.axis
        return max(0, lead if side == "allies" else -lead)


@dataclass(slots=True)
class Area:
    turn: int
    route: Route
    name: str
    worth: int
    """Its campaign points, by its turn (TA-C7)."""
    closed: bool
    wins: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    draws: int = 0

    @property
    def holder(self) -> Side:
        """The Axis must win outright to stop the advance (TA-C6)."""
        return "axis" if self.wins["axis"] > self.wins["allies"] else "allies"

    @property
    def lead(self) -> int:
        return self.wins[self.holder] - self.wins[opposite(self.holder)]


@dataclass(slots=True)
class Ace:
    player: int
    experience: int
    kill_rings: int = 0
    medals: int = 0
    games: int = 0
    wins: int = 0
    draws: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    def fight(self, table: ExperienceTable, mine: Fighter, theirs: Fighter, outcome: Winner) -> None:
        self.experience += experience(table, mine, theirs) + ring_bonus(table, self.kill_rings, mine.rings)
        self.kill_rings += mine.rings
        self.games += 1
        self.wins += outcome == mine.side
        self.draws += outcome == "draw"


class Victory(NamedTuple):
    side: Winner
    level: Literal["tactical", "major", "strategic"] | None

    def __str__(self) -> str:
        if not self.level:
            return "The campaign is drawn"
        return f"{self.level.title()} victory for the {self.side.title()}"


@dataclass(frozen=True, slots=True)
class Standings:
    areas: dict[tuple[int, Route], Area]
    aces: dict[int, Ace]
    points: dict[Side, int]
    victory: Victory | None
    wins_by_day: dict[date, dict[Side, int]]

    def as_json(self, names: Mapping[int, str]) -> Json:
        aces = sorted(self.aces.values(), key=lambda ace: name_key(names[ace.player]))
        return {
            "campaign_points": self.points,
            "victory": self.victory._asdict() if self.victory else None,
            "areas": [
                {"turn": area.turn, "route": area.route, "wins": area.wins, "winner": area.holder}
                for area in self.areas.values()
                if area.closed
            ],
            "aces": [
                {"player": names[a.player], "experience": a.experience, "kill_rings": a.kill_rings, "medals": a.medals}
                for a in aces
            ],
        }

    def top_aces(self) -> list[Ace]:
        return sorted(self.aces.values(), key=lambda ace: (-ace.experience, -ace.kill_rings, -ace.wins))


def work_out(
    figures: KeptFigures,
    values: HouseValues,
    players: Iterable[int],
    results: Iterable[Result],
    *,
    promotions: int,
    closed: int,
    finale: Finale | None = None,
) -> Standings:
    """One pass over the results, for promotions (TA-C13), medals (TA-C14) and the areas of turns 1 to `closed`."""
    areas = {
        (turn, route): Area(turn, route, values.area(turn, route), figures.turn(turn).area_worth, turn <= closed)
        for turn in TURNS
        for route in ROUTES
    }
    aces = {player: Ace(player, promotions * figures.experience.promotion) for player in players}
    days: dict[date, dict[Side, int]] = {}
    for result in results:
        _count(result, areas[result.turn, result.route], days.setdefault(result.date, dict.fromkeys(SIDES, 0)), aces)
    for ace in aces.values():
        ace.medals = sum(ace.experience >= needed for needed in values.medal_track)
    over = closed == LAST_TURN
    points = {side: _points(side, areas.values(), finale if over else None) for side in SIDES}
    return Standings(areas, aces, points, _victory(values, points) if over else None, dict(sorted(days.items())))


def _count(result: Result, area: Area, day: dict[Side, int], aces: Mapping[int, Ace]) -> None:
    if (outcome := result.outcome) == "draw":
        area.draws += 1
    else:
        area.wins[outcome] += 1
        day[outcome] += 1
    for mine, theirs in result.pairs:
        aces[mine.player].fight(result.table, mine, theirs, outcome)


def _points(side: Side, areas: Iterable[Area], finale: Finale | None) -> int:
    held = sum(area.worth for area in areas if area.closed and area.holder == side)
    return held + (finale.adds(side) if finale else 0)


def _victory(values: HouseValues, points: Mapping[Side, int]) -> Victory:
    """The winner's total gives the size of the victory (TA-C9)."""
    if points["allies"] == points["axis"]:
        return Victory("draw", None)
    side = max(SIDES, key=points.__getitem__)
    if points[side] >= values.strategic_from:
        return Victory(side, "strategic")
    return Victory(side, "major" if points[side] >= values.major_from else "tactical")
