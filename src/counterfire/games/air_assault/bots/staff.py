"""The campaign's paperwork: buying, assigning and refitting."""

from math import comb

from counterfire.games.air_assault.bots.gunnery import firepower
from counterfire.games.air_assault.rules import arming, evening, morning, pilots, target_bound
from counterfire.games.air_assault.state import CARGO, Aircraft, Tour
from counterfire.games.air_assault.values import BANDS, AircraftType

_RESERVE = 3
"""SO kept back for the first day's ordnance."""
_OVERRUN = 30
"""What losing the air base is taken to cost, in VP."""
_WORST_FIRST = ("structure", "engine", "pylon", "display", "bullet-holes", "hud", "cannon", "controls")


def punch(kind: AircraftType) -> float:
    """Roughly the enemy points that it destroys in a mission."""
    guns = sum(max(0, 11 - hit) for hit in kind.cannon) * 0.5
    return guns + kind.weight * (0.8 if kind.cannon or not kind.crew else 0.3)


def buy(tour: Tour, choices: list[str]) -> str:
    kinds = {choice: tour.values.aircraft[choice[4:]] for choice in choices if choice.startswith("buy ")}
    kinds = {choice: kind for choice, kind in kinds.items() if kind.cost <= tour.so - _RESERVE or not tour.aircraft}
    lifts = [choice for choice, kind in kinds.items() if kind.transport >= 6]
    if lifts and not any(tour.kind(each).transport for each in tour.aircraft.values()):
        return min(lifts, key=lambda choice: kinds[choice].cost)
    if tour.scouts < len(tour.aircraft) - 2 and tour.so > _RESERVE and "buy-scout" in choices:
        return "buy-scout"
    fighters = [choice for choice, kind in kinds.items() if kind.cannon or not tour.aircraft]
    return max(fighters, key=lambda choice: _bargain(kinds[choice]), default="done")


def _bargain(kind: AircraftType) -> float:
    """Several sturdy aircraft beat one great one, as a single hit can take either."""
    return punch(kind) * min(2, kind.structure) * (1 if kind.min_speed else 1.1) / kind.cost


def pay(tour: Tour, condition: str, choices: list[str]) -> str:
    card = tour.values.conditions[condition]
    idle = card.effect.kind == "stress" and sum(pilot.stress for pilot in pilots.living(tour)) < 6
    return "pay" if "pay" in choices and tour.so - card.cost >= _RESERVE and not idle else "decline"


def _ready(tour: Tour, aircraft: Aircraft, choices: list[str]) -> bool:
    if f"send {aircraft.id}" not in choices:
        return False
    if any(each.band == len(BANDS) - 1 and _menace(tour, each.id) for each in tour.battalions.values()):
        return True
    if aircraft.damaged("engine"):
        return False
    kind = tour.kind(aircraft)
    if kind.structure and aircraft.damaged("structure") >= kind.structure:
        return False
    return not kind.crew or pilots.fitness(tour, morning.fit_pilots(tour, aircraft)[0]) == "okay"


def _shortfall(tour: Tour, target: str) -> float:
    """The punch that a battalion still calls for, after what has been sent against it."""
    units = [tour.values.enemies[id_] for id_ in target_bound.scattered(tour, target)]
    needed = sum(unit.points * (1 - unit.modifier / 8) + 0.25 * firepower(unit) for unit in units)
    sent = sum(punch(tour.kind(each)) for each in tour.aircraft.values() if each.task == target)
    return needed - tour.values.battalions[target].destroyed - sent


def _appeal(tour: Tour, target: str, strength: float) -> float:
    need, vp = max(1, _shortfall(tour, target)), tour.values.battalions[target].vp
    share = min(1, strength / need)
    return (vp * share**2 + _OVERRUN * _menace(tour, target) * share) / min(need, strength)


