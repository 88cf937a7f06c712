"""Out of the Fog, the campaign's finale (TA-F1 to TA-F8)."""

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.rules import ability, morale
from counterfire.games.tank_aces.rules.markers import takers
from counterfire.games.tank_aces.rules.missions import mission, strategic_events
from counterfire.games.tank_aces.rules.missions.mission import Mission, Steps, UseAbilities
from counterfire.games.tank_aces.rules.missions.posts import SQUARE, entry_zone, posts_held
from counterfire.games.tank_aces.rules.placing import PLOT, plotted
from counterfire.games.tank_aces.rules.questions import END, Count, Menu, Option, Options
from counterfire.games.tank_aces.rules.reserves import Arrive, NameReserves, RollReserves
from counterfire.games.tank_aces.setting import SIDES
from counterfire.games.tank_aces.state import ACE, DESTROYED, POST, WAITING, Battle, Marker, Team
from counterfire.space import plane
from counterfire.space.plane import Box

EXTRA_TURNS = "extra turns"
_MOST_EXTRA_TURNS = 2
_ROWS = {"south": 1, "north": 0}
AIM = "Hold your command post, take the enemy's, and hunt his ace."
VICTORY = {
    "A command post": '1 point if you start your turn with a tank or troops within 4" of it, and no enemy as near',
    "Personal Business": "1 point when an ace destroys an enemy ace",
    "The winner": "has more points at the turn limit",
}


class OutOfTheFog(Mission):
    def prepare(self, battle: Battle) -> Steps:
        return [
            *([] if battle.setting.scenario.attacker else [mission.RollForAttacker("attacker", "TA-F2")]),
            AssignSquares(),
            UseAbilities(ability.CHOOSING_LIGHT),
            UseAbilities(ability.BEFORE_DEPLOYMENT),
            *(NameReserves(seat, "TA-F3") for seat in battle.setting.players),
            KeepPlotting(),
            mission.BeginBattle("TA-F4", defenders_favoured=True),
        ]

    def open_turn(self, battle: Battle) -> Steps:
        seats = battle.setting.seats(battle.side)
        return [
            TimeIsUp(),
            *(strategic_events.begin(battle) if battle.side == battle.attacker else ()),
            *(test for seat in seats for test in morale.sole_survivors(battle, seat)),
            ScorePosts(),
        ]

    def reserves(self, battle: Battle) -> Steps:
        seats = battle.setting.seats(battle.side)
        return [Reinforce(seat, any(team.ace for team in battle.force(seat, DESTROYED))) for seat in seats]


@immutable
class AssignSquares(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.attacker = battle.setting.scenario.attacker or battle.attacker
        columns = range(battle.setting.ground.box[2] // SQUARE)
        squares = {f"{name}-{column + 1}": (_square(column, row),) for name, row in _ROWS.items() for column in columns}
        battle.push(PickSquare(battle.setting.seats(battle.attacker)[0], tuple(squares.items())))


def _square(column: int, row: int) -> Box:
    return column * SQUARE, row * SQUARE, (column + 1) * SQUARE, (row + 1) * SQUARE


@immutable
class PickSquare(mission.PickArea):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Your side attacks. Choose your square; the sides alternate from there."

    def options(self, battle: Battle) -> Options:
        return {
            f"area {name}": Option(name, (TakeSquares(west // SQUARE, north // SQUARE),))
            for name, ((west, north, _, _),) in self.areas
        }


@immutable
class TakeSquares(Action[Battle]):
    """The sides alternate (TA-F2), and the other players fill the columns nearest to the chosen square."""

    column: int
    row: int

    def run(self, battle: Battle) -> None:
        columns = sorted(range(battle.setting.ground.box[2] // SQUARE), key=lambda column: abs(column - self.column))
        for side in SIDES:
            for column, seat in zip(columns, battle.setting.seats(side), strict=False):
                square = _square(column, (self.row + column - self.column + (side != battle.attacker)) % 2)
                battle.areas[seat] = (square,)
                battle.markers += (Marker(POST, plane.middle(square), seat),)


@immutable
class KeepPlotting(Action[Battle]):
    def run(self, battle: Battle) -> None:
        if Plot().seats(battle):
            battle.push(Plot(), self)
            return
        for side in SIDES:
            battle.put(*plotted(battle, side))
        battle.plots = {}
        battle.log("revealed", "TA-F3")


@immutable
class Plot(Menu):
    """All players plot at once, each in his own square."""

    seat: str = ""
    standing_orders = None

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return tuple(seat for seat in battle.setting.players if battle.force(seat, WAITING))

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Plot your platoons in your square. The enemy cannot see them yet."

    def as_asked_of(self, seat: str) -> "Plot":
        return Plot(seat)

    def options(self, battle: Battle) -> Options:
        return mission.placing_options(battle, self.seat, "TA-F3", PLOT)


@immutable
class ScorePosts(Action[Battle]):
    """A post's `owner` is whoever took it last. It scores only while his side holds it (TA-F5, TA-F8)."""

    def run(self, battle: Battle) -> None:
        markers = []
        for marker in battle.markers:
            theirs = marker.kind == POST and battle.setting.side_of(marker.owner) != battle.side
            if teams := theirs and takers(battle, marker, battle.side):
                battle.tell("post-taken", "TA-F5", teams[0])
            markers.append(marker._replace(owner=teams[0].unit.seat) if teams else marker)
        battle.markers = tuple(markers)
        held = len(posts_held(battle, battle.side))
        battle.log("points", "TA-F8", side=battle.side, points=held, reason="command posts")
        battle.push(Count(f"{battle.side} points", held))


@immutable
class Reinforce(Action[Battle]):
    """A New Mount for a lost ace (TA-F6), then the roll for reserves."""

    seat: str
    new_mount: bool
    """The ace was lost before this turn began."""

    def run(self, battle: Battle) -> None:
        zone = entry_zone(battle, self.seat)
        battle.push(RollReserves(self.seat, (zone,)))
        for team in battle.force(self.seat, DESTROYED):
            if team.ace and self.new_mount:
                battle.put(Team(team.id, team.unit, DESTROYED, team.at, marks=frozenset({ACE})))
                battle.log("new-mount", "TA-F6", seat=self.seat)
                battle.push(Arrive(self.seat, (team.id,), zone))


@immutable
class TimeIsUp(Action[Battle]):
    """The turn limit, which both sides may agree to put off (TA-F1)."""

    def run(self, battle: Battle) -> None:
        extra = battle.count(EXTRA_TURNS)
        if battle.turn > battle.setting.turn_limit + extra:
            first, second = (battle.setting.seats(side)[0] for side in SIDES)
            battle.push(Extend(first, second) if extra < _MOST_EXTRA_TURNS else Decide())


@immutable
class Extend(Menu):
    then_ask: str = ""

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Time is up. Play one more turn, if both sides wish it?"

    def options(self, battle: Battle) -> Options:
        agreed = Extend(self.then_ask) if self.then_ask else Count(EXTRA_TURNS)
        return {"extend": Option("One more turn", (agreed,)), END: Option("End the battle", (Decide(),))}


def victory_points(battle: Battle) -> dict[str, int]:
    return {side: battle.count(f"{side} points") for side in SIDES}


@immutable
class Decide(Action[Battle]):
    def run(self, battle: Battle) -> None:
        (low, _), (high, side) = sorted((points, side) for side, points in victory_points(battle).items())
        mission.finish(battle, side if high > low else "", f"{high} to {low} in victory points.", "TA-F8")
