"""The exchange of fire along the whole front, as moves would change it. Worth is counted in victory points."""

from functools import cache
from typing import NamedTuple

from counterfire.gamebase.bots.exchange import Exchange, Stance
from counterfire.games.airstrike.bots.outlook import fire_strength
from counterfire.games.airstrike.bots.worth import spared
from counterfire.games.airstrike.rules import ogres, targets
from counterfire.games.airstrike.rules.reach import Allowance, open_reach
from counterfire.games.airstrike.rules.strength import defence
from counterfire.games.airstrike.rules.strike import destroyed_by_d
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.games.airstrike.values import Weapon
from counterfire.space import hexes
from counterfire.space.hexes import Hex

CAUTION = 1.0
FORESIGHT = 0.22
WARINESS = 0.08
ON_THE_MOVE = 0.8
"""The chance that a unit takes a shot that it must move for."""
SERVICE = 0.6
"""What a whole battle's service adds to the worth of an armed unit."""
FADING = 0.55
"""What is left of a shot for each further turn that it takes to get there."""
_DISABLING = 0.4
_SECOND_MOVE = 0.35
"""What is left of the danger in a hex that the unit will leave again."""
_BOMBLOAD = 1.5
_PLANE_REACH = 6


class _Gun(NamedTuple):
    """A unit's weapon, and what it would do to one enemy."""

    enemy: Unit
    weapon: Weapon
    share: float


