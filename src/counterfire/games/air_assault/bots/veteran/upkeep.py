"""Spending SO and VP on the ground: the day's condition, repairs, rest and replacements."""

from math import sqrt

from counterfire.games.air_assault.bots.veteran import sector
from counterfire.games.air_assault.bots.veteran.danger import days_left
from counterfire.games.air_assault.bots.veteran.weights import Weights
from counterfire.games.air_assault.rules import pilots, special_notes
from counterfire.games.air_assault.state import AirAssaultState, Aircraft

_REPAIRS = {"engine": 1.5, "structure": 0.5, "pylon": 0.5, "display": 0.45, "bullet-holes": 0.15, "hud": 0.1}
"""The VP that mending each part should gain on the next day. Any other gains little."""
_VP_FOR_STRESS = 0.2
_VP_FOR_A_MODIFIER = {"attack": 0.2, "stand-off": 0.15, "pop-ups": -0.1, "loiter": 0.12}
"""For each fighter."""
_VP_FOR_A_LIFT = 2.0
"""What having a transport is worth on a day that may bring an air assault."""


def _relief(state: AirAssaultState, amount: int, days: int) -> float:
    """The VP gained if every pilot sheds so much stress. It counts for those who would otherwise be Shaken."""
    gain = 0.0
    for pilot in pilots.living(state):
        nearness = (pilot.stress + 1 + min(2, days)) / max(1, state.skills(pilot.id).okay)
        gain += _VP_FOR_STRESS * min(amount, pilot.stress) * min(1, nearness) ** 3 * (not pilot.wounded)
    return gain


def pays(state: AirAssaultState, condition: str, weights: Weights) -> bool:
    card = state.values.conditions[condition]
    kind, amount = card.effect.kind, card.effect.amount
    fighters = sum(each.status != "lost" and sector.is_fighter(each.type) for each in state.aircraft.values())
    # A reinforcement starts far away, and is one more target to earn VP from.
    gains = {"stress": -_relief(state, abs(amount), days_left(state) + 1) * amount / max(1, abs(amount))}
    gains |= {"vp": amount, "so": amount * weights.so, "advance": -0.5 * amount, "battalion": 0}
    gain = gains.get(kind, _VP_FOR_A_MODIFIER.get(kind, 0) * amount * fighters)
    gain *= 1 if card.terms == "may-pay" else -1
    return gain > card.cost * sector.so_worth(state, weights) and sector.spendable(state) - card.cost >= 2


def _daily_vp(state: AirAssaultState, aircraft: Aircraft) -> float:
    """Roughly what having this aircraft earns each day."""
    kind = aircraft.type
    others = [each for each in state.aircraft.values() if each.id != aircraft.id and each.status != "lost"]
    if not sector.is_fighter(kind):
        return _VP_FOR_A_LIFT * (kind.transport >= 6 > sum(each.type.transport for each in others))
    work = sum(state.values.battalions[each.id].vp / (1 + each.half) for each in state.battalions.values())
    size = sum(each.type.cost + 2 for each in others if sector.is_fighter(each.type))
    return (kind.cost + 2) * min(0.22, 0.6 * work / (days_left(state) * (size + kind.cost + 2)))


def _replacement(state: AirAssaultState, choices: list[str]) -> str:
    """A lost aircraft or pilot, if the days that are left should repay the VP."""
    for aircraft in state.aircraft.values():
        earnings, crew = days_left(state) * _daily_vp(state, aircraft), aircraft.type.crew
        own = [pilot for pilot in state.pilots.values() if state.values.pilots[pilot.id].crew == crew]
        killed = [pilot.id for pilot in own if pilot.killed and f"relieve {pilot.id}" in choices]
        seats = sum(each.type.crew == crew and each.status != "lost" for each in state.aircraft.values())
        spare = sum(not pilot.killed for pilot in own) - seats if crew else 1
        price = state.figures.pilot_vp.value
        if aircraft.status == "lost":
            if (spare > 0 or killed) and earnings > state.figures.aircraft_vp.value + price * (spare <= 0):
                return f"replace {aircraft.id}"
        elif spare < 0 and killed and earnings > price:
            return f"relieve {killed[0]}"
    return ""


def _gain(state: AirAssaultState, choice: str) -> float:
    """In VP, for each SO."""
    days = days_left(state)
    match choice.split():
        case ["rest"]:
            return _relief(state, state.figures.leave_stress.value, days) / max(1, state.figures.leave_cost.value)
        case ["treat", pilot]:
            return 0.3 * state.pilots[pilot].level * sqrt(days)
        case ["repair", id_, part] if (aircraft := state.aircraft[id_]).status != "lost":
            kind = aircraft.type
            frail = part == "structure" and aircraft.damaged("structure") >= kind.structure
            used = sector.is_fighter(kind) or (kind.transport >= 6 and part in ("engine", "structure", "pylon"))
            return _REPAIRS.get(part, 0.06) * (2 if frail else 1) * sqrt(days) * (1 if used else 0.1)
    return 0


def refit(state: AirAssaultState, choices: list[str]) -> str:
    """What gains most, while SO are left for tonight's losses and tomorrow's ordnance."""
    if not days_left(state):
        return "done"
    if replacement := _replacement(state, choices):
        return replacement
    spare = state.so - sector.owed_tonight(state)
    plenty = spare - special_notes.on_sector_map(state, "drains") - sector.days_ordnance(state)
    for choice in sorted(choices, key=lambda choice: -_gain(state, choice)):
        cost = (state.figures.leave_cost if choice == "rest" else state.figures.repair_cost).value
        least = 0.05 if plenty - cost >= 3 else 0.3 if plenty >= cost else 0.9 if plenty - cost >= -1 else 2
        if cost <= spare and _gain(state, choice) > least:
            return choice
    return "done"
