"""One unit's prospects, hex by hex: what it could shoot from there, and what could shoot it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add, itemgetter
from typing import NamedTuple

from counterfire.games.airstrike.bots import memory
from counterfire.games.airstrike.bots.tables import Places, Sheet
from counterfire.games.airstrike.bots.worth import harm, shot_worth, spared, worth
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ogres, targets
from counterfire.games.airstrike.rules.routes import aloft
from counterfire.games.airstrike.rules.strength import Gun, defence, gun_strength
from counterfire.games.airstrike.rules.strike import destroyed_by_d
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.values import Weapon
from counterfire.space import hexes
from counterfire.space.hexes import Hex, Zone

PLANE_DASH = 4
"""How far an enemy plane is taken to fly toward a target before it fires."""
FARTHEST = 255


class Threat(NamedTuple):
    """An enemy weapon that could hurt a unit next turn."""

    reach: int
    slow: bool
    """It cannot be counted on to get round a mountain."""
    fire: tuple[float, ...]
    """The strength to expect, by distance. The farthest stands for a hex that a mountain hides."""


class Matchup(NamedTuple):
    """What a unit and an enemy can do to each other, wherever the two are."""

    shots: list[tuple[float, str]]
    """What each of its weapons would earn."""
    threats: list[Threat]


def fire_strength(battle: Battle, firer: Unit, weapon: str, target: Unit) -> float:
    arm = firer.type.weapons[weapon]
    barrels = ogres.working(firer, weapon) * firer.squads
    if not barrels or arm.overrun_only or targets.why_immune(battle, firer, arm, target, None):
        return 0
    return gun_strength(battle, Gun(firer.id, weapon, barrels), target).value


def _matchup(battle: Battle, unit: Unit, enemy: Unit) -> Matchup:
    against, frail = defence(battle, enemy).value, bool(destroyed_by_d(enemy))
    shots = [
        (shot_worth(enemy, strength, against, frail), weapon)
        for weapon in (() if spared(enemy, unit.side) else unit.type.weapons)
        if (strength := fire_strength(battle, unit, weapon, enemy))
    ]
    move = PLANE_DASH if enemy.plane else enemy.type.move[0] if enemy.type.move and not enemy.stuck else 0
    threats = [
        _threat(enemy.plane, weapon.range, ogres.movement(enemy) if enemy.ogre else move, strength)
        for name, weapon in enemy.type.weapons.items()
        if (strength := fire_strength(battle, aloft(enemy), name, unit))
    ]
    return Matchup(shots, threats)


@lru_cache(maxsize=1024)
def _threat(plane: bool, range_: int, move: int, strength: float) -> Threat:
    """Fire that the enemy would have to move for is discounted, as it may go elsewhere."""
    at_once, reach = -1 if plane else range_, range_ + move
    fire = [strength if far <= at_once else 0.6 * strength if far <= reach else 0.0 for far in range(FARTHEST)]
    return Threat(reach, move < 2, (*fire, 0.2 * move * strength))


@lru_cache(maxsize=256)
def _distances_in_sight(map_: HexMap, at: Hex, reach: int) -> bytes:
    far = bytearray(hexes.distances(at))
    for hex_ in map_.terrain.keys() & hexes.within(at, reach):
        if map_.mountain_between(at, hex_):
            far[hex_] = FARTHEST
    return bytes(far)


class _Appraisal:
    """What holds for all units in the same condition, until an enemy changes."""

    def __init__(self, battle: Battle, unit: Unit, condition: object) -> None:
        self.page = memory.page(battle, ("matchups", condition))
        self.sights: list[tuple[float, bytes, Weapon, Unit, str]] = []
        self.threats: list[tuple[Zone, Sheet]] = []
        """Where each could fire next turn, and with what strength."""
        self.in_range = 0
        over, weapons = battle.last_player_turn, unit.type.weapons
        for enemy, profile, far in _enemies(battle, unit.side):
            shots, threats = self.page.get(profile) or self.page.setdefault(profile, _matchup(battle, unit, enemy))
            for gain, name in shots:
                self.sights.append((gain, far, weapons[name], enemy, name))
                self.in_range |= hexes.zone(enemy.hex, weapons[name].range)
            for reach, slow, fire in () if over or enemy.recovers > battle.player_turn + 1 else threats:
                seen = _distances_in_sight(battle.map.intact, enemy.hex, reach) if slow else far
                self.threats.append((hexes.zone(enemy.hex, reach), (seen, fire)))
        self.sights.sort(key=itemgetter(0), reverse=True)
        self.prey = [(gain, enemy, name) for gain, _, _, enemy, name in self.sights]
        self.shots: dict[tuple[Hex, int], float] = {}


def _enemies(battle: Battle, side: str) -> list[tuple[Unit, object, bytes]]:
    """Each enemy, with its profile and its distance from every hex."""
    about, key = battle.enemy_memo(side), ("enemies", battle.map)
    if key not in about:
        enemies = battle.enemies(side)
        about[key] = [(enemy, memory.profile(battle, enemy), hexes.distances(enemy.hex)) for enemy in enemies]
    return about[key]  # type: ignore[no-any-return]


class Outlook:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit = aloft(unit)
        known, condition = battle.enemy_memo(unit.side), memory.condition(battle, unit)
        key = battle.map, battle.player_turn, condition
        self._kept: _Appraisal = known.get(key) or known.setdefault(key, _Appraisal(battle, unit, condition))
        self.prey = self._kept.prey
        """What each of its weapons would earn against each enemy, best first."""
        self.in_range = self._kept.in_range
        """The zone from which it has the range of some prey."""

    def shot(self, hex_: Hex, facing: int = 0) -> float:
        """The best that it could earn by firing from there."""
        if (gain := self._kept.shots.get((hex_, facing))) is None:
            gain = self._kept.shots[hex_, facing] = self._best_shot(hex_, facing)
        return gain

    def _best_shot(self, hex_: Hex, facing: int) -> float:
        for gain, far, weapon, enemy, _ in self._kept.sights:
            if far[hex_] <= weapon.range and targets.sees(self.battle, self.unit, hex_, facing, weapon, enemy):
                return gain
        return 0

    def dangers(self, places: Places, weight: float) -> Sequence[float]:
        """What it stands to lose by ending its turn in each of these hexes, times the weight."""
        unit, stake = self.unit, worth(self.unit)
        if not (fire := self._fire(places)):
            return [0.0] * len(places.shifts)
        if unit.ogre:
            return [weight * (0.15 * strength) for strength in fire]
        if unit.flying:
            against = self._defence(unit.hex)
            losses = {strength: weight * (stake * harm(strength, against, True)) for strength in set(fire)}
            return [*map(losses.__getitem__, fire)]
        kinds = places.pick(self.battle.map.terrain)
        cover = {kind: self._defence(hex_) for kind, hex_ in dict(zip(kinds, places.shifts, strict=True)).items()}
        pairs = zip(fire, kinds, strict=True)
        return [strength and weight * (stake * harm(strength, cover[kind], False)) for strength, kind in pairs]

    def _fire(self, places: Places) -> Sequence[float]:
        """The strength to expect in each hex, or nothing if no enemy is near."""
        fire: Iterable[float] = ()
        for zone, sheet in self._kept.threats:
            if zone & places.zone:
                fire = map(add, fire, places.values(sheet)) if fire else places.values(sheet)
        return [*fire]

    def _defence(self, hex_: Hex) -> float:
        page, kind = self._kept.page, self.battle.map.terrain.get(hex_)
        if kind not in page:
            page[kind] = defence(self.battle, self.unit.but(hex=hex_, group=0)).value
        return float(page[kind])
