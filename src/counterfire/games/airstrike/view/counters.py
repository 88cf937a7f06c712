"""Units as pieces."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

from counterfire.gamebase.scene import Card, Fact, Piece, Point, Shape, memo_by_identity
from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.log_text import number, part_name, where
from counterfire.games.airstrike.rules import carrying, cruise, ogres
from counterfire.games.airstrike.rules.squads import group_of
from counterfire.games.airstrike.rules.strength import defence
from counterfire.games.airstrike.rules.targets import sees, unfired
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import CARGO, FIRE, INSIDE, Battle, Unit, number_of, type_of
from counterfire.games.airstrike.values import UnitType, standard_values
from counterfire.games.airstrike.view import geometry, ogre_model, outlines
from counterfire.games.airstrike.view.reference import unit_facts
from counterfire.space.hexes import Hex, within

AIRCRAFT = (56, 56)
PIPS_ACROSS = 12


def pieces(battle: Battle) -> list[Piece]:
    """Passengers lie at the bottom of a stack, then buildings and Ogres, and aircraft on top.

    Cargo is out of sight, on its carrier's card.
    """
    shown = (unit for unit in battle.units.values() if unit.berth != CARGO)
    units = sorted(shown, key=_height)
    return [_kept(battle, unit) if _stands_alone(unit) else _placed(battle, unit) for unit in units]


def _height(unit: Unit) -> int:
    return unit.flying + unit.plane - unit.type.building - unit.ogre - 2 * bool(unit.aboard)


def _stands_alone(unit: Unit) -> bool:
    return bool(unit.hex) and not (unit.load or unit.aboard or unit.group or unit.type.building)


def _kept(battle: Battle, unit: Unit) -> Piece:
    """The counter of a unit that stands alone changes only with these."""
    return memo_by_identity(_placed, battle, unit, battle.map, _has_acted(battle, unit), unit.due > battle.turn)


def _placed(battle: Battle, unit: Unit, *_: object) -> Piece:
    return piece_at(battle, unit, geometry.centre(unit.hex) if unit.hex else _berth(battle, unit))


def face(battle: Battle, unit: Unit) -> Piece:
    """Its counter as it is printed, wherever it is."""
    return _counter(battle, unit, (0, 0))


def symbol(type_id: str, type_: UnitType) -> str:
    """A scenario's own kind of unit borrows the drawing of one that moves like it."""
    drawn = standard_values().units
    alike = (
        name for name, other in drawn.items() if (other.mode, bool(other.treads)) == (type_.mode, bool(type_.treads))
    )
    return f"unit-{type_id if type_id in drawn else next(alike)}"


def _berth(battle: Battle, unit: Unit) -> Point:
    """Planes that have entered keep their places in the line, so that the rest do not shuffle."""
    line = [each.id for each in battle.force(unit.side) if each.plane or not (each.hex or each.aboard)]
    edge = unit.edge or battle.setting.side(unit.side).edge
    own = unit.aboard or unit.id
    if len(line) > geometry.berths(battle.map.grid, edge):
        # Too many to stand abreast, so each kind makes a pile.
        own, line = type_of(own), list(dict.fromkeys(map(type_of, line)))
    return geometry.berth(battle.map.grid, edge, line.index(own), len(line))


def covered(battle: Battle, unit: Unit, against: Unit | None = None) -> list[Hex]:
    """The hexes that it could fire into from where it is: at that unit or, by default, at one like itself."""
    weapons = [weapon for name, weapon in unit.type.weapons.items() if ogres.working(unit, name)]
    if not weapons or not unit.hex:
        return []
    weapon = max(weapons, key=lambda weapon: weapon.range)
    near, target = sorted(within(unit.hex, weapon.range) & battle.map.terrain.keys()), against or unit
    return [hex_ for hex_ in near if sees(battle, unit, unit.hex, unit.facing, weapon, target.but(hex=hex_))]


def _reach(battle: Battle, unit: Unit) -> str:
    """Guns of one kind cover the same hexes from the same place, in every game on this map."""
    armed = tuple(name for name in unit.type.weapons if ogres.working(unit, name))
    key = (type_of(unit.id), armed, unit.hex, unit.facing, unit.flying)
    known = _reaches(battle.setting, battle.map)
    if key not in known:
        known[key] = outlines.zone(frozenset(covered(battle, unit)))
    return known[key]


@lru_cache(maxsize=8)
def _reaches(setting: Setting, map_: HexMap) -> dict[tuple[object, ...], str]:
    return {}


