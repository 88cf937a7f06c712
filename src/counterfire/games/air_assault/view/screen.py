"""A view of a position as a scene."""

from collections.abc import Callable
from typing import Any

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer, Scene, Shape, memo_by_identity
from counterfire.games.air_assault.rules import evening, loiter, soldiers
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.rules.by_hand import Adjust
from counterfire.games.air_assault.rules.flying import Activate, Fly
from counterfire.games.air_assault.rules.hits import LeaveHover
from counterfire.games.air_assault.rules.morning import Assign, ChooseTask, Pay
from counterfire.games.air_assault.rules.muster import Buy, PickPilots
from counterfire.games.air_assault.rules.on_the_table import FlyHome, OnTheTable
from counterfire.games.air_assault.rules.target_bound import Enter, StartAltitude
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.view import (
    board,
    counters,
    crews,
    fights,
    flights,
    missions,
    sector,
    squadron,
    table_report,
)
from counterfire.games.air_assault.view.effects import effects, misses
from counterfire.games.air_assault.view.panels import panels
from counterfire.games.air_assault.view.scores import scores

_PHASES = {"morning": "Assign", "arming": "Arm", "loiter": "Battle", "debriefing": "Debrief", "evening": "Evening"}
_CONTROLS: dict[type, Callable[[Controls[AirAssaultState], Any], None]] = {
    Buy: lambda controls, _: squadron.buy(controls),
    PickPilots: lambda controls, _: squadron.pick_pilots(controls),
    Pay: squadron.pay,
    Assign: lambda controls, _: squadron.assign(controls),
    ChooseTask: sector.choose_task,
    Arm: lambda controls, _: missions.arm(controls),
    OnTheTable: table_report.fit,
    FlyHome: lambda controls, _: table_report.check(controls),
    Enter: flights.enter,
    StartAltitude: flights.start_altitude,
    Activate: lambda controls, _: flights.activate(controls),
    Fly: flights.fly,
    LeaveHover: flights.leave_hover,
    Declare: fights.declare,
    ChooseTarget: fights.choose_target,
    soldiers.SoldiersAttack: lambda controls, _: fights.firefight(controls),
    soldiers.Extract: lambda controls, _: fights.extract(controls),
    loiter.Withdraw: lambda controls, _: flights.withdraw(controls),
    evening.Refit: lambda controls, _: squadron.refit(controls),
    Adjust: lambda controls, _: squadron.adjust(controls),
}


def scene(view: View[AirAssaultState]) -> Scene:
    state, question = view.state, flow.decision(view.state)
    in_mission = state.mission.target or not state.setting.situation
    phases = ("Arm", "Battle", "Debrief") if in_mission else ("Assign", "Arm", "Evening")
    drawn = Scene(_turn(state), SEAT, phases, _phase(state), scores=scores(state))
    controls = Controls.of(view, drawn)
    at = counters.places(state)
    drawn.effects = effects(state, at, view.events)
    drawn.panels = panels(state)
    if state.mission.tiles:
        terrain = memo_by_identity(_terrain, state, state.values, state.mission.tiles)
        drawn.ground = [*terrain, *counters.remains(state, at), *counters.sandbags(state, at)]
        drawn.pieces, drawn.under = counters.pieces(state, at), misses(at, view.events)
        covered = state.mission.outcome or state.stage == "table"
        drawn.trays = [] if covered else crews.trays(state, getattr(question, "aircraft", ""))
        drawn.in_view = board.WHOLE
        drawn.close_up = board.WHOLE if state.mission.outcome or not state.on_map else ()
    else:
        sector.draw(state, drawn)
    if view.asked and question:
        _CONTROLS.get(type(question), _plain)(controls, question)
        if not controls.why_not("adjust"):
            drawn.buttons.append(Button("Correct a figure", Offer(("adjust",)), "for a house rule", folded=True))
    elif state.result and state.setting.situation:
        drawn.sheets = [squadron.front(state), *squadron.diary(state), *squadron.room(controls)]
    elif state.result and state.mission.outcome:
        drawn.sheets = missions.debriefing(state)
    return drawn


def _terrain(state: AirAssaultState, *_: object) -> list[Shape]:
    return [*board.ridges(state), *board.numbers()]


def _plain(controls: Controls[AirAssaultState], _: object) -> None:
    state = controls.state
    fights.plain(controls)
    if state.stage == "debriefing":
        controls.scene.sheets = missions.debriefing(state)
    elif not state.mission.target and state.setting.situation:
        controls.scene.sheets = [squadron.front(state), *squadron.room(controls), sector.targets(controls)]


def _phase(state: AirAssaultState) -> str:
    """The battle begins as soon as its hexes are laid, and includes the flight home."""
    flying = state.stage in ("table", "home-bound") or (state.stage == "arming" and bool(state.mission.tiles))
    return _PHASES.get("loiter" if flying else state.stage, "")


def _turn(state: AirAssaultState) -> str:
    if state.mission.turn:
        return f"Turn {state.mission.turn} of {loiter.safe_turns(state)}"
    situation = state.setting.situation
    return f"Day {state.day} of {situation.days}" if situation and state.day else "Set-up"
