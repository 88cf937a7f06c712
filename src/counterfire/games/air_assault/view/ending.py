"""What the ending says of a single mission: the objective's fate, and how each aircraft and pilot fared."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.wording import capital, counted, tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.view import crews


def final_facts(state: AirAssaultState, _seat: str) -> Iterator[Fact]:
    if state.setting.situation:
        return
    if state.card:
        yield Fact(capital(state.card.objective), _fate(state))
    for aircraft in state.sent:
        yield Fact(*crews.condition(state, aircraft))


def failure(state: AirAssaultState) -> str:
    """Why the assault failed. If it was for leaving somebody behind, this says whom."""
    mission, card = state.mission, state.card
    left = [f"the {card.objective}"] if card and not mission.carrier else []
    left += [counted(len(state.deployed), "soldier")] * bool(state.deployed)
    if mission.failure != "AA-25" or not left:
        return names.FAILURES[mission.failure]
    return f"You left {' and '.join(left)} behind."


def in_full(state: AirAssaultState, verdict: str) -> str:
    """Records store a verdict that names only the rule that was failed."""
    rule = state.mission.failure
    return verdict.replace(names.FAILURES[rule], failure(state)) if rule else verdict


def why_it_ended(state: AirAssaultState, stored: str) -> str:
    """A rating or a battalion's state does not say what a win would have taken."""
    campaign = state.setting.campaign
    if state.setting.situation and stored.endswith(f" in {campaign.name}."):
        return f"{stored} A win takes {names.vp(campaign.adequate)}."
    if not state.setting.situation and state.mission.outcome in ("half", "unchanged"):
        return f"{stored} To win, you had to destroy the battalion."
    return in_full(state, stored)


def result_facts(state: AirAssaultState) -> tuple[Fact, Fact]:
    """A mission's result, and what it destroyed."""
    kills = tally(enemy.type.name for enemy in state.enemies.values() if enemy.destroyed)
    return Fact("Result", names.OUTCOMES[state.mission.outcome]), Fact("Destroyed", kills or "nothing")


def _fate(state: AirAssaultState) -> str:
    mission = state.mission
    if mission.failure:
        return failure(state)
    if mission.carrier:
        return "Flown home" if mission.outcome else f"Aboard {names.aircraft(state.values, mission.carrier)}"
    return "Won, but not picked up" if mission.secured else "Still in enemy hands"
