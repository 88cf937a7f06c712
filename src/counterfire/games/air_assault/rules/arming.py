"""Choosing the next mission, and arming it (T-11 to T-13, AA-26)."""

import re
from collections.abc import Iterator

from counterfire.engine import Action, Refusal, Result, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import loads, target_bound
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.question import Question, why_too_dear
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import AirAssaultState, Mission, without
from counterfire.games.air_assault.values import BANDS, BandId

_WHOLE_LOAD = re.compile(r"arm ([a-z0-9-]+)((?: [a-z0-9-]+\*[0-9]{1,2})*)")
_NO_ABORT = Refusal("A single mission cannot be aborted.", "T-11")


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


def _counters(words: list[str]) -> list[str]:
    return [id_ for id_, _, count in (word.partition("*") for word in words) for _ in range(int(count))]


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
class ChooseMission(Question):
    """An Air Assault card brings its own band and loiter turns (AA-12)."""

    rule = "T-10"

    def ask(self, state: AirAssaultState) -> str:
        return "Which mission is flown next?"

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        return (f"fly {target}" for target in planned(state))

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        card = state.values.assaults.get(words[0])
        state.mission = Mission(words[0], band_of(state, words[0]), extra_turns=card.loiter if card else 0)
        state.log("mission", "T-10", target=words[0])
        state.push(Arm())


@immutable
class Arm(Adjustable):
    rule = "T-13"

    def ask(self, state: AirAssaultState) -> str:
        return f"Arm the mission: {names.target(state.values, state.mission.target)}."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        for aircraft in state.sent:
            usable = (id_ for id_ in state.values.weapons if loads.listed(state, aircraft, id_))
            yield from (f"load {aircraft.id} {id_}" for id_ in usable)
            yield from (f"unload {aircraft.id} {id_}" for id_ in aircraft.load)
        yield from _last_words(state)

    def choices(self, state: AirAssaultState, seat: str) -> list[str]:
        """The legal candidates. Each load is added up once, however many counters are asked about."""
        sent, loadings, points, choices = state.sent, [], 0, list[str]()
        for aircraft in sent:
            loadings.append(loading := loads.loading(state, aircraft))
            points += loading.ordnance
        gone, spare = loads.run_out(state, sent), loads.most_ordnance(state) - points
        for loading in loadings:
            room = loading.room
            if room.dearest <= spare and room.choices.keys().isdisjoint(gone):
                choices += room.choices.values()
            else:
                for id_, choice in room.choices.items():
                    if id_ not in gone and room.weapons[id_].ordnance <= spare:
                        choices.append(choice)
            choices += loading.unloads
        for verb in _last_words(state):
            if not _why_not_say(state, verb, loadings, points):
                choices.append(verb)
        return choices

    def unlisted(self, state: AirAssaultState, choice: str) -> bool:
        """A whole load at once, and a counter that is not on the aircraft's card, so that the refusal says why."""
        verb, *words = choice.split(" ")
        if _WHOLE_LOAD.fullmatch(choice):
            counters = [word.partition("*")[0] for word in words[1:]]
        elif verb == "load" and len(words) == 2:
            counters = words[1:]
        else:
            return False
        return any(each.id == words[0] for each in state.sent) and all(id_ in state.values.weapons for id_ in counters)

    def why_not(self, state: AirAssaultState, verb: str, words: list[str]) -> Refusal | None:
        if verb == "load":
            return loads.why_not_load(state, state.aircraft[words[0]], words[1])
        if verb == "arm":
            return why_not_whole_load(state, words[0], _counters(words[1:]))
        return _why_not_say(state, verb, [loads.loading(state, each) for each in state.sent], loads.ordnance(state))

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        if verb == "launch":
            target_bound.launch(state)
        elif verb == "abort":
            _abort(state)
        else:
            _rearm(state, verb, words)
            state.push(self)


def _last_words(state: AirAssaultState) -> tuple[str, ...]:
    return "unfuel" if state.mission.fueled else "fuel", "launch", "abort"


def _rearm(state: AirAssaultState, verb: str, words: list[str]) -> None:
    if verb in ("fuel", "unfuel"):
        state.mission = state.mission.but(fueled=verb == "fuel")
        return
    aircraft = state.aircraft[words[0]]
    if verb == "arm":
        state.put(aircraft.but(load=tuple(_counters(words[1:]))))
    else:
        load = (*aircraft.load, words[1]) if verb == "load" else without(aircraft.load, words[1])
        state.aircraft[aircraft.id] = aircraft.but(load=load)


def why_not_whole_load(state: AirAssaultState, aircraft_id: str, counters: list[str]) -> Refusal | None:
    trial = state.copy()
    trial.put(aircraft := state.aircraft[aircraft_id].but(load=()))
    for id_ in counters:
        if refusal := loads.why_not_load(trial, aircraft, id_):
            return refusal
        trial.put(aircraft := aircraft.but(load=(*aircraft.load, id_)))
    return None


def _why_not_say(state: AirAssaultState, verb: str, loadings: list[loads.Loading], points: int) -> Refusal | None:
    """One of the last words, for a mission with these loads and so many ordnance points."""
    if verb == "fuel" and not state.values.bands[state.mission.band].penalty:
        return Refusal("This band has no weight penalty to cancel.", "T-12")
    if verb == "abort" and not state.setting.situation:
        return _NO_ABORT
    for loading in loadings if verb == "launch" else ():
        if (room := loading.room).weight > room.limit:
            name = names.aircraft(state.values, room.aircraft)
            return Refusal(f"{name} is over its limit of {room.limit} WP.", "T-12")
    if verb in ("fuel", "launch"):
        return why_too_dear(state, loads.price(state, points, verb == "fuel" or state.mission.fueled))
    return None


def _abort(state: AirAssaultState) -> None:
    """T-11."""
    state.log("abort", "T-11", target=state.mission.target)
    for aircraft in state.sent:
        state.put(aircraft.but(task="", pilot="", load=()))
    state.mission = Mission()
