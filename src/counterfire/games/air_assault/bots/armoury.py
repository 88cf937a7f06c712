"""Suggested loads: soldiers first, then counter by counter whatever answers most of the enemy."""

from collections import Counter

from counterfire.games.air_assault.bots.gunnery import firepower
from counterfire.games.air_assault.rules import arming, loads, shots, target_bound
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import AssaultCard, Weapon

_LEAST_GAIN = 0.12


def suggest(state: AirAssaultState) -> list[str]:
    """The choices that arm the whole mission in hand."""
    trial, mission = state.copy(), state.mission
    penalty = state.values.bands[mission.band].penalty
    fueled = penalty * len(state.sent) >= (2 if state.card else 4) and state.so >= 3 * state.figures.fueling_cost.value
    trial.mission = mission.but(fueled=fueled)
    for aircraft in state.sent:
        trial.put(aircraft.but(load=()))
    if state.setting.situation:
        trial.so = min(state.so, max(2 + fueled, state.so // len(arming.planned(state))))
    fill(trial)
    return rearming(state, trial)


def rearming(state: AirAssaultState, armed: AirAssaultState) -> list[str]:
    """The choices that lead to these loads. Only what differs is named, so advice taken one order at a time ends."""
    changed = [each for each in armed.sent if sorted(each.load) != sorted(state.aircraft[each.id].load)]
    fuel = ["fuel" if armed.mission.fueled else "unfuel"] * (armed.mission.fueled != state.mission.fueled)
    direct = [*fuel, *(arming.whole_load(each.id, each.load) for each in changed)]
    if playable(state, direct) == direct:
        return direct
    # The old loads hold counters or SO that the new ones need.
    cleared = [arming.whole_load(each.id, ()) for each in changed if state.aircraft[each.id].load]
    return [*cleared, *fuel, *(arming.whole_load(each.id, each.load) for each in changed if each.load)]


def fill(state: AirAssaultState) -> None:
    """Loads the empty aircraft of the mission in hand."""
    if state.card:
        _board_soldiers(state, state.card)
    _hang_weapons(state)


def take(state: AirAssaultState, aircraft: Aircraft, id_: str) -> bool:
    """Loads one more of this counter, if that is allowed."""
    if loads.why_not_load(state, aircraft, id_):
        return False
    state.put(aircraft.but(load=(*aircraft.load, id_)))
    return True


def soldiers_for(state: AirAssaultState, card: AssaultCard) -> tuple[list[str], list[str], list[str]]:
    """All soldiers, the best shots first; the best that can complete the objective; and the best against its guards."""
    squads = {id_: weapon for id_, weapon in state.values.weapons.items() if weapon.kind == "soldier"}
    fighters = sorted(squads, key=lambda id_: squads[id_].hit)
    needed = [id_ for id_ in fighters if squads[id_].completes == card.goal][:1]
    sappers = [id_ for id_ in fighters if any(map(card.same_hex.get, squads[id_].ignores))][:1]
    return fighters, needed, sappers


def _board_soldiers(state: AirAssaultState, card: AssaultCard) -> None:
    fighters, needed, sappers = soldiers_for(state, card)
    for id_ in [*needed, *fighters[:1] * 2, *sappers, *needed, *fighters[:1] * 4, *sappers, *needed]:
        any(take(state, aircraft, id_) for aircraft in sorted(state.sent, key=lambda each: -each.type.transport))


def _hang_weapons(state: AirAssaultState) -> None:
    standing = {
        unit: float(count) for unit, count in Counter(target_bound.scattered(state, state.mission.target)).items()
    }
    full: set[str] = set()
    while open_ := [aircraft for aircraft in state.sent if aircraft.id not in full]:
        for aircraft in open_:
            usable = [
                id_ for id_ in loads.light_enough(state, aircraft) if not loads.why_not_load(state, aircraft, id_)
            ]
            gain, id_, unit = max((_gain(state, aircraft, id_, standing) for id_ in usable), default=(0, "", ""))
            if gain < _LEAST_GAIN:
                full.add(aircraft.id)
                continue
            take(state, aircraft, id_)
            standing[unit] *= 1 - 0.5 / max(1, standing[unit])


def _gain(state: AirAssaultState, aircraft: Aircraft, id_: str, standing: dict[str, float]) -> tuple[float, str, str]:
    """What one more of this counter is worth for each WP, and against which unit."""
    weapon, best = state.values.weapons[id_], (0.0, id_, "")
    for unit_id, left in standing.items() if weapon.kind in ("weapon", "cannon") else ():
        if not shots.why_immune(weapon, state.values.enemies[unit_id]):
            unit = state.values.enemies[unit_id]
            kill = float(shots.at_enemy(state.values, weapon, unit_id, ()).chance) * min(1, left)
            value = kill * (unit.points + 0.15 * firepower(unit)) * _handiness(state, aircraft, weapon)
            best = max(best, (value * 0.9 ** aircraft.load.count(id_) / weapon.weight, id_, unit_id))
    return best


def _handiness(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon) -> float:
    """A rough factor for what the attack number leaves out: area, reuse, altitude and range."""
    area = (0.3 if state.card else 2.0) if weapon.hex_attack else 1
    lasting = 1.5 if weapon.kind == "cannon" else 1 + max(0, 11 - weapon.kept_on) / 5 if weapon.kept_on else 1
    awkward = 0.7 if weapon.altitude == "high" and aircraft.type.draws_pop_ups else 1
    return area * lasting * awkward * (1 + 0.15 * weapon.max_range - 0.15 * weapon.min_range)
