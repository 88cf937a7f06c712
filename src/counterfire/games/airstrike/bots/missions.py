"""What a unit is making for, besides a good shot: an exit, an objective, a building, a command post or a fare."""

from counterfire.games.airstrike.bots import raiding
from counterfire.games.airstrike.bots.travel import travel
from counterfire.games.airstrike.rules import exits
from counterfire.games.airstrike.rules.carrying import why_no_berth
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit, number_of
from counterfire.space.hexes import Hex, distance


def prizes(battle: Battle, unit: Unit) -> list[Hex]:
    """The buildings that it could capture, and the objectives that no friend holds."""
    captor = unit.type.jumps or unit.type.engineers
    found = [other.hex for other in battle.enemies(unit.side) if other.prize and (captor or other.captured)]
    for objective in battle.setting.side(unit.side).objectives:
        holders = [other for other in battle.at(int(objective.at)) if other.side == unit.side and not other.flying]
        if not holders or holders[0].id == unit.id:
            found.append(int(objective.at))
    return found


def wants_out(battle: Battle, unit: Unit) -> bool:
    """For the reward, because a raid's time is up or, if it is an Ogre, because its work is done."""
    if not (edge := exits.exit_edge(battle, unit)):
        return False
    if exits.must_leave(battle, unit) and _time_is_short(battle, unit, edge):
        return True
    return exits.reward(battle, unit.side) > 0 or (unit.ogre and not _posts(battle, unit))


def _time_is_short(battle: Battle, unit: Unit, edge: str) -> bool:
    """It allows for detours, and keeps half a turn in hand."""
    moves = unit.type.move if battle.phase == MOVEMENT else unit.type.move[1:]
    points = sum(moves) + sum(unit.type.move) * (battle.setting.scenario.turns - battle.turn - 1.5)
    to_go = travel(battle.map, unit.type.mode, tuple(battle.map.grid.along(edge)))
    return (to_go[unit.hex] if to_go.reaches(unit.hex) else 0) >= 0.8 * points


def goals(battle: Battle, unit: Unit) -> tuple[Hex, ...]:
    if wants_out(battle, unit):
        return tuple(battle.map.grid.along(exits.exit_edge(battle, unit)))
    if unit.ogre:
        return tuple(_posts(battle, unit))
    if not (unit.plane or unit.load) and (targets := raiding.firing_places(battle, unit.side)):
        return targets
    if waiting := fare(battle, unit):
        return (waiting.hex,)
    troops = battle.units[unit.load[0]] if unit.load else unit
    if troops.copter or troops.plane or any(weapon.range > 3 for weapon in troops.type.weapons.values()):
        return ()
    if not (places := prizes(battle, troops)):
        return _front(battle, unit) if unit.load and unit.type.transport else ()
    if unit.plane:
        # Bombers spread over the buildings, which they can all reach.
        places = [other.hex for other in battle.enemies(unit.side) if other.prize] or places
        return (places[number_of(unit.id) // 2 % len(places)],)
    # Jumpers fly past an objective that troops on the ground can take.
    inland = [place for place in places if any(other.prize for other in battle.at(place))]
    places = inland if inland and unit.copter and troops.type.jumps else places
    return (min(places, key=lambda at: distance(at, unit.hex or at)),)


def fare(battle: Battle, carrier: Unit) -> Unit | None:
    """The infantry that an attacker's empty transport should fetch: the nearest that has a long way to walk."""
    if not carrier.type.transport or carrier.load or not carrier.hex or not attacking(battle, carrier):
        return None
    on_foot = (
        unit
        for unit in battle.force(carrier.side)
        if unit.type.infantry and unit.hex and not (unit.aboard or unit.lands)
        if distance(unit.hex, carrier.hex) <= 2 * carrier.type.first_move and not why_no_berth(battle, carrier, unit)
    )
    far = (unit for unit in on_foot if far_to_walk(battle, unit, carrier))
    return min(far, key=lambda unit: distance(unit.hex, carrier.hex), default=None)


def far_to_walk(battle: Battle, unit: Unit, carrier: Unit) -> bool:
    """A copter loses a turn at each end, so it takes a longer way to pay."""
    return way_to_go(battle, unit) > (12 if carrier.copter else 6) and enemy_gap(battle, unit) > 5


def way_to_go(battle: Battle, unit: Unit) -> int:
    """Hexes to its goal or, with none, to the enemy."""
    carrier = battle.units.get(unit.aboard, unit)
    places = goals(battle, carrier) or [enemy.hex for enemy in battle.enemies(unit.side) if not enemy.plane]
    return min((distance(unit.hex, place) for place in places), default=0)


def enemy_gap(battle: Battle, unit: Unit) -> int:
    enemies = (enemy for enemy in battle.enemies(unit.side) if not enemy.flying and enemy.type.weapons)
    return min((distance(unit.hex, enemy.hex) for enemy in enemies), default=99)


def attacking(battle: Battle, unit: Unit) -> bool:
    return battle.setting.side(unit.side).stance == "attack"


def _front(battle: Battle, carrier: Unit) -> tuple[Hex, ...]:
    """With no prize to make for, an attacker carries its troops toward the nearest enemy on the ground."""
    places = [enemy.hex for enemy in battle.enemies(carrier.side) if not enemy.flying]
    if not (places and carrier.hex and attacking(battle, carrier)):
        return ()
    return (min(places, key=lambda at: distance(at, carrier.hex)),)


def _posts(battle: Battle, ogre: Unit) -> list[Hex]:
    """An attacking Ogre goes for the most valuable thing that cannot run."""
    if battle.setting.side(ogre.side).stance != "attack":
        return []
    fixed = [
        unit for unit in battle.enemies(ogre.side) if unit.type.command_post or (unit.type.building and unit.points)
    ]
    return [max(fixed, key=lambda unit: unit.points).hex] if fixed else []
