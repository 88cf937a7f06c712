"""Setting up: command posts at the back and in cover, the rest before them, and far apart if a blast may come."""

from counterfire.games.airstrike.bots import missions
from counterfire.games.airstrike.bots.veteran.kinds import reach_of
from counterfire.games.airstrike.rules import carrying, cruise, spoils
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.muster import unplaced
from counterfire.games.airstrike.rules.zones import depth_of, why_not_start, zone
from counterfire.games.airstrike.state import OFF_MAP, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex

_BLAST_WIDTH = 7
_BLAST = 0.05
"""What each pair of points costs that one blast could take."""
_GUN_LINE = 5
"""How deep a gun that cannot move stands."""


def next_to_place(battle: Battle, side: str) -> list[Unit]:
    """Those that matter most choose first, and transports before their passengers."""
    return sorted(unplaced(battle, side), key=lambda unit: (not _shy(unit), unit.type.infantry, -unit.points))


def best_start(battle: Battle, unit: Unit, fancy: float) -> Hex:
    """`fancy` is from 0 to 1, and shifts the whole force along its edge."""
    terms, map_, side = battle.setting.side(unit.side), battle.map, unit.side
    assert terms.set_up
    friends = [other for other in battle.force(side) if other.hex and not other.aboard and other.id != unit.id]
    if unit.type.infantry and (carrier := _lift(battle, unit, friends)):
        return carrier.hex
    across, blast = terms.edge in ("north", "south"), _blast_feared(battle, side)
    if unit.type.infantry and (post := _to_guard(battle, unit, friends, blast)):
        return post.hex
    width = map_.grid.columns if across else map_.grid.rows
    posts = [divmod(other.hex, 100)[not across] for other in friends if other.type.command_post]
    lane = (width * (0.35 + 0.3 * fancy) + sum(posts)) / (1 + len(posts))
    front = min(terms.set_up.depth, terms.set_up.rear or 99)
    depth = 1 if _shy(unit) else min(front, _GUN_LINE) if not unit.type.move else front
    guarded = {site.hex for site in spoils.standing(battle, battle.opponent(side))}
    guarded |= {int(goal.at) for each in battle.setting.scenario.sides for goal in each.objectives}

    def drawback(hex_: Hex) -> float:
        kind, far = map_.kind(hex_), hexes.distances(hex_)
        cover = 0 if unit.copter else kind.usual_cover(unit.type.infantry) - 1
        awkward = unit.type.mode in kind.stops or (map_.open_water(hex_) and not unit.copter)
        cost = abs(depth_of(battle, side, hex_) - depth) * (0.3 if guarded else 1)
        cost += 0.4 * abs(divmod(hex_, 100)[not across] - lane) + 4 * awkward + 4 * len(battle.stacks.get(hex_, ()))
        cost -= cover * (8 if unit.type.command_post else 1) + 3 * (hex_ in guarded and unit.type.infantry)
        if blast:
            near = sum(_points(other) * max(0, 1 - far[other.hex] / _BLAST_WIDTH) for other in friends)
            cost += _BLAST * _points(unit) * near - kind.blast_cover * (not unit.copter)
        return cost

    ranked = sorted(zone(battle, side), key=drawback)
    return next((hex_ for hex_ in ranked if hex_ == unit.hex or not why_not_start(battle, unit, hex_)), OFF_MAP)


def _points(unit: Unit) -> int:
    return min(30, unit.points * unit.squads)


def _shy(unit: Unit) -> bool:
    return unit.type.command_post or unit.type.cruise_missile or not (reach_of(unit) or unit.type.weapons)


def _lift(battle: Battle, unit: Unit, friends: list[Unit]) -> Unit | None:
    """An empty transport that an attacker's infantry should start beside."""
    for other in friends if missions.attacking(battle, unit) else ():
        free = other.type.transport and len(battle.stacks[other.hex]) == 1
        if free and not carrying.why_no_berth(battle, other, unit) and not why_not_start(battle, unit, other.hex):
            return other
    return None


def _to_guard(battle: Battle, unit: Unit, friends: list[Unit], blast: bool) -> Unit | None:
    """One counter keeps a command post from being overrun. Against a missile all join it, if it is in such cover that
    the missile must come within their reach, and otherwise none."""
    for post in friends:
        if post.type.command_post and not why_not_start(battle, unit, post.hex):
            alone = len(battle.stacks[post.hex]) == 1 and not battle.setting.scenario.ramming
            if battle.map.kind(post.hex).blast_cover > 1 if blast else alone:
                return post
    return None


def _blast_feared(battle: Battle, side: str) -> bool:
    enemy, types = battle.opponent(side), battle.setting.values.units
    if Buy(enemy) in battle.steps:
        order = Buy(enemy)
        return any(types[name].cruise_missile and not order.why_not_buy(battle, name) for name in order.on_sale(battle))
    return any(cruise.loaded(unit) for unit in battle.force(enemy))
