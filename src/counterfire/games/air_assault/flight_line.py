"""A single mission's target and ready squadron, put into a position."""

from collections import Counter

from counterfire.engine import Refusal
from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems
from counterfire.games.air_assault.rules import arming, loads, muster
from counterfire.games.air_assault.scenario import ReadyAircraft, SingleMission
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Battalion, Mission, Pilot
from counterfire.games.air_assault.upgrades import with_gator_relieved
from counterfire.games.air_assault.values import BANDS, LEVELS


class FlightLine:
    """It leaves the state as it is while the mission is armed, with as much of the squadron as is sound."""

    def __init__(self, state: AirAssaultState, mission: SingleMission) -> None:
        self.state, self.problems = state, Problems()
        self.ids: dict[int, str] = {}
        """Each aircraft's id, by its place in the scenario's list, from 0."""
        self.left_off: dict[tuple[int, str], Refusal] = {}
        """Against a farther target, or with corrected values, a ready load may not fit. These are the reasons."""
        target = state.setting.target
        state.stage, state.day, state.so, state.scouts = "arming", 1, mission.so, mission.scouts
        state.scouted = (target,) * bool(mission.scouts)
        if target in state.values.assaults:
            state.assault = target
        else:
            state.put(Battalion(target, BANDS.index(mission.band or muster.home_band(state.values, target))))
        state.mission = Mission(target, arming.band_of(state, target))
        if not mission.aircraft:
            self.problems.add("mission.aircraft", "needs at least one aircraft")
        for number, ready in enumerate(mission.aircraft):
            if ready.type in state.values.aircraft:
                self._add(number, with_gator_relieved(ready, mission, state.values))
            else:
                self._fault(number, "type", unknown("aircraft", ready.type, state.values.aircraft))

    def aircraft(self, number: int) -> Aircraft:
        return self.state.aircraft[self.ids[number]]

    def _fault(self, number: int, key: str, message: str) -> None:
        self.problems.add(f"mission.aircraft[{number + 1}].{key}", message)

    def _add(self, number: int, ready: ReadyAircraft) -> None:
        state = self.state
        aircraft = muster.new_aircraft(state, ready.type).but(task=state.mission.target)
        if fault := why_not_seat(state, aircraft, ready.pilot):
            self._fault(number, "pilot", fault)
        elif ready.pilot in state.pilots:
            self._fault(number, "pilot", f"{state.values.pilots[ready.pilot].name} already flies another aircraft")
        elif ready.pilot:
            state.put(Pilot(ready.pilot, LEVELS.index(ready.level)))
            aircraft = aircraft.but(pilot=ready.pilot)
        self.ids[number] = aircraft.id
        state.put(aircraft)
        for id_ in ready.load:
            if id_ not in state.values.weapons:
                self._fault(number, "load", unknown("weapon", id_, state.values.weapons))
            elif ready.load[id_] and id_ not in loads.listed(state, aircraft):
                self._fault(number, f"load.{id_}", str(loads.why_not_load(state, aircraft, id_)))
        for id_ in Counter(ready.load).elements():
            if id_ not in loads.listed(state, aircraft):
                continue
            if refusal := loads.why_not_load(state, aircraft, id_):
                self.left_off[number, id_] = refusal
            else:
                state.put(aircraft := aircraft.but(load=(*aircraft.load, id_)))


def why_not_seat(state: AirAssaultState, aircraft: Aircraft, pilot: str | None) -> str:
    """T-5."""
    kind, cards = aircraft.type, state.values.pilots
    if not pilot:
        return f"the {kind.name} needs a pilot (T-5)" * bool(kind.crew)
    if pilot not in cards:
        return unknown("pilot", pilot, cards)
    if not kind.crew:
        return f"the {kind.name} is a drone, and has no pilot (T-5)"
    card = cards[pilot]
    return f"{card.name} flies the {card.crew.upper()}, and not the {kind.name} (T-5)" * (card.crew != kind.crew)
