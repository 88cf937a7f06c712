"""One unit's prospects, hex by hex: what it could shoot from there, and what could shoot it."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.bot import memory
from counterfire.games.airstrike.bot.worth import harm, shot_worth, spared, worth
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ogres, targets
from counterfire.games.airstrike.rules.routes import aloft
from counterfire.games.airstrike.rules.strength import Gun, defence, gun_strength
from counterfire.games.airstrike.rules.strike import destroyed_by_d
from counterfire.space import hexes
from counterfire.space.hexes import Hex

PLANE_DASH = 4
"""How far an enemy plane is taken to fly toward a target before it fires."""


class Matchup(NamedTuple):
    """What a unit and an enemy can do to each other, wherever the two are."""

    shots: list[tuple[float, str]]
    """What each of its weapons would earn."""
    threats: list[tuple[int, int, float]]
    """The range, the move and the strength of each enemy weapon that could hurt it."""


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
        (weapon.range, ogres.movement(enemy) if enemy.ogre else move, strength)
        for name, weapon in enemy.type.weapons.items()
        if (strength := fire_strength(battle, aloft(enemy), name, unit))
    ]
    return Matchup(shots, threats)


@lru_cache(maxsize=1024)
def _field_of_fire(map_: HexMap, at: Hex, plane: bool, range_: int, move: int, strength: float) -> dict[Hex, float]:
    """The fire to expect in each hex. An enemy that must move first may have better things to do."""
    far, at_once = hexes.distances(at), -1 if plane else range_
    reached = map_.terrain.keys() & hexes.within(at, range_ + move)
    hidden = [hex_ for hex_ in reached if map_.mountain_between(at, hex_)] if move < 2 else []
    fire = {hex_: strength if far[hex_] <= at_once else 0.6 * strength for hex_ in reached}
    return fire | dict.fromkeys(hidden, 0.2 * move * strength)


class _Appraisal:
    """What holds for all units in the same condition, until an enemy changes."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        matchups = list(zip(battle.enemies(unit.side), _size_up(battle, unit), strict=True))
        shots = [(gain, enemy, weapon) for enemy, matchup in matchups for gain, weapon in matchup.shots]
        self.prey = sorted(shots, key=itemgetter(0), reverse=True)
        over = battle.player_turn >= 2 * battle.setting.scenario.turns
        able = [] if over else [pair for pair in matchups if pair[0].recovers <= battle.player_turn + 1]
        hunters = [(enemy, threat) for enemy, matchup in able for threat in matchup.threats]
        self.fields_of_fire = [_field_of_fire(battle.map, foe.hex, foe.plane, *threat) for foe, threat in hunters]
        """For each enemy weapon that could hurt it next turn."""
        weapons = unit.type.weapons
        self.sights = [(hexes.distances(foe.hex), weapons[name], gain, foe) for gain, foe, name in self.prey]
        self.in_range = reduce(or_, [hexes.zone(foe.hex, weapon.range) for _, weapon, _, foe in self.sights], 0)
        self.shots: dict[tuple[Hex, int], float] = {}
        self.dangers: dict[Hex, float] = {}
        self.cover: dict[str, float] = {}


def _size_up(battle: Battle, unit: Unit) -> list[Matchup]:
    enemies, about = battle.enemies(unit.side), battle.known_of_enemy(unit.side)
    if (profiles := about.get(("profiles", battle.map))) is None:
        profiles = about["profiles", battle.map] = [memory.profile(battle, enemy) for enemy in enemies]
    known, found = memory.page(battle, ("matchups", memory.condition(battle, unit))), []
    for enemy, key in zip(enemies, profiles, strict=True):
        if (matchup := known.get(key)) is None:
            matchup = known[key] = _matchup(battle, unit, enemy)
        found.append(matchup)
    return found


class Outlook:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit = aloft(unit)
        known, key = battle.known_of_enemy(unit.side), (battle.map, battle.player_turn, memory.condition(battle, unit))
        self._kept: _Appraisal = known.get(key) or known.setdefault(key, _Appraisal(battle, unit))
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
        for far, weapon, gain, enemy in self._kept.sights:
            if far[hex_] <= weapon.range and targets.sees(self.battle, self.unit, hex_, facing, weapon, enemy):
                return gain
        return 0

    def dangers(self, places: Iterable[Hex]) -> dict[Hex, float]:
        """What it stands to lose by ending its turn in each of these hexes."""
        known = self._kept.dangers
        if new := set(places).difference(known):
            fire: dict[Hex, float] = {}
            for field in self._kept.fields_of_fire:
                for hex_ in field.keys() & new:
                    fire[hex_] = fire[hex_] + field[hex_] if hex_ in fire else field[hex_]
            known |= dict.fromkeys(new, 0.0) | self._losses(fire)
        return known

    def _losses(self, fire: dict[Hex, float]) -> dict[Hex, float]:
        unit, terrain, cover = self.unit, self.battle.map.terrain, self._kept.cover
        if unit.ogre or not fire:
            return {hex_: 0.15 * strength for hex_, strength in fire.items()}
        stake = worth(unit)
        if unit.flying:
            against = defence(self.battle, unit).value
            losses = {strength: stake * harm(strength, against, True) for strength in set(fire.values())}
            return {hex_: losses[strength] for hex_, strength in fire.items()}
        for kind, hex_ in {terrain[hex_]: hex_ for hex_ in fire}.items():
            if kind not in cover:
                cover[kind] = defence(self.battle, unit.but(hex=hex_)).value
        return {hex_: stake * harm(strength, cover[terrain[hex_]], False) for hex_, strength in fire.items()}
