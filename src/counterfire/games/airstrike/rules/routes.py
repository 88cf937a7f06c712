"""Where a ground unit or copter can get to in this phase (O-38 to O-45)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import INSIDE, MOVEMENT, Battle, Unit
from counterfire.games.airstrike.rules import ogres, terrain
from counterfire.games.airstrike.rules.overrun import starts_overrun
from counterfire.games.airstrike.rules.terrain import Allowance, Route
from counterfire.space.hexes import Hex


def points_left(battle: Battle, unit: Unit) -> int:
    """O-53: an Ogre's lost treads slow it at once."""
    move = (ogres.movement(unit),) if unit.ogre else unit.type.move
    phase = 0 if battle.phase == MOVEMENT else 1
    return move[phase] - unit.spent if phase < len(move) else 0


def why_immobile(battle: Battle, unit: Unit) -> Refusal | None:
    if not unit.type.move:
        return Refusal(f"{unit.name} never moves.", unit.type.rule)
    if battle.phase != MOVEMENT and len(unit.type.move) == 1:
        return Refusal("Only GEVs and planes move again after firing.", "AS-4.021" if unit.copter else "O-1")
    if unit.disabled:
        return Refusal(f"{unit.name} is disabled and cannot move.", "O-11")
    if unit.stuck:
        return Refusal(f"{unit.name} is stuck for good.", "O-15")
    if unit.halted:
        return Refusal(f"The terrain has stopped {unit.name} for this turn.", "O-38")
    if refusal := _why_held(battle, unit):
        return refusal
    return Refusal(f"{unit.name} has already moved in this phase.", "O-1") if unit.moved else None


def _why_held(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.aboard and unit.berth != INSIDE:
        return Refusal(f"{unit.name} is being carried.", "O-71")
    if unit.lands:
        return Refusal(f"{unit.name} cannot move until it has landed.", "AS-6.02")
    if unit.task:
        return Refusal(f"{unit.name} is busy for the whole turn.", "AS-4.024" if "load" in unit.task else "AS-3.22")
    if unit.ogre and not unit.treads:
        return Refusal(f"{unit.name} has no treads left.", "O-37")
    if not unit.hex and (unit.due > battle.turn or battle.phase != MOVEMENT):
        return Refusal(f"{unit.name} enters in a movement phase, from turn {unit.due}.", "O-44")
    return None


def _allowance(battle: Battle, unit: Unit) -> Allowance:
    fresh = not unit.spent
    first = fresh and battle.phase == MOVEMENT
    return Allowance(unit.type.mode, unit.hex, points_left(battle, unit), fresh, first, unit.edge)


def can_step_aside(battle: Battle, unit: Unit) -> bool:
    """Whether it can enter an empty hex next door. That is much quicker to find than every route."""
    return any(hex_ not in battle.stacks for hex_ in terrain.first_steps(battle.map, _allowance(battle, unit)))


def routes(battle: Battle, unit: Unit) -> dict[Hex, Route]:
    """O-45: a ground unit passes through friends and unarmed enemies. Any other enemy stops it for a fight."""
    allowance = _allowance(battle, unit)
    open_country = terrain.reach(battle.map, allowance)
    if unit.copter and battle.setting.scenario.ramming:
        return open_country
    mover, units = unit._replace(landed=False) if unit.landed else unit, battle.units
    blocked = frozenset(
        hex_
        for hex_ in open_country.keys() & battle.stacks.keys()
        for name in battle.stacks[hex_]
        if (other := units[name]).side != unit.side
        and starts_overrun(mover, other)
        and (unit.copter or other.type.weapons or other.load)
    )
    return terrain.reach(battle.map, allowance, blocked) if blocked else open_country


def why_no_landing(battle: Battle, side: str, hex_: Hex) -> Refusal | None:
    if "gev" not in (ground := battle.map.kind(hex_)).cost:
        rule = "AS-2.12" if hex_ in battle.map.mountains else "AS-4.021"
        return Refusal(f"A copter cannot land in a {ground.name.lower()} hex.", rule)
    if any(unit.side != side and unit.holds_ground and not unit.plane for unit in battle.at(hex_)):
        return Refusal("A copter cannot land in a hex that the enemy holds.", "AS-4.021")
    return None