class Front:
    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.enemies = battle, battle.enemies(side)
        self.turns_left = battle.setting.scenario.turns - battle.turn
        self.answered = battle.player_turn < 2 * battle.setting.scenario.turns
        self.attacking = battle.setting.side(side).stance == "attack"
        self.guns, self.hunters, self.zone = cache(self._guns), cache(self._hunters), cache(self._zone)
        friends = [unit for unit in battle.force(side) if not unit.aboard]
        worths = {unit.id: self._worth(unit) for unit in (*friends, *self.enemies)}
        self.exchange = Exchange(worths, CAUTION, FORESIGHT, WARINESS)
        self.exchange.stances = {
            unit.id: self.stance(unit, unit.hex, unit.facing) if unit.hex else Stance({}, {}, {}) for unit in friends
        }

    def stance(self, unit: Unit, hex_: Hex, facing: int = 0) -> Stance:
        there = unit.but(hex=hex_, facing=facing)
        first = self.battle.phase == MOVEMENT
        lingering = _SECOND_MOVE if first and (unit.plane or len(unit.type.move) > 1) else 1
        drawn = {enemy: lingering * share for enemy, share in self.drawn(there).items()}
        return Stance(self.shots(there) if first and not unit.disabled else {}, drawn, self.next_shots(there))

    def shots(self, there: Unit) -> dict[str, float]:
        gaps = hexes.distances(there.hex)
        return {
            enemy.id: share
            for enemy, weapon, share in self.guns(there.id)
            if gaps[enemy.hex] <= weapon.range and not targets.why_unseen(self.battle, there, weapon, enemy)
        }

    def next_shots(self, there: Unit) -> dict[str, float]:
        """The shots that it could expect next turn. A plane has none here, as its pilot weighs those."""
        found: dict[str, float] = {}
        gaps, move = hexes.distances(there.hex), _move(there)
        for enemy, weapon, share in self.guns(there.id) if self.turns_left and not there.plane else ():
            short = gaps[enemy.hex] - weapon.range
            if enemy.plane:
                found[enemy.id] = share * 0.5 * FADING ** (max(0, short - move) / 2)
            elif short <= move:
                found[enemy.id] = share * (1 if short <= 0 else ON_THE_MOVE)
            elif move and short <= move * self.turns_left:
                found[enemy.id] = share * ON_THE_MOVE * (FADING if self.attacking else FADING / 2) ** (short / move - 1)
        return found

    def drawn(self, there: Unit) -> dict[str, float]:
        found: dict[str, float] = {}
        for enemy, weapon, strength in self.hunters(there.id) if self.answered else ():
            if chance := self._chance(enemy, weapon, there):
                found[enemy.id] = max(found.get(enemy.id, 0), chance * _share(self.battle, strength, there))
        return found

    def _chance(self, enemy: Unit, weapon: Weapon, target: Unit) -> float:
        """The chance that this weapon will bear on the target in the enemy's next turn."""
        gap = hexes.distance(enemy.hex, target.hex)
        if enemy.plane:
            if gap > weapon.range + _PLANE_REACH:
                return 0
            if hexes.in_arc(enemy.hex, enemy.facing, target.hex, 120):
                return 0.8 if gap > 2 else 0.4
            return 0.1 if hexes.in_arc(enemy.hex, (enemy.facing + 3) % 6, target.hex, 120) else 0.35
        if gap > weapon.range + _move(enemy) + 1:
            return 0
        peak = self.battle.map.mountain_between
        if gap <= weapon.range and not peak(enemy.hex, target.hex):
            return 1
        gaps = hexes.distances(target.hex)
        bears = any(gaps[start] <= weapon.range and not peak(start, target.hex) for start in self.zone(enemy.id))
        return ON_THE_MOVE * bears

    def _zone(self, name: str) -> list[Hex]:
        """Where an enemy could move to."""
        enemy = self.battle.units[name]
        if not (move := _move(enemy)):
            return []
        return list(open_reach(self.battle.map, Allowance(enemy.type.mode, enemy.hex, move, True, True, "")).routes)

    def _guns(self, name: str) -> list[_Gun]:
        """The unit's weapons against each enemy, weakest first."""
        unit = self.battle.units[name].but(landed=False)
        guns = [
            _Gun(enemy, weapon, _share(self.battle, strength, enemy))
            for enemy in self.enemies
            for key, weapon in unit.type.weapons.items()
            if not spared(enemy, unit.side) and (strength := fire_strength(self.battle, unit, key, enemy))
        ]
        return sorted(guns, key=lambda gun: gun.share)

    def _hunters(self, name: str) -> list[tuple[Unit, Weapon, float]]:
        unit = self.battle.units[name].but(landed=False)
        return [
            (enemy, weapon, strength)
            for enemy in self.enemies
            if enemy.recovers <= self.battle.player_turn + 1
            for key, weapon in enemy.type.weapons.items()
            if (strength := fire_strength(self.battle, enemy.but(landed=False), key, unit))
        ]

    def _worth(self, unit: Unit) -> float:
        to_come = self.turns_left / self.battle.setting.scenario.turns
        armed = unit.bombloads or any(not weapon.overrun_only for weapon in unit.type.weapons.values())
        service = 1 + SERVICE * to_come * bool(armed)
        return unit.points * unit.squads * service + _BOMBLOAD * unit.bombloads * (to_come > 0) + 6 * len(unit.load)


def _move(unit: Unit) -> int:
    return ogres.movement(unit) if unit.ogre else unit.type.move[0] if unit.type.move and not unit.stuck else 0


def _share(battle: Battle, strength: float, target: Unit) -> float:
    """The share of the target's worth that this fire destroys. Part of a column counts, since guns can combine."""
    if target.ogre:
        return min(1, 0.9 * strength / max(1, target.points))
    if target.type.building:
        return min(1, strength / target.sp)
    odds = strength / against if (against := defence(battle, target).value) else 9
    odds = (odds + (int(odds) if odds >= 1 else 0.5 * (odds >= 0.5))) / 2
    destroyed, touched = min(1, odds / 3, (odds + 1) / 6), min(1, 2 * odds / 3, (odds + 3) / 6)
    hurt = 1 if destroyed_by_d(target) else 1 / target.squads if target.type.infantry else _DISABLING
    return destroyed + hurt * (touched - destroyed)
