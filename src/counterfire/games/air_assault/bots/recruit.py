"""The `recruit` bot: `regular` with a beginner's faults.

It makes light of the enemy's guns, likes a near target better than a good one, and sends no scouts. It keeps some
soldiers aboard as a reserve, and the rest fire in no special order at whatever they have a fair chance against.
"""

from random import Random

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.games.air_assault.bots import flying
from counterfire.games.air_assault.bots.gunnery import Salvo
from counterfire.games.air_assault.bots.regular import RegularBot, playable_part
from counterfire.games.air_assault.field import distance
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.rules.soldiers import SoldiersAttack, soldier_shot
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.state import AirAssaultState

_FEAR = 0.25
"""The share of the fire in a place that it allows for."""
_FARTHER = 0.5
"""What an attack seems worth for each hex of range."""
_FAIR = 0.25
_FIRST_WAVE = 4
"""The most soldiers that it has on the ground while guards are left."""


class _Rash(flying.Planner):
    def _danger(self, hex_: int, hovering: bool, high: bool) -> float:
        return _FEAR * super()._danger(hex_, hovering, high)

    def _salvo(self, hex_: int, high: bool, aimed: int) -> Salvo:
        salvo = super()._salvo(hex_, high, aimed)
        return salvo._replace(value=salvo.value * _FARTHER ** distance(hex_, aimed))


def _fair_shots(state: AirAssaultState, choices: list[str]) -> list[str]:
    shots = {choice: choice.split()[1:] for choice in choices if choice != "end"}
    return [each for each, (id_, at) in shots.items() if soldier_shot(state, state.soldiers[id_], at).chance >= _FAIR]


class RecruitBot(RegularBot):
    def choose(self, view: View[AirAssaultState], luck: Random) -> list[str]:
        state, question = view.state, flow.decision(view.state)
        if isinstance(question, Enter):
            return _Rash(state, state.aircraft[question.aircraft]).best_start(view.choices)
        if isinstance(question, Fly) and not state.passengers(aircraft := state.aircraft[question.aircraft]):
            return playable_part(state, _Rash(state, aircraft).best(question))
        if isinstance(question, SoldiersAttack) and (fair := _fair_shots(state, view.choices)):
            return [fair[int(luck.random() * len(fair))]]
        usual = super().choose(view, luck)
        if isinstance(question, Fly) and usual[0].startswith("deploy ") and any(each.guard for each in state.active):
            wave = usual[: max(0, _FIRST_WAVE - len(state.deployed))]
            return wave or playable_part(state, _Rash(state, state.aircraft[question.aircraft]).best(question))
        return ["done"] if usual[0].startswith("scout ") else usual
