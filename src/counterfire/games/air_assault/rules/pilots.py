"""Stress, fitness and experience (T-51 to T-53)."""

from typing import Literal

from counterfire.games.air_assault.state import Aircraft, Pilot, Tour
from counterfire.games.air_assault.values import LEVELS


def fitness(tour: Tour, pilot_id: str) -> Literal["okay", "shaken", "unfit"]:
    """T-52."""
    if not pilot_id:
        return "okay"
    stress, skills = tour.pilots[pilot_id].stress, tour.skills(pilot_id)
    return "okay" if stress <= skills.okay else "shaken" if stress <= skills.shaken else "unfit"


def living(tour: Tour) -> list[Pilot]:
    return [pilot for pilot in tour.pilots.values() if not pilot.killed]


def crews(tour: Tour, aircraft: list[Aircraft]) -> list[str]:
    """The living pilots of these aircraft."""
    return [each.pilot for each in aircraft if each.pilot and not tour.pilots[each.pilot].killed]


def add_stress(tour: Tour, pilot_id: str, amount: int, rule: str = "") -> None:
    """Logged if a rule is given. A drone has no pilot to suffer, and a wounded pilot's stress cannot fall (T-45)."""
    if not (pilot_id and amount):
        return
    pilot, before = tour.pilots[pilot_id], fitness(tour, pilot_id)
    stress = max(pilot.stress if pilot.wounded else 0, pilot.stress + amount)
    tour.put(pilot.but(stress=stress))
    if rule and stress != pilot.stress:
        tour.log("stress", rule, pilot=pilot_id, amount=stress - pilot.stress, stress=stress)
    if (now := fitness(tour, pilot_id)) != before:
        tour.log("fitness", "T-52", pilot=pilot_id, fitness=now.capitalize())


def add_xp(tour: Tour, pilot_id: str, amount: int, rule: str) -> None:
    """T-53."""
    pilot = tour.pilots[pilot_id]
    tour.put(pilot := pilot.but(xp=max(0, pilot.xp + amount)))
    tour.log("xp", rule, pilot=pilot_id, amount=amount)
    while pilot.level < len(LEVELS) - 1 and 0 < (needed := tour.skills(pilot_id).xp) <= pilot.xp:
        tour.put(pilot := pilot.but(level=pilot.level + 1, xp=pilot.xp - needed))
        tour.log("promotion", "T-53", pilot=pilot_id, level=LEVELS[pilot.level].capitalize())


def kill(tour: Tour, pilot_id: str) -> None:
    """T-49."""
    tour.put(tour.pilots[pilot_id].but(killed=True))
    tour.vp -= 1
    tour.log("killed", "T-49", pilot=pilot_id)
