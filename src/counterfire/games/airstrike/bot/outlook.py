"""One unit's prospects, hex by hex: what it could shoot from there, and what could shoot it."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.bot.worth import harm, shot_worth, spared, worth
from counterfire.games.airstrike.rules import ogres, targets
from counterfire.games.airstrike.rules.routes import aloft
from counterfire.games.airstrike.rules.strength import Gun, defence, gun_strength
from counterfire.games.airstrike.rules.strike import destroyed_by_d
from counterfire.games.airstrike.setting import Setting
from counterfire.space import hexes
from counterfire.space.hexes import Hex

PLANE_DASH = 4
"""How far an enemy plane is taken to fly toward a target before it fires."""
MOST_PROFILES = 300

_CONDITION = (
    "side squads points recovers mired stuck landed expended bombloads lands treads wrecked sp owner prize load"
)
_condition = itemgetter(*map(Unit._fields.index, _CONDITION.split()))


class Matchup(NamedTuple):
    """What a unit and an enemy can do to each other, wherever the two are."""

    shots: list[tuple[float, str]]
    """What each of its weapons would earn."""
    threats: list[tuple[int, int, float]]
    """The range, the move and the strength of each enemy weapon that could hurt it."""


def _profile(battle: Battle, unit: Unit) -> object:
    """All that a matchup reads of a unit. Few differ, so a matchup is seldom worked out twice."""
    map_, hex_ = battle.map, unit.hex
    return id(unit.type), map_.terrain.get(hex_), map_.open_water(hex_), unit.berth, _condition(unit)


@lru_cache(maxsize=8)
def _matchups(setting: Setting) -> dict[object, dict[object, Matchup]]:
    return {}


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


class Outlook:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = aloft(unit)
        self.enemies = battle.enemies(unit.side)
        self._dangers: dict[Hex, float] = {}
        matchups = list(zip(self.enemies, self._size_up(), strict=True))
        shots = [(gain, enemy, weapon) for enemy, matchup in matchups for gain, weapon in matchup.shots]
        self.prey = sorted(shots, key=itemgetter(0), reverse=True)
        """What each of its weapons would earn against each enemy, best first."""
        over = battle.player_turn >= 2 * battle.setting.scenario.turns
        able = [] if over else [pair for pair in matchups if pair[0].recovers <= battle.player_turn + 1]
        self.hunters = [(enemy, *threat) for enemy, matchup in able for threat in matchup.threats]
        """Each enemy weapon that could hurt it next turn."""

    def _size_up(self) -> list[Matchup]:
        battle, every = self.battle, _matchups(self.battle.setting)
        if len(every) > MOST_PROFILES:
            every.clear()
        known, found = every.setdefault(_profile(battle, self.unit), {}), []
        for enemy in self.enemies:
            if (matchup := known.get(profile := _profile(battle, enemy))) is None:
                matchup = known[profile] = _matchup(battle, self.unit, enemy)
            found.append(matchup)
        return found

    @cached_property
    def _sights(self) -> list[tuple[bytes, int, float, Unit, str]]:
        weapons = self.unit.type.weapons
        return [(hexes.distances(enemy.hex), weapons[name].range, gain, enemy, name) for gain, enemy, name in self.prey]

    @cached_property
    def in_range(self) -> frozenset[Hex]:
        """The hexes from which it has the range of some prey."""
        return frozenset().union(*[hexes.within(enemy.hex, range_) for _, range_, _, enemy, _ in self._sights])

    def shot(self, hex_: Hex, facing: int = 0) -> float:
        """The best that it could earn by firing from there."""
        battle, unit = self.battle, self.unit
        for far, range_, gain, enemy, name in self._sights:
            if far[hex_] <= range_ and targets.sees(battle, unit, hex_, facing, unit.type.weapons[name], enemy):
                return gain
        return 0

    def dangers(self, places: Iterable[Hex]) -> dict[Hex, float]:
        """What it stands to lose by ending its turn in each of these hexes."""
        if new := list(set(places).difference(self._dangers)):
            self._dangers |= dict.fromkeys(new, 0)
            self._dangers |= self._losses(self._fire_on(new))
        return self._dangers

    def _fire_on(self, places: list[Hex]) -> dict[Hex, float]:
        fire: dict[Hex, float] = {}
        from_first = hexes.distances(places[0])
        spread = max(map(from_first.__getitem__, places))
        for enemy, range_, move, strength in self.hunters:
            if from_first[enemy.hex] > spread + (reach := range_ + move):
                continue
            # An enemy that must move first may have better things to do.
            far, at_once, later = hexes.distances(enemy.hex), -1 if enemy.plane else range_, 0.6 * strength
            for hex_ in [hex_ for hex_ in places if far[hex_] <= reach]:
                if move < 2 and self.battle.map.mountain_between(enemy.hex, hex_):
                    fire[hex_] = fire.get(hex_, 0) + 0.2 * move * strength
                else:
                    fire[hex_] = fire.get(hex_, 0) + (strength if far[hex_] <= at_once else later)
        return fire

    def _losses(self, fire: dict[Hex, float]) -> dict[Hex, float]:
        unit, terrain = self.unit, self.battle.map.terrain
        if unit.ogre:
            return {hex_: 0.15 * strength for hex_, strength in fire.items()}
        stake = worth(unit)
        if unit.flying:
            against = defence(self.battle, unit).value
            shares = {strength: harm(strength, against, True) for strength in set(fire.values())}
            return {hex_: stake * shares[strength] for hex_, strength in fire.items()}
        examples = {terrain[hex_]: hex_ for hex_ in fire}
        cover = {kind: defence(self.battle, unit.but(hex=hex_)).value for kind, hex_ in examples.items()}
        return {hex_: stake * harm(strength, cover[terrain[hex_]], False) for hex_, strength in fire.items()}
