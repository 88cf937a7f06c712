"""A view of a tour as a scene."""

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
from counterfire.games.air_assault.state import SEAT, Tour
from counterfire.games.air_assault.view import board, counters, fights, flights, missions, reference, sector, squadron
from counterfire.games.air_assault.view.controls import Controls
from counterfire.games.air_assault.view.effects import effects

_PHASES = {"morning": "Assign", "arming": "Arm", "loiter": "Battle", "debriefing": "Debrief", "evening": "Evening"}


def scene(view: View[Tour]) -> Scene:
    tour, question = view.state, flow.decision(view.state)
    phases = tuple(_PHASES.values())[slice(None) if tour.setting.situation else slice(1, 4)]
    drawn = Scene(_turn(tour), SEAT, phases, _phase(tour))
    controls = Controls(tour, drawn)
    at = counters.places(tour)
    drawn.effects = effects(tour, at, view.events)
    drawn.panels = [*_mission(tour), *_campaign(tour)]
    if tour.mission.tiles:
        wrecks = {at[enemy.id] for enemy in tour.enemies.values() if enemy.destroyed}
        drawn.ground = board.ridges(tour) + [Shape("aa-wreck", symbol="aa-wreck", at=point) for point in sorted(wrecks)]
        drawn.pieces = counters.pieces(tour, at)
    else:
        sector.draw(controls)
    if view.asked and isinstance(question, Question):
        _fit_out(Controls(tour, drawn, question, tuple(view.choices)))
    elif tour.result and tour.setting.situation:
        drawn.sheets = [*squadron.diary(tour), *squadron.room(controls)]
    elif tour.result and tour.mission.outcome:
        drawn.sheets = missions.debriefing(tour)
    return drawn


def _fit_out(controls: Controls) -> None:
    tour, scene = controls.tour, controls.scene
    if not (_at_base(controls) or _in_battle(controls)):
        fights.plain(controls)
        if tour.stage == "debriefing":
            scene.sheets = missions.debriefing(tour)
        elif not tour.mission.target:
            scene.sheets = [sector.overview(tour), sector.targets(controls), *squadron.room(controls)]
    if isinstance(controls.question, Adjustable) and tour.setting.situation:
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


def _phase(tour: Tour) -> str:
    """The battle begins as soon as its hexes are laid, and includes the flight home."""
    flying = tour.stage == "home-bound" or (tour.stage == "arming" and bool(tour.mission.tiles))
    return _PHASES.get("loiter" if flying else tour.stage, "")


def _turn(tour: Tour) -> str:
    situation = tour.setting.situation
    day = [f"Day {tour.day} of {situation.days}" if tour.day else "Set-up"] if situation else []
    turn = [f"Turn {tour.mission.turn} of {loiter.safe_turns(tour)}"] * bool(tour.mission.turn)
    return ", ".join(day + turn) or "Set-up"


def _mission(tour: Tour) -> list[Card]:
    mission, values = tour.mission, tour.values
    if not mission.target:
        return []
    title, card = names.target(values, mission.target), tour.card
    if mission.outcome:
        kills = names.tally(tour.unit(enemy).name for enemy in tour.enemies.values() if enemy.destroyed)
        return [Card(title, (Fact("Result", names.OUTCOMES[mission.outcome]), Fact("Destroyed", kills or "nothing")))]
    if card:
        facts = (Fact("Objective", _progress(tour)),) if tour.enemies else reference.assault_facts(values, card)
        return [Card(title, facts, "AA-11")]
    battalion = values.battalions[mission.target]
    if not tour.enemies:
        band = Fact(
            "Band",
            values.bands[band_of(tour, mission.target)].name + ", at Half" * tour.battalions[mission.target].half,
        )
        return [Card(title, (band, *reference.battalion_facts(values, battalion)[:3]), "T-50")]
    left = home_bound.strength(tour)
    whole = sum(tour.unit(enemy).points for enemy in tour.enemies.values() if enemy.origin == "card")
    points = f"{left}; Half at {battalion.half}, destroyed at {battalion.destroyed}"
    return [Card(title, (Fact("Points", points, gauge=(left, max(1, whole))),), "T-50")]


def _progress(tour: Tour) -> str:
    mission, card = tour.mission, tour.card
    assert card
    if mission.failure:
        return names.FAILURES[mission.failure]
    if mission.carrier:
        return f"The {card.objective} is aboard. " + (
            "Soldiers are still on the ground." if tour.deployed else "Go home."
        )
    if mission.secured:
        return f"Complete. Extract the {card.objective} and the soldiers from hex {mission.objective_hex}."
    left = sum(enemy.hex == mission.objective_hex for enemy in tour.active)
    return (
        f"{card.goal.capitalize()} the {card.objective} in hex {mission.objective_hex}; {left} to destroy there first."
    )


def _campaign(tour: Tour) -> list[Card]:
    campaign, situation = tour.setting.campaign, tour.setting.situation
    if not situation:
        return []
    standing = f"{tour.vp}, {evening.rating(campaign, tour.vp)} (Adequate at {campaign.adequate})"
    facts = [Fact("SO", f"{tour.so} (+{situation.daily_so} a day)"), Fact("VP", standing)]
    facts += [Fact("Scouts", str(tour.scouts))] * bool(tour.scouts)
    if tour.discards and not tour.result and (condition := tour.values.conditions.get(tour.discards[-1])):
        facts.append(Fact("Today", f"{condition.name}: {names.condition(condition)}", condition.source))
    destroyed, asked = evening.quota(tour)
    facts += [Fact("Today's quota", f"{destroyed} of {asked} VP")] * bool(asked)
    return [Card(f"{campaign.name}, {situation.name}", tuple(facts), "T-1")]
