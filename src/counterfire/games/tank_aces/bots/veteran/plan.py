"""The plan for a step: an order for each team of a group, judged together by the exchange of fire that would follow.

A tank that shows itself alone draws every gun, while several that appear together may kill before they are answered.
Changing one order at a time would never find that. So it starts from a careful plan and from the best of some bold
ones, mends each an order at a time, and keeps the better.
"""

from collections.abc import Callable, Sequence

from counterfire.gamebase.bots.adviser import GROUND, SAFETY, SHOTS, THREAT, Prospects, merits
from counterfire.games.tank_aces.bots.veteran.chart import HULLS
from counterfire.games.tank_aces.bots.veteran.exchange import Exchange, Stance
from counterfire.games.tank_aces.bots.veteran.field import field_of, has_a_gun
from counterfire.games.tank_aces.bots.veteran.masking import Masking
from counterfire.games.tank_aces.bots.veteran.options import Option, Scout, crowds
from counterfire.games.tank_aces.bots.veteran.prizes import prizes
from counterfire.games.tank_aces.bots.veteran.tasks import Tasks, worth
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.paces import Pace
from counterfire.games.tank_aces.state import LEADER, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

PRIZES = "it takes or guards an Edge or an objective"
GROUP = 10
"""The most teams that are planned together."""
_PASSES = 2
_AT_HAND = 6 * INCH
_OUT_OF_COMMAND = 0.5

Orders = dict[str, Option]


