"""Who may fire at what (O-16 to O-23, AS-2.12, AS-4.036, AS-4.051)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.rules import lasers, ogres
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.strength import Gun, Overrun, submerged
from counterfire.games.airstrike.state import CARGO, INSIDE, Battle, Unit
from counterfire.games.airstrike.values import Weapon
from counterfire.space import hexes
from counterfire.space.hexes import Hex

SILENT_IN_WATER = ("infantry", "ogre")
"""The modes that cannot fire from open water (O-23)."""


def unfired(unit: Unit, name: str) -> Gun:
    """O-17, O-31: each barrel, squad and Ogre's weapon fires once."""
    weapon = unit.type.weapons[name]
    if weapon.shots:
        # O-65: a rack fires once in a turn, however many rounds of overrun that holds.
        idle = weapon.barrels - unit.wrecked.count(name) - unit.used.count(name)
        return Gun(unit.id, name, min(idle, ogres.working(unit, name)))
    return Gun(unit.id, name, weapon.barrels * unit.squads - unit.wrecked.count(name) - unit.fired.count(name))


def spend(battle: Battle, gun: Gun, target: str = "") -> None:
    unit = battle.units[gun.unit]
    weapon = unit.type.weapons[gun.weapon]
    shots = (gun.weapon,) * gun.barrels
    aimed = (f"{gun.weapon}>{_defending_as(aimed_at(battle, target))}",) if weapon.antipersonnel and target else ()
    expended = unit.expended + shots if weapon.shots else unit.expended
    busy = battle.player_turn + 1 if weapon.beam and unit.side != battle.side else unit.busy
    battle.update(unit, fired=unit.fired + shots + aimed, used=unit.used + shots, expended=expended, busy=busy)


def _defending_as(target: Unit) -> str:
    """O-21: a group is one target, whichever of its counters is named."""
    return f"{target.group} in {target.hex}" if target.group else target.id


def why_unable(battle: Battle, unit: Unit, overrun: Overrun | None) -> Refusal | None:
    """Why this unit cannot fire any weapon now."""
    if not unit.hex:
        return Refusal(f"{unit.name} is off the map.", "AS-4.031")
    if unit.berth == CARGO:
        return Refusal(f"{unit.name} cannot fire from inside a transport.", "O-73")
    if unit.lands:
        return Refusal(f"{unit.name} cannot fire until it has landed.", "AS-6.02")
    if unit.type.mode in SILENT_IN_WATER and not unit.aboard and battle.map.open_water(unit.hex):
        return Refusal(f"{unit.name} cannot fire from the water.", "O-23")
    if unit.task and not unit.copter:
        rule = "AS-4.024" if "load" in unit.task else "AS-3.22"
        return Refusal(f"{unit.name} is busy for the whole turn and holds its fire.", rule)
    if overrun:
        return None if unit.id in overrun.units else Refusal(f"{unit.name} is not in this overrun.", "O-61")
    return Refusal(f"{unit.name} is disabled and cannot fire.", "O-11") if unit.disabled else None


def why_silent(battle: Battle, unit: Unit, name: str, overrun: Overrun | None) -> Refusal | None:
    """Why this weapon cannot fire at anything now."""
    return why_unable(battle, unit, overrun) or _why_unready(battle, unit, name, overrun)


def _why_unready(battle: Battle, unit: Unit, name: str, overrun: Overrun | None) -> Refusal | None:
    weapon = unit.type.weapons[name]
    if not overrun and weapon.overrun_only:
        return Refusal(f"{unit.name} fights only in an overrun.", "O-63")
    if weapon.beam and (dark := lasers.why_dark(battle, unit, attacking=not overrun)):
        return dark
    if (unit.expended or unit.wrecked) and not ogres.working(unit, name):
        return Refusal(f"{unit.name} has no {name} left to fire.", "O-36" if unit.ogre else unit.type.rule)
    if unit.type.one_weapon_a_turn and unit.used and name not in unit.used:
        return Refusal(f"{unit.name} cannot use its gun and its missile in one turn.", "AS-3.14")
    if (unit.fired or unit.used) and unfired(unit, name).barrels <= 0:
        return Refusal(f"{unit.name} has already fired.", "O-17")
    return None


def why_sheltered(firer: Unit, target: Unit, overrun: Overrun | None) -> Refusal | None:
    if target.berth == INSIDE:
        stormed = overrun and firer.type.infantry
        return None if stormed else Refusal("Only infantry, in an overrun, can attack those in a building.", "AS-7.04")
    if target.aboard:
        return Refusal(f"{target.name} is being carried: fire at what carries it.", "O-72")
    if overrun and target.type.building and target.load and firer.type.infantry:
        return Refusal("Infantry that storms a building leaves it unharmed.", "AS-7.06")
    return None


def why_immune(battle: Battle, firer: Unit, weapon: Weapon, target: Unit, overrun: Overrun | None) -> Refusal | None:
    """Why this weapon cannot hurt that kind of target, wherever it is."""
    if (target.aboard or target.load) and (shelter := why_sheltered(firer, target, overrun)):
        return shelter
    at_plane = target.plane
    if at_plane and firer.landed:
        return Refusal("A landed copter cannot fire at planes.", "AS-5.02")
    if at_plane and not weapon.at_planes:
        reason = "Only aircraft, AA guns, howitzers, missile tanks, lasers and Ogres' biggest weapons can."
        return Refusal(f"{firer.name} cannot hit a plane. {reason}", "AS-4.036")
    if overrun and (firer.plane or at_plane) and not (firer.flying and target.flying):
        return Refusal("In an overrun, planes fight only other aircraft.", "AS-4.054")
    if weapon.antipersonnel and not _soft(target):
        return Refusal("Antipersonnel guns hurt only infantry and targets with no defence.", "O-21")
    if submerged(battle, target) and not weapon.at_submerged and not (overrun and firer.type.mode == "marine"):
        return Refusal(f"{target.name} is under water, where {firer.name} cannot hurt it.", "O-23")
    return None


