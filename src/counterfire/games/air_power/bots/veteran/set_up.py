"""Setting up: standing orders, units and Blinds at the front of the zone, and hidden units where they will tell."""

from collections.abc import Iterator
from random import Random

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_power.bots.veteran.stakes import Stakes, pace
from counterfire.games.air_power.ground import DISC, apart
from counterfire.games.air_power.rules.deployment import cover_places, why_not_place
from counterfire.games.air_power.rules.questions import ASK, MATTERS, stance
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_APART = 2 * DISC
_GOOD_PLACES = 4
"""A hidden unit takes any of its best few places, so that an enemy who has met it before cannot know where it is."""


def set_up(stakes: Stakes, luck: Random) -> Idea:
    """It names only what is not yet as it should be, so it can be taken up again after any one of its choices."""
    battle, side = stakes.battle.copy(), stakes.side
    matters = [matter for matter in MATTERS if matter != "hidden" or battle.armies[side].hiding]
    standing = [f"standing {matter} {ASK}" for matter in matters if stance(battle, side, matter) != ASK]
    in_view, hidden = list(_in_view(stakes, battle)), list(_hidden(stakes, battle, luck))
    reason = (
        "If you are asked each time, you can fire at long range too, and keep a shot or a die for a better moment."
        if standing
        else "The front of the zone, in one group, saves orders on the way to the objective."
        if in_view
        else "From this cover it guards the objective, or the way to it."
        if hidden
        else "Your pieces are well placed."
    )
    return Idea([*standing, *in_view, *hidden, "ready"], reason=reason)


def _in_view(stakes: Stakes, battle: Battle) -> Iterator[str]:
    """The slow go in front, and the unarmed behind. Blinds are placed alike, whatever they hold."""

    def rank(piece: Unit | Blind) -> tuple[bool, float, str]:
        if isinstance(piece, Blind):
            return False, 0, piece.id
        return not (piece.type.firepower or piece.type.anti_tank), pace(piece) - piece.type.reaction[0] / 9, piece.id

    pieces = sorted((piece for piece in battle.pieces() if piece.side == stakes.side), key=rank)
    goals = dict(zip((piece.id for piece in pieces), _slots(stakes, battle), strict=False))
    moved = True
    while moved:
        moved = False
        for name, at in goals.items():
            if (piece := battle.piece(name)) and piece.at != at and not why_not_place(battle, piece, at):
                battle.put(piece.but(at=at))
                moved = True
                yield f"place {name} {plane.write_point(at)}"


def _slots(stakes: Stakes, battle: Battle) -> list[Point]:
    """Places in the deployment zone, the best first: near the objective, close together, and in cover."""
    ground, side, goal = battle.ground, battle.setting.sides[stakes.side], battle.setting.objective.middle
    forward, start = battle.setting.forward(side.id), ground.on_edge(side.edge, goal)
    depth = min(side.deploy * INCH, ground.from_edge(side.edge, goal) + 3 * _APART) - DISC // 2
    rows = range(depth, max(-1, depth - 8 * _APART), -_APART)
    slots = [plane.step(start, forward, out, _APART * aside) for out in rows for aside in range(-8, 9)]
    enemies = [piece.at for piece in battle.pieces() if piece.side != side.id]

    def worth(at: Point) -> float:
        cover = battle.values.fire.cover_dice(ground.cover(at, False))
        aside = abs(plane.ahead_of(start, forward + 90, at))
        return cover * (stakes.way(at) < 6) - stakes.way(at) - (0.7 * aside + 0.2 * plane.distance(at, goal)) / INCH

    free = (at for at in slots if ground.holds(at) and all(apart(at, other) for other in enemies))
    return sorted(free, key=worth, reverse=True)


def _hidden(stakes: Stakes, battle: Battle, luck: Random) -> Iterator[str]:
    units = battle.in_hiding(stakes.side)
    taken = {unit.id: unit.at for unit in units}
    for unit in units:
        places = [at for at in cover_places(battle.ground, unit.type.vehicle) if not why_not_place(battle, unit, at)]
        places = sorted(places, key=stakes.way)[:60]
        good = sorted(places, key=lambda at: -_hiding_worth(stakes, unit, at))[: _GOOD_PLACES + len(units)]
        if unit.at not in good and (free := [at for at in good if at not in taken.values()]):
            taken[unit.id] = at = free[int(luck.random() * min(_GOOD_PLACES, len(free)))]
            yield f"place {unit.id} {plane.write_point(at)}"


def _hiding_worth(stakes: Stakes, unit: Unit, at: Point) -> float:
    """Its cover, its field of fire over the enemy's way to the objective, and being in the objective itself."""
    battle, kind, goal = stakes.battle, unit.type, stakes.battle.setting.objective.middle
    back = battle.setting.homeward(stakes.enemy)
    way = [plane.step(goal, back, out * INCH, aside * INCH) for out in (0, 5, 10, 15) for aside in (-5, 0, 5)]
    seen = [apart(at, point) / INCH for point in way if battle.ground.sees(at, point)]
    field = sum((gap <= kind.range[0]) + (gap <= kind.range[1]) + (gap <= kind.range[2]) / 2 for gap in seen)
    cover = battle.values.fire.cover_dice(battle.ground.cover(at, kind.vehicle))
    inside = stakes.region.holds(at) * (1 if kind.kind == "infantry" else 0.2)
    return field / (2 * len(way)) + 0.12 * cover + inside - 0.015 * stakes.way(at)
