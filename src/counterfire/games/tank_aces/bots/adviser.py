"""Tank Aces for the `veteran` bot: where each tank goes and what it fires at, judged by the whole exchange of fire."""

from collections.abc import Iterator
from itertools import islice, takewhile
from random import Random

from counterfire.engine import Secret, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import after, first_order
from counterfire.gamebase.bots.adviser import SAFETY, SCORE, Adviser, Idea, Prospects
from counterfire.gamebase.bots.exchange import total
from counterfire.games.tank_aces.bots.duel import Duel, worth
from counterfire.games.tank_aces.bots.places import Legs, facing_the_enemy
from counterfire.games.tank_aces.rules import driving, movement
from counterfire.games.tank_aces.rules.questions import END, GO
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import ASSAULT, DESTROYED, EDGES, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import Point

BOGGING = 0.08
SHORTLIST = 8
_MELEE_WORK = 100
_RINGS = ((1.0, 14), (0.66, 12), (0.4, 8), (0.15, 6))
"""Shares of a full move, and how many places to try at each."""


class TankAcesAdviser(Adviser[Battle]):
    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        usual, battle = first_order(self.regular, view, luck), view.state
        if usual == [END] and battle.step == ASSAULT:
            # A Stormtrooper move costs nothing to try for.
            return [Idea([next((choice for choice in view.choices if choice.startswith("storm ")), END)])]
        if usual[0].startswith(("assault", "counterattack")):
            return [Idea(usual), *(Idea([choice]) for choice in view.choices[-1:] if choice != usual[0])]
        if usual[0].startswith(("move ", "fire ")) and len(usual) > 1:
            match flow.decision(after(view, usual[:1]).state):
                case Route() as route if battle.teams[route.teams[0]].tank:
                    return _moves(battle, route, usual, luck)
                case Volley() as volley if battle.teams[volley.teams[0]].tank:
                    return _targets(battle, volley, usual)
        return [Idea(usual)]

    def work(self, battle: Battle) -> int:
        return _MELEE_WORK

    def settled(self, start: Battle, battle: Battle) -> bool:
        """Roll-outs only decide whether to fight hand to hand, so they end with the turn."""
        return battle.played != start.played

    def estimate(self, battle: Battle, seat: str) -> Prospects:
        side = battle.setting.side_of(seat)
        teams = (team for team in battle.teams.values() if team.where != DESTROYED)
        return {SCORE: sum(worth(team) * (1 if team.unit.side == side else -1) for team in teams)}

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


def _moves(battle: Battle, route: Route, usual: list[str], luck: Random) -> list[Idea]:
    """Many places get a glance, at the guns that bear now. The best are weighed against the enemy's moves too."""
    team = battle.teams[route.teams[0]]
    duel = Duel(battle, team)
    glanced = sorted(
        _places(battle, route, team, luck), key=lambda at: -total(duel.glance(facing_the_enemy(battle, team, at)))
    )
    legal = (at for at in glanced if route.allows(battle, f"to {plane.write_point(at)}"))
    own = tuple(takewhile(bool, (plane.read_point(choice.removeprefix("to ")) for choice in usual[1:])))
    ways = [tuple(filter(None, own)), (), *((at,) for at in islice(legal, SHORTLIST))]
    return [idea for legs in dict.fromkeys(ways) if (idea := _move(battle, route, duel, usual[0], legs))]


def _move(battle: Battle, route: Route, duel: Duel, first: str, legs: Legs) -> Idea | None:
    team = duel.team
    if not legs:
        return Idea([first, GO], duel.standing(team, moved=False))
    hazards = driving.hazards(battle, team, movement.Move(team.id, (team.at, *legs), 0), route.pace)
    if duel.situation.wades_needlessly(hazards):
        return None
    risk = sum(BOGGING * (1 if hazard.going in ("difficult", "unreliable") else 2.5) for hazard in hazards)
    prospects = duel.standing(facing_the_enemy(battle, team, legs[-1]), moved=True)
    orders = [first, *(f"to {plane.write_point(at)}" for at in legs), GO]
    return Idea(orders, {**prospects, SAFETY: prospects[SAFETY] - risk})


def _places(battle: Battle, route: Route, team: Team, luck: Random) -> Iterator[Point]:
    far = movement.allowance(battle, team, route.pace) - 2
    for share, count in _RINGS:
        spin = int(luck.random() * 360)
        for turn in range(count):
            at = plane.step(team.at, spin + 360 * turn // count, far * share)
            if plane.box_holds(battle.setting.ground.box, (*at, *at)):
                yield at


def _targets(battle: Battle, volley: Volley, usual: list[str]) -> list[Idea]:
    if "smoke" in usual:
        return [Idea(usual, reason="None of your guns is likely to harm that enemy, and smoke spoils its aim.")]
    aims = dict.fromkeys([usual[1], *volley.choices(battle, volley.seat)])
    if len(aims) == 1:
        return [Idea(usual, reason="It is the only target that this tank has.")]
    duel = Duel(battle, battle.teams[volley.teams[0]])
    orders = (usual if aim == usual[1] else [usual[0], aim, GO] for aim in aims)
    return [Idea(order, duel.firing_at(battle.teams[order[1].removeprefix("at ")])) for order in orders]
