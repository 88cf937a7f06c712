"""Units as pieces."""

from counterfire.games.airstrike.battle import Battle, Unit, type_of
from counterfire.games.airstrike.reference import unit_facts
from counterfire.games.airstrike.rules.strength import defence
from counterfire.games.airstrike.rules.targets import why_unseen
from counterfire.games.airstrike.view import geometry
from counterfire.games.airstrike.words import number
from counterfire.scene import Card, Fact, Piece, Point
from counterfire.space.hexes import Hex, distance, label


def pieces(battle: Battle) -> list[Piece]:
    """Aircraft lie on top of a stack."""
    units = sorted(battle.units.values(), key=lambda unit: unit.flying + unit.plane)
    return [_piece(battle, unit, geometry.centre(unit.hex) if unit.hex else _berth(battle, unit)) for unit in units]


def _berth(battle: Battle, plane: Unit) -> Point:
    """Planes that have entered keep their places in the line, so that the rest do not shuffle."""
    planes = [unit.id for unit in battle.force(plane.side) if unit.plane]
    return geometry.berth(battle.map.grid, plane.edge, planes.index(plane.id), len(planes))


def covered(battle: Battle, unit: Unit, against: Unit | None = None) -> list[Hex]:
    """The hexes that it could fire into from where it is: at that unit or, by default, at one like itself."""
    weapons = [weapon for name, weapon in unit.type.weapons.items() if unit.expended.count(name) != weapon.shots]
    if not weapons or not unit.hex:
        return []
    weapon = max(weapons, key=lambda weapon: weapon.range)
    near = (hex_ for hex_ in battle.map.grid if distance(unit.hex, hex_) <= weapon.range)
    return [hex_ for hex_ in near if not why_unseen(battle, unit, weapon, (against or unit)._replace(hex=hex_))]


def _piece(battle: Battle, unit: Unit, at: Point) -> Piece:
    caption = f"{unit.type.code} {unit.id.rpartition('-')[2]}"
    card = Card(unit.name, _facts(battle, unit), unit.type.rule, unit.side)
    styles = {"round": unit.flying, "disabled": unit.disabled or unit.stuck}
    return Piece(
        unit.id,
        at,
        unit.side,
        f"unit-{type_of(unit.id)}",
        caption,
        _figures(battle, unit),
        card,
        facing=(60 * unit.facing if unit.hex else geometry.inward(unit.edge)) if unit.plane else None,
        badge=_badge(battle, unit),
        styles=tuple(style for style, applies in styles.items() if applies),
        reach=geometry.area(covered(battle, unit)),
    )


def _figures(battle: Battle, unit: Unit) -> str:
    gun = unit.type.weapons.get("gun")
    guard = f"D{unit.type.defence * unit.squads}"
    if gun and not gun.overrun_only:
        return f"{gun.attack * gun.barrels * unit.squads}/{gun.range} {guard}"
    return f"{battle.setting.values.figures.bombload.value}/0 {guard}" if unit.bombloads else guard


def _badge(battle: Battle, unit: Unit) -> str:
    if unit.disabled or unit.stuck:
        return "D" if unit.disabled else "S"
    if unit.due > battle.turn:
        return f"T{unit.due}"
    if unit.type.bombloads:
        return str(unit.bombloads)
    return "M" if any(_shots_left(unit).values()) else ""


def _shots_left(unit: Unit) -> dict[str, int]:
    return {name: arm.shots - unit.expended.count(name) for name, arm in unit.type.weapons.items() if arm.shots}


def _facts(battle: Battle, unit: Unit) -> tuple[Fact, ...]:
    *printed, points = unit_facts(unit.type)
    facts = [*printed, points if unit.points == unit.type.points else Fact("Points", str(unit.points), "house")]
    now = {
        "Squads": unit.squads if unit.type.infantry else None,
        "Defence here": number(defence(battle, unit).value) if unit.hex and not unit.flying else None,
        "Bombloads left": unit.bombloads if unit.type.bombloads else None,
        "Afterburner turns": unit.afterburners if unit.type.afterburners and battle.setting.afterburners else None,
        **{f"{name.capitalize()}s left": left for name, left in _shots_left(unit).items()},
        "Flown straight": unit.straight if unit.plane and unit.hex else None,
        "State": _state(unit),
    }
    return (*facts, *(Fact(name, str(value)) for name, value in now.items() if value is not None))


def _state(unit: Unit) -> str:
    if not unit.hex:
        return f"enters from the {unit.edge} on turn {unit.due}"
    states = {
        f"disabled until turn {(unit.recovers + 1) // 2}": unit.recovers,
        "disabled by the terrain": unit.mired,
        "stuck": unit.stuck,
        "landed": unit.landed,
        "flying": unit.flying,
    }
    return ", ".join([*(state for state, applies in states.items() if applies), f"in {label(unit.hex)}"])
