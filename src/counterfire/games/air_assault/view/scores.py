"""The figures that are always in view."""

from counterfire.engine import flow
from counterfire.gamebase.scene import Score
from counterfire.games.air_assault.rules import evening, home_bound, loads, loiter, pilots
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.view import warnings


def scores(state: AirAssaultState) -> list[Score]:
    question, standing = flow.decision(state), [_victory(state)] if state.setting.situation else []
    if isinstance(question, Arm):
        return [_bill(state), option_points(state, "your money")]
    if not state.mission.tiles:
        daily = state.setting.situation.daily_so if state.setting.situation else 0
        return [*standing, option_points(state, f"{daily} more each evening" * bool(daily))]
    acting = state.aircraft[question.aircraft] if isinstance(question, Fly) else None
    found = [_objective(state) if state.card else _strength(state)]
    found += [_fuel(state, acting)] if state.on_map else []
    return found + ([_stress(state, acting.pilot)] if acting and acting.pilot else standing)


def option_points(state: AirAssaultState, needs: str) -> Score:
    return Score("Option points", str(state.so), needs)


def _victory(state: AirAssaultState) -> Score:
    campaign = state.setting.campaign
    short = campaign.adequate - state.vp
    needs = f"{short} more to win" if short > 0 else f"rated {evening.rating(campaign, state.vp)}"
    return Score("Victory points", str(state.vp), needs, gauge=(max(0, state.vp), max(1, campaign.adequate)))


def _bill(state: AirAssaultState) -> Score:
    points = loads.ordnance(state)
    cost = loads.price(state, points, state.mission.fueled)
    return Score("To pay", str(cost), f"for {points} ordnance points", gauge=(cost, max(1, state.so)))


def _strength(state: AirAssaultState) -> Score:
    card, left = state.values.battalions[state.mission.target], home_bound.strength(state)
    whole = home_bound.full_strength(state)
    needs = f"destroy {left - card.destroyed} more" if left > card.destroyed else "destroyed"
    needs = f"destroyed at {card.destroyed}" if state.mission.outcome else needs
    return Score("Enemy points", str(left), needs, gauge=(left, max(1, whole)))


def _objective(state: AirAssaultState) -> Score:
    mission = state.mission
    if mission.outcome:
        return Score("Points for the mission", f"{state.vp - mission.vp_before:+}")
    if mission.failure:
        return Score("Mission", "Failed")
    if mission.secured and warnings.stranded(state):
        return Score("To pick up", str(len(state.deployed) + (not mission.carrier)), "then fly home")
    if mission.carrier and state.card:
        return Score(f"{state.card.objective} aboard", "1", "fly it home" * bool(state.on_map))
    left = sum(enemy.hex == mission.objective_hex for enemy in state.active)
    return Score(f"Enemies in hex {mission.objective_hex}", str(left), "for soldiers to clear")


def _fuel(state: AirAssaultState, acting: Aircraft | None) -> Score:
    left = min(loiter.turns_left(state, each) for each in ([acting] if acting else state.on_map))
    needs = "left" if left > 0 else "last safe turn" if not left else "running dry"
    return Score(
        "Turn of fuel" if left == 1 else "Turns of fuel",
        str(max(0, left)),
        needs,
        gauge=(max(0, left), loiter.safe_turns(state, acting)),
    )


def _stress(state: AirAssaultState, pilot_id: str) -> Score:
    stress, skills = state.pilots[pilot_id].stress, state.skills(pilot_id)
    limits = {"okay": f"Shaken at {skills.okay + 1}", "shaken": f"Unfit at {skills.shaken + 1}", "unfit": "Unfit"}
    return Score("Stress", str(stress), limits[pilots.fitness(state, pilot_id)], gauge=(stress, skills.shaken + 1))
