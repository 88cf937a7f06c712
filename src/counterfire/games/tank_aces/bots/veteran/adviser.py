"""Tank Aces for the `veteran` bot. It works out its own orders, and only a melee is left to roll-outs."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from counterfire.engine import Decision, Secret, flow
from counterfire.engine.state import Hidden
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import SCORE, Adviser, Idea, Prospects
from counterfire.games.tank_aces.bots.veteran.commander import Commander
from counterfire.games.tank_aces.bots.veteran.plan import PRIZES
from counterfire.games.tank_aces.bots.veteran.prizes import a_point
from counterfire.games.tank_aces.bots.veteran.tasks import worth
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules.assault import Counterattack
from counterfire.games.tank_aces.rules.markers import can_hold, is_on
from counterfire.games.tank_aces.rules.routes import ExtraMoves
from counterfire.games.tank_aces.rules.turn import AssaultStep
from counterfire.games.tank_aces.state import BAILED, DESTROYED, EDGES, OBJECTIVE, POST, Battle, Team

_MELEE_WORK = 40


class TankAcesAdviser(Adviser[Battle]):
    victory = 4.0

    def __init__(self, regular: Bot[Battle], weights: Mapping[str, float]) -> None:
        super().__init__(regular, weights)
        self.weights = Weights(**weights)

    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        commander, seat = Commander(self.weights, luck), view.seat or ""
        question = flow.decision(view.state)
        assert question
        if blows := _blows(view.state, question):
            other = commander.order(view.state, question, seat) if isinstance(question, AssaultStep) else None
            return [Idea(blows[:1]), Idea(other.choices if other else ["break-off"])]
        state, run, reason = view.state.copy(), list[str](), ""
        while (question := flow.decision(state)) and seat in question.seats(state) and not _blows(state, question):
            order = commander.order(state, question, seat)
            # Picking a platoon to deploy says little, so the reason for its place is given too.
            reason = f"{reason} {order.reason}" if question.drafting and len(run) == 1 else reason or order.reason
            try:
                for choice in order.choices:
                    run.append(choice)
                    flow.answer(state, seat, choice)
                    flow.run_on(state, seat)
            except Hidden:
                break
        return [Idea(run, reason=reason)]

    def work(self, battle: Battle) -> int:
        return _MELEE_WORK

    def settled(self, start: Battle, battle: Battle) -> bool:
        """Roll-outs only decide whether to fight hand to hand, so they end with the fight."""
        return battle.played != start.played or isinstance(flow.decision(battle), AssaultStep | ExtraMoves)

    def estimate(self, battle: Battle, seat: str) -> Prospects:
        side, weights = battle.setting.side_of(seat), self.weights

        def lead(teams: Iterable[Team], value: Callable[[Team], float]) -> float:
            return sum(value(team) * (1 if team.unit.side == side else -1) for team in teams)

        left = (team for team in battle.teams.values() if team.where != DESTROYED)
        score = lead(left, lambda team: worth(battle, team, weights) * (1 - weights.bail / 2 * (BAILED in team.marks)))
        able, held = [team for team in battle.on_table() if team.operational and can_hold(battle, team)], 0.0
        stakes = {POST: a_point(battle, weights), OBJECTIVE: weights.victory / 2}
        for marker in (own for own in battle.markers if own.kind in stakes):
            present = {team.unit.side: team for team in able if is_on(battle, team, marker)}
            held += lead(present.values(), lambda _: 1) * stakes[marker.kind]
        return {SCORE: score, PRIZES: held}

    def guess(self, seen: Battle, seat: str, luck: Random) -> Battle:
        """The Edges that it does not hold are dealt afresh."""
        battle = seen.copy()
        unseen = sorted(set(EDGES) - set(battle.hands[seat].edges.value or ()))
        unseen.sort(key=lambda _: luck.random())
        for holder, hand in battle.hands.items():
            if hand.edges.value is None:
                battle.hands[holder] = hand._replace(edges=Secret(hand.edges.holders, tuple(unseen[: hand.size])))
                del unseen[: hand.size]
        battle.bag, battle.pile = Secret((), tuple(sorted(unseen))), Secret((), ())
        return battle


def _blows(battle: Battle, question: Decision[Battle]) -> list[str]:
    """The assaults or the counterattack that are on offer."""
    offered = question.options(battle) if isinstance(question, AssaultStep | Counterattack) else {}
    return [choice for choice in offered if choice.startswith(("assault", "counterattack"))]
