"""The `recruit` bot: `regular` with a beginner's faults.

It comes on piecemeal with no thought for cover, and leaves a tank facing the way that it drove. It cannot sit still to
shoot, waits for short range, and fires at whatever is nearest. It forgets Stabilisers, Stormtroopers, smoke, Edges and
its ace's tricks.
"""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.tank_aces.bots import regular
from counterfire.games.tank_aces.bots.judgement import Situation, harm
from counterfire.games.tank_aces.rules import movement
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.questions import END, GO, to_place
from counterfire.games.tank_aces.rules.rolls import SpendEdge
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.turn import ShootingStep
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane
from counterfire.space.plane import INCH

_FORGOTTEN = ("storm", "punch", "relocate", "trade", "exchange", "pull", "hold", "fog", "mount")
_DAWDLES = 0.35
"""The chance that a tank with no shot is left behind for a turn."""
_TURNS = (0, 30, -30, 60, -60)


class RecruitBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, lambda battle, question, seat: _answer(battle, question, seat, luck))


def _answer(battle: Battle, question: Decision[Battle], seat: str, luck: Random) -> str:
    match question:
        case Route() if battle.teams[question.teams[0]].tank:
            return _drive(battle, question, luck) or regular.answer(battle, question, seat, luck)
        case Volley() if question.target:
            forgets = question.stabiliser is None and question.allows(battle, "stabiliser off")
            return "stabiliser off" if forgets else GO
        case Volley():
            at, aims = battle.teams[question.teams[0]].at, question.choices(battle, seat)
            return min(aims, key=lambda aim: plane.distance(at, battle.teams[aim.removeprefix("at ")].at))
        case ShootingStep():
            return _next_to_fire(battle, question)
        case SpendEdge():
            return "keep"
    usual = regular.answer(battle, question, seat, luck)
    trick = usual.startswith("ambush ") and not battle.teams[usual.removeprefix("ambush ")].tank
    return END if trick or usual.startswith(_FORGOTTEN) else usual


def _next_to_fire(battle: Battle, step: ShootingStep) -> str:
    enemies, close = battle.enemies(battle.setting.side_of(step.seat)), battle.length("long-range")
    near = (team for team in battle.force(step.seat) if any(team.within(close, foe) for foe in enemies))
    return next((choice for team in near if step.allows(battle, choice := f"fire {team.id}")), END)


def _drive(battle: Battle, route: Route, luck: Random) -> str:
    """Part of a move toward its goal, over easy ground. Where there is none, it drives as `regular` does."""
    team = battle.teams[route.teams[0]]
    if route.legs:
        ahead = f"face {plane.bearing(team.at, route.legs[-1])}"
        return ahead if route.facing is None and route.allows(battle, ahead) else GO
    situation = Situation(battle, team, may_shoot=False)
    short, fights = situation.short(team.at), any(harm(battle, team, foe, False) for foe in situation.enemies)
    if not fights and (not short or luck.random() < _DAWDLES):
        return GO
    far = min(movement.allowance(battle, team, route.pace) * (0.3 + 0.5 * luck.random()), short + 2 * INCH)
    for turn in _TURNS:
        at = plane.step(team.at, plane.bearing(team.at, situation.goal) + turn, far)
        easy = all(crossing.going == "slow" for crossing in going(battle, (team.at, at)).crossings)
        if easy and route.allows(battle, choice := to_place(at)):
            return choice
    return ""
