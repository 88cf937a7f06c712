"""The regular bot: an answer for each question of the game, from rules of thumb and a one-turn search."""

from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.games.air_assault.bots import armoury, flying, gunnery, staff
from counterfire.games.air_assault.rules import loiter, shots, soldiers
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
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, Tour


class RegularBot(Bot[Tour]):
    def choose(self, view: View[Tour], luck: Random) -> list[str]:
        tour, question, choices = view.state, flow.decision(view.state), view.choices
        assert question
        match question:
            case Fly():
                return as_far_as_it_holds(tour, flying.fly(tour, question))
            case Declare():
                return _declare(tour, question, choices)
            case Enter():
                return flying.start(tour, tour.aircraft[question.aircraft], choices)
            case Arm():
                return [*armoury.suggest(tour), "launch"]
            case Assign():
                return staff.assign(tour, choices)
        return [_on_the_ground(tour, question, choices) or _in_the_air(tour, question, choices) or choices[0]]


def as_far_as_it_holds(tour: Tour, plan: list[str]) -> list[str]:
    """A plan is played up to its attack, its first roll, or the end of the aircraft's turn."""
    trial, played, flight = tour.copy(), [], flow.decision(tour)
    assert isinstance(flight, Fly)
    for choice in plan:
        flow.answer(trial, SEAT, choice)
        flow.run_on(trial)
        played.append(choice)
        question = flow.decision(trial)
        if isinstance(question, Declare):
            return played + _declare(trial, question, question.choices(trial, SEAT))
        if not isinstance(question, Fly) or question.aircraft != flight.aircraft:
            break
        aircraft = trial.aircraft[flight.aircraft]
        if not choice.startswith("deploy") and trial.passengers(aircraft) and soldiers.landed(aircraft):
            break
    return played


def _declare(tour: Tour, step: Declare, choices: list[str]) -> list[str]:
    if step.counters:
        return ["fire"]
    counters = gunnery.salvo(tour, tour.aircraft[step.aircraft], step.hex).counters
    return [*([f"add {id_}" for id_ in counters] or choices[:1]), "fire"]


def _on_the_ground(tour: Tour, question: Decision[Tour], choices: list[str]) -> str:
    match question:
        case Buy():
            return staff.buy(tour, choices)
        case PickPilots():
            return "done"
        case Pay():
            return staff.pay(tour, question.condition, choices)
        case ChooseTask():
            aircraft = tour.aircraft[question.aircraft]
            return choice if (choice := f"on {staff.task_for(tour, aircraft, [aircraft])}") in choices else ""
        case Refit():
            return staff.refit(tour, choices)
        case soldiers.SoldiersAttack():
            return max(choices, key=lambda choice: _firefight(tour, choice))
        case soldiers.Extract():
            last = all(loiter.turns_left(tour, each) <= 0 for each in tour.on_map if tour.kind(each).transport)
            return choices[0] if tour.mission.secured or last or flying.is_hopeless(tour) else "end"
    return ""


def _in_the_air(tour: Tour, question: Decision[Tour], choices: list[str]) -> str:
    def worth(choice: str) -> float:
        return gunnery.worth(tour, tour.enemies[choice.split()[1]])

    match question:
        case ChooseTarget():
            return max(choices, key=lambda choice: _gain(tour, question, choice))
        case loiter.Withdraw():
            leaving = [f"withdraw {each.id}" for each in tour.on_map if flying.should_withdraw(tour, each)]
            return next(iter(leaving), "")
        case RemoveEnemy():
            return max(choices, key=worth)
        case CoverOne():
            return min(choices, key=worth)
        case CoverHex():
            pick = min if question.cover else max
            return pick(
                choices, key=lambda to: sum(gunnery.worth(tour, e) for e in tour.active if to == f"hex {e.hex}")
            )
        case Discard():
            return min(choices, key=lambda to: abs(tour.values.weapons[to.split()[2]].weight - question.owed))
        case LeaveHover():
            inward = flying.inward_sides(tour.aircraft[question.aircraft])
            return next((choice for choice in choices if choice.split()[1] in inward), "")
    return ""


def _gain(tour: Tour, step: ChooseTarget, choice: str) -> float:
    if choice == "hold":
        return 0
    aircraft, enemy = tour.aircraft[step.aircraft], tour.enemies[choice.split()[1]]
    chance = shots.aircraft_shot(tour, aircraft, tour.weapon(aircraft, step.weapon), enemy).chance
    return -1 if enemy.guard else float(chance) * gunnery.worth(tour, enemy)


def _firefight(tour: Tour, choice: str) -> float:
    """Those with fewest good targets shoot first. For a capture, Riflemen go last, so that one may be left."""
    if choice == "end":
        return -9
    _, soldier_id, victim = choice.split()
    soldier = tour.soldiers[soldier_id]
    chance = float(soldiers.soldier_shot(tour, soldier, victim).chance)
    squad = tour.squad(soldier)
    specialty = victim != OBJECTIVE and victim.rpartition("-")[0] in squad.ignores
    return -10 if not chance else chance + 0.5 * specialty + 0.2 * soldier.flipped + (squad.completes != "capture")
