"""Which group to order next, and what each of its units does."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from counterfire.games.air_power.bots import assaults, worth
from counterfire.games.air_power.ground import Ground
from counterfire.games.air_power.rules import groups, movement
from counterfire.games.air_power.rules.activation import DISENGAGE, Act, members
from counterfire.games.air_power.rules.deployment import cover_places
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point


class Plan(NamedTuple):
    worth: float
    leader: str


def best_order(battle: Battle, side: str) -> Plan:
    ready = [name for name in groups.commandable(battle, side) if not groups.why_not_lead(battle, side, name)]
    pieces = members(battle, side, tuple(ready))
    uses = {piece.id: _order_worth(battle, piece) for piece in pieces}
    plans = []
    for leader in pieces:
        if uses[leader.id]:
            others = sorted([uses[other.id] for other in pieces if _follows(battle, other, leader)], reverse=True)
            plans.append(Plan(uses[leader.id] + sum(others[: battle.values.command.group - 1]), leader.id))
    least = max(plans).worth if plans else 0
    plans += [Plan(gain, piece.id) for piece in pieces if (gain := assaults.best(battle, piece, least)[0])]
    return max(plans, default=Plan(0, ""))


def _order_worth(battle: Battle, piece: Unit | Blind) -> float:
    """What an order is worth to one unit."""
    if movement.pinned(piece):
        return 0.3 if piece.activated else 0.45
    if piece.id in battle.reserves:
        return 0.25
    advance = 8 * worth.urgency(battle, piece) * bool(worth.way_to_go(battle, piece.at))
    if isinstance(piece, Blind):
        return advance * (len(piece.units.open(battle)) or 0.6)
    shot = (
        0
        if worth.keeps_flak_ready(battle, piece)
        else worth.best_shot(battle, piece, worth.nearest_enemies(battle, piece))[0]
    )
    if piece.id in battle.armies[piece.side].hiding:
        late = battle.setting.scenario.turns - battle.turn < 3 and piece.type.kind != "gun"
        return shot * (shot > 0.25) + advance * late
    return shot + advance * (advance > 0.05) + 0.08 * piece.disruption


def _follows(battle: Battle, other: Unit | Blind, leader: Unit | Blind) -> bool:
    """Whether the bot wants a unit in this leader's group. Slow units would hold it back, so they form their own."""
    if not isinstance(other, Unit) or not isinstance(leader, Unit) or other is leader:
        return False
    together = (other.id in battle.reserves) == (leader.id in battle.reserves)
    alike = together and bool(other.type.move) == bool(leader.type.move)
    return alike and groups.within_command(battle, leader, other) and not (other.suppressed or leader.suppressed)


def form_group(battle: Battle, question: FormGroup) -> str:
    group = members(battle, question.side, question.group)
    if question.allows(battle, "unsuppress"):
        return "unsuppress"
    gain, target = assaults.best(battle, group[0]) if len(group) == 1 else (0, "")
    if target and gain >= best_order(battle, question.side).worth:
        return f"assault {target}"
    for other in members(battle, question.side, tuple(groups.commandable(battle, question.side))):
        if (
            _follows(battle, other, group[0])
            and question.allows(battle, f"with {other.id}")
            and _order_worth(battle, other)
        ):
            return f"with {other.id}"
    units = [piece for piece in group if isinstance(piece, Unit)]
    shots = sum(worth.best_shot(battle, unit, worth.nearest_enemies(battle, unit))[0] for unit in units)
    far = min(worth.way_to_go(battle, piece.at) for piece in group)
    waiting = sum(not piece.activated for piece in battle.pieces() if piece.side == question.side) - len(group)
    spare = len(battle.armies[question.side].tray.dice) + battle.hand.dice - 1 > waiting / 2
    wishes = {
        "commit": True,
        "rally": 0.12 * sum(unit.disruption for unit in units) > shots + 0.1 * len(units) * bool(far),
        "move 2": far > 14 and shots < 0.15 and spare,
    }
    wished = (order for order, wish in wishes.items() if wish)
    return next(order for order in (*wished, "move 1", *groups.ORDERS) if question.allows(battle, order))


