"""Choosing the next mission, and arming it (T-11 to T-13, AA-26)."""

import re
from collections.abc import Iterator

from counterfire.engine import Action, Refusal, Result, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import loads, target_bound
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.question import Question, why_too_dear
from counterfire.games.air_assault.state import CARGO, Mission, Tour, without
from counterfire.games.air_assault.values import BANDS, BandId

_WHOLE_LOAD = re.compile(r"arm ([a-z0-9-]+)((?: [a-z0-9-]+\*[0-9]{1,2})*)")
_NO_ABORT = Refusal("A single mission cannot be aborted.", "T-11")


def planned(tour: Tour) -> list[str]:
    """The targets that are still to be attacked today."""
    tasks = (aircraft.task for aircraft in tour.aircraft.values() if aircraft.status == "base")
    return [task for task in dict.fromkeys(tasks) if task not in ("", CARGO)]


def band_of(tour: Tour, target: str) -> BandId:
    card = tour.values.assaults.get(target)
    return card.band if card else BANDS[tour.battalions[target].band]


def whole_load(aircraft: str, load: tuple[str, ...]) -> str:
    """The choice that gives an aircraft exactly this load."""
    return " ".join(["arm", aircraft, *(f"{id_}*{load.count(id_)}" for id_ in dict.fromkeys(load))])


def _counters(words: list[str]) -> list[str]:
    return [id_ for id_, _, count in (word.partition("*") for word in words) for _ in range(int(count))]


@immutable
class NextMission(Action[Tour]):
    def run(self, tour: Tour) -> None:
        if planned(tour):
            tour.push(ChooseMission())
        elif tour.setting.situation:
            tour.stage = "evening"
        else:
            # A single mission ends the game itself, so only an edited record comes here.
            tour.finish(Result((), "No mission is left to fly."))


@immutable
class ChooseMission(Question):
    """An Air Assault card brings its own band and loiter turns (AA-12)."""

    rule = "T-10"

    def ask(self, tour: Tour) -> str:
        return "Which mission is flown next?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"fly {target}" for target in planned(tour))

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        card = tour.values.assaults.get(words[0])
        tour.mission = Mission(words[0], band_of(tour, words[0]), extra_turns=card.loiter if card else 0)
        tour.log("mission", "T-10", target=words[0])
        tour.push(Arm())


@immutable
class Arm(Adjustable):
    rule = "T-13"

    def ask(self, tour: Tour) -> str:
        return f"Arm the mission: {names.target(tour.values, tour.mission.target)}."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in tour.sent:
            usable = (id_ for id_ in tour.values.weapons if loads.listed(tour, aircraft, id_))
            yield from (f"load {aircraft.id} {id_}" for id_ in usable)
            yield from (f"unload {aircraft.id} {id_}" for id_ in aircraft.load)
        yield from _last_words(tour)

    def choices(self, tour: Tour, seat: str) -> list[str]:
        """The legal candidates. Each load is added up once, however many counters are asked about."""
        sent, loadings, points, choices = tour.sent, [], 0, list[str]()
        for aircraft in sent:
            loadings.append(loading := loads.loading(tour, aircraft))
            points += loading.ordnance
        gone, spare = loads.run_out(tour, sent), loads.most_ordnance(tour) - points
        for loading in loadings:
            room = loading.room
            if room.dearest <= spare and room.choices.keys().isdisjoint(gone):
                choices += room.choices.values()
            else:
                for id_, choice in room.choices.items():
                    if id_ not in gone and room.weapons[id_].ordnance <= spare:
                        choices.append(choice)
            choices += loading.unloads
        for verb in _last_words(tour):
            if not _why_not_say(tour, verb, loadings, points):
                choices.append(verb)
        return choices

    def unlisted(self, tour: Tour, choice: str) -> bool:
        """A whole load at once, and a counter that is not on the aircraft's card, so that the refusal says why."""
        verb, *words = choice.split(" ")
        if _WHOLE_LOAD.fullmatch(choice):
            counters = [word.partition("*")[0] for word in words[1:]]
        elif verb == "load" and len(words) == 2:
            counters = words[1:]
        else:
            return False
        return any(each.id == words[0] for each in tour.sent) and all(id_ in tour.values.weapons for id_ in counters)

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "load":
            return loads.why_not_load(tour, tour.aircraft[words[0]], words[1])
        if verb == "arm":
            return why_not_whole_load(tour, words[0], _counters(words[1:]))
        return _why_not_say(tour, verb, [loads.loading(tour, each) for each in tour.sent], loads.ordnance(tour))

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "launch":
            target_bound.launch(tour)
        elif verb == "abort":
            _abort(tour)
        else:
            _rearm(tour, verb, words)
            tour.push(self)


def _last_words(tour: Tour) -> tuple[str, ...]:
    return "unfuel" if tour.mission.fueled else "fuel", "launch", "abort"


def _rearm(tour: Tour, verb: str, words: list[str]) -> None:
    if verb in ("fuel", "unfuel"):
        tour.mission = tour.mission.but(fueled=verb == "fuel")
        return
    aircraft = tour.aircraft[words[0]]
    if verb == "arm":
        tour.put(aircraft.but(load=tuple(_counters(words[1:]))))
    else:
        load = (*aircraft.load, words[1]) if verb == "load" else without(aircraft.load, words[1])
        tour.aircraft[aircraft.id] = aircraft.but(load=load)


def why_not_whole_load(tour: Tour, aircraft_id: str, counters: list[str]) -> Refusal | None:
    trial = tour.copy()
    trial.put(aircraft := tour.aircraft[aircraft_id].but(load=()))
    for id_ in counters:
        if refusal := loads.why_not_load(trial, aircraft, id_):
            return refusal
        trial.put(aircraft := aircraft.but(load=(*aircraft.load, id_)))
    return None


def _why_not_say(tour: Tour, verb: str, loadings: list[loads.Loading], points: int) -> Refusal | None:
    """One of the last words, for a mission with these loads and so many ordnance points."""
    if verb == "fuel" and not tour.values.bands[tour.mission.band].penalty:
        return Refusal("This band has no weight penalty to cancel.", "T-12")
    if verb == "abort" and not tour.setting.situation:
        return _NO_ABORT
    for loading in loadings if verb == "launch" else ():
        if (room := loading.room).weight > room.limit:
            name = names.aircraft(tour.values, room.aircraft)
            return Refusal(f"{name} is over its limit of {room.limit} WP.", "T-12")
    if verb in ("fuel", "launch"):
        return why_too_dear(tour, loads.price(tour, points, verb == "fuel" or tour.mission.fueled))
    return None


def _abort(tour: Tour) -> None:
    """T-11."""
    tour.log("abort", "T-11", target=tour.mission.target)
    for aircraft in tour.sent:
        tour.put(aircraft.but(task="", pilot="", load=()))
    tour.mission = Mission()