def piece_at(battle: Battle, unit: Unit, at: Point) -> Piece:
    """Aircraft and Ogres are models. Only a plane has a facing, so the others look toward the enemy's edge."""
    piece = _counter(battle, unit, at)
    if not unit.hex:
        piece = piece.but(styles=(*piece.styles, "off-board"))
    if type_of(unit.id).endswith("command-post"):
        return piece.but(caption="Command Post", styles=(*piece.styles, "captioned", "objective"))
    if not (unit.plane or unit.copter or unit.ogre):
        return piece.but(styles=(*piece.styles, "named-afar"))
    edge = unit.edge or battle.setting.side(unit.side).edge
    facing = 60 * unit.facing if unit.plane and unit.hex else geometry.inward(edge)
    caption = f"{unit.name}: {piece.badge}" if piece.badge else unit.name
    model = piece.but(caption=caption, figures="", badge="", facing=facing)
    if unit.ogre:
        size, treads = ogre_model.size(piece.symbol), (unit.treads, unit.type.treads)
        return model.but(size=size, health=treads, styles=(*piece.styles, "as-ogre", "sprawling"))
    aloft = (f"as-heading-{facing}",) * unit.flying
    card = replace(piece.card, picture=_stores(unit))
    return model.but(size=AIRCRAFT, card=card, styles=(*piece.styles, "as-aircraft", *aloft))


def _stores(aircraft: Unit) -> tuple[Shape, ...]:
    """A bomb for each load and a missile for each shot, side by side."""
    stores = ["as-bomb"] * aircraft.bombloads + ["as-missile"] * sum(_shots_left(aircraft).values())
    return tuple(
        Shape("", symbol=name, at=(9 * place - 4.5 * (len(stores) - 1), 8)) for place, name in enumerate(stores)
    )


def _counter(battle: Battle, unit: Unit, at: Point) -> Piece:
    drawing = symbol(type_of(unit.id), unit.type)
    picture = ogre_model.fittings(unit, drawing) if unit.ogre else ()
    styles = {"round": unit.flying, "disabled": unit.disabled or unit.stuck, "spent": _has_acted(battle, unit)}
    return Piece(
        unit.id,
        at,
        unit.side,
        drawing,
        f"{unit.type.code} {number_of(unit.id)}",
        _figures(battle, unit),
        Card(unit.name, _facts(battle, unit), unit.type.rule, unit.side, _legend(battle, unit), picture=picture),
        badge=_badge(battle, unit),
        styles=tuple(style for style, applies in styles.items() if applies),
        reach=_reach(battle, unit),
        health=(unit.sp, unit.full_sp) if unit.sp < unit.full_sp else None,
    )


def _has_acted(battle: Battle, unit: Unit) -> bool:
    if unit.side != battle.side:
        return False
    if battle.phase == FIRE:
        return bool(unit.fired) and all(unfired(unit, name).barrels <= 0 for name in unit.type.weapons)
    return unit.moved or unit.spent > 0


def _legend(battle: Battle, unit: Unit) -> str:
    """What the figures on its counter mean or, for a model, the outline round it."""
    if unit.plane or unit.copter or unit.ogre:
        return "Point at it, and a dashed outline shows how far it fires." if _reach(battle, unit) else ""
    figures = _figures(battle, unit)
    if unit.type.building:
        return f"{figures} is its structure points: the damage that it can still take."
    arms, _, guard = figures.rpartition("D")
    attack, _, reach = arms.strip().partition("/")
    together = f", for {unit.squads} squads together" if unit.squads > 1 else ""
    return f"{figures} is {f'attack {attack}, range {reach} and ' if arms else ''}defence {guard}{together}."


def _figures(battle: Battle, unit: Unit) -> str:
    if unit.ogre or unit.type.building:
        return f"{unit.treads}T M{ogres.movement(unit)}" if unit.ogre else f"{unit.sp} SP"
    gun = unit.type.weapons.get("gun")
    guard = f"D{unit.type.defence * unit.squads}"
    if gun and not gun.overrun_only:
        return f"{gun.attack * gun.barrels * unit.squads}/{gun.range} {guard}"
    return f"{battle.setting.values.figures.bombload.value}/0 {guard}" if unit.bombloads else guard


def _badge(battle: Battle, unit: Unit) -> str:
    if unit.disabled or unit.stuck:
        return "disabled" if unit.disabled else "stuck"
    if unit.due > battle.turn:
        return f"turn {unit.due}"
    if unit.aboard or unit.lands:
        return "landing" if unit.lands else "inside" if unit.berth == INSIDE else "riding"
    if len(group_of(battle, unit)) > 1:
        return "grouped"
    if cargo := [each for each in battle.survivors(unit.load) if each.berth == CARGO]:
        return f"{sum(each.squads for each in cargo)} aboard"
    if unit.landed or unit.mauve:
        return "landed" if unit.landed else "gas"
    return "loaded" if cruise.loaded(unit) else ""


def _shots_left(unit: Unit) -> dict[str, int]:
    return {name: arm.shots - unit.expended.count(name) for name, arm in unit.type.weapons.items() if arm.shots}


