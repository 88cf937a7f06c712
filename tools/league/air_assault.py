"""Air Assault in the league. It is played alone, so a plan is measured by its rating beside `veteran`'s.

Libya 2011 and Long Haul are in no training ground, nor is Libya 1984 with Surge.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random

from counterfire.api.autoplay import make_bot
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.games.air_assault.rules import arming, muster, target_bound
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.rules.morning import Assign, ChooseTask
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import AirAssaultState
from tools.league.entry import Entry, Ground, Plan

Seen = View[AirAssaultState]
Usual = Callable[[Seen], list[str]]
Habit = Callable[[Seen, Usual], list[str]]
"""Gives the orders in which a plan differs from `veteran`, and none for the rest."""

GRADES = ("Dismal", "Poor", "Adequate", "Good", "Great")
_FOR_ORDNANCE = 3
_TIMES = 4


def grade(session: GameSession) -> int | None:
    state = session.match.state
    return GRADES.index(state.result.text.partition(":")[0]) if state.setting.situation else None


def margin(session: GameSession, seat: str) -> float:
    """A campaign's VP beside those for Great, unless it was lost outright. A single mission is only won or lost."""
    state: AirAssaultState = session.match.state
    if not state.setting.situation:
        return 0
    return state.vp / state.setting.campaign.great * 2 - 1.5 if grade(session) else -1


@dataclass(frozen=True)
class _WithHabit(Bot[AirAssaultState]):
    veteran: Bot[AirAssaultState]
    habit: Habit

    def choose(self, view: Seen, luck: Random) -> list[str]:
        return self.habit(view, lambda seen: self.veteran.choose(seen, luck)) or self.veteran.choose(view, luck)


def _never_flies(view: Seen, usual: Usual) -> list[str]:
    return ["done"] * isinstance(flow.decision(view.state), Assign)


def _all_on_one(view: Seen, usual: Usual) -> list[str]:
    """Every aircraft but the transports goes for the battalion that is nearest the base."""
    state, question = view.state, flow.decision(view.state)
    if isinstance(question, ChooseTask):
        nearest = sorted(state.battalions, key=lambda id_: -state.battalions[id_].band)
        lifts = state.aircraft[question.aircraft].type.transport
        return playable(state, [f"on {task}" for task in [*[state.assault, CARGO] * bool(lifts), *nearest]])[:1]
    verbs = ("send", "scout", "done") if isinstance(question, Assign) else ()
    return [choice for verb in verbs for choice in view.choices if choice.startswith(verb)][:1]


def _one_type(kind: str) -> Habit:
    def buy(view: Seen, usual: Usual) -> list[str]:
        state = view.state
        if not isinstance(flow.decision(state), muster.Buy):
            return []
        if f"buy {kind}" in view.choices and state.so - state.values.aircraft[kind].cost >= _FOR_ORDNANCE:
            return [f"buy {kind}"]
        return ["buy-scout" if state.scouts < 2 and state.so > _FOR_ORDNANCE else "done"]

    return buy


def _after(view: Seen, choices: list[str]) -> AirAssaultState:
    """The state after legal choices that roll no dice and consult no secret."""
    state = view.state.copy()
    for choice in choices:
        flow.answer(state, view.seat or "", choice)
        flow.run_on(state)
    return state


def _one_weapon(weapon: str) -> Habit:
    """Assaults are armed as usual."""

    def arm(view: Seen, usual: Usual) -> list[str]:
        state = view.state
        if not isinstance(flow.decision(state), arming.Arm) or state.card:
            return []
        *armed, launch = usual(view)
        cleared = [*armed, *(arming.whole_load(each.id, ()) for each in state.sent)]
        loading = (f"load {each.id} {weapon}" for _ in range(14) for each in state.sent)
        return [*cleared, *playable(_after(view, cleared), loading), launch]

    return arm


def _always(altitude: str) -> Habit:
    """Transports fly as usual."""

    def fly(view: Seen, usual: Usual) -> list[str]:
        state, question = view.state, flow.decision(view.state)
        if not isinstance(question, Fly | target_bound.Enter) or state.aircraft[question.aircraft].type.transport:
            return []
        if isinstance(question, target_bound.Enter):
            start = usual(view)[0]
            return [start, altitude] * (altitude in target_bound.start_altitudes(state, question.aircraft, start))
        if (change := "climb" if altitude == "high" else "descend") in view.choices:
            return [change]
        committed = state.copy()
        committed.steps[-1] = question.but(begun=True)
        return usual(View(committed, view.seat))[:1]

    return fly


def _plan(name: str, habit: Habit) -> Plan:
    return Plan(name, IRAQ, lambda session: _WithHabit(make_bot(session, "veteran"), habit))


def _campaign(campaign: str, situation: str) -> Ground:
    return Ground("air-assault/campaign", {"campaign": campaign, "situation": situation})


def _with_every_aircraft(scenario: Scenario) -> Scenario:
    content = deepcopy(scenario.content)
    content["values"]["campaigns"][content["scenario"]["campaign"]]["year"] = 2020
    return replace(scenario, content=content)


def _larger(scenario: Scenario) -> Scenario:
    content = deepcopy(scenario.content)
    mission, values = content["scenario"]["mission"], content["values"]
    crews = {id_: card["crew"] for id_, card in values["pilots"].items()}
    fleet, mission["aircraft"], mission["so"] = mission["aircraft"] * _TIMES, [], mission["so"] * _TIMES
    for each in fleet:
        pilot = next(id_ for id_, crew in crews.items() if crew == values["aircraft"][each["type"]]["crew"])
        del crews[pilot]
        mission["aircraft"].append(each | {"pilot": pilot, "load": {}})
    for weapon in values["weapons"].values():
        weapon["stock"] = min(30, weapon["stock"] * _TIMES)
    card = values["battalions"][mission["target"]]
    units = {unit: count * _TIMES for unit, count in card["units"].items()}
    # A card holds at most 30 of a kind.
    card["units"] = units | {"tank": 30, "apc": units["tank"] - 30}
    return replace(scenario, content=content)


IRAQ, STRIKE = Ground("air-assault/campaign"), Ground("air-assault/strike")

ENTRY = Entry(
    proving=(
        IRAQ,
        _campaign("libya-2011", "long-haul"),
        _campaign("libya-1984", "surge"),
        STRIKE,
        Ground("air-assault/allied-vip"),
    ),
    training=(
        IRAQ,
        _campaign("libya-1984", "rapid-deployment"),
        _campaign("iraq-1991", "surge"),
        Ground("air-assault/campaign", change=_with_every_aircraft, label="with every aircraft"),
    ),
    plans=(
        _plan("never-flies", _never_flies),
        _plan("all-on-one", _all_on_one),
        *(_plan(f"always-{altitude}", _always(altitude)) for altitude in ("high", "low")),
        *(_plan(f"only-{kind}", _one_type(kind)) for kind in ("a-10a", "ah-64a", "ah-1", "av-8b", "uh-60")),
        *(_plan(f"only-{weapon}", _one_weapon(weapon)) for weapon in ("agm-114", "lau-61")),
    ),
    margin=margin,
    grade=grade,
    growth=(STRIKE, Ground("air-assault/strike", change=_larger, label=f"times {_TIMES}"), _TIMES),
)
