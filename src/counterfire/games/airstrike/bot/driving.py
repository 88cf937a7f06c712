"""Where ground units and copters go."""

from counterfire.games.airstrike.battle import MOVEMENT, Battle, Unit
from counterfire.games.airstrike.bot import missions
from counterfire.games.airstrike.bot.worth import Outlook, boldness, worth
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.routes import routes
from counterfire.games.airstrike.rules.strength import defence
from counterfire.space.hexes import Hex, distance

CAUTION = 0.45
"""The enemy cannot fire everything at everyone."""
CROWDING = 0.4
"""The price of sharing a hex, for spillover and bombs."""


def best_hex(battle: Battle, unit: Unit, destinations: list[Hex] | None = None) -> Hex:
    """The best of the destinations. By default these are all that it can reach, and staying put."""
    if destinations is None:
        destinations = [unit.hex] * bool(unit.hex) + ChooseDestination((unit.id,)).destinations(battle)
    outlook = Outlook(battle, unit)
    ways = routes(battle, unit)
    press = boldness(battle, unit.side)
    fires_next = battle.phase == MOVEMENT
    # A GEV is judged on where it fires from, as its second move will take it out again.
    caution = CAUTION * (0.3 if fires_next and len(unit.type.move) > 1 else 1)
    goals = [(gain, enemy.hex, unit.type.weapons[name].range) for gain, enemy, name in outlook.prey if not enemy.plane]

    mission = missions.goals(battle, unit)
    to_go = missions.travel(battle.map, unit.type.mode, mission) if mission else {}
    urge = (4 if unit.ogre else 2.5 if unit.load or missions.wants_out(battle, unit) else 1.1) * max(press, 0.5)
    digs_in = press < 0.5 and not unit.copter and not mission

    def prospects(hex_: Hex) -> float:
        value = -caution * outlook.danger(hex_) + (_shelter(battle, unit, hex_) if digs_in else 0)
        if fires_next and not (unit.type.mode in ("infantry", "ogre") and battle.map.open_water(hex_)):
            value += outlook.shot(hex_)
        if mission:
            value -= urge * to_go.get(hex_, missions.FAR) - 2 * (hex_ in mission)
        elif goals:
            value += press * max(0.3 * gain - 0.5 * max(0, distance(hex_, at) - reach) for gain, at, reach in goals)
        if hex_ in ways:
            value -= 0.1 + 0.25 * worth(unit) * ways[hex_].hazard
        if battle.clouds and not (unit.ogre or unit.copter) and any(hex_ == cloud for cloud, _ in battle.clouds):
            value -= 0.3 * worth(unit)
        if hex_ in ways and hex_ in battle.stacks and contested(battle, outlook.unit, hex_):
            return value + _overrun_worth(battle, outlook, hex_)
        return value - CROWDING * sum(other.id != unit.id for other in battle.at(hex_))

    return max(destinations, key=prospects, default=unit.hex)


def _shelter(battle: Battle, unit: Unit, hex_: Hex) -> float:
    """A defender likes cover even before anything is in range."""
    return 0.8 * (battle.map.kind(hex_).cover.get("infantry" if unit.type.infantry else "other", 1) - 1)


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
