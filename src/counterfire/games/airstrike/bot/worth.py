"""What shots and positions are worth, in victory points. The weights are the bot's own rules of thumb."""

from functools import cached_property, lru_cache

from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules import combat_results, ogres, targets
from counterfire.games.airstrike.rules.combat_results import DAMAGED, DESTROYED, Attack
from counterfire.games.airstrike.rules.ogres import TreadStrike, WeaponStrike
from counterfire.games.airstrike.rules.strength import Gun, defence, gun_strength
from counterfire.games.airstrike.rules.strike import Strike, destroyed_by_d
from counterfire.games.airstrike.rules.structures import StructureStrike
from counterfire.space.hexes import Hex, distance

DISABLING = 0.45
"""The share of a unit's worth that disabling it earns."""
PLANE_DASH = 4
"""How far an enemy plane is taken to fly toward a target before it fires."""
TREAD = 1.2
"""A tread scores 1, and brings the Ogre nearer to a halt."""


def worth(unit: Unit) -> float:
    """Its points, and a little more for what it could still do."""
    return unit.points * unit.squads * (1.3 if unit.type.weapons else 1) + 1.5 * unit.bombloads + 6 * len(unit.load)


def spared(unit: Unit, side: str) -> bool:
    """A building that is worth more taken than destroyed, or is the side's own."""
    return unit.type.building and (unit.owner == side or unit.prize > unit.points)


@lru_cache(maxsize=256)
def _chances(attack: Attack) -> tuple[float, float]:
    chances = combat_results.chances(attack)
    return float(chances[DESTROYED]), float(chances[DAMAGED])


def strike_worth(battle: Battle, strike: Strike) -> float:
    target = strike.victim(battle)
    destroyed, damaged = _chances(strike.attack(battle))
    if isinstance(strike, TreadStrike):
        gain = TREAD * damaged * min(strike.treads, target.treads)
    elif isinstance(strike, WeaponStrike):
        weapon = target.type.weapons[strike.target.of.partition("/")[2]]
        gain = destroyed * (weapon.points + (0.2 if weapon.antipersonnel else 0.7) * weapon.attack)
    elif isinstance(strike, StructureStrike):
        if spared(target, strike.side):
            return -0.1
        gain = worth(target) * (destroyed + 0.7 * damaged * strike.sp(battle) / target.sp)
    else:
        gain = worth(target) * (destroyed + damaged * (1 / target.squads if target.type.infantry else DISABLING))
    return (-gain if target.side == strike.side else gain) + (
        strike_worth(battle, strike.riders) if strike.riders else 0
    )


def harm(strength: float, against: float, frail: bool) -> float:
    """The share of a target's worth that fire destroys: a straight line through the table, since guns combine."""
    return min(1.0, (0.55 if frail else 0.4) * strength / against) if against else float(strength > 0)


def _gain(enemy: Unit, strength: float, against: float, frail: bool) -> float:
    if enemy.ogre:
        return 0.9 * strength
    return worth(enemy) * (min(1.0, strength / enemy.sp) if enemy.type.building else harm(strength, against, frail))


class Outlook:
    """One unit's prospects, hex by hex."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit.but(landed=False)
        self.enemies = battle.enemies(unit.side)
        self._dangers: dict[Hex, float] = {}

    def strength(self, firer: Unit, weapon: str, target: Unit) -> float:
        arm = firer.type.weapons[weapon]
        barrels = ogres.working(firer, weapon) * firer.squads
        if not barrels or arm.overrun_only or targets.why_immune(self.battle, firer, arm, target, None):
            return 0
        return gun_strength(self.battle, Gun(firer.id, weapon, barrels), target).value

    @cached_property
    def prey(self) -> list[tuple[float, Unit, str]]:
        """What each of its weapons would earn against each enemy, best first."""
        shots = []
        for enemy in self.enemies:
            if spared(enemy, self.unit.side):
                continue
            against, frail = defence(self.battle, enemy).value, bool(destroyed_by_d(enemy))
            for weapon in self.unit.type.weapons:
                if strength := self.strength(self.unit, weapon, enemy):
                    shots.append((_gain(enemy, strength, against, frail), enemy, weapon))
        return sorted(shots, key=lambda shot: -shot[0])

    @cached_property
    def hunters(self) -> list[tuple[Unit, int, int, float]]:
        """Each enemy weapon that could hurt it next turn: the firer, its range, its move and its strength."""
        found = []
        for enemy in self.enemies:
            if enemy.recovers > self.battle.player_turn + 1:
                continue
            move = PLANE_DASH if enemy.plane else enemy.type.move[0] if enemy.type.move and not enemy.stuck else 0
            move = ogres.movement(enemy) if enemy.ogre else move
            for name, weapon in enemy.type.weapons.items():
                if strength := self.strength(enemy.but(landed=False), name, self.unit):
                    found.append((enemy, weapon.range, move, strength))
        return found

    def shot(self, hex_: Hex, facing: int = 0) -> float:
        """The best that it could earn by firing from there."""
        firer = self.unit.but(hex=hex_, facing=facing)
        for gain, enemy, name in self.prey:
            weapon = firer.type.weapons[name]
            if distance(hex_, enemy.hex) <= weapon.range and not targets.why_unseen(self.battle, firer, weapon, enemy):
                return gain
        return 0

    def danger(self, hex_: Hex) -> float:
        """What it stands to lose by ending its turn there."""
        if hex_ not in self._dangers:
            self._dangers[hex_] = self._danger(hex_)
        return self._dangers[hex_]

    def _danger(self, hex_: Hex) -> float:
        battle = self.battle
        if battle.player_turn >= 2 * battle.setting.scenario.turns:
            return 0
        fire = 0.0
        for enemy, range_, move, strength in self.hunters:
            gap = distance(hex_, enemy.hex)
            if gap > range_ + move:
                continue
            if move < 2 and battle.map.mountain_between(enemy.hex, hex_):
                fire += 0.2 * move * strength
            else:
                # An enemy that must move first may have better things to do.
                fire += strength if gap <= range_ and not enemy.plane else 0.6 * strength
        if self.unit.ogre:
            return 0.15 * fire
        there = self.unit.but(hex=hex_)
        return worth(there) * harm(fire, defence(battle, there).value, there.flying) if fire else 0


def boldness(battle: Battle, side: str) -> float:
    """How hard to press: an attacker more so as time runs out, a defender hardly at all."""
    scenario = battle.setting.scenario
    if battle.setting.side(side).stance == "attack":
        return 0.6 + battle.turn / scenario.turns
    # An Ogre has to be met: it will not stop for being waited for.
    return 0.8 if any(unit.ogre for unit in battle.enemies(side)) else 0.15
