"""The hexes that each enemy gun could strike in the enemy's next turn."""

from functools import cache, lru_cache
from typing import NamedTuple

from counterfire.games.airstrike.bots.airspace import CENTRE
from counterfire.games.airstrike.bots.veteran.kinds import BOMBS, Arm, Kind, kind_of, move_of
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ground, lasers
from counterfire.games.airstrike.rules.flight_paths import Course
from counterfire.games.airstrike.rules.planes import ChooseSpeed
from counterfire.games.airstrike.rules.reach import open_reach
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex, Zone

_FROM_A_PLANE, _BOMBING, _FROM_OFF_THE_MAP = 0.85, 0.6, 0.7
"""The chance that such a gun fires where it could."""


class Threat(NamedTuple):
    enemy: Unit
    kind: Kind
    arm: int
    chance: float


class Coverage:
    def __init__(self, battle: Battle, side: str) -> None:
        self.threats: list[Threat] = []
        self._masks: dict[bool, dict[Hex, int]] = {}
        for enemy in () if battle.last_player_turn else battle.force(battle.opponent(side)):
            if _can_fire_next_turn(battle, enemy):
                kind = kind_of(battle, enemy)
                self.threats += [Threat(enemy, kind, n, _chance(enemy, arm)) for n, arm in enumerate(kind.arms)]
        self.bombs = any(threat.enemy.bombloads for threat in self.threats)

    def masks(self, battle: Battle, flying: bool) -> dict[Hex, int]:
        """For each hex, a bit for each threat that bears on a target there."""
        if flying not in self._masks:
            guns: dict[tuple[str, Arm], int] = {}
            for number, (enemy, kind, arm, _) in enumerate(self.threats):
                if not (flying and kind.arms[arm].weapon == BOMBS):
                    key = enemy.id, kind.arms[arm]
                    guns[key] = guns.get(key, 0) | 1 << number
            masks = self._masks[flying] = {}
            for (name, gun), bits in guns.items():
                for hex_ in covered(battle, battle.units[name], gun, flying):
                    masks[hex_] = masks.get(hex_, 0) | bits
        return self._masks[flying]


def coverage(battle: Battle, side: str) -> Coverage:
    known, key = battle.enemy_memo(side), ("coverage", battle.map, battle.player_turn)
    found: Coverage = known.get(key) or known.setdefault(key, Coverage(battle, side))
    return found


