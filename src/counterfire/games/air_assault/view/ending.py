"""What the ending says of a single mission: the objective's fate, and how each aircraft and pilot fared."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Fact
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.view import crews


def final_facts(state: AirAssaultState, _seat: str) -> Iterator[Fact]:
    if state.setting.situation:
        return
    if state.card:
        yield Fact(state.card.objective[:1].upper() + state.card.objective[1:], _fate(state))
    for aircraft in state.sent:
        yield Fact(*crews.condition(state, aircraft))


def _fate(state: AirAssaultState) -> str:
    mission = state.mission
    if mission.failure:
        return names.FAILURES[mission.failure]
    if mission.carrier:
        return "Flown home" if mission.outcome else f"Aboard {names.aircraft(state.values, mission.carrier)}"
    return "Won, but not picked up" if mission.secured else "Still in enemy hands"
