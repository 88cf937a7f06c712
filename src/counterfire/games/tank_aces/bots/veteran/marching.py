"""The orders of a Movement Step, or of an extra move: who digs in, who is planned together, and who goes first."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.bots.veteran.options import Option
from counterfire.games.tank_aces.bots.veteran.plan import GROUP, Orders, Plan
from counterfire.games.tank_aces.bots.veteran.tasks import Tasks
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules import command
from counterfire.games.tank_aces.rules.markers import is_on, takers
from counterfire.games.tank_aces.rules.paces import NORMAL, Pace, extra_move
from counterfire.games.tank_aces.rules.questions import END, GO, Menu, to_place
from counterfire.games.tank_aces.rules.routes import ExtraMoves, Route
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, OPPOSITE
from counterfire.games.tank_aces.state import BOGGED, LEADER, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

_WORTH_THE_ENGINE = 0.15
_UNDER_THE_GUNS = 30 * INCH


class March:
    """It keeps a plan from one order to the next, until a roll breaks it off."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.plan: Plan | None = None
        self.orders: Orders = {}
        self.pending: list[str] = []
        self.settled: set[str] = set()

    def next_order(self, battle: Battle, menu: Menu) -> Idea:
        offered, pace = menu.options(battle), menu.pace if isinstance(menu, ExtraMoves) else NORMAL
        if swap := next((choice for choice in offered if choice.startswith("swap ")), ""):
            return Idea([swap], reason="A commander is no use in a tank that cannot move.")
        if not self.pending:
            ready = [battle.teams[own.team] for choice, own in offered.items() if choice.startswith("move ")]
            dug, movers = self._sorted_out(battle, menu.seat, [own for own in ready if own.id not in self.settled])
            if dig := next((f"dig {team.id}" for team in dug if f"dig {team.id}" in offered), ""):
                return Idea([dig], reason="These troops are where they are wanted, and are safer dug in.")
            self._make_plan(battle, movers, pace)
            if movers and not self.pending:
                return self.next_order(battle, menu)
        if self.pending:
            return self._carry_out(battle, menu.seat, pace)
        if "punch" in offered and self._is_worth_the_engine(battle, menu.seat):
            return Idea(["punch"], reason="Four more inches are worth the even chance of bogging down.")
        return Idea([END], reason="The rest do best where they are.")

    def _sorted_out(self, battle: Battle, seat: str, ready: list[Team]) -> tuple[list[Team], list[Team]]:
        """The troops that should dig in, and the teams that may do better elsewhere."""
        tasks, dug, movers = Tasks(battle, seat, self.weights), [], []
        at_stake = any(takers(battle, marker, OPPOSITE[tasks.side]) for marker in tasks.guarded)
        for platoon in command.platoons(battle, [team for team in ready if team.unit.role != AMBUSH_PARTY]):
            first = platoon[0]
            if first.tank or at_stake or not _is_in_position(battle, tasks, first):
                movers += sorted(platoon, key=lambda team: LEADER not in team.marks)
            elif first.unit.type.kind != "gun" or not _has_prey(battle, first):
                dug.append(first)
        return dug, sorted(movers, key=lambda team: not team.tank)

    def _make_plan(self, battle: Battle, movers: list[Team], pace: Pace) -> None:
        if not (group := [team for team in movers[:GROUP] if team.tank == movers[0].tank]):
            return
        self.plan = Plan(battle, group, self.weights)
        orders = self.orders = self.plan.best(pace)
        self.settled |= {team.id for team in group}
        # A roll makes the bot plan afresh. So if more groups follow, teams that stay use up their move by an order.
        told = [team for team in group if orders[team.id].legs is not None or len(movers) > len(group)]
        risky = {team.id for team in told if orders[team.id].risk}
        waiting = {team.platoon for team in told if LEADER in team.marks and team.id in risky}

        def turn(team: Team) -> tuple[bool, bool]:
            """Sure moves go first, but a platoon waits for its commander."""
            follows = team.platoon in waiting and orders[team.id].legs is not None
            return team.id in risky or follows, LEADER not in team.marks

        self.pending = [team.id for team in sorted(told, key=turn)]

    def _carry_out(self, battle: Battle, seat: str, pace: Pace) -> Idea:
        assert self.plan
        name = self.pending.pop(0)
        choices = _choices(battle, Route(seat, (name,), pace), self.orders[name])
        reason = self.plan.reason(name, self.orders) if choices[1:] else "It does best where it is."
        return Idea([f"move {name}", *choices], reason=reason)

    def _is_worth_the_engine(self, battle: Battle, seat: str) -> bool:
        """Half the time Punch It bogs the tank down (TA-A7), which is seldom worth anything less than an objective."""
        ace = battle.ace(seat)
        assert ace
        plan, stuck = Plan(battle, [ace], self.weights), battle.copy()
        stuck.put(ace.marked(BOGGED))
        bogged = Plan(stuck, [stuck.teams[ace.id]], self.weights)
        outcomes = plan.worth(plan.best(extra_move(""))), bogged.worth(bogged.staying) - self.weights.bogging
        return sum(outcomes) / 2 > plan.worth(plan.staying) + _WORTH_THE_ENGINE


def _is_in_position(battle: Battle, tasks: Tasks, team: Team) -> bool:
    if not (post := tasks.post_of(team)):
        return team.unit.type.kind == "gun"
    platoon = command.platoon(battle, team)
    if team.unit.type.kind == "gun" and any(is_on(battle, own, post) for own in battle.friends(tasks.side)):
        return plane.distance(team.at, post.at) < 14 * INCH
    return 3 * sum(is_on(battle, own, post) for own in platoon) >= min(len(platoon), 6)


def _has_prey(battle: Battle, team: Team) -> bool:
    """A gun that digs fires as if it had moved."""
    return battle.played > 2 and any(team.within(_UNDER_THE_GUNS, foe) for foe in battle.enemies(team.unit.side))


def _choices(battle: Battle, route: Route, order: Option) -> list[str]:
    """The order as it is given, from the start of its draft. If the rules refuse it, the team stays."""
    if order.legs is None:
        return [GO]
    choices = [order.pace.name] * (order.pace != route.pace) + [to_place(at) for at in order.legs]
    for choice in choices:
        if not route.allows(battle, choice):
            return [GO]
        route = route.revised(battle, choice.split()) or route
    turn = f"face {order.facing}"
    return [*choices, turn, GO] if route.allows(battle, turn) else [*choices, GO]


def finish_route(battle: Battle, route: Route, weights: Weights) -> Idea:
    """For an order that a person has begun."""
    if route.legs or route.facing is not None or route.teams[1:]:
        return Idea([GO], reason="The move is legal as it stands.")
    name = route.teams[0]
    plan = Plan(battle, [battle.teams[name]], weights)
    orders = plan.best(route.pace)
    choices = _choices(battle, route, orders[name])
    return Idea(choices, reason=plan.reason(name, orders) if choices[1:] else "It does best where it is.")
