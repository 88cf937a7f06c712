"""The sector map: what a battalion's advance threatens, what stopping it is worth, and what an SO is worth."""

from typing import NamedTuple

from counterfire.games.air_assault.bots.veteran.danger import days_left
from counterfire.games.air_assault.bots.veteran.weights import Weights
from counterfire.games.air_assault.rules import evening, special_notes
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import AirAssaultState, Battalion
from counterfire.games.air_assault.values import BANDS, AircraftType

_STILL_TIME = 0.45
"""The share of a later evening's threat that counts today, as there is another day on which to meet it."""
_SINGLE_MISSION = 12.0
_UNLUCKY = 0.02
"""SO are kept back for any advance that is at least this likely."""


class Stakes(NamedTuple):
    """The VP that each result of a strike is worth."""

    destroyed: float
    half: float


def _advance(state: AirAssaultState, battalion: Battalion, evenings_on: int = 0) -> float:
    """The chance that it advances tonight, or so many evenings later."""
    card = state.values.battalions[battalion.id]
    if card.fixed or state.day + evenings_on <= state.setting.campaign.still_days:
        return 0
    modifier = evening.movement_modifier(state, battalion) + (0 if evenings_on else state.today.get("advance", 0))
    return min(1, max(0, 11 + modifier - state.values.advances[card.role].advance) / 10)


def _threat(state: AirAssaultState, battalion: Battalion, weights: Weights) -> float:
    """What it should cost to leave it as it is."""
    odds, cost = [float(band == battalion.band) for band in range(len(BANDS))], 0.0
    drain = 0 if battalion.half else special_notes.amount(state, battalion.id, "drains")
    for later in range(days_left(state) + 1):
        step = _advance(state, battalion, later)
        overrun = step * odds[-1]
        odds = [here * (1 - step) + behind * step for here, behind in zip(odds, [0, *odds], strict=False)]
        so = drain + sum(chance * state.values.bands[band].so_lost for chance, band in zip(odds, BANDS, strict=True))
        cost += (weights.overrun * overrun + weights.so * so) * (_STILL_TIME if later else 1)
    return cost


def stakes(state: AirAssaultState, target: str, weights: Weights) -> Stakes:
    if not (situation := state.setting.situation):
        return Stakes(_SINGLE_MISSION, 0)
    battalion, card = state.battalions[target], state.values.battalions[target]
    threat, (done, asked) = _threat(state, battalion, weights), evening.quota(state)
    extras = weights.so * special_notes.amount(state, target, "spoils") * bool(days_left(state))
    extras += situation.quota_vp * min(1, card.vp / asked) if done < asked else 0
    if battalion.half:
        return Stakes(card.vp / 2 + threat + extras, 0)
    return Stakes(card.vp + threat + extras, card.vp / 2 + threat - _threat(state, battalion.but(half=True), weights))


def owed_tonight(state: AirAssaultState) -> int:
    """The SO that the enemy's advance may cost after unlucky rolls. A squadron that cannot pay has lost."""
    bands, more = state.values.bands, {0: 1.0}
    for each in state.battalions.values():
        if each.band < len(BANDS) - 1 and (step := _advance(state, each)):
            rise, before = bands[BANDS[each.band + 1]].so_lost - bands[BANDS[each.band]].so_lost, more
            sums = sorted({*before, *(so + rise for so in before)})
            more = {so: before.get(so, 0) * (1 - step) + before.get(so - rise, 0) * step for so in sums}
    likely = (so for so in more if sum(chance for worse, chance in more.items() if worse >= so) >= _UNLUCKY)
    return evening.so_lost(state) + max(likely)


def spendable(state: AirAssaultState) -> int:
    """The SO that may be spent during the day."""
    if not state.setting.situation:
        return state.so
    cargo = sum(evening.cargo_so(state, each) for each in state.aircraft.values() if each.task == CARGO)
    return max(0, state.so - max(0, owed_tonight(state) - state.setting.situation.daily_so - cargo))


def days_ordnance(state: AirAssaultState) -> int:
    """Roughly the SO that arm the squadron for a day."""
    carried = sum(
        each.type.weight for each in state.aircraft.values() if each.status != "lost" and is_fighter(each.type)
    )
    return 1 + round(0.7 * carried / state.figures.ordnance_per_so.value)


def so_worth(state: AirAssaultState, weights: Weights) -> float:
    """In VP. SO that are left at the end are worth nothing."""
    if not (state.setting.situation and days_left(state)):
        return 0.01
    pressing = sum(
        _advance(state, each) for each in state.battalions.values() if each.band >= BANDS.index("front-line")
    )
    outgoings = 2 * days_ordnance(state) + evening.so_lost(state) + pressing
    return weights.so * min(2, 1.2 * outgoings / (1 + state.so + state.setting.situation.daily_so)) ** 2


def is_fighter(kind: AircraftType) -> bool:
    return 2 * kind.transport < kind.weight or not kind.transport
