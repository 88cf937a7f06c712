"""The orders over the battlefield, and the reasons for them."""

from counterfire.engine import flow
from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_assault.bots.flying import is_lift, worth_bingo_fuel
from counterfire.games.air_assault.bots.gunnery import best_target
from counterfire.games.air_assault.bots.veteran import danger
from counterfire.games.air_assault.bots.veteran.aims import Aims
from counterfire.games.air_assault.bots.veteran.landing import Lift
from counterfire.games.air_assault.bots.veteran.lookups import GONE, stance_of
from counterfire.games.air_assault.bots.veteran.planner import Plan, Planner
from counterfire.games.air_assault.bots.veteran.salvoes import Gunner
from counterfire.games.air_assault.bots.veteran.weights import POINTS_PER_VP, Weights
from counterfire.games.air_assault.field import SIDES
from counterfire.games.air_assault.rules import flying, loiter, shots, soldiers, target_bound
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.rules.events import HITS, Bargain, half_of
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft

_POINTS_PER_WP = 1.5
_LOST_CAUSE = 1.05
"""An assault is called off when going on should cost more than this share of what success is worth."""


def _is_needed_below(aims: Aims, aircraft: Aircraft) -> bool:
    state = aims.state
    waiting = state.deployed or not state.mission.carrier
    return is_lift(state, aircraft) and not aims.over and bool(waiting)


def _planner(aims: Aims, aircraft: Aircraft) -> Planner:
    return (Lift if _is_needed_below(aims, aircraft) else Planner)(aims, aircraft)


def enter(aims: Aims, aircraft: Aircraft, starts: list[str]) -> Idea:
    planner = _planner(aims, aircraft)
    options = [[start, "high" if high else "low"] for start in starts for high in planner.altitudes]
    options.sort(key=lambda option: -planner.start(flying.named_move(option[0]), option[1] == "high"))
    best = next(each for each in options if each[1] in target_bound.start_altitudes(aims.state, aircraft.id, each[0]))
    reason = "The targets that it can reach from here are worth the risk."
    reason = _errand(aims.state, aircraft) if isinstance(planner, Lift) else reason
    fast = " Its pilot is Fast, and acts before the enemy fires." * flying.is_fast(aims.state, aircraft)
    return Idea(best, reason=reason + fast)


def fly(aims: Aims, step: Fly) -> Idea:
    state, aircraft = aims.state, aims.state.aircraft[step.aircraft]
    if _should_deploy(aims, aircraft):
        deploying = [f"deploy {soldier.id}" for soldier in state.passengers(aircraft)]
        return Idea(deploying, reason="Soldiers who land together finish sooner, and share the guards' fire.")
    planner = _planner(aims, aircraft)
    plan = planner.best(step)
    choices = ["climb" if plan.high else "descend"] * (plan.high != aircraft.high)
    if plan.salvo.counters:
        attack = [f"aim {plan.salvo.hex}", *(f"add {id_}" for id_ in plan.salvo.counters), "fire"]
        choices += [*plan.flight.choices[: plan.at], *attack]
    else:
        choices += plan.flight.choices
    return Idea(_until_interrupted(aims, step, choices), reason=_why(planner, aircraft, plan))


def _should_deploy(aims: Aims, aircraft: Aircraft) -> bool:
    state = aims.state
    there = soldiers.landed(aircraft) and aircraft.hex == state.mission.objective_hex
    wanted = not (state.mission.secured or aims.over) and loiter.turns_left(state, aircraft) > 0
    return there and wanted and bool(state.passengers(aircraft))


def _until_interrupted(aims: Aims, step: Fly, choices: list[str]) -> list[str]:
    """A plan is played up to a roll or a landing, or until the rules end the turn for want of a choice."""
    trial = aims.state.copy()
    for count, choice in enumerate(choices[:-1], 1):
        flow.answer(trial, SEAT, choice)
        flow.run_on(trial)
        question, aircraft = flow.decision(trial), trial.aircraft[step.aircraft]
        if isinstance(question, Declare):
            break
        same = isinstance(question, Fly) and question.aircraft == step.aircraft
        landed = soldiers.landed(aircraft) and trial.passengers(aircraft)
        if not same or landed or flow.refusal(trial, SEAT, choices[count]):
            return choices[:count]
    return choices


def _errand(state: AirAssaultState, transport: Aircraft) -> str:
    landing = state.passengers(transport) and not state.mission.secured
    task = f"land the soldiers in hex {state.mission.objective_hex}" if landing else "pick everyone up"
    return f"It has to {task}, and this is the safest way that the fuel allows."


