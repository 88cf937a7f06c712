"""The `regular` bot: an answer for each question of the game, from rules of thumb and a one-turn search."""

from functools import partial
from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.games.air_assault.bots import armoury, flying, gunnery, staff
from counterfire.games.air_assault.rules import loiter, soldiers
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.rules.enemy import CoverHex, CoverOne
from counterfire.games.air_assault.rules.evening import Refit
from counterfire.games.air_assault.rules.events import RemoveEnemy
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.rules.hits import LeaveHover
from counterfire.games.air_assault.rules.loads import Discard
from counterfire.games.air_assault.rules.morning import Assign, ChooseTask, Pay
from counterfire.games.air_assault.rules.muster import Buy, PickPilots
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, AirAssaultState


class RegularBot(Bot[AirAssaultState]):
    def choose(self, view: View[AirAssaultState], luck: Random) -> list[str]:
        state, question = view.state, flow.decision(view.state)
        assert question
        match question:
            case Fly():
                return playable_part(state, flying.fly(state, question))
            case Declare():
                return _declare(state, question)
            case Enter():
                return flying.Planner(state, state.aircraft[question.aircraft]).best_start(view.choices)
            case Arm():
                return [*armoury.suggest(state), "launch"]
            case Assign():
                return staff.assign(state, view.choices)
        choices = view.choices
        return [_on_the_ground(state, question, choices) or _in_the_air(state, question, choices) or choices[0]]


def playable_part(state: AirAssaultState, plan: list[str]) -> list[str]:
    """A plan is played up to its attack, its first roll, or the end of the aircraft's turn."""
    trial, played, flight = state.copy(), [], flow.decision(state)
    assert isinstance(flight, Fly)
    for choice in plan[:-1]:
        flow.answer(trial, SEAT, choice)
        flow.run_on(trial)
        played.append(choice)
        question = flow.decision(trial)
        if isinstance(question, Declare):
            return played + _declare(trial, question)
        if not isinstance(question, Fly) or question.aircraft != flight.aircraft:
            return played
        aircraft = trial.aircraft[flight.aircraft]
        if not choice.startswith("deploy") and trial.passengers(aircraft) and soldiers.landed(aircraft):
            return played
    return plan


def _declare(state: AirAssaultState, step: Declare) -> list[str]:
    if step.counters:
        return ["fire"]
    aircraft = state.aircraft[step.aircraft]
    counters = gunnery.Gunner(state, aircraft).salvo(aircraft, step.hex).counters
    return [*(playable(state, (f"add {id_}" for id_ in counters)) or step.choices(state, SEAT)[:1]), "fire"]


def _on_the_ground(state: AirAssaultState, question: Decision[AirAssaultState], choices: list[str]) -> str:
    match question:
        case Buy():
            return staff.buy(state, choices)
        case PickPilots():
            return "done"
        case Pay():
            return staff.pay(state, question.condition, choices)
        case ChooseTask():
            aircraft = state.aircraft[question.aircraft]
            return choice if (choice := f"on {staff.task_for(state, aircraft, [aircraft])}") in choices else ""
        case Refit():
            return staff.refit(state, choices)
        case soldiers.SoldiersAttack():
            return max(choices, key=lambda choice: _firefight(state, choice))
        case soldiers.Extract():
            going = state.mission.secured or loiter.last_safe_extraction(state) or flying.is_hopeless(state)
            return min(choices, key=lambda choice: _reluctance(state, choice)) if going else "end"
    return ""


def _reluctance(state: AirAssaultState, choice: str) -> int:
    """Whoever fits boards first. Then ordnance makes room for the rest, and a Fuel Tank last of all."""
    verb, *named = choice.split()
    if verb == "discard":
        return 2 if state.values.weapons[named[1]].turns else 1
    return 0 if verb == "board" else 3


def _in_the_air(state: AirAssaultState, question: Decision[AirAssaultState], choices: list[str]) -> str:
    def worth(choice: str) -> float:
        return gunnery.worth(state, state.enemies[choice.split()[1]])

    match question:
        case ChooseTarget():
            return gunnery.best_target(state, question, choices, partial(gunnery.worth, state))
        case loiter.Withdraw():
            leaving = [f"withdraw {each.id}" for each in state.on_map if flying.should_withdraw(state, each)]
            return next((choice for choice in leaving if choice in choices), "")
        case RemoveEnemy():
            return max(choices, key=worth)
        case CoverOne():
            return min(choices, key=worth)
        case CoverHex():
            pick = min if question.cover else max
            return pick(
                choices, key=lambda to: sum(gunnery.worth(state, e) for e in state.active if to == f"hex {e.hex}")
            )
        case Discard():
            return min(choices, key=lambda to: abs(state.values.weapons[to.split()[2]].weight - question.owed))
        case LeaveHover():
            inward = flying.inward_sides(state.aircraft[question.aircraft])
            return next((choice for choice in choices if choice.split()[1] in inward), "")
    return ""


def _firefight(state: AirAssaultState, choice: str) -> float:
    """Those with fewest good targets shoot first. For a capture, Riflemen go last, so that one may be left."""
    if choice == "end":
        return -9
    _, soldier_id, victim = choice.split()
    soldier = state.soldiers[soldier_id]
    chance = float(soldiers.soldier_shot(state, soldier, victim).chance)
    squad = soldier.type
    specialty = victim != OBJECTIVE and type_of(victim) in squad.ignores
    return -10 if not chance else chance + 0.5 * specialty + 0.2 * soldier.flipped + (squad.completes != "capture")
