"""What one kind of unit does to another. Few kinds differ, so the rules are asked once for each pair."""

from operator import attrgetter
from typing import NamedTuple

from counterfire.games.airstrike.bots import memory
from counterfire.games.airstrike.bots.worth import DISABLING
from counterfire.games.airstrike.rules import combat_results, ogres, targets
from counterfire.games.airstrike.rules.routes import aloft
from counterfire.games.airstrike.rules.strength import Gun, Strength, bomb_strength, defence, gun_strength, submerged
from counterfire.games.airstrike.rules.strike import destroyed_by_d
from counterfire.games.airstrike.rules.structures import StructureStrike
from counterfire.games.airstrike.state import OFF_MAP, Battle, Unit
from counterfire.space.hexes import Hex

BOMBS = "bombload"
OGRE_RATE = 0.8
"""What a point of attack strength takes off an Ogre's worth."""
_ALMOST_SURE = 0.95
_POOLING = 0.3
"""The share of a gun's odd strength that other guns will make up to a column."""

_condition = attrgetter("side", "squads", "wrecked", "expended", "landed", "flying", "disabled", "bombloads", "sp")


class Arm(NamedTuple):
    """What makes one attack: a counter's gun, one of an Ogre's, or a bombload."""

    weapon: str
    barrels: int
    range: int
    limited: bool


class Effect(NamedTuple):
    harm: float
    """The share of the target's worth that is destroyed."""
    silence: float
    """The share of its next turn's fire that is stopped."""


NO_EFFECT = Effect(0, 0)


class Kind:
    """All the units that would fire, and be fired at, alike."""

    def __init__(self, unit: Unit) -> None:
        self.unit, self.arms = unit, _arms(unit)
        self._strengths: dict[Kind, tuple[float, ...]] = {}
        self._effects: dict[tuple[Kind, str], tuple[Effect, ...]] = {}

    def strengths(self, battle: Battle, firer: Unit, target: "Kind") -> tuple[float, ...]:
        """Of each arm. The firer is a unit of this kind that is in the battle."""
        if target not in self._strengths:
            self._strengths[target] = tuple([_strength(battle, firer, arm, target.unit) for arm in self.arms])
        return self._strengths[target]

    def effects(self, battle: Battle, firer: Unit, target: "Kind", hex_: Hex) -> tuple[Effect, ...]:
        """Of each arm, on a target in that hex."""
        key = target, battle.map.terrain[hex_]
        if key not in self._effects:
            there = target.unit.but(hex=hex_, group=0)
            self._effects[key] = tuple([_effect(battle, each, there) for each in self.strengths(battle, firer, target)])
        return self._effects[key]


def kind_of(battle: Battle, unit: Unit) -> Kind:
    known = memory.page(battle, "kinds")
    under_water = submerged(battle, unit)
    key = id(unit.type), _condition(unit), under_water
    found: Kind = known.get(key) or known.setdefault(key, Kind(unit if under_water else unit.but(hex=OFF_MAP)))
    return found


def move_of(unit: Unit) -> int:
    """Its first move of a turn."""
    return 0 if unit.stuck else ogres.movement(unit) if unit.ogre else unit.type.first_move


def reach_of(unit: Unit) -> int:
    """About how far away it can strike in one turn."""
    if unit.plane:
        return max(int(speed[0]) + max(int(speed[-1]), unit.type.longest_range) for speed in unit.type.speeds)
    ranges = [arm.range for name, arm in unit.type.weapons.items() if ogres.working(unit, name)]
    return move_of(unit) + max(ranges, default=0)


def _arms(unit: Unit) -> tuple[Arm, ...]:
    """Longest range first."""
    found = [Arm(BOMBS, 1, 0, True)] * unit.bombloads
    for name, weapon in unit.type.weapons.items():
        if weapon.overrun_only or not (barrels := ogres.working(unit, name) * unit.squads):
            continue
        together = unit.type.infantry or weapon.antipersonnel
        arm = Arm(name, barrels if together else 1, weapon.range, bool(weapon.shots))
        found += [arm] * (1 if together else barrels)
    found.sort(key=lambda arm: -arm.range)
    return tuple(found[:1] if unit.type.one_weapon_a_turn else found)


def _strength(battle: Battle, firer: Unit, arm: Arm, target: Unit) -> float:
    if arm.weapon == BOMBS:
        return 0 if target.flying else bomb_strength(battle, firer, target).value
    if targets.why_immune(battle, aloft(firer), firer.type.weapons[arm.weapon], target.but(aboard="", berth=""), None):
        return 0
    return gun_strength(battle, Gun(firer.id, arm.weapon, arm.barrels), target).value


def _effect(battle: Battle, strength: float, target: Unit) -> Effect:
    if not strength:
        return NO_EFFECT
    if target.ogre:
        harm = min(0.4, OGRE_RATE * strength / max(1, target.type.points))
        return Effect(harm, 2 * harm)
    if target.type.building:
        strike = StructureStrike("fire", "", (Strength("", 1),), Strength(target.id, target.sp))
        trial = battle.copy()
        trial.units[target.id] = target
        share = strength * strike.sp(trial) / target.sp
        return Effect(min(_ALMOST_SURE, share if share >= 1 else 0.7 * share), min(_ALMOST_SURE, share))
    against = defence(battle, target).value
    destroyed, damaged = table_chances(battle, strength, against)
    if destroyed_by_d(target):
        harm = silence = destroyed + damaged
    elif target.type.infantry:
        harm = silence = destroyed + damaged / target.squads
    else:
        harm, silence = destroyed + DISABLING * damaged, destroyed + damaged
    return Effect(min(harm, _ALMOST_SURE), min(silence, _ALMOST_SURE))


def table_chances(battle: Battle, strength: float, against: float) -> tuple[float, float]:
    """Of an X and of a D. Strength that falls short of a column counts in part, since guns combine."""
    exact = chances_at(battle, strength, against)
    if strength >= against:
        return exact
    even, share = chances_at(battle, against, against), strength / against
    pooling = _POOLING if any(exact) else 2 * _POOLING
    return exact[0] + pooling * (share * even[0] - exact[0]), exact[1] + pooling * (share * even[1] - exact[1])


def chances_at(battle: Battle, strength: float, against: float) -> tuple[float, float]:
    faces = combat_results.results(battle.setting.values.combat_results, combat_results.column(strength, against))
    return faces.count("X") / len(faces), faces.count("D") / len(faces)
