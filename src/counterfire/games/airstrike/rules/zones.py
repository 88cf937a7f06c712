"""Where a side may set up (O-102, O-103), and the set-up that is suggested."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.rules.placing import why_misplaced
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.rules.victory import attack_strength
from counterfire.games.airstrike.scenario import SetUp
from counterfire.games.airstrike.state import OFF_MAP, Battle, Unit
from counterfire.space.hexes import Hex


def _terms(battle: Battle, side: str) -> SetUp:
    terms = battle.setting.side(side).set_up
    assert terms, "only a side that sets up is asked"
    return terms


def depth_of(battle: Battle, side: str, hex_: Hex) -> int:
    """Counted from 1, on the side's own edge."""
    (column, row), grid, edge = divmod(hex_, 100), battle.map.grid, battle.setting.side(side).edge
    if edge in ("north", "south"):
        return row if edge == "north" else grid.rows + 1 - row
    return column if edge == "west" else grid.columns + 1 - column


def zone(battle: Battle, side: str) -> list[Hex]:
    depth = _terms(battle, side).depth
    return [hex_ for hex_ in battle.map.terrain if depth_of(battle, side, hex_) <= depth]


def why_not_start(battle: Battle, unit: Unit, hex_: Hex) -> Refusal | None:
    side, terms = unit.side, _terms(battle, unit.side)
    if (depth := depth_of(battle, side, hex_)) > terms.depth:
        return Refusal(f"Your units set up within {terms.depth} hexes of your edge.", "O-102")
    if any(other.side != side or (other.type.building and unit.type.building) for other in battle.at(hex_)):
        return Refusal("That hex is taken.", "O-102")
    if terms.rear and depth > terms.rear:
        placed = (other for other in battle.force(side) if other.hex and other.id != unit.id)
        forward = [other for other in placed if depth_of(battle, side, other.hex) > terms.rear]
        if sum(map(attack_strength, (*forward, unit))) > terms.forward_attack:
            return Refusal(f"At most {terms.forward_attack} attack strength sets up ahead of the rear area.", "O-103")
    return why_misplaced(battle, unit.but(hex=hex_)) or why_no_room(battle, [unit], hex_, unit.flying)


def suggested_hex(battle: Battle, unit: Unit, number: int) -> Hex:
    """Command posts at the back, long guns before them and the rest in front; spread out, and in nearby cover."""
    terms, map_ = _terms(battle, unit.side), battle.map
    across = battle.setting.side(unit.side).edge in ("north", "south")
    width = map_.grid.columns if across else map_.grid.rows
    reach = max((weapon.range for weapon in unit.type.weapons.values()), default=0)
    front = min(terms.depth, terms.rear + 3) if terms.rear else terms.depth
    depth = 1 if not reach else front / 2 if reach >= 5 else front
    place = (width + 1) / 2 + (number * 3 % 7 - 3) * width / (14 if reach < 5 else 28) * bool(reach)

    def drawback(hex_: Hex) -> float:
        kind, mode = map_.kind(hex_), unit.type.mode
        cover = 0 if unit.flying else kind.usual_cover(unit.type.infantry)
        awkward = mode in kind.stops or (map_.open_water(hex_) and not unit.flying)
        off_line = abs(depth_of(battle, unit.side, hex_) - depth) + 0.6 * abs(divmod(hex_, 100)[not across] - place)
        return off_line - cover + 4 * awkward + 3 * len(battle.stacks.get(hex_, ()))

    ranked = sorted(zone(battle, unit.side), key=drawback)
    return next((hex_ for hex_ in ranked if not why_not_start(battle, unit, hex_)), OFF_MAP)
