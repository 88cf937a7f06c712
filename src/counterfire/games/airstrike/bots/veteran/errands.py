"""What it is worth to a unit to end its turn in a hex, apart from this turn's exchange of fire."""

from counterfire.games.airstrike.bots import missions
from counterfire.games.airstrike.bots.travel import FAR, travel
from counterfire.games.airstrike.bots.veteran.front import Front
from counterfire.games.airstrike.bots.veteran.kinds import move_of, reach_of
from counterfire.games.airstrike.rules import exits
from counterfire.games.airstrike.state import Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex, Zone

COVER = 0.25
_ESCAPE, _FERRY, _TASK = 5, 4, 3
"""Points for a turn's march on each errand."""
_OGRES_MARCH = 0.2
"""The same for an Ogre, as a share of its points: each turn that it dallies brings more guns to bear."""
_ROOM = 0.15
"""Points for each hex between the enemy and a unit that has more to lose than to gain."""
_ROOM_ENOUGH = 14
_USUAL_PUNCH = 2.5
_LURES = 3
_CLOSE_ORDER, _NEIGHBOURS = 2, 9
"""A unit likes to be this near the middle of the friends that are within this distance."""


class Errand:
    def __init__(self, front: Front, unit: Unit) -> None:
        self.front, self.unit = front, unit
        self.pace = max(1, move_of(unit) + unit.type.second_move)
        self.prizes: dict[Hex, float] = {}
        self.near, self.far = 0, FAR
        """It cares about the way to go only between these."""
        task = self._task()
        goals, urge, self.reason = task or self._hunt()
        self.rally = hexes.distances(centre) if not task and (centre := self._centre()) else bytes(10_000)
        self.rate = urge / self.pace
        self.to_go = travel(front.battle.map, unit.type.mode, goals if urge else ())
        self.lures = self._lures()

    def worths(self, places: set[Hex]) -> dict[Hex, float]:
        map_, unit = self.front.battle.map, self.unit
        cover = {
            name: COVER * (kind.usual_cover(unit.type.infantry) - 1) * (not unit.copter)
            for name, kind in map_.kinds.items()
        }
        found, cohesion = {}, self.front.appraisal.cohesion
        for hex_ in places:
            way = self.to_go[hex_]
            worth = cover[map_.terrain[hex_]] - self.rate * (self.near if way < self.near else min(way, self.far))
            if self.rally[hex_] > _CLOSE_ORDER:
                worth -= cohesion * (self.rally[hex_] - _CLOSE_ORDER)
            for gain, zone in self.lures:
                if zone >> hex_ & 1:
                    worth += gain
                    break
            found[hex_] = worth
        for hex_ in self.prizes.keys() & places:
            found[hex_] += self.prizes[hex_]
        for hex_, _ in () if unit.ogre or unit.copter else self.front.battle.clouds:
            if hex_ in found:
                found[hex_] -= 0.3 * self.front.appraisal.worth(unit)
        return found

    def reason_at(self, hex_: Hex) -> str:
        """Why that hex is better than its own."""
        gained = self.to_go[self.unit.hex] - self.to_go[hex_]
        return self.reason if gained * self.rate > 0 else "It is better placed there for next turn"

    def _task(self) -> tuple[tuple[Hex, ...], float, str] | None:
        appraisal, battle, unit = self.front.appraisal, self.front.battle, self.unit
        if self._on_guard():
            self.prizes = {unit.hex: _TASK}
            return (unit.hex,), _TASK, "It guards the command post"
        if unit.type.infantry and unit.id in appraisal.fares:
            return (unit.hex,), _FERRY, "It waits for its transport"
        if not (goals := missions.goals(battle, unit) or self._to_deny()):
            return None
        if missions.wants_out(battle, unit):
            urge = appraisal.worth(unit) * 1.5 if exits.must_leave(battle, unit) else _ESCAPE
            return goals, urge, "It makes for the edge, to leave the map"
        if unit.ogre:
            return goals, _OGRES_MARCH * unit.type.points, "It makes for its target"
        if unit.load or missions.fare(battle, unit):
            self.near, self.prizes = (2, {}) if unit.load else (0, dict.fromkeys(goals, _FERRY))
            return goals, _FERRY, "It ferries troops"
        if not appraisal.sites:
            self.prizes = {hex_: self._prize(hex_) for hex_ in goals}
        return goals, max(appraisal.press, _TASK), "It makes for what scores"

    def _on_guard(self) -> bool:
        """The first infantry in a command post's hex stays there, while the enemy has vehicles to overrun it."""
        stack, enemies = self.front.battle.at(self.unit.hex), self.front.appraisal.enemies
        guards = [unit.id for unit in stack if unit.type.infantry]
        posted = guards[:1] == [self.unit.id] and any(unit.type.command_post for unit in stack)
        return posted and any(enemy.type.move and not (enemy.copter or enemy.type.infantry) for enemy in enemies)

    def _to_deny(self) -> tuple[Hex, ...]:
        """The enemy's objectives that it is the nearest to contest."""
        battle, unit = self.front.battle, self.unit
        wanted = [int(goal.at) for goal in battle.setting.side(battle.opponent(unit.side)).objectives]
        if unit.copter or not unit.hex or not wanted:
            return ()
        troops = [each for each in battle.force(unit.side) if each.hex and each.type.move and not each.aboard]
        troops = [each for each in troops if not each.copter]
        standing = [at for at in wanted if battle.map.river_bridge(at) or not battle.map.intact.river_bridge(at)]
        return tuple(at for at in standing if unit in sorted(troops, key=lambda each: hexes.distance(each.hex, at))[:2])

    def _prize(self, hex_: Hex) -> float:
        appraisal, unit = self.front.appraisal, self.unit
        buildings = [other.prize for other in appraisal.battle.at(hex_) if other.side != unit.side and other.prize]
        if buildings and unit.type.infantry:
            return 0.7 * max(buildings)
        return appraisal.objectives.get(hex_, 0) * (0.2 if appraisal.turns_left else 0.9)

    def _hunt(self) -> tuple[tuple[Hex, ...], float, str]:
        """It closes with the enemy if it can get there in time, and if it has more to gain than to lose."""
        appraisal, unit = self.front.appraisal, self.unit
        punch = sum(appraisal.punch(unit))
        quarry = [enemy for enemy in appraisal.prey if not enemy.plane]
        if not appraisal.winning:
            # An enemy who is ahead can run, so it makes for what cannot, or else for what it can catch.
            quarry = self._sitting(quarry) or [each for each in quarry if sum(each.type.move) < self.pace] or quarry
        goals = tuple([enemy.hex for enemy in quarry])
        if punch < 0.2 * unit.points * unit.squads and not unit.ogre and (appraisal.winning or not punch):
            self.far = _ROOM_ENOUGH
            armed = tuple([enemy.hex for enemy in appraisal.enemies if enemy.type.move and enemy.type.weapons])
            return armed, -_ROOM * self.pace, "It keeps away from the enemy"
        self.near = reach_of(unit) - move_of(unit)
        self.far = min(FAR, self.near + self.pace * (appraisal.turns_left + 1))
        urge = appraisal.press * min(2, punch / _USUAL_PUNCH) * bool(appraisal.turns_left)
        return goals, urge, "It closes with the enemy"

    def _sitting(self, quarry: list[Unit]) -> list[Unit]:
        """Those that never move and that it can reach in time, unless an Ogre or a raider must be stopped first."""
        appraisal, far = self.front.appraisal, hexes.distances(self.unit.hex)
        if appraisal.under_attack:
            return quarry
        reach = reach_of(self.unit) + self.pace * (appraisal.turns_left - 1)
        return [enemy for enemy in quarry if not enemy.type.move and far[enemy.hex] <= reach]

    def _centre(self) -> Hex:
        """The middle of its neighbours, who can punish what attacks it. What cannot move counts only in defence."""
        appraisal, far = self.front.appraisal, hexes.distances(self.unit.hex)
        near = [unit for unit in appraisal.ground_force if far[unit.hex] <= _NEIGHBOURS and unit is not self.unit]
        near = [unit for unit in near if appraisal.winning or unit.type.move]
        if not (self.unit.hex and appraisal.turns_left and (whole := sum(unit.points for unit in near))):
            return 0
        column, row = (sum(unit.points * divmod(unit.hex, 100)[n] for unit in near) / whole for n in (0, 1))
        return 100 * round(column) + round(row)

    def _lures(self) -> list[tuple[float, Zone]]:
        """The best shots of next turn, each with the zone from which it could move and take it."""
        front, unit = self.front, self.unit
        reach, zones = reach_of(unit), dict[float, Zone]()
        if not front.appraisal.turns_left or not front.appraisal.kind(unit).arms:
            return []
        for mark in front.marks_near(unit.hex, reach + self.pace + 1):
            harm = min(1, sum([effect.harm for effect in front.effects(unit, mark)[:3]]))
            if gain := round(harm * mark.worth * (0.3 if mark.unit.plane else 1)):
                zones[gain] = zones.get(gain, 0) | hexes.zone(mark.unit.hex, reach)
        lures = [(front.appraisal.weights.foresight * gain, zones[gain]) for gain in sorted(zones, reverse=True)]
        while len(lures) > _LURES:
            (high, one), (low, other) = lures[-2:]
            lures[-2:] = [((high + low) / 2, one | other)]
        return lures
