"""The squadron's panel, which keeps each pilot's stress, damage and weapons in view during a battle."""

from counterfire.gamebase.scene import Heap, Tray
from counterfire.gamebase.wording import capital, tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import pilots
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft
from counterfire.games.air_assault.view import counters


def trays(state: AirAssaultState, acting: str) -> list[Tray]:
    heaps = []
    for aircraft in state.airborne:
        lines = _lines(state, aircraft)
        heaps.append(Heap("\n".join(lines), ". ".join(lines), (), aircraft.id == acting))
    return [Tray(SEAT, tuple(heaps))] * bool(heaps)


def _lines(state: AirAssaultState, aircraft: Aircraft) -> list[str]:
    load = [state.values.weapons[id_].name for id_ in aircraft.load] + ["soldier"] * len(state.passengers(aircraft))
    load += [state.card.objective] if state.card and state.mission.carrier == aircraft.id else []
    name, health = condition(state, aircraft)
    return [name, health + f"; {names.unbroken(tally(load))}".replace(" × ", "\N{NBSP}×\N{NBSP}") * bool(load)]


def condition(state: AirAssaultState, aircraft: Aircraft) -> tuple[str, str]:
    """Its name with its pilot's, and how they both fare."""
    name = names.aircraft(state.values, aircraft.id)
    harm = "lost" if aircraft.status == "lost" else tally(counters.harm(aircraft))
    health = [capital(harm) or "Unharmed"]
    if pilot := aircraft.pilot:
        name, fitness = f"{counters.call_sign(state, aircraft)}, {name}", pilots.fitness(state, pilot)
        health.append(f"stress {state.pilots[pilot].stress}" + f", {fitness.capitalize()}" * (fitness != "okay"))
    return name, "; ".join(health)
