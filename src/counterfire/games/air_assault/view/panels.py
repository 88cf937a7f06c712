"""The cards beside the board: the mission in hand, and the campaign."""

from counterfire.gamebase.scene import Card, Fact
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, home_bound
from counterfire.games.air_assault.rules.arming import band_of
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.view import (
    ending,
    reference,
)


def panels(state: AirAssaultState) -> list[Card]:
    return [*_mission(state), *_campaign(state)]


def _mission(state: AirAssaultState) -> list[Card]:
    mission, values = state.mission, state.values
    if not mission.target:
        return []
    title, card = names.target(values, mission.target), state.card
    if mission.outcome:
        return [Card(title, ending.result_facts(state))]
    if card:
        facts = (Fact("Objective", _progress(state)),) if state.enemies else reference.assault_facts(values, card)
        return [Card(title, facts, "AA-11")]
    battalion = values.battalions[mission.target]
    if not state.enemies:
        band = Fact(
            "Where",
            values.bands[band_of(state, mission.target)].name + ", at Half" * state.battalions[mission.target].half,
        )
        return [Card(title, (band, *reference.battalion_facts(values, battalion)[:3]), "T-50")]
    left = home_bound.strength(state)
    whole = home_bound.full_strength(state)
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
    facts = [Fact("Option points", f"{state.so} (+{situation.daily_so} a day)"), Fact("Victory points", standing)]
    facts += [Fact("Scouts", str(state.scouts))] * bool(state.scouts)
    if state.discards and not state.result and (condition := state.values.conditions.get(state.discards[-1])):
        facts.append(Fact("Today", f"{condition.name}: {names.condition(condition)}", condition.source))
    destroyed, asked = evening.quota(state)
    facts += [Fact("Today's quota", f"{destroyed} of {names.vp(asked)}")] * bool(asked)
    return [Card(f"{campaign.name}, {situation.name}", tuple(facts), "T-1")]