def _menace(tour: Tour, target: str) -> float:
    """The chance that a battalion reaches the air base, if it is left alone."""
    assert tour.setting.situation
    card, battalion = tour.values.battalions[target], tour.battalions[target]
    if card.fixed:
        return 0
    roll = tour.values.advances[card.role].advance + tour.figures.half_advance.value * battalion.half
    evenings = tour.setting.situation.days - max(tour.day - 1, tour.setting.campaign.still_days)
    step, bands = min(1, max(0, (11 - roll) / 10)), len(BANDS) - battalion.band
    return sum(comb(evenings, n) * step**n * (1 - step) ** (evenings - n) for n in range(bands, evenings + 1))


def task_for(tour: Tour, aircraft: Aircraft, spare: list[Aircraft]) -> str:
    """Where to send it, or nothing. `spare` is every aircraft that could still go."""
    kind = tour.kind(aircraft)
    party = [each for each in tour.aircraft.values() if each.task and each.task == tour.assault]
    lift = sum(tour.kind(each).transport for each in party)
    if kind.transport:
        return tour.assault if tour.assault and lift < 6 else CARGO
    pressed = any(_menace(tour, each) > 0.3 and _shortfall(tour, each) > 1 for each in tour.battalions)
    if lift and len(party) < 2 and not pressed:
        return tour.assault
    begun = [target for target in arming.planned(tour) if target in tour.battalions]
    if short := [target for target in begun if _shortfall(tour, target) > 1]:
        return short[0]
    strength = max(1, sum(punch(tour.kind(each)) for each in spare if not tour.kind(each).transport))
    fresh = [target for target in tour.battalions if target not in begun and _shortfall(tour, target) < 2.5 * strength]
    fallback = begun or ([] if fresh else list(tour.battalions))
    return max(fresh or fallback, key=lambda target: _appeal(tour, target, strength), default="")


def assign(tour: Tour, choices: list[str]) -> list[str]:
    spare = [each for each in tour.aircraft.values() if _ready(tour, each, choices)]
    # Transports go first, and then the hovering aircraft that make their best escorts.
    spare.sort(key=lambda each: (-tour.kind(each).transport, tour.kind(each).min_speed, -punch(tour.kind(each))))
    for aircraft in spare:
        if task := task_for(tour, aircraft, spare):
            return [f"send {aircraft.id}", f"on {task}"]
    return [next((choice for choice in choices if choice.startswith("scout ")), "done")]


def _replacement(tour: Tour, days_left: int) -> str:
    """A lost aircraft or pilot, if the days that are left should repay the VP."""
    for aircraft in tour.aircraft.values():
        kind = tour.kind(aircraft)
        earnings = days_left * max(punch(kind) / 6, 1.2 * (kind.transport >= 6))
        if aircraft.status == "lost" and earnings > tour.figures.aircraft_vp.value:
            return f"replace {aircraft.id}"
        crew = [pilot for pilot in tour.pilots.values() if tour.values.pilots[pilot.id].crew == kind.crew]
        seats = sum(tour.kind(each).crew == kind.crew and each.status != "lost" for each in tour.aircraft.values())
        killed = [pilot.id for pilot in crew if pilot.killed]
        if killed and len(crew) - len(killed) < seats and earnings > tour.figures.pilot_vp.value:
            return f"relieve {killed[0]}"
    return ""


def refit(tour: Tour, choices: list[str]) -> str:
    assert tour.setting.situation
    if tour.day >= tour.setting.situation.days:
        return "done"
    if replacement := _replacement(tour, tour.setting.situation.days - tour.day):
        return replacement
    moving = (each for each in tour.battalions.values() if not tour.values.battalions[each.id].fixed)
    spare = tour.so - evening.so_lost(tour) - sum(each.band >= 2 for each in moving) - _RESERVE
    stress = sum(min(2, pilot.stress) for pilot in pilots.living(tour))
    wanted = [choice for part in _WORST_FIRST[:2] for choice in choices if choice.endswith(f" {part}")]
    wanted += ["rest"] * (stress >= 8 and spare >= 2 and "rest" in choices)
    wanted += [choice for choice in choices if choice.startswith("treat ")]
    wanted += [choice for part in _WORST_FIRST[2:] for choice in choices if choice.endswith(f" {part}")]
    return wanted[0] if wanted and spare >= 1 else "done"
