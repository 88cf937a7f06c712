"""How planes fly: the best path through both moves of a turn, found hex by hex."""

from functools import cache

from counterfire.games.airstrike.battle import MOVEMENT, Battle, Unit
from counterfire.games.airstrike.bot import missions, ordnance
from counterfire.games.airstrike.bot.airspace import (
    AT_REST,
    GONE,
    PER_HEX,
    Fan,
    Leg,
    Pose,
    fan_out,
    nose,
    place,
    pose_of,
)
from counterfire.games.airstrike.bot.outlook import Outlook
from counterfire.games.airstrike.bot.worth import boldness, worth
from counterfire.games.airstrike.rules import flight_paths, jumps, planes
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.planes import ChooseSpeed, Flight
from counterfire.space import hexes
from counterfire.space.hexes import Hex

AFTERBURNER_PRICE = 1.0
CAUTION = 0.7
NO_ROOM = -50.0
ENTRY_STRIDE = 5
"""It weighs one way onto the map in so many, which still tries each facing."""

Prospect = tuple[float, float]
"""The best that can come of a course with one bomb run counted, and with none. Loads are few, so one is enough."""
Values = dict[Pose, float]


class Pilot:
    """Values a course by the bombs that it drops, the shot that it gets and where it ends the turn."""

    def __init__(self, battle: Battle, plane: Unit) -> None:
        self.battle, self.plane, self.grid = battle, plane, battle.map.grid
        self.outlook = Outlook(battle, plane)
        self.turns_left = battle.setting.scenario.turns - battle.turn
        self.press = max(0.5, boldness(battle, plane.side)) if self.turns_left else 0
        self.bomb_worth = self._bomb_worth() if plane.bombloads or plane.mauve else {}
        self.drop_zones = self._drop_zones() if plane.load else {}
        self.runs = bool(self.bomb_worth or self.drop_zones)
        self.goals = self.bomb_worth | self.drop_zones
        for gain, enemy, _ in self.outlook.prey[:4]:
            self.goals[enemy.hex] = max(gain, self.goals.get(enemy.hex, gain))
        self.leaving = -(3 + 4 * self.press) if self.goals and self.turns_left else 0
        """Off the map it is safe, but misses a turn."""
        self.eventful = self._eventful()
        self.crowds = self._crowds()
        self.full = {hex_ for hex_ in self.crowds if not flight_paths.has_room(battle, plane, hex_)}
        self.shot = cache(self.outlook.shot)
        self.aims: dict[Hex, float] = {}
        self.known: dict[Leg, tuple[Values, Values]] = {}
        """With a run and without. They are one table if it has nothing to drop."""

    def choose_speed(self, question: ChooseSpeed) -> str:
        def best(speed: str) -> float:
            if self.plane.hex:
                starts = [course for _, course in planes.course_at(self.battle, self.plane, speed).next_hexes()]
            else:
                starts = list(planes.entries(self.battle, self.plane, speed).values())[::ENTRY_STRIDE]
            price = 0 if speed in self.plane.type.speeds else AFTERBURNER_PRICE
            return max(self._entering(starts, self._second(speed)))[0] - price

        # The speeds in between add much thought and little choice.
        usual = self.plane.type.speeds
        burner = question.speeds(self.battle)[len(usual) :] if self.plane.hex else []
        return f"speed {max([usual[0], usual[-1], *burner], key=best)}"

    def choose_entry(self, speed: str, choices: list[str]) -> str:
        entries = planes.entries(self.battle, self.plane, speed)
        sample = [choice for choice in list(entries)[::ENTRY_STRIDE] if choice in choices] or choices
        prospects = self._entering([entries[choice] for choice in sample], self._second(speed))
        return sample[prospects.index(max(prospects))]

    def steer(self, flight: Flight, speed: str, choices: list[str]) -> str:
        if "bomb" in choices and flight.course.hex in self.bomb_worth:
            return "bomb"
        for choice in choices:
            if choice.startswith("jump ") and flight.course.hex in self.drop_zones:
                return choice
        if cloud := ordnance.best_cloud(self.battle, self.battle.units[self.plane.id], choices):
            return cloud
        steering = [choice for choice in choices if choice in ("ahead", "left", "right", "stop")]
        if len(steering) == 1:
            return steering[0]
        return max(steering, key=lambda choice: self._after(flight.course, choice, self._second(speed)))

    def _second(self, speed: str) -> int:
        return int(speed.partition("/")[2]) if self.battle.phase == MOVEMENT else 0

    def _bomb_worth(self) -> dict[Hex, float]:
        """The hexes that are worth a load. Near the end, any is."""
        battle = self.battle
        gains = {
            enemy.hex: ordnance.load_worth(battle, self.plane, enemy.hex)
            if self.plane.bombloads
            else ordnance.gas_worth(battle, self.plane.side, enemy.hex)
            for enemy in self.outlook.enemies
        }
        least = 0.5 * max(gains.values(), default=0) if self.turns_left > 1 else 0
        return {hex_: gain for hex_, gain in gains.items() if gain > max(least, 0)}

    def _drop_zones(self) -> dict[Hex, float]:
        """Open ground by the troops' goal or, with none, by the enemy."""
        battle, troops = self.battle, self.battle.units[self.plane.load[0]]
        goals = (
            missions.goals(battle, self.plane) or [enemy.hex for enemy in self.outlook.enemies if not enemy.flying][:1]
        )
        near = {hex_ for goal in goals for hex_ in hexes.within(goal, 2) if hex_ in battle.map.terrain}
        return {
            hex_: 12.0 if battle.map.terrain[hex_] == "clear" else 8.0
            for hex_ in near
            if not jumps.why_not_jump(battle, troops, hex_)
        }

    def _eventful(self) -> dict[Hex, tuple[float, float]]:
        """For each hex with either, the worth of a run over it and the price of a dogfight in it."""
        loads = min(self.plane.bombloads + self.plane.mauve, 1.7)
        aircraft = (enemy.hex for enemy in self.outlook.enemies if enemy.flying)
        dogfights = {hex_ for hex_ in aircraft if contested(self.battle, self.plane, hex_)}
        return {
            hex_: (
                max(self.drop_zones.get(hex_, 0), self.bomb_worth.get(hex_, 0) * loads),
                0.4 * worth(self.plane) if hex_ in dogfights else 0,
            )
            for hex_ in (*self.bomb_worth, *self.drop_zones, *dogfights)
        }

    def _crowds(self) -> dict[Hex, int]:
        """For each hex with other aircraft in it, how many are planes."""
        crowds: dict[Hex, int] = {}
        for other in self.battle.units.values():
            if other.hex and other.flying and other.id != self.plane.id:
                crowds[other.hex] = crowds.get(other.hex, 0) + other.plane
        return crowds

    def _after(self, course: Course, choice: str, second: int) -> Prospect:
        if choice != "stop":
            course = course.after(choice)
        if choice in TURNS and course.left:
            course, choice = course.after("ahead"), "ahead"
        left = course.left + (choice == "ahead")
        leg = Leg(course.radius, left, second) if left or second else AT_REST
        return self._prospects(leg, [pose_of(self.grid, course)])[0]

    def _entering(self, courses: list[Course], second: int) -> list[Prospect]:
        leg = Leg(courses[0].radius, courses[0].left + 1, second)
        return self._prospects(leg, [pose_of(self.grid, course) for course in courses])

    def _prospects(self, leg: Leg, poses: list[Pose]) -> list[Prospect]:
        with_run, without = self._values(leg, frozenset(poses))
        return [(with_run[pose], without[pose]) for pose in poses]

    def _values(self, leg: Leg, wanted: frozenset[Pose]) -> tuple[Values, Values]:
        """What comes of reaching each pose on this leg. All are valued at once, from the leg after it."""
        if leg not in self.known:
            gone: Values = {GONE: self.leaving}
            self.known[leg] = (gone.copy() if self.runs and leg != AT_REST else gone), gone
        with_run, without = known = self.known[leg]
        if len(without) > 1 or GONE in wanted:
            wanted = wanted.difference(without)
        if wanted and leg == AT_REST:
            without.update(zip(wanted, self._resting(list(wanted)), strict=True))
        elif wanted:
            fan = fan_out(self.grid, leg, wanted)
            later_with_run, later_without = self._values(leg.following(), fan.ends)
            _add_best(without, fan, later_without)
            if self.runs:
                _add_best(with_run, fan, later_with_run)
            (self._add_passes if leg.left else self._add_shots)(fan.poses, with_run, without)
        return known

    def _add_passes(self, poses: list[Pose], with_run: Values, without: Values) -> None:
        """Flying into a hex may be a chance to drop something, or a dogfight."""
        eventful = self.eventful
        for pose in [pose for pose in poses if pose // PER_HEX in eventful] if eventful else ():
            run, dogfight = eventful[pose // PER_HEX]
            with_run[pose], without[pose] = (
                max(with_run[pose], without[pose] + run) - dogfight,
                without[pose] - dogfight,
            )

    def _add_shots(self, poses: list[Pose], with_run: Values, without: Values) -> None:
        """The first move ends here, and the plane fires."""
        notable = self.outlook.in_range | self.full if self.full else self.outlook.in_range
        for pose in [pose for pose in poses if pose // PER_HEX in notable]:
            hex_, facing = place(pose)
            gain = (NO_ROOM if hex_ in self.full else 0.0) + self.shot(hex_, facing)
            with_run[pose], without[pose] = with_run[pose] + gain, without[pose] + gain

    def _resting(self, poses: list[Pose]) -> list[float]:
        """Ending the turn there: its danger, and how well the nose points at next turn's work."""
        places, noses = [pose // PER_HEX for pose in poses], list(map(nose(self.grid), poses))
        danger, aim, adrift = self.outlook.dangers(places), self._aims(noses), 4 * self.press
        values = [
            aim[ahead] - CAUTION * danger[hex_] if ahead else -CAUTION * danger[hex_] - adrift
            for hex_, ahead in zip(places, noses, strict=True)
        ]
        for index in [index for index, hex_ in enumerate(places) if hex_ in self.crowds] if self.crowds else ():
            values[index] -= 0.5 * self.crowds[places[index]] if noses[index] else 0
            values[index] += NO_ROOM if places[index] in self.full else 0
        return values

    def _aims(self, noses: list[Hex]) -> dict[Hex, float]:
        """What it is worth to be pointing at each of these hexes."""
        new = list(set(noses).difference(self.aims))
        best = [-3.5 if self.goals else 0.0] * len(new)
        for at, gain in self.goals.items():
            far, pull = hexes.distances(at), 0.3 * min(gain, 8)
            best = [
                value if (value := pull - 0.4 * far[hex_]) > old else old for hex_, old in zip(new, best, strict=True)
            ]
        self.aims.update(zip(new, [self.press * value for value in best], strict=True))
        return self.aims


def _add_best(values: Values, fan: Fan, later: Values) -> None:
    # The bot spends most of its time here, and `max` would double it.
    for pose, way in zip(fan.poses, fan.ways, strict=True):
        if len(way) == 1:
            values[pose] = later[way[0]]
            continue
        best, left, right = later[way[0]], later[way[1]], later[way[2]]
        best = left if left > best else best
        values[pose] = right if right > best else best
