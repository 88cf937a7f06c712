"""Who may fire at what (O-16 to O-23, AS-2.12, AS-4.036, AS-4.051)."""

from collections.abc import Iterable

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules.strength import Gun, Overrun, submerged
from counterfire.games.airstrike.values import Weapon
from counterfire.space import hexes


def unfired(unit: Unit, weapon: str) -> Gun:
    barrels = unit.type.weapons[weapon].barrels * unit.squads
    return Gun(unit.id, weapon, barrels - unit.fired.count(weapon))


def why_silent(battle: Battle, unit: Unit, name: str, overrun: Overrun | None) -> Refusal | None:
    """Why this weapon cannot fire at anything now."""
    weapon = unit.type.weapons[name]
    if not unit.hex:
        return Refusal(f"{unit.name} is off the map.", "AS-4.031")
    if overrun and unit.id not in overrun.units:
        return Refusal(f"{unit.name} is not in this overrun.", "O-61")
    if not overrun and unit.disabled:
        return Refusal(f"{unit.name} is disabled and cannot fire.", "O-11")
    if not overrun and weapon.overrun_only:
        return Refusal(f"{unit.name} fights only in an overrun.", "O-63")
    if unit.type.mode in ("infantry", "ogre") and battle.map.open_water(unit.hex):
        return Refusal(f"{unit.name} cannot fire from the water.", "O-23")
    if weapon.shots is not None and unit.expended.count(name) >= weapon.shots:
        return Refusal(f"{unit.name} has used its {name}.", unit.type.rule)
    if unit.type.one_weapon_a_turn and unit.used and name not in unit.used:
        return Refusal(f"{unit.name} cannot use its gun and its missile in one turn.", "AS-3.14")
    if unfired(unit, name).barrels <= 0:
        return Refusal(f"{unit.name} has already fired.", "O-17")
    return None


def why_immune(battle: Battle, firer: Unit, weapon: Weapon, target: Unit, overrun: Overrun | None) -> Refusal | None:
    """Why this weapon cannot hurt that kind of target, wherever it is."""
    if target.plane and firer.landed:
        return Refusal("A landed copter cannot fire at planes.", "AS-5.02")
    if target.plane and not weapon.at_planes:
        reason = "Only aircraft, AA guns, howitzers and missile tanks can fire at planes."
        return Refusal(f"{firer.name} cannot hit a plane. {reason}", "AS-4.036")
    if overrun and (firer.plane or target.plane) and not (firer.flying and target.flying):
        return Refusal("In an overrun, planes fight only other aircraft.", "AS-4.054")
    if weapon.antipersonnel and (target.flying or not (target.type.infantry or target.type.defence == 0)):
        return Refusal("Antipersonnel guns hurt only infantry and targets with no defence.", "O-21")
    if submerged(battle, target) and not weapon.at_submerged and not (overrun and firer.type.mode == "marine"):
        return Refusal(f"{target.name} is under water, where {firer.name} cannot hurt it.", "O-23")
    return None


def why_unseen(battle: Battle, firer: Unit, weapon: Weapon, target: Unit) -> Refusal | None:
    """Why the target's place puts it out of this weapon's reach."""
    setting = battle.setting
    if (distance := hexes.distance(firer.hex, target.hex)) > weapon.range:
        return Refusal(f"{target.name} is {distance} hexes from {firer.name}, whose range is {weapon.range}.", "O-16")
    if firer.plane and not hexes.in_arc(firer.hex, firer.facing, target.hex, setting.forward_arc):
        return Refusal(f"{target.name} is outside the forward arc of {firer.name}.", "AS-4.051")
    over_the_top = not setting.mountains_block_air and (firer.flying or target.flying)
    if not over_the_top and (peak := setting.map.mountain_between(firer.hex, target.hex)):
        return Refusal(f"The mountain at {peak:04d} is between {firer.name} and {target.name}.", "AS-2.12")
    return None


def why_no_shot(battle: Battle, gun: Gun, target: Unit, overrun: Overrun | None) -> Refusal | None:
    """Why a gun that is ready cannot fire at this target."""
    firer = battle.units[gun.unit]
    weapon = firer.type.weapons[gun.weapon]
    if weapon.antipersonnel and f"{gun.weapon}>{target.id}" in firer.fired and not overrun:
        return Refusal(f"{firer.name} has made its one antipersonnel attack on {target.name}.", "O-21")
    return why_immune(battle, firer, weapon, target, overrun) or why_unseen(battle, firer, weapon, target)


def ready_guns(battle: Battle, side: str, overrun: Overrun | None) -> list[Gun]:
    return [
        unfired(unit, weapon)
        for unit in (battle.survivors(overrun.units) if overrun else battle.units.values())
        if unit.side == side
        for weapon in unit.type.weapons
        if not why_silent(battle, unit, weapon, overrun)
    ]


def bearing_on(battle: Battle, guns: Iterable[Gun], target: Unit, overrun: Overrun | None) -> list[Gun]:
    """Those of the ready guns that can fire at the target."""
    found = []
    for gun in guns:
        firer = battle.units[gun.unit]
        # Most pairs are out of range, and this spares wording a refusal for each.
        near = hexes.distance(firer.hex, target.hex) <= firer.type.weapons[gun.weapon].range
        if near and not why_no_shot(battle, gun, target, overrun):
            found.append(gun)
    return found
