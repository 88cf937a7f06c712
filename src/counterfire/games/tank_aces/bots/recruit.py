"""The `recruit` bot: `regular` with a beginner's faults.

It cannot leave a tank still, edges toward its goal with no thought for cover or danger, fires at whatever is nearest,
and forgets Stormtroopers, smoke and its ace's tricks.
"""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.tank_aces.bots import regular
from counterfire.games.tank_aces.bots.judgement import Situation
from counterfire.games.tank_aces.rules import movement
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.questions import END, GO
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane

_FORGOTTEN = ("storm", "punch", "relocate", "trade", "exchange", "pull", "hold", "fog", "mount")
_CARELESS = 0.85
"""The share of its moves that it makes without thinking."""
_TURNS = (0, 25, -25, 60, -60)


class RecruitBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, lambda battle, question, seat: answer(battle, question, seat, luck))


def answer(battle: Battle, question: Decision[Battle], seat: str, luck: Random) -> str:
    match question:
        case Route() if battle.teams[question.teams[0]].tank and question.legs:
            return GO
        case Route() if battle.teams[question.teams[0]].tank and luck.random() < _CARELESS:
            return _press_on(battle, question, luck) or regular.answer(battle, question, seat, luck)
        case Volley() if question.target:
            return GO
        case Volley():
            at, aims = battle.teams[question.teams[0]].at, question.choices(battle, seat)
            return min(aims, key=lambda aim: plane.distance(at, battle.teams[aim.removeprefix("at ")].at))
    usual = regular.answer(battle, question, seat, luck)
    trick = usual.startswith("ambush ") and not battle.teams[usual.removeprefix("ambush ")].tank
    return END if trick or usual.startswith(_FORGOTTEN) else usual


def _press_on(battle: Battle, route: Route, luck: Random) -> str:
    """Part of a move toward its goal, over easy ground."""
    team = battle.teams[route.teams[0]]
    situation = Situation(battle, team, may_shoot=False)
    far = min(
        movement.allowance(battle, team, route.pace) * (0.3 + 0.4 * luck.random()), situation.short(team.at) + 100
    )
    for turn in _TURNS if situation.short(team.at) else ():
        at = plane.step(team.at, plane.bearing(team.at, situation.goal) + turn, far)
        easy = all(crossing.going == "slow" for crossing in going(battle, (team.at, at)).crossings)
        if easy and route.allows(battle, choice := f"to {plane.write_point(at)}"):
            return choice
    return ""
