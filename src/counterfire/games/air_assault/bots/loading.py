"""The one change that the `veteran` makes to `regular`'s loads: a spare team of sappers."""

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import after
from counterfire.games.air_assault.rules.arming import whole_load
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, without


def with_spare_sappers(view: View[AirAssaultState], usual: list[str]) -> list[str]:
    """Some guards can hardly be hurt except by sappers, so an assault that loses its only team is likely to fail."""
    *arming, launch = usual
    armed = after(view, arming).state
    for aircraft in armed.sent if armed.card else ():
        for load in _loads(armed, aircraft):
            order, mine = whole_load(aircraft.id, load), f"arm {aircraft.id} "
            if not flow.refusal(armed, SEAT, order):
                # Only what differs is asked for, so that following the advice one order at a time comes to an end.
                others = [choice for choice in arming if not choice.startswith(mine)]
                loaded = sorted(view.state.aircraft[aircraft.id].load) == sorted(load)
                mended = [*others, *[order] * (not loaded)]
                return [*mended, launch] if playable(view.state, mended) == mended else [*arming, order, launch]
    return usual


def _loads(state: AirAssaultState, aircraft: Aircraft) -> list[tuple[str, ...]]:
    """Loads in which sappers replace one of the commonest squad. All but the first also drop a weapon."""
    weapons, guards = state.values.weapons, state.card.same_hex if state.card else {}
    squads = [id_ for id_ in aircraft.load if weapons[id_].kind == "soldier"]
    sappers = [id_ for id_ in squads if any(map(guards.get, weapons[id_].ignores))]
    if len(sappers) != 1 or squads.count(common := max(squads, key=squads.count)) < 3:
        return []
    load = (*without(aircraft.load, common), sappers[0])
    return [load, *(without(load, id_) for id_ in dict.fromkeys(load) if id_ not in squads)]