def _why(planner: Planner, aircraft: Aircraft, plan: Plan) -> str:
    if isinstance(planner, Lift):
        return _errand(planner.state, aircraft)
    if plan.salvo.counters:
        hit = [planner.state.enemies[id_].type for id_ in plan.salvo.destroyed]
        if guns := next((unit for unit in hit if unit.range), None):
            return f"The {guns.name} in hex {plan.salvo.hex} can shoot beyond its own hex, so go after it first."
        return f"An attack on hex {plan.salvo.hex} will do the most harm."
    if plan.flight.end == GONE or not planner.staying:
        return "It has nothing more to gain here, so keep it out of harm's way."
    return "That lines it up for next turn's targets, and is worth the risk."


def declare(aims: Aims, step: Declare) -> list[str]:
    """For an attack that a player has begun."""
    state, aircraft = aims.state, aims.state.aircraft[step.aircraft]
    salvoes = Gunner(aims, aircraft).salvoes(aircraft.hex, aircraft.high)
    counters = next((list(salvo.counters) for salvo in salvoes if salvo.hex == step.hex), [])
    adding = playable(state, (f"add {id_}" for id_ in counters[len(step.counters) :]))
    return [*(adding or ([] if step.counters else step.choices(state, SEAT)[:1])), "fire"]


def target(aims: Aims, step: ChooseTarget, choices: list[str]) -> str:
    return best_target(aims.state, step, choices, lambda enemy: 0.01 + aims.worths[enemy.id])


def next_to_act(state: AirAssaultState, choices: list[str]) -> str:
    """The longest reach goes first, and a transport last, so that the others know which guns are left."""

    def reach(choice: str) -> tuple[bool, int, int]:
        aircraft = state.aircraft[choice.split()[1]]
        ranges = [state.weapon(aircraft, id_).max_range for id_ in shots.armament(state, aircraft)]
        return not is_lift(state, aircraft), max(ranges, default=0), len(ranges)

    return max(choices, key=reach)


def leave_hover(aims: Aims, aircraft: Aircraft, choices: list[str]) -> str:
    planner = _planner(aims, aircraft)

    def worth(choice: str) -> float:
        _, side, altitude = choice.split()
        return planner.start(Move(aircraft.hex, SIDES.index(side)), altitude == "high")

    return max(choices, key=worth)


def bargain(state: AirAssaultState, step: Bargain, weights: Weights) -> Idea:
    """On the way home ordnance is worth nothing. On the way out it must save more than it would destroy."""
    half, aircraft = half_of(state, step.card), state.aircraft[step.aircraft[0]]
    gain = POINTS_PER_VP * half.amount * {"vp": 1, "so": weights.so}.get(half.kind, 0.1)
    if half.kind in HITS:
        costs = danger.harm(state, aircraft, weights)
        hits = max(0, half.amount - state.skills(aircraft.pilot).evasive)
        gain = hits * (costs.light if half.kind == "light-hits" else costs.heavy)
    if step.allows(state, "discard") and (state.stage == "home-bound" or gain > _POINTS_PER_WP * half.discard):
        return Idea(["discard"], reason="It is worth more than the ordnance.")
    return Idea(["decline"], reason="The ordnance should do more good over the target.")


def withdraw(aims: Aims, choices: list[str]) -> Idea:
    for aircraft in aims.state.on_map:
        if (choice := f"withdraw {aircraft.id}") in choices and (reason := _why_go_home(aims, aircraft)):
            return Idea([choice], reason=reason)
    return Idea(choices[:1], reason="There is still work to do, and the fuel for it.")


def _why_go_home(aims: Aims, aircraft: Aircraft) -> str:
    state, left = aims.state, loiter.turns_left(aims.state, aircraft)
    if aims.over:
        return "The mission is decided, and staying would only draw fire."
    if _is_needed_below(aims, aircraft):
        if left > 0 and state.setting.situation and not (state.deployed or state.mission.secured):
            lift = Lift(aims, aircraft)
            hopeless = -lift.start(Move(aircraft.hex, aircraft.place), aircraft.high) > _LOST_CAUSE * lift.stake
            return "A landing is unlikely to succeed, and would risk the transport." if hopeless else ""
        return "" if left > 0 or worth_bingo_fuel(state, aircraft) else "It has no fuel for another safe turn."
    if left <= 0:
        return "It has no fuel for another safe turn."
    if aims.given_up:
        return "Too little punch is left to change the result."
    staying = aims.staying(aircraft)
    if staying and flying.is_fast(state, aircraft):
        return ""
    fire = danger.Fire(state, aircraft, aims.weights, fast=False).at(stance_of(aircraft)) if staying else 0
    return "It would draw more fire than its attacks are worth." if fire >= staying else ""
