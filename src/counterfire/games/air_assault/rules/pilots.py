"""Stress, fitness and experience (T-51 to T-53)."""

from typing import Literal

from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Pilot
from counterfire.games.air_assault.values import LEVELS


def fitness(state: AirAssaultState, pilot_id: str) -> Literal["okay", "shaken", "unfit"]:
    """T-52."""
    if not pilot_id:
        return "okay"
    stress, skills = state.pilots[pilot_id].stress, state.skills(pilot_id)
    return "okay" if stress <= skills.okay else "shaken" if stress <= skills.shaken else "unfit"


def stress_to_spare(state: AirAssaultState, pilot_id: str) -> int:
    """The most that he can take and not be Unfit."""
    return state.skills(pilot_id).shaken - (state.pilots[pilot_id].stress if pilot_id else 0)


def living(state: AirAssaultState) -> list[Pilot]:
    return [pilot for pilot in state.pilots.values() if not pilot.killed]


def crews(state: AirAssaultState, aircraft: list[Aircraft]) -> list[str]:
    """The living pilots of these aircraft."""
    return [each.pilot for each in aircraft if each.pilot and not state.pilots[each.pilot].killed]


def add_stress(state: AirAssaultState, pilot_id: str, amount: int, rule: str = "") -> None:
    """It is logged if a rule is given. A drone takes none, and a wounded pilot's stress cannot fall (T-45)."""
    if not (pilot_id and amount):
        return
    pilot, before = state.pilots[pilot_id], fitness(state, pilot_id)
    stress = max(pilot.stress if pilot.wounded else 0, pilot.stress + amount)
    state.put(pilot.but(stress=stress))
    if rule and stress != pilot.stress:
        state.log("stress", rule, pilot=pilot_id, amount=stress - pilot.stress, stress=stress)
    if (now := fitness(state, pilot_id)) != before:
        state.log("fitness", "T-52", pilot=pilot_id, fitness=now.capitalize())


def add_xp(state: AirAssaultState, pilot_id: str, amount: int, rule: str = "") -> None:
    """T-53. It is logged if a rule is given."""
    pilot = state.pilots[pilot_id]
    state.put(pilot := pilot.but(xp=max(0, pilot.xp + amount)))
    if rule:
        state.log("xp", rule, pilot=pilot_id, amount=amount)
    while pilot.level < len(LEVELS) - 1 and 0 < (needed := state.skills(pilot_id).xp) <= pilot.xp:
        state.put(pilot := pilot.but(level=pilot.level + 1, xp=pilot.xp - needed))
        state.log("promotion", "T-53", pilot=pilot_id, level=LEVELS[pilot.level].capitalize())


def wound(state: AirAssaultState, pilot_id: str) -> None:
    """T-45."""
    state.put(state.pilots[pilot_id].but(wounded=True))
    add_stress(state, pilot_id, state.figures.wound_stress.value)


def kill(state: AirAssaultState, pilot_id: str) -> None:
    """T-49."""
    state.put(state.pilots[pilot_id].but(killed=True))
    state.vp -= 1
    state.log("killed", "T-49", pilot=pilot_id)