class Plan:
    def __init__(self, battle: Battle, movers: Sequence[Team], weights: Weights) -> None:
        seat, side = movers[0].unit.seat, movers[0].unit.side
        self.battle, self.movers, names = battle, movers, {team.id for team in movers}
        others = [team for team in battle.friends(side) if team.id not in names]
        armed = sorted(filter(has_a_gun, others), key=lambda team: plane.distance(team.at, movers[0].at))
        group = [*movers, *armed[: GROUP + 2 - len(movers)]]
        tasks, field = Tasks(battle, seat, weights), field_of(battle, side, [team.at for team in group], weights)
        worths = {team.id: worth(battle, team, weights) for team in (*group, *(foe.team for foe in field.foes))}
        self.worths, self.weights = worths, weights
        self.caution: float = tasks.caution
        self._masking = Masking(movers[0].unit, field.foes)
        self.prizes = prizes(battle, side, movers, weights)
        self.scouts = {team.id: Scout(battle, field, team, tasks.of(team), self.prizes, worths) for team in group}
        self.staying: Orders = {name: scout.staying() for name, scout in self.scouts.items()}
        rest = [team for team in others if team.id not in self.staying and team.operational]
        claims = ([(team.id, own.claim(battle, team, team.at, team.facing)) for team in rest] for own in self.prizes)
        self._other_claims = [[(name, claim) for name, claim in own if any(claim)] for own in claims]
        mates = {team.id: command.platoon(battle, team)[1:] for team in movers}
        self._leaders = {name: mate for name, own in mates.items() for mate in own if LEADER in mate.marks}

    def judged(self, orders: Orders) -> Prospects:
        exchange = Exchange(self.worths, self._stances(orders))
        ground = risk = won = 0.0
        for order in orders.values():
            ground, risk = ground + order.stance.ground, risk + order.risk
        for number, prize in enumerate(self.prizes):
            claims = [(name, order.claims[number]) for name, order in orders.items()]
            won += prize.worth(claims + self._other_claims[number], exchange.lasting)
        return {
            SHOTS: exchange.dealt,
            SAFETY: -self.caution * (exchange.taken + self.weights.wariness * exchange.exposure) - risk,
            THREAT: self.weights.foresight * exchange.later,
            GROUND: ground - _OUT_OF_COMMAND * self._strays(orders) - self.weights.together * self._spread(orders),
            PRIZES: won,
        }

    def _stances(self, orders: Orders) -> dict[str, Stance]:
        if not self.movers[0].tank:
            return {name: order.stance for name, order in orders.items()}
        return {name: self._masking.stance(order, orders.values()) for name, order in orders.items()}

    def _spread(self, orders: Orders) -> float:
        """The inches, in all, by which its tanks stray from their middle."""
        points = [orders[team.id].at for team in self.movers if team.tank]
        middle = sum(x for x, _ in points) // len(self.movers), sum(y for _, y in points) // len(self.movers)
        return sum([max(0, plane.distance(at, middle) - _AT_HAND) for at in points]) / INCH

    def _strays(self, orders: Orders) -> int:
        return sum(not self._keeps_up(name, orders[name], orders) for name in self._leaders)

    def _keeps_up(self, name: str, order: Option, orders: Orders) -> bool:
        """Whether it surely may move there once its commander has moved (F-19)."""
        if not order.legs or not (leader := self._leaders.get(name)):
            return True
        team, at = self.battle.teams[name], orders[leader.id].at if leader.id in orders else leader.at
        return plane.distance(order.at, at) <= max(plane.distance(team.at, at), team.unit.command + HULLS / 2)

    def best(self, pace: Pace) -> Orders:
        options = {team.id: self.scouts[team.id].options(pace) for team in self.movers}
        starts = [self._each_by(options, self._alone(1))]
        if options.keys() - {self.movers[0].id}:
            targets = dict.fromkeys(name for own in options.values() for each in own for name in each.stance.shots)
            ranks = [self._alone(0.25), *(self._alone(0.25, name) for name in targets)]
            starts.append(max((self._each_by(options, rank) for rank in ranks), key=self.worth))
        different = [start for number, start in enumerate(starts) if start not in starts[:number]]
        return max((self._mended(start, options) for start in different), key=self.worth)

    def worth(self, orders: Orders) -> float:
        return sum(self.judged(orders).values())

    def _alone(self, care: float, target: str = "") -> Callable[[str, Option], float]:
        """How a team would rank its options if it had only itself to think of, and perhaps only one target."""

        def rank(name: str, option: Option) -> float:
            shots, drawn, _, ground = option.stance
            best = 1.5 * shots.get(target, 0) if target else max(shots.values(), default=0)
            danger = sum(drawn.values()) - drawn.get(target, 0)
            return best - care * self.caution * 0.5 * danger * self.worths[name] + ground - option.risk

        return rank

    def _each_by(self, options: dict[str, list[Option]], rank: Callable[[str, Option], float]) -> Orders:
        orders = dict(self.staying)
        for name, own in options.items():
            ranked = sorted(own, key=lambda option: -rank(name, option))
            orders[name] = next(each for each in ranked if self._fits(name, each, orders))
        return orders

    def _fits(self, name: str, option: Option, orders: Orders) -> bool:
        teams = self.battle.teams
        going = (other for other, order in orders.items() if order.legs and other != name)
        crowded = option.legs and any(crowds(teams[name], option.at, teams[own], orders[own].at) for own in going)
        return not crowded and self._keeps_up(name, option, orders)

    def _mended(self, orders: Orders, options: dict[str, list[Option]]) -> Orders:
        best, unchanged = self.worth(orders), 0
        for name, own in [*options.items()] * _PASSES:
            if (unchanged := unchanged + 1) > len(options):
                break
            for option in own:
                if option is not orders[name] and self._fits(name, option, orders):
                    tried = orders | {name: option}
                    if (value := self.worth(tried)) > best + 1e-9:
                        best, orders, unchanged = value, tried, 1
        return orders

    def reason(self, name: str, orders: Orders) -> str:
        """What the plan would lose if this team stayed where it is."""
        planned, without = self.judged(orders), self.judged(orders | {name: self.staying[name]})
        why = merits({part: planned[part] - without[part] for part in planned})
        together = sum(order.legs is not None for order in orders.values()) > 1
        start = "The computer planned the moves together" if together else "The computer compared many places"
        return f"{start}, and likes this one as {why or 'it does as well as any'}."