def _soft(target: Unit) -> bool:
    """O-21, O-30."""
    hard = target.flying or target.ogre or target.type.building
    return not hard and (target.type.infantry or target.type.defence == 0)


def in_range(weapon: Weapon, distance: int) -> bool:
    """O-16."""
    return distance <= weapon.range


def why_unseen(battle: Battle, firer: Unit, weapon: Weapon, target: Unit) -> Refusal | None:
    """O-16: why the target's place puts it out of reach. Craters and ridges stop only a laser (O-47)."""
    if not in_range(weapon, distance := hexes.distance(firer.hex, target.hex)):
        return Refusal(f"{target.name} is {distance} hexes from {firer.name}, whose range is {weapon.range}.", "O-16")
    if _outside_arc(battle, firer, firer.hex, firer.facing, target):
        return Refusal(f"{target.name} is outside the forward arc of {firer.name}.", "AS-4.051")
    if peak := _mountain(battle, firer, firer.hex, target):
        return Refusal(f"The mountain at {peak:04d} is between {firer.name} and {target.name}.", "AS-2.12")
    return lasers.why_screened(battle.map, weapon.beam, firer.hex, target) if weapon.beam else None


def sees(battle: Battle, firer: Unit, hex_: Hex, facing: int, weapon: Weapon, target: Unit) -> bool:
    """Whether it would have a line to a target in range, if it were in that hex and facing that way."""
    if _outside_arc(battle, firer, hex_, facing, target) or _mountain(battle, firer, hex_, target):
        return False
    return not (weapon.beam and lasers.why_screened(battle.map, weapon.beam, hex_, target))


def _outside_arc(battle: Battle, firer: Unit, hex_: Hex, facing: int, target: Unit) -> bool:
    """AS-4.051, AS-4.052: the arc takes in the plane's own hex."""
    return firer.plane and not hexes.in_arc(hex_, facing, target.hex, battle.setting.forward_arc)


def _mountain(battle: Battle, firer: Unit, hex_: Hex, target: Unit) -> Hex | None:
    """AS-2.12."""
    over_the_top = not battle.setting.mountains_block_air and (firer.flying or target.flying)
    return None if over_the_top else battle.setting.map.mountain_between(hex_, target.hex)


def why_no_shot(battle: Battle, gun: Gun, target: Unit, overrun: Overrun | None) -> Refusal | None:
    """Why a gun that is ready cannot fire at this target."""
    firer = battle.units[gun.unit]
    weapon = firer.type.weapons[gun.weapon]
    if weapon.antipersonnel and not overrun and f"{gun.weapon}>{_defending_as(target)}" in firer.fired:
        return Refusal(f"{firer.name} has made its one antipersonnel attack on {target.name}.", "O-21")
    return why_immune(battle, firer, weapon, target, overrun) or why_unseen(battle, firer, weapon, target)


def ready_guns(battle: Battle, side: str, overrun: Overrun | None) -> list[Gun]:
    return [
        unfired(unit, name)
        for unit in (battle.survivors(overrun.units) if overrun else battle.units.values())
        if unit.side == side and not why_unable(battle, unit, overrun)
        for name in unit.type.weapons
        if not _why_unready(battle, unit, name, overrun)
    ]


def guns_on(battle: Battle, side: str, mark: str, overrun: Overrun | None) -> list[Gun]:
    """The side's guns that can fire now at the target of this name."""
    return battle.once(_guns_on, side, mark.partition("/")[0], overrun)


def _guns_on(battle: Battle, side: str, name: str, overrun: Overrun | None) -> list[Gun]:
    """Most guns are out of range, so that part of `why_no_shot` is asked first."""
    target = aimed_at(battle, name)
    far, guns = hexes.distances(target.hex), battle.once(_emplaced, side, overrun)
    return [
        gun
        for gun, hex_, weapon in guns
        if in_range(weapon, far[hex_]) and not why_no_shot(battle, gun, target, overrun)
    ]


def within_range(battle: Battle, side: str) -> list[Unit]:
    """The enemies that are worth testing as targets."""
    covered = 0
    for _, hex_, weapon in battle.once(_emplaced, side, None):
        covered |= hexes.zone(hex_, weapon.range)
    return [enemy for enemy in battle.enemies(side) if covered >> enemy.hex & 1]


def has_a_shot(battle: Battle, side: str) -> bool:
    return any(guns_on(battle, side, enemy.id, None) for enemy in within_range(battle, side))


def _emplaced(battle: Battle, side: str, overrun: Overrun | None) -> list[tuple[Gun, Hex, Weapon]]:
    """Each ready gun with its hex and its weapon."""
    firers = ((gun, battle.units[gun.unit]) for gun in ready_guns(battle, side, overrun))
    return [(gun, firer.hex, firer.type.weapons[gun.weapon]) for gun, firer in firers]


def why_no_such_part(target: Unit, mark: str) -> Refusal | None:
    if mark in ogres.marks(target):
        return None
    if target.ogre:
        return Refusal(f"Name a part of {target.name}: {', '.join(ogres.marks(target))}.", "O-34")
    return Refusal(f"{target.name} is attacked as a whole.", "O-30" if target.type.size else "O-34")
