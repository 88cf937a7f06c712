"""Choosing the next mission, and arming it (T-11 to T-13, AA-26)."""

import re
from collections.abc import Iterable, Iterator

from counterfire.engine import Action, Refusal, Result, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import loads, special_notes, target_bound
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.question import SquadronQuestion, why_too_dear
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Mission, without
from counterfire.games.air_assault.values import BANDS, BandId

_WHOLE_LOAD = re.compile(r"arm [a-z0-9-]+( [a-z0-9-]+\*[0-9]{1,2})*")


def planned(state: AirAssaultState) -> list[str]:
    """The targets that are still to be attacked today."""
    tasks = (aircraft.task for aircraft in state.aircraft.values() if aircraft.status == "base")
    return [task for task in dict.fromkeys(tasks) if task not in ("", CARGO)]


def band_of(state: AirAssaultState, target: str) -> BandId:
    card = state.values.assaults.get(target)
    return card.band if card else BANDS[state.battalions[target].band]


def whole_load(aircraft: str, load: tuple[str, ...]) -> str:
    """The choice that gives an aircraft exactly this load."""
    return " ".join(["arm", aircraft, *(f"{id_}*{load.count(id_)}" for id_ in dict.fromkeys(load))])


def counters_named(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(id_ for id_, _, count in (word.partition("*") for word in words) for _ in range(int(count)))


@immutable
class NextMission(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        if planned(state):
            state.push(ChooseMission())
        elif state.setting.situation:
            state.stage = "evening"
        else:
            # A single mission ends the game itself, so only an edited record comes here.
            state.finish(Result((), "No mission is left to fly."))


@immutable
class ChooseMission(SquadronQuestion):
    """An Air Assault card brings its own band and loiter turns (AA-12)."""

    rule = "T-10"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "Which mission is flown next?"

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        return (f"fly {target}" for target in planned(state))

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        card = state.values.assaults.get(words[1])
        turns = card.loiter if card else special_notes.amount(state, words[1], "loiter")
        state.mission = Mission(words[1], band_of(state, words[1]), extra_turns=turns)
        state.log("mission", "T-10", target=words[1])
        state.push(Arm(in_campaign=bool(state.setting.situation)))


@immutable
class Arm(Adjustable):
    closed = False
    rule = "T-13"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"Arm the mission: {names.target(state.values, state.mission.target)}."

    def candidates(self, state: AirAssaultState) -> list[str]:
        found = []
        for aircraft in state.sent:
            found += [f"load {aircraft.id} {id_}" for id_ in loads.light_enough(state, aircraft)]
            found += [f"unload {aircraft.id} {id_}" for id_ in dict.fromkeys(aircraft.load)]
        return [*found, "unfuel" if state.mission.fueled else "fuel", "launch", "abort"]

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        """Besides the listed choices, it takes `launch table`, and a whole load, as in `arm uh-60-1 riflemen*3`."""
        fleet, mission = state.aircraft, state.mission
        match words:
            case ["load", name, id_] if _is_sent(state, name) and id_ in state.values.weapons:
                return loads.why_not_load(state, fleet[name], id_)
            case ["unload", name, id_] if _is_sent(state, name) and id_ in fleet[name].load:
                return None
            case ["arm", name, *load] if _is_sent(state, name) and _WHOLE_LOAD.fullmatch(" ".join(words)):
                if all(word.partition("*")[0] in state.values.weapons for word in load):
                    return _why_not_whole_load(state, fleet[name], counters_named(load))
            case ["fuel"] if not mission.fueled:
                if not state.values.bands[mission.band].penalty:
                    return Refusal("This band has no weight penalty to cancel.", "T-12")
                return why_too_dear(state, loads.price(state, loads.ordnance(state), fueled=True))
            case ["unfuel"] if mission.fueled:
                return None
            case ["launch"] | ["launch", "table"]:
                return _why_not_launch(state, on_table=words[-1] == "table")
            case ["abort"]:
                return None if state.setting.situation else Refusal("A single mission cannot be aborted.", "T-11")
        return NOT_NOW

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "launch":
            state.mission = state.mission.but(on_table=words[-1] == "table")
            target_bound.launch(state)
        elif words == ["abort"]:
            _abort(state)
        else:
            _rearm(state, *words)
            state.push(self)


def _is_sent(state: AirAssaultState, name: str) -> bool:
    return name in state.aircraft and state.aircraft[name].task == state.mission.target


def _rearm(state: AirAssaultState, verb: str, aircraft_id: str = "", *named: str) -> None:
    if verb in ("fuel", "unfuel"):
        state.mission = state.mission.but(fueled=verb == "fuel")
        return
    aircraft = state.aircraft[aircraft_id]
    if verb == "arm":
        state.put(aircraft.but(load=counters_named(named)))
    else:
        state.put(aircraft.but(load=aircraft.load + named if verb == "load" else without(aircraft.load, *named)))


def _why_not_whole_load(state: AirAssaultState, aircraft: Aircraft, counters: tuple[str, ...]) -> Refusal | None:
    trial = state.copy()
    for count, id_ in enumerate(counters):
        trial.put(aircraft := aircraft.but(load=counters[:count]))
        if refusal := loads.why_not_load(trial, aircraft, id_):
            return refusal
    return None


def _why_not_launch(state: AirAssaultState, on_table: bool) -> Refusal | None:
    if on_table and not state.setting.situation:
        return Refusal("Only a campaign's missions are flown on the table.", "H-2")
    for aircraft in state.sent:
        if loads.room(state, aircraft) < 0:
            name, most = names.aircraft(state.values, aircraft.id), loads.limit(state, aircraft)
            return Refusal(f"{name} is over its limit of {names.weight(most)}.", "T-12")
    return why_too_dear(state, loads.price(state, loads.ordnance(state), state.mission.fueled))


def _abort(state: AirAssaultState) -> None:
    """T-11."""
    state.log("abort", "T-11", target=state.mission.target)
    for aircraft in state.sent:
        state.put(aircraft.but(task="", pilot="", load=()))
    state.mission = Mission()