def act(battle: Battle, question: Act) -> str:
    piece, group = question.piece(battle), question.group
    shot, target, moves = 0.0, "", None
    if isinstance(piece, Unit) and piece.id in group.may_fire and not worth.keeps_flak_ready(battle, piece):
        moves = group.moves
        shot, target = worth.best_shot(battle, piece, battle.enemies(piece.side), moves)
    if piece.id not in group.may_move:
        looks = (choice for choice in group.uses_of_fire(battle, piece.id) if choice.startswith("spot"))
        return (
            f"target {target}"
            if shot > 0.05
            else max(looks, key=lambda look: _interest(battle, piece, look), default="stay")
        )
    detour = _detour(battle, piece, group.allowance(piece))
    if detour and (question.cornering or question.corners):
        return f"to {plane.write_point(detour[len(question.corners)])}"
    if question.cornering or question.corners:
        return question.choices(battle, question.side)[0]
    enemies = worth.nearest_enemies(battle, piece)
    places = list(_places(battle, piece, group.allowance(piece)))
    stay = [piece.at] * (piece.id not in battle.reserves)
    round_about = [detour[1]] if detour and group.order != DISENGAGE else []

    def straight(at: Point) -> bool:
        return at in stay or (at in places and not question.why_not_go(battle, at))

    def allowed(at: Point) -> bool:
        return at in round_about or straight(at)

    best = worth.best_place(battle, piece, places + stay + round_about, enemies, moves, allowed) or piece.at
    if shot > 0.05 and isinstance(piece, Unit) and shot >= worth.best_shot(battle, piece.but(at=best), enemies)[0]:
        return f"target {target}"
    if best in round_about and not straight(best):
        return "corner"
    return "stay" if best == piece.at else f"to {plane.write_point(best)}"


def _detour(battle: Battle, piece: Unit | Blind, allowance: int) -> tuple[Point, Point] | None:
    """A corner and an end that get a good deal nearer to the objective than the straight way through bad going."""
    ground, goal, wheels = battle.ground, battle.setting.objective.middle, movement.on_wheels(piece)
    if piece.id in battle.reserves or plane.distance(piece.at, goal) <= allowance or allowance <= 2 * INCH:
        return None
    straight = ground.farthest(piece.at, goal, wheels, allowance)
    if plane.distance(piece.at, straight) > allowance - 2 * INCH:
        return None
    routes = []
    for turn in (30, -30):
        corner = plane.step(piece.at, plane.bearing(piece.at, goal) + turn, allowance * 0.6)
        if not movement.why_not_move(battle, piece, corner, allowance):
            end = ground.farthest(corner, goal, wheels, allowance - ground.cost(piece.at, corner, wheels))
            if plane.distance(end, goal) < plane.distance(straight, goal) - INCH / 2:
                routes += [] if movement.why_not_move(battle, piece, end, allowance, (corner,)) else [(corner, end)]
    return min(routes, key=lambda route: plane.distance(route[1], goal), default=None)


def _interest(battle: Battle, piece: Unit | Blind, look: str) -> float:
    """Ranks what a unit could try to spot: Blinds first, then the nearest cover."""
    feature = battle.ground.features.get(look.removeprefix("spot "))
    return -plane.distance(piece.at, feature.middle) if feature else 0


def _places(battle: Battle, piece: Unit | Blind, allowance: int) -> Iterator[Point]:
    ground, goal, wheels = battle.ground, battle.setting.objective.middle, movement.on_wheels(piece)
    yield from movement.farthest(battle, piece, allowance, 15 if piece.id in battle.reserves else 6)
    if piece.id in battle.reserves:
        return
    for aside in (0, -200, 200):
        toward = plane.step(goal, plane.bearing(piece.at, goal), 0, aside)
        yield ground.farthest(piece.at, toward, wheels, allowance) if toward != piece.at else toward
    x, y = piece.at
    near = (at for at in _cover_by(ground, wheels, goal) if abs(at[1] - y) < allowance and abs(at[0] - x) < allowance)
    yield from islice((at for at in near if plane.distance(piece.at, at) < allowance), 0, 7, 2)


@lru_cache(maxsize=16)
def _cover_by(ground: Ground, wheels: bool, goal: Point) -> list[Point]:
    return sorted(cover_places(ground, wheels), key=lambda at: plane.distance(at, goal))
