"""Riders and cargo: room aboard, getting on and getting off (O-70, O-71, AS-4.024, AS-4.047, AS-7.01, AS-7.02)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.rules.movement_action import MovementAction
from counterfire.games.airstrike.rules.routes import why_immobile
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.rules.terrain import why_barred
from counterfire.games.airstrike.state import CARGO, INSIDE, MOVEMENT, RIDING, Battle, Unit


def why_no_berth(battle: Battle, carrier: Unit, unit: Unit) -> Refusal | None:
    """Why the unit does not fit on or in the carrier, wherever the two are."""
    type_ = carrier.type
    if type_.building:
        return _why_no_shelter(battle, carrier, unit)
    if type_.hold:
        return _why_no_hold(battle, carrier, unit)
    if type_.troop_bay:
        if unit.type.jumps and unit.squads <= carrier.bombloads:
            return None
        return Refusal("A bomber carries only Airborne, a squad in place of each bombload.", "AS-4.047")
    if not type_.riders:
        return Refusal(f"{carrier.name} carries nobody.", "AS-4.047" if carrier.plane else "O-70")
    if carrier.load or not unit.type.infantry or unit.squads > type_.riders:
        return Refusal(f"{carrier.name} carries one infantry counter, of no more squads than {type_.riders}.", "O-70")
    return None


def shelter_room(battle: Battle, building: Unit) -> int:
    """AS-7.02."""
    return 3 * (building.sp // battle.setting.values.figures.shelter.value) if building.type.shelters else 0


def _why_no_shelter(battle: Battle, building: Unit, unit: Unit) -> Refusal | None:
    if not (building.type.shelters and unit.type.infantry):
        return Refusal("Only infantry enters a building, and never a laser or a reactor.", "AS-7.01")
    inside = sum(other.squads for other in battle.survivors(building.load) if other.side == unit.side)
    if inside + unit.squads > (room := shelter_room(battle, building)):
        return Refusal(f"At {building.sp} SP, {building.name} holds {room} squads.", "AS-7.02")
    return None


def _why_no_hold(battle: Battle, copter: Unit, unit: Unit) -> Refusal | None:
    coming = [other for other in battle.at(copter.hex) if other.task == f"load {copter.id}" and other.id != unit.id]
    cargo = [*battle.survivors(copter.load), *coming, unit]
    bulk = 6 * copter.mauve + sum(2 * each.squads if each.type.infantry else max(3, each.type.sixths) for each in cargo)
    if unit.copter or not unit.type.move or unit.load or bulk > 6 * copter.type.hold:
        return Refusal(f"{copter.name} holds one armour unit: a vehicle, two light ones, or 3 squads.", "AS-4.024")
    return None


def put_aboard(battle: Battle, unit: Unit, carrier: Unit) -> Unit:
    """AS-4.047: each squad in a bomber costs it a bombload."""
    type_ = carrier.type
    if type_.troop_bay:
        carrier = battle.update(carrier, bombloads=carrier.bombloads - unit.squads)
    berth = INSIDE if type_.building else RIDING if type_.riders and not type_.enclosed else CARGO
    return battle.embark(unit, carrier, berth)


def why_no_footing(battle: Battle, unit: Unit, *others: Unit) -> Refusal | None:
    """Why a passenger cannot be set down where it is, with any others that are getting off."""
    barred = None if unit.hex in battle.map.road_hexes else why_barred(battle.map, unit.type.mode, unit.hex)
    return barred or why_no_room(battle, [unit, *others], unit.hex, flying=False)


def why_not_whole_turn(battle: Battle, unit: Unit, rule: str) -> Refusal | None:
    if battle.phase != MOVEMENT or unit.moved or unit.spent or unit.task or unit.lands or not unit.hex:
        return Refusal(f"That takes a whole turn in the hex, which {unit.name} no longer has.", rule)
    if unit.used and not unit.copter:
        return Refusal(f"That takes a whole turn without firing, and {unit.name} has fought in an overrun.", rule)
    return None


def _vehicles(battle: Battle, unit: Unit) -> list[str]:
    movers = [other for other in battle.at(unit.hex) if other.type.move]
    return [other.id for other in movers if other.side == unit.side and not (other.type.infantry or other.copter)]


def _why_not_mount(battle: Battle, unit: Unit, name: str) -> Refusal | None:
    if battle.phase != MOVEMENT or unit.spent or why_immobile(battle, unit):
        return Refusal("Mounting takes the squads' whole move.", "O-71")
    vehicle = battle.units[name]
    if vehicle.task:
        return Refusal(f"{vehicle.name} is being loaded, and must be empty.", "AS-4.024")
    return why_no_berth(battle, vehicle, unit)


def _mount(battle: Battle, unit: Unit, name: str) -> None:
    battle.update(put_aboard(battle, unit, battle.units[name]), moved=True, did=(*unit.did, "mount"))
    battle.log("mount", "O-71", side=unit.side, unit=unit.id, other=name)


def _if_riding(battle: Battle, unit: Unit) -> list[str]:
    return [""] if unit.hex and battle.units[unit.aboard].type.riders else []


def _why_not_dismount(battle: Battle, unit: Unit, _: str) -> Refusal | None:
    if battle.phase != MOVEMENT or "mount" in unit.did:
        return Refusal("Riders get off in the first movement phase of a later turn.", "O-71")
    return why_no_footing(battle, unit)


def _dismount(battle: Battle, unit: Unit, _: str) -> None:
    battle.update(battle.disembark(unit), moved=True)
    battle.log("dismount", "O-71", side=unit.side, unit=unit.id, other=unit.aboard)


def _transports(battle: Battle, unit: Unit) -> list[str]:
    return [o.id for o in battle.at(unit.hex) if o.type.hold and o.side == unit.side and o.id != unit.id]


def _why_not_standing_by(battle: Battle, copter: Unit) -> Refusal | None:
    return None if copter.task else why_not_whole_turn(battle, copter, "AS-4.024")


def _why_not_load(battle: Battle, unit: Unit, name: str) -> Refusal | None:
    copter = battle.units[name]
    return (
        _why_not_standing_by(battle, copter)
        or why_not_whole_turn(battle, unit, "AS-4.024")
        or why_no_berth(battle, copter, unit)
    )


def _load(battle: Battle, unit: Unit, name: str) -> None:
    battle.update(unit, task=f"load {name}")
    battle.update(battle.units[name], task="loading")
    battle.log("task", "AS-4.024", side=unit.side, unit=unit.id, task="load", what=name)


def _if_cargo(battle: Battle, unit: Unit) -> list[str]:
    return [""] if unit.hex and battle.units[unit.aboard].type.hold else []


def _why_not_unload(battle: Battle, unit: Unit, _: str) -> Refusal | None:
    copter = battle.units[unit.aboard]
    if not copter.landed:
        return Refusal(f"{copter.name} must land before it unloads.", "AS-4.024")
    return (
        _why_not_standing_by(battle, copter)
        or why_not_whole_turn(battle, unit, "AS-4.024")
        or why_no_footing(battle, unit, *(other for other in battle.survivors(copter.load) if other.task))
    )


def _unload(battle: Battle, unit: Unit, _: str) -> None:
    battle.update(unit, task="unload")
    battle.update(battle.units[unit.aboard], task="unloading")
    battle.log("task", "AS-4.024", side=unit.side, unit=unit.id, task="unload", what=unit.aboard)


def finish_loading(battle: Battle, unit: Unit, copter: str) -> None:
    if copter in battle.units:
        put_aboard(battle, unit, battle.units[copter])
        battle.log("mount", "AS-4.024", side=unit.side, unit=unit.id, other=copter)


def finish_unloading(battle: Battle, unit: Unit) -> None:
    """Others may have filled the hex since the order."""
    if why_no_footing(battle, unit):
        battle.log("stays-aboard", "AS-4.024", side=unit.side, unit=unit.id, other=unit.aboard)
    else:
        battle.disembark(unit)
        battle.log("dismount", "AS-4.024", side=unit.side, unit=unit.id, other=unit.aboard)


_NO_VEHICLE = Refusal("Infantry mounts a friendly vehicle in its own hex.", "O-71")
_NOT_RIDING = Refusal("Only a rider dismounts.", "O-71")
_NO_COPTER = Refusal("A unit is loaded into a friendly transport copter in its own hex.", "AS-4.024")
_NOT_CARGO = Refusal("Only a transport copter's cargo is unloaded.", "AS-4.024")
ACTIONS: tuple[MovementAction, ...] = (
    MovementAction("mount", "by a vehicle", "{unit}: mount {what}", _NO_VEHICLE, _vehicles, _why_not_mount, _mount),
    MovementAction("dismount", "passenger", "{unit}: dismount", _NOT_RIDING, _if_riding, _why_not_dismount, _dismount),
    MovementAction("load", "by a transport", "Load {unit} into {what}", _NO_COPTER, _transports, _why_not_load, _load),
    MovementAction("unload", "passenger", "Unload {unit}", _NOT_CARGO, _if_cargo, _why_not_unload, _unload),
)