def _can_fire_next_turn(battle: Battle, enemy: Unit) -> bool:
    next_turn = battle.player_turn + 1
    held = enemy.recovers > next_turn or enemy.lands or enemy.berth == "cargo"
    if held or (enemy.type.building and lasers.why_dark(battle, enemy, attacking=False)):
        return False
    return bool(enemy.hex or (enemy.edge and enemy.due <= (next_turn + 1) // 2))


def _chance(enemy: Unit, arm: Arm) -> float:
    chance = _BOMBING if arm.weapon == BOMBS else _FROM_A_PLANE if enemy.plane else 1
    return chance if enemy.hex else chance * _FROM_OFF_THE_MAP


def screening(battle: Battle, in_the_air: bool) -> HexMap | None:
    """The map whose mountains block this fire, if any do."""
    blocked = battle.map.mountains and (battle.setting.mountains_block_air or not in_the_air)
    return battle.map.intact if blocked else None


def covered(battle: Battle, unit: Unit, arm: Arm, flying: bool) -> tuple[Hex, ...]:
    """Where it could strike such a target with a whole turn's move."""
    if unit.plane:
        return _from_the_air(battle, unit, arm)
    if beam := unit.type.weapons[arm.weapon].beam:
        return _lit(battle.map, screening(battle, flying), unit.hex, beam, arm.range, flying)
    mover = battle.units.get(unit.aboard, unit)
    screen = screening(battle, flying or unit.copter)
    return _within_reach(battle.map, screen, mover.type.mode, mover.hex, move_of(mover), mover.edge, arm.range)


@lru_cache(maxsize=4096)
def field_of_fire(screen: HexMap | None, hex_: Hex, range_: int) -> Zone:
    """The hexes in range that no mountain hides."""
    zone = hexes.zone(hex_, range_)
    if not screen or not zone & _peaks(screen):
        return zone
    hidden = (far for far in hexes.within(hex_, range_) if far in screen.terrain and screen.mountain_between(hex_, far))
    return zone & ~hexes.as_zone(hidden)


@lru_cache(maxsize=8)
def _peaks(map_: HexMap) -> Zone:
    return hexes.as_zone(map_.mountains)


@lru_cache(maxsize=8)
def _whole(map_: HexMap) -> Zone:
    return hexes.as_zone(map_.terrain)


@lru_cache(maxsize=2048)
def _within_reach(
    map_: HexMap, screen: HexMap | None, mode: str, hex_: Hex, move: int, edge: str, range_: int
) -> tuple[Hex, ...]:
    zone = field_of_fire(screen, hex_, range_) if hex_ else 0
    # A quick unit mostly finds a way round a mountain.
    screen = screen if move < 4 else None
    for start in open_reach(map_, (mode, hex_, move, True, True, edge)).routes if move else ():
        zone |= field_of_fire(screen, start, range_)
    return tuple(hexes.hexes_of(zone & _whole(map_.intact)))


@lru_cache(maxsize=64)
def _lit(map_: HexMap, screen: HexMap | None, hex_: Hex, beam: str, range_: int, flying: bool) -> tuple[Hex, ...]:
    seen = hexes.hexes_of(field_of_fire(screen, hex_, range_) & _whole(map_.intact))
    return tuple([far for far in seen if flying or not lasers.why_screened(map_, beam, hex_, ground.stand_in(far))])


def _from_the_air(battle: Battle, plane: Unit, arm: Arm) -> tuple[Hex, ...]:
    speeds, bombing = ChooseSpeed(plane.id).speeds(battle), arm.weapon == BOMBS
    if not plane.hex:
        depth = max(int(speed[0]) + (int(speed[-1]) if bombing else arm.range) for speed in speeds)
        return _band(battle.map.intact, plane.edge, depth)
    turning = battle.setting.values.turning.straight
    legs = tuple([(int(speed[0]) + int(speed[-1]) * bombing, turning[speed]) for speed in speeds])
    straight, arc = min(plane.straight, max(turning.values())), 0 if bombing else battle.setting.forward_arc
    shifts = _turned(legs, straight, arm.range, arc, plane.hex // 100 % 2, plane.facing)
    return tuple([plane.hex + shift for shift in shifts])


@lru_cache(maxsize=64)
def _band(map_: HexMap, edge: str, depth: int) -> tuple[Hex, ...]:
    return tuple([hex_ for hex_ in map_.terrain if map_.grid.steps_to(edge, hex_) < depth])


_Legs = tuple[tuple[int, int], ...]
"""For each speed, the hexes to fly and the hexes between turns."""


@lru_cache(maxsize=1024)
def _turned(legs: _Legs, straight: int, range_: int, arc: int, column: int, facing: int) -> tuple[int, ...]:
    start = CENTRE + 100 * column
    return tuple([hexes.carried(hex_, CENTRE, start, facing) - start for hex_ in _pattern(legs, straight, range_, arc)])


@cache
def _pattern(legs: _Legs, straight: int, range_: int, arc: int) -> frozenset[Hex]:
    """What a plane that faces north from `CENTRE` could fire at or, with no arc, fly over."""
    found: set[Hex] = set()
    for length, radius in legs:
        courses = {Course(CENTRE, 0, straight, radius, length)}
        for _ in range(length):
            onward = (then for course in courses for _, then in course.next_hexes())
            courses = {Course(then.hex, then.facing, min(then.straight, radius), radius, then.left) for then in onward}
            found.update(course.hex for course in courses if not arc)
        ends = {(end.hex, end.facing) for course in courses for end in (course, *map(course.after, course.options()))}
        for hex_, facing in ends if arc else ():
            found.update(far for far in hexes.within(hex_, range_) if hexes.in_arc(hex_, facing, far, arc))
    return frozenset(found)