def _facts(battle: Battle, unit: Unit) -> tuple[Fact, ...]:
    if unit.ogre:
        worth = Fact("Worth", f"{unit.points} points to the enemy")
        return (*record_sheet(battle, unit), worth, *_whereabouts(battle, unit))
    attack, guard, move, _, points = memo_by_identity(_printed, battle, unit.type)
    points = points if unit.points == unit.type.points else Fact("Points", str(unit.points), "house")
    guard = _structure(unit, guard) if unit.type.building else _guard(battle, unit, guard)
    facts, load = [attack, guard, move, replace(points, label="Points if lost")], battle.survivors(unit.load)
    now = {
        "Squads": unit.squads if unit.type.infantry else None,
        "Grouped with": listing([other.name for other in group_of(battle, unit)[1:]]) or None,
        "Room inside": f"{carrying.shelter_room(battle, unit)} squads" if unit.type.shelters else None,
        "Points for capture": unit.prize or None,
        "Inside" if unit.type.building else "Carries": listing(list(map(_passenger, load))) or None,
        "Agent Mauve": unit.mauve or None,
        "Bombloads left": _bombloads(battle, unit) if unit.type.bombloads else None,
        "Afterburner": _afterburner(battle, unit) if unit.type.afterburners and battle.setting.afterburners else None,
        **{f"{name.capitalize()}s left": left for name, left in _shots_left(unit).items()},
        "Flown straight": unit.straight if unit.plane and unit.hex else None,
    }
    facts += [Fact(name, str(value)) for name, value in now.items() if value is not None]
    return (*facts, *_whereabouts(battle, unit))


def _printed(battle: Battle, type_: UnitType) -> tuple[Fact, ...]:
    return unit_facts(type_)


def _guard(battle: Battle, unit: Unit, printed: Fact) -> Fact:
    """The figure on its counter, and what that comes to where it stands."""
    own = unit.type.defence * unit.squads
    here = defence(battle, unit).value if unit.hex and not unit.flying else own
    return replace(printed, value=str(own) if here == own else f"{own}, but {number(here)} where it stands")


def _afterburner(battle: Battle, plane: Unit) -> str:
    return f"speed {battle.setting.values.turning.afterburner}; turns left: {plane.afterburners}"


def _structure(building: Unit, printed: Fact) -> Fact:
    """A scenario may give a building more or fewer SP than its type has."""
    left = f"{building.sp} SP" + f" of {building.full_sp}" * (building.sp < building.full_sp)
    return Fact(printed.label, left, printed.source if building.full_sp == building.type.sp else "house")


def _bombloads(battle: Battle, plane: Unit) -> str:
    strength = battle.setting.values.figures.bombload.value
    return f"{plane.bombloads}, each with attack {strength}" if plane.bombloads else "0"


def _passenger(unit: Unit) -> str:
    return f"{unit.name} (×{unit.squads})" if unit.type.infantry else unit.name


def record_sheet(battle: Battle, ogre: Unit) -> tuple[Fact, ...]:
    facts = []
    for name, arm in ogre.type.weapons.items():
        left = ogres.intact(ogre, name)
        shots = f", {arm.shots - ogre.expended.count(name)} missiles" if arm.shots and arm.shots != arm.barrels else ""
        guard = number(defence(battle, ogre, part=name).value) if ogre.hex else arm.defence
        value = f"{left} left: attack {arm.attack}, range {arm.range}, defence {guard}{shots}"
        facts.append(Fact(part_name(name).capitalize(), value, gauge=(left, arm.barrels), boxes=PIPS_ACROSS))
    # As on the printed sheet, a row of treads is a hex of movement.
    treads, row = (ogre.treads, ogre.type.treads), ceil(ogre.type.treads / max(1, ogre.type.move[0]))
    return (*facts, Fact("Treads", f"{ogre.treads} left: move {ogres.movement(ogre)}", gauge=treads, boxes=row))


def _whereabouts(battle: Battle, unit: Unit) -> list[Fact]:
    if not unit.hex:
        return [Fact("Place", f"enters from the {unit.edge} on turn {unit.due}" if unit.edge else "not yet on the map")]
    states = {
        f"disabled until turn {(unit.recovers + 1) // 2}": unit.recovers,
        "disabled by the terrain": unit.mired,
        "stuck": unit.stuck,
        "landed": unit.landed,
        "flying": unit.flying and not unit.lands,
        f"descending until the end of turn {(unit.lands + 1) // 2}": unit.lands,
        "captured": unit.captured,
        "busy this turn": unit.task,
        f"with {battle.units[unit.aboard].name if unit.aboard in battle.units else ''}": unit.aboard,
    }
    state = ", ".join(state for state, applies in states.items() if applies)
    return [*[Fact("State", state)] * bool(state), Fact("Place", where(battle.setting, unit.hex))]
