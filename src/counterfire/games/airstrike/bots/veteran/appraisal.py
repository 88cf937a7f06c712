"""How the battle stands for one side: the clock, who is winning, and what each unit is worth."""

from functools import cached_property

from counterfire.games.airstrike.bots import missions
from counterfire.games.airstrike.bots.veteran.census import Census, census
from counterfire.games.airstrike.bots.veteran.kinds import Kind, kind_of, reach_of
from counterfire.games.airstrike.bots.veteran.weights import Weights
from counterfire.games.airstrike.bots.worth import spared
from counterfire.games.airstrike.rules import cruise, exits, spoils, victory
from counterfire.games.airstrike.state import Battle, Unit, type_of
from counterfire.space.hexes import Hex, Zone, as_zone, zone

DECISIVE = 100
"""The worth of a unit whose loss decides the battle."""
CRUISE_MISSILE = 12
_HORIZON = 4
"""With this many turns to go, a unit's service counts in full."""


class Appraisal:
    def __init__(self, battle: Battle, side: str, weights: Weights) -> None:
        self.battle, self.side, self.weights = battle, side, weights
        turns = battle.setting.scenario.turns
        self.turns_left = turns - battle.turn
        self.answered = not battle.last_player_turn
        """The enemy has another turn."""
        self.under_attack = self._besieged() or self._raided()
        self.winning = victory.victory_level(battle).winner == side and not self.under_attack
        self.cohesion = weights.cohesion * (1 if self.winning else 0.5)
        lateness = max(battle.turn / turns, min(0.5, battle.turn / 12))
        self.press = weights.patience if self.winning else weights.urgency * (0.4 + 1.6 * lateness)
        """What a turn's march toward the enemy is worth."""
        self.caution = weights.caution if self.winning else weights.daring * min(1, 0.6 + 0.2 * self.turns_left)
        if self.last_stand:
            self.caution *= 0.6
        self._kinds: dict[str, Kind] = {}
        self._worths: dict[str, float] = {}
        self._services: dict[Kind, float] = {}
        self._foes: dict[str, Census] = {}

    def _besieged(self) -> bool:
        """An Ogre that is making for something that cannot run will not stop for being waited for."""
        battle = self.battle
        coming = any(unit.ogre and unit.treads for unit in self.enemies)
        return coming and any(unit.type.command_post or unit.type.building for unit in battle.force(self.side))

    def _raided(self) -> bool:
        """Raiders score for as long as they are left alone."""
        battle = self.battle
        return battle.setting.terrain_damage and bool(spoils.standing(battle, battle.opponent(self.side)))

    @cached_property
    def last_stand(self) -> bool:
        """Such an Ogre will decide the battle if it arrives, whatever the points say."""
        return self._besieged() and any(map(self._decisive, self.battle.force(self.side)))

    @cached_property
    def enemies(self) -> list[Unit]:
        return self.battle.enemies(self.side)

    @cached_property
    def ground_force(self) -> list[Unit]:
        """With the copters, but without passengers."""
        return [unit for unit in self.battle.force(self.side) if unit.hex and not (unit.plane or unit.aboard)]

    @cached_property
    def fares(self) -> set[str]:
        """The infantry that a transport is coming for."""
        found = (missions.fare(self.battle, unit) for unit in self.ground_force if unit.type.transport)
        return {unit.id for unit in found if unit}

    @cached_property
    def prey(self) -> list[Unit]:
        return [enemy for enemy in self.enemies if not spared(enemy, self.side) or enemy.captured]

    @cached_property
    def sites(self) -> tuple[spoils.Site, ...]:
        return spoils.standing(self.battle, self.side) if self.battle.setting.terrain_damage else ()

    @cached_property
    def open_ground(self) -> Hex:
        """A hex that gives no cover, if there is one."""
        terrain = self.battle.map.terrain
        return next((hex_ for hex_, name in terrain.items() if name == "clear"), next(iter(terrain)))

    def kind(self, unit: Unit) -> Kind:
        return self._kinds.get(unit.id) or self._kinds.setdefault(unit.id, kind_of(self.battle, unit))

    def punch(self, unit: Unit) -> list[float]:
        """The points that each of its arms usually earns by an attack on the enemy that it faces."""
        if unit.side not in self._foes:
            self._foes[unit.side] = census(self.battle, self.battle.opponent(unit.side), self.open_ground)
        return self._foes[unit.side].punch(self.battle, unit, self.kind(unit))

    def arm_worth(self, unit: Unit, number: int) -> float:
        """What one of its arms may yet earn."""
        turns = self.turns_left + (unit.side != self.side and self.side == self.battle.setting.sides[0])
        if self.kind(unit).arms[number].limited:
            return self.weights.ordnance * self.punch(unit)[number] * min(1, turns / 2)
        busy = min(1.2, (reach_of(unit) + 2) / 8)
        return self.weights.service * self.punch(unit)[number] * busy * min(1, turns / _HORIZON)

    def worth(self, unit: Unit) -> float:
        """Its points, what it may yet earn, and what it carries."""
        if unit.id not in self._worths:
            self._worths[unit.id] = self._worth(unit)
        return self._worths[unit.id]

    def _worth(self, unit: Unit) -> float:
        battle = self.battle
        if unit.ogre:
            return unit.type.points * (1 + 0.3 * bool(self.turns_left) + self.last_stand)
        worth: float = unit.points * unit.squads + unit.prize * unit.captured
        if unit.type.building and not unit.type.weapons:
            return worth + DECISIVE * self._decisive(unit)
        if (kind := self.kind(unit)) not in self._services:
            self._services[kind] = sum([self.arm_worth(unit, number) for number in range(len(kind.arms))])
        worth += self._services[kind]
        worth += CRUISE_MISSILE * cruise.loaded(unit) + DECISIVE * self._decisive(unit)
        worth += sum([self.worth(each) for each in battle.survivors(unit.load)]) * (0.5 if unit.plane else 0.9)
        if exits.exit_edge(battle, unit) and self.turns_left:
            worth += 0.6 * exits.reward(battle, unit.side)
        if not unit.flying:
            worth += 0.4 * self.objectives.get(unit.hex, 0) * (unit.side != self.side)
        return worth

    @cached_property
    def objectives(self) -> dict[Hex, int]:
        """Of both sides, as it is as good to deny one as to hold one."""
        return {int(goal.at): goal.points for side in self.battle.setting.scenario.sides for goal in side.objectives}

    def _decisive(self, unit: Unit) -> bool:
        return type_of(unit.id) in self._decisive_types

    @cached_property
    def _decisive_types(self) -> set[str]:
        return {name for level in self.battle.setting.scenario.victory for name in level.destroyed}

    def menace(self, enemy: Unit) -> float:
        """What stopping its next turn's fire would save."""
        if not self.answered or enemy.disabled or enemy.side == self.side:
            return 0
        near = zone(enemy.hex, reach_of(enemy)) & self._own_hexes
        return self.caution * sum(self.punch(enemy)) * (0.8 if near else 0.2)

    @cached_property
    def _own_hexes(self) -> Zone:
        return as_zone({unit.hex for unit in self.battle.force(self.side) if unit.hex})
