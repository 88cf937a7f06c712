"""Where ground units and copters go."""

from functools import lru_cache
from math import inf

from counterfire.games.airstrike.bots import missions
from counterfire.games.airstrike.bots.outlook import Outlook
from counterfire.games.airstrike.bots.tables import Places
from counterfire.games.airstrike.bots.travel import travel
from counterfire.games.airstrike.bots.worth import boldness, contenders, worth
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.routes import routes
from counterfire.games.airstrike.rules.strength import defence
from counterfire.games.airstrike.rules.targets import SILENT_IN_WATER
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.space.hexes import Hex, distances

CAUTION = 0.45
"""The enemy cannot fire everything at everyone."""
CROWDING = 0.4
"""The price of sharing a hex, for spillover and bombs."""


def best_hex(battle: Battle, unit: Unit) -> Hex:
    """The best hex that it may move to, or its own if it had better stay. Only the best are tested for legality."""
    move = ChooseDestination((unit.id,))
    ranking = ranked(battle, unit, [unit.hex] * bool(unit.hex) + [*routes(battle, unit)])
    for hex_ in ranking:
        if hex_ == unit.hex or not move.why_not_end(battle, [unit], hex_):
            return hex_
    return unit.hex


def ranked(battle: Battle, unit: Unit, destinations: list[Hex]) -> list[Hex]:
    """Best first."""
    if not destinations:
        return []
    outlook, mission, press = Outlook(battle, unit), missions.goals(battle, unit), boldness(battle, unit.side)
    value = _safety(outlook, destinations, digs_in=press < 0.5 and not unit.copter and not mission)
    if battle.phase == MOVEMENT:
        _add_shots(outlook, value)
    if mission:
        _add_progress(outlook, value, mission, press)
    else:
        _add_closeness(outlook, value, press)
    _add_troubles(outlook, value)
    return sorted(destinations, key=value.__getitem__, reverse=True)


def _safety(outlook: Outlook, destinations: list[Hex], digs_in: bool) -> dict[Hex, float]:
    battle, unit = outlook.battle, outlook.unit
    # A GEV is judged on where it fires from, as its second move will take it out again.
    caution = CAUTION * (0.3 if battle.phase == MOVEMENT and len(unit.type.move) > 1 else 1)
    value = dict(zip(destinations, outlook.dangers(_places(*destinations), -caution), strict=True))
    if not digs_in:
        return value
    shelter = _shelters(battle.setting, unit.type.infantry)
    return {hex_: safety + shelter[battle.map.terrain[hex_]] for hex_, safety in value.items()}


@lru_cache(maxsize=1024)
def _places(*hexes: Hex) -> Places:
    return Places.of(hexes)


def _add_shots(outlook: Outlook, value: dict[Hex, float]) -> None:
    must_be_dry = outlook.unit.type.mode in SILENT_IN_WATER
    for hex_ in value:
        if outlook.in_range >> hex_ & 1 and not (must_be_dry and outlook.battle.map.open_water(hex_)):
            value[hex_] += outlook.shot(hex_)


def _add_progress(outlook: Outlook, value: dict[Hex, float], mission: tuple[Hex, ...], press: float) -> None:
    battle, unit = outlook.battle, outlook.unit
    to_go, goals = travel(battle.map, unit.type.mode, mission), set(mission)
    urge = (4 if unit.ogre else 2.5 if unit.load or missions.wants_out(battle, unit) else 1.1) * max(press, 0.5)
    for hex_ in value:
        value[hex_] -= urge * to_go[hex_] - 2 * (hex_ in goals)


def _add_closeness(outlook: Outlook, value: dict[Hex, float], press: float) -> None:
    """With no mission it makes for the prey that is worth most, less the way still to go."""
    weapons = outlook.unit.type.weapons
    prey = [(0.3 * gain, enemy.hex, weapons[name].range) for gain, enemy, name in outlook.prey if not enemy.plane]
    if not (goals := contenders(prey, value, 0.5)):
        return
    places, best = [*value], [-inf] * len(value)
    for pull, at, reach in goals:
        far, lure = distances(at), _lure(pull, reach)
        best = [new if (new := lure[far[hex_]]) > old else old for hex_, old in zip(places, best, strict=True)]
    for hex_, most in zip(places, best, strict=True):
        value[hex_] += press * most


@lru_cache(maxsize=1024)
def _lure(pull: float, reach: int) -> tuple[float, ...]:
    """By distance."""
    return tuple([pull if far <= reach else pull - 0.5 * (far - reach) for far in range(256)])


def _add_troubles(outlook: Outlook, value: dict[Hex, float]) -> None:
    """Moving at all, bad ground, gas, and whoever is there already."""
    battle, unit = outlook.battle, outlook.unit
    ways, stake = routes(battle, unit), worth(unit)
    for hex_, (hazard, _, _, _) in ways.items():
        if hex_ in value:
            value[hex_] -= 0.1 + 0.25 * stake if hazard else 0.1
    for hex_ in () if unit.ogre or unit.copter else value.keys() & (cloud for cloud, _ in battle.clouds):
        value[hex_] -= 0.3 * stake
    for hex_ in battle.stacks.keys() & value:
        if hex_ in ways and contested(battle, unit, hex_):
            value[hex_] += _overrun_worth(battle, outlook, hex_)
        else:
            value[hex_] -= CROWDING * (len(battle.stacks[hex_]) - (unit.id in battle.stacks[hex_]))


@lru_cache(maxsize=16)
def _shelters(setting: Setting, infantry: bool) -> dict[str, float]:
    """A defender likes cover even before anything is in range."""
    return {name: 0.8 * (kind.usual_cover(infantry) - 1) for name, kind in setting.map.kinds.items()}


def _overrun_worth(battle: Battle, outlook: Outlook, hex_: Hex) -> float:
    """It overruns only what can barely hurt it, or holds a prize with half its strength."""
    unit = outlook.unit
    defenders = [other for other in battle.at(hex_) if other.side != unit.side and not other.plane]
    defenders = [troops for other in defenders for troops in (other, *battle.survivors(other.load))]
    defenders = [other for other in defenders if other.type.weapons or not other.type.building]
    if any(other.ogre for other in defenders) or (battle.setting.scenario.ramming and not unit.type.size):
        return -2 * worth(unit) - 20
    if battle.setting.scenario.ramming:
        return 0.7 * worth(defenders[0]) / defenders[0].squads - 2.5 if defenders else 0
    fire = sum(
        weapon.attack * weapon.barrels * other.squads * (2 if other.type.infantry else 0.5 if other.disabled else 1)
        for other in defenders
        for weapon in other.type.weapons.values()
    )
    own = sum(weapon.attack * weapon.barrels for weapon in unit.type.weapons.values() if not weapon.shots)
    if unit.ogre:
        return 0.9 * sum(map(worth, defenders)) - 0.6 * fire
    own *= 2 * unit.squads if unit.type.infantry else 1
    can_win = defenders and all(2 * own >= defence(battle, other).value for other in defenders)
    if can_win and fire <= 0.5 * unit.type.defence * unit.squads:
        return 0.7 * sum(map(worth, defenders)) - 0.3 * worth(unit)
    if can_win and unit.type.infantry and own >= 2 * fire and hex_ in missions.prizes(battle, unit):
        return 0
    return -2 * worth(unit) - 20
