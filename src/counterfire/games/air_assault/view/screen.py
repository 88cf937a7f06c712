"""A view of a position as a scene."""

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.scene import Button, Card, Fact, Offer, Scene, Shape
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, home_bound, loiter, soldiers
from counterfire.games.air_assault.rules.arming import Arm, band_of
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.rules.by_hand import Adjust, Adjustable
from counterfire.games.air_assault.rules.flying import Activate, Fly
from counterfire.games.air_assault.rules.hits import LeaveHover
from counterfire.games.air_assault.rules.morning import Assign, ChooseTask
from counterfire.games.air_assault.rules.muster import Buy, PickPilots
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.rules.target_bound import Enter, StartAltitude
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.view import board, counters, fights, flights, missions, reference, sector, squadron
from counterfire.games.air_assault.view.controls import Controls
from counterfire.games.air_assault.view.effects import effects

_PHASES = {"morning": "Assign", "arming": "Arm", "loiter": "Battle", "debriefing": "Debrief", "evening": "Evening"}


def scene(view: View[AirAssaultState]) -> Scene:
    state, question = view.state, flow.decision(view.state)
    phases = tuple(_PHASES.values())[slice(None) if state.setting.situation else slice(1, 4)]
    drawn = Scene(_turn(state), SEAT, phases, _phase(state))
    controls = Controls(state, drawn)
    at = counters.places(state)
    drawn.effects = effects(state, at, view.events)
    drawn.panels = [*_mission(state), *_campaign(state)]
    if state.mission.tiles:
        wrecks = {at[enemy.id] for enemy in state.enemies.values() if enemy.destroyed}
        drawn.ground = board.ridges(state) + [
            Shape("aa-wreck", symbol="aa-wreck", at=point) for point in sorted(wrecks)
        ]
        drawn.pieces = counters.pieces(state, at)
    else:
        sector.draw(controls)
    if view.asked and isinstance(question, Question):
        _fit_out(Controls(state, drawn, question, tuple(view.choices)))
    elif state.result and state.setting.situation:
        drawn.sheets = [*squadron.diary(state), *squadron.room(controls)]
    elif state.result and state.mission.outcome:
        drawn.sheets = missions.debriefing(state)
    return drawn


def _fit_out(controls: Controls) -> None:
    state, scene = controls.state, controls.scene
    if not (_at_base(controls) or _in_battle(controls)):
        fights.plain(controls)
        if state.stage == "debriefing":
            scene.sheets = missions.debriefing(state)
        elif not state.mission.target:
            scene.sheets = [sector.overview(state), sector.targets(controls), *squadron.room(controls)]
    if isinstance(controls.question, Adjustable) and state.setting.situation:
        scene.buttons.append(Button("Adjust by hand", Offer(("adjust",))))


def _at_base(controls: Controls) -> bool:
    match controls.question:
        case Buy():
            squadron.buy(controls)
        case PickPilots():
            squadron.pick_pilots(controls)
        case Assign():
            squadron.assign(controls)
        case ChooseTask():
            controls.scene.sheets = [sector.targets(controls)]
        case Arm():
            missions.arm(controls)
        case evening.Refit():
            squadron.refit(controls)
        case Adjust():
            squadron.adjust(controls)
        case _:
            return False
    return True


def _in_battle(controls: Controls) -> bool:
    plain = {
        Activate: flights.activate,
        loiter.Withdraw: flights.withdraw,
        soldiers.SoldiersAttack: fights.firefight,
        soldiers.Extract: fights.extract,
    }
    match question := controls.question:
        case Enter():
            flights.enter(controls, question)
        case StartAltitude():
            flights.start_altitude(controls, question)
        case Fly():
            flights.fly(controls, question)
        case LeaveHover():
            flights.leave_hover(controls, question)
        case Declare():
            fights.declare(controls, question)
        case ChooseTarget():
            fights.choose_target(controls, question)
        case Activate() | loiter.Withdraw() | soldiers.SoldiersAttack() | soldiers.Extract():
            plain[type(question)](controls)
        case _:
            return False
    return True


def _phase(state: AirAssaultState) -> str:
    """The battle begins as soon as its hexes are laid, and includes the flight home."""
    flying = state.stage == "home-bound" or (state.stage == "arming" and bool(state.mission.tiles))
    return _PHASES.get("loiter" if flying else state.stage, "")


def _turn(state: AirAssaultState) -> str:
    situation = state.setting.situation
    day = [f"Day {state.day} of {situation.days}" if state.day else "Set-up"] if situation else []
    turn = [f"Turn {state.mission.turn} of {loiter.safe_turns(state)}"] * bool(state.mission.turn)
    return ", ".join(day + turn) or "Set-up"


def _mission(state: AirAssaultState) -> list[Card]:
    mission, values = state.mission, state.values
    if not mission.target:
        return []
    title, card = names.target(values, mission.target), state.card
    if mission.outcome:
        kills = names.tally(enemy.type.name for enemy in state.enemies.values() if enemy.destroyed)
        return [Card(title, (Fact("Result", names.OUTCOMES[mission.outcome]), Fact("Destroyed", kills or "nothing")))]
    if card:
        facts = (Fact("Objective", _progress(state)),) if state.enemies else reference.assault_facts(values, card)
        return [Card(title, facts, "AA-11")]
    battalion = values.battalions[mission.target]
    if not state.enemies:
        band = Fact(
            "Band",
            values.bands[band_of(state, mission.target)].name + ", at Half" * state.battalions[mission.target].half,
        )
        return [Card(title, (band, *reference.battalion_facts(values, battalion)[:3]), "T-50")]
    left = home_bound.strength(state)
    whole = sum(enemy.type.points for enemy in state.enemies.values() if enemy.origin == "card")
    points = f"{left}; Half at {battalion.half}, destroyed at {battalion.destroyed}"
    return [Card(title, (Fact("Points", points, gauge=(left, max(1, whole))),), "T-50")]


def _progress(state: AirAssaultState) -> str:
    mission, card = state.mission, state.card
    assert card
    if mission.failure:
        return names.FAILURES[mission.failure]
    if mission.carrier:
        return f"The {card.objective} is aboard. " + (
            "Soldiers are still on the ground." if state.deployed else "Go home."
        )
    if mission.secured:
        return f"Complete. Extract the {card.objective} and the soldiers from hex {mission.objective_hex}."
    left = sum(enemy.hex == mission.objective_hex for enemy in state.active)
    return (
        f"{card.goal.capitalize()} the {card.objective} in hex {mission.objective_hex}; {left} to destroy there first."
    )


def _campaign(state: AirAssaultState) -> list[Card]:
    campaign, situation = state.setting.campaign, state.setting.situation
    if not situation:
        return []
    standing = f"{state.vp}, {evening.rating(campaign, state.vp)} (Adequate at {campaign.adequate})"
    facts = [Fact("SO", f"{state.so} (+{situation.daily_so} a day)"), Fact("VP", standing)]
    facts += [Fact("Scouts", str(state.scouts))] * bool(state.scouts)
    if state.discards and not state.result and (condition := state.values.conditions.get(state.discards[-1])):
        facts.append(Fact("Today", f"{condition.name}: {names.condition(condition)}", condition.source))
    destroyed, asked = evening.quota(state)
    facts += [Fact("Today's quota", f"{destroyed} of {asked} VP")] * bool(asked)
    return [Card(f"{campaign.name}, {situation.name}", tuple(facts), "T-1")]
