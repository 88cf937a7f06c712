"""Answers each question of the game in turn, by passing it to the part of the bot that knows about it."""

from random import Random

from counterfire.engine import Decision
from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.bots.preferences import POOR_EDGES
from counterfire.games.tank_aces.bots.veteran import deploying, edges, marching, preparing, shooting
from counterfire.games.tank_aces.bots.veteran.tasks import strength
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.markers import PlaceMarker
from counterfire.games.tank_aces.rules.missions.finale import Extend, Plot, victory_points
from counterfire.games.tank_aces.rules.missions.mission import Deploy, PickArea
from counterfire.games.tank_aces.rules.placing import Placing
from counterfire.games.tank_aces.rules.questions import END, Menu
from counterfire.games.tank_aces.rules.reserves import CallReserve, NameReserves
from counterfire.games.tank_aces.rules.rolls import SpendEdge
from counterfire.games.tank_aces.rules.routes import ExtraMoves, Route
from counterfire.games.tank_aces.rules.turn import MovementStep, ShootingStep
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import Battle

_PATIENCE = 4
"""The turn on which tank destroyers appear even with no prey."""
_ALWAYS = {
    "storm": "A Stormtroopers move costs nothing to try for.",
    "pull": "An Edge that is nearer is easier to take.",
    "fog": "The ace sees farther in fog than the enemy does.",
    "minefield": "Mines will slow the enemy, and may wreck his tanks.",
    "discard": "The tank's gun is worth more than its bridge.",
}
_BEST_TANK = {
    "take": "It is the strongest tank that he can reach.",
    "hold": "Tanks in ambush are placed once the enemy has deployed.",
}


class Commander:
    """It lasts for one run of orders."""

    def __init__(self, weights: Weights, luck: Random) -> None:
        self.weights, self.luck = weights, luck
        self.marches: dict[object, marching.March] = {}

    def order(self, battle: Battle, question: Decision[Battle], seat: str) -> Idea:
        match question:
            case Route():
                return marching.finish_route(battle, question, self.weights)
            case Aiming():
                return shooting.finish_aiming(battle, question, self.weights)
            case Placing():
                return deploying.place(battle, question, self.weights)
            case PlaceMarker():
                return preparing.place_marker(battle, question, int(self.luck.random() * 500))
            case LayStrip():
                return preparing.lay_strip(battle, question)
            case Menu():
                return self._from_menu(battle, question.but(seat=seat))
        return Idea(question.choices(battle, seat)[:1], reason="The choice makes little difference.")

    def _from_menu(self, battle: Battle, menu: Menu) -> Idea:
        match menu:
            case MovementStep() | ExtraMoves():
                return self.marches.setdefault(menu, marching.March(self.weights)).next_order(battle, menu)
            case ShootingStep():
                return shooting.next_shot(battle, menu, self.weights)
            case SpendEdge():
                return edges.spend(battle, menu)
            case PickArea():
                return preparing.pick_area(battle, menu)
            case NameReserves():
                return preparing.name_reserves(battle, menu)
            case CallReserve():
                return preparing.call_reserve(battle, menu)
            case Deploy() | Plot():
                return preparing.next_to_deploy(battle, menu)
            case Extend():
                return _extend(battle, menu.seat)
        return self._by_verb(battle, menu)

    def _by_verb(self, battle: Battle, menu: Menu) -> Idea:
        offered = menu.options(battle)
        # A choice for several tanks comes after that for one of them.
        for choice in sorted(offered, key=lambda choice: not choice.endswith(" all")):
            verb, *rest = choice.split()
            if verb in _ALWAYS:
                return Idea([choice], reason=_ALWAYS[verb])
            if verb in ("trade", "exchange") and rest[0] in POOR_EDGES:
                return Idea([choice], reason="That Edge seldom decides a tank's fate.")
            if verb == "ambush" and self._springs(battle, menu, choice):
                return Idea([choice], reason="The ambush has waited long enough, or has a good shot.")
        if tanks := [choice for choice in offered if choice.split()[0] in _BEST_TANK]:
            teams = {choice: battle.teams[offered[choice].team] for choice in tanks}
            best = max(tanks, key=lambda own: (teams[own].operational, not teams[own].ace, strength(teams[own])))
            return Idea([best], reason=_BEST_TANK[best.split()[0]])
        if END in offered:
            return Idea([END], reason="Nothing else on offer is worth doing now.")
        return Idea(menu.choices(battle, menu.seat)[:1], reason="The choice makes little difference.")

    def _springs(self, battle: Battle, menu: Menu, choice: str) -> bool:
        option = menu.options(battle)[choice]
        placing = next(step for step in option.steps if isinstance(step, Placing))
        overdue = battle.teams[placing.teams[0]].tank and battle.turn >= _PATIENCE
        return overdue or deploying.is_worth_springing(battle, placing, self.weights)


def _extend(battle: Battle, seat: str) -> Idea:
    points, side = victory_points(battle), battle.setting.side_of(seat)
    if points[side] > points[OPPOSITE[side]]:
        return Idea([END], reason="You are ahead.")
    return Idea(["extend"], reason="You are not ahead, so another turn may help.")
