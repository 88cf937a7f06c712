"""How planes fly: the best path through both moves of a turn, found hex by hex."""

from functools import cache
from math import inf

from counterfire.games.airstrike.battle import MOVEMENT, Battle, Unit
from counterfire.games.airstrike.bot import missions, ordnance
from counterfire.games.airstrike.bot.worth import Outlook, boldness, worth
from counterfire.games.airstrike.rules import flight_paths, jumps, planes
from counterfire.games.airstrike.rules.flight_paths import Course
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.planes import ChooseSpeed, Flight
from counterfire.space import hexes
from counterfire.space.hexes import Hex

AFTERBURNER_PRICE = 1.0
CAUTION = 0.7
ENTRY_STRIDE = 5
"""It weighs one way onto the map in so many, which still tries each facing."""

Prospect = tuple[float, float]
"""The best that can come of a course with one bomb run counted, and with none. Loads are few, so one is enough."""


class Pilot:
    """Values a course by the bombs that it drops, the shot that it gets and where it ends the turn.

    `second` is the length of the move that is still to come after the one in hand.
    """

    def __init__(self, battle: Battle, plane: Unit) -> None:
        self.battle, self.plane = battle, plane
        self.outlook = Outlook(battle, plane)
        self.turns_left = battle.setting.scenario.turns - battle.turn
        self.bomb_worth = self._bomb_worth() if plane.bombloads or plane.mauve else {}
        self.drop_zones = self._drop_zones() if plane.load else {}
        self.goals = [(gain, hex_) for hex_, gain in (self.bomb_worth | self.drop_zones).items()]
        self.goals += [(gain, enemy.hex) for gain, enemy, _ in self.outlook.prey[:4]]
        self.press = max(0.5, boldness(battle, plane.side)) if self.turns_left else 0
        self.onward = cache(self._onward)
        self.resting = cache(self._resting)
        self.shot = cache(self.outlook.shot)

    def choose_speed(self, question: ChooseSpeed) -> str:
        def best(speed: str) -> float:
            price = 0 if speed in self.plane.type.speeds else AFTERBURNER_PRICE
            if self.plane.hex:
                return self.onward(planes.course_at(self.battle, self.plane, speed), self._second(speed))[0] - price
            entries = list(planes.entries(self.battle, self.plane, speed).values())[::ENTRY_STRIDE]
            return max(self._entering(course, self._second(speed))[0] for course in entries) - price

        # The speeds in between add much thought and little choice.
        usual = self.plane.type.speeds
        burner = question.speeds(self.battle)[len(usual) :] if self.plane.hex else []
        return f"speed {max([usual[0], usual[-1], *burner], key=best)}"

    def choose_entry(self, speed: str, choices: list[str]) -> str:
        entries = planes.entries(self.battle, self.plane, speed)
        sample = [choice for choice in list(entries)[::ENTRY_STRIDE] if choice in choices]
        return max(sample or choices, key=lambda choice: self._entering(entries[choice], self._second(speed)))

    def steer(self, flight: Flight, speed: str, choices: list[str]) -> str:
        if "bomb" in choices and flight.course.hex in self.bomb_worth:
            return "bomb"
        for choice in choices:
            if choice.startswith("jump ") and flight.course.hex in self.drop_zones:
                return choice
        if cloud := ordnance.best_cloud(self.battle, self.battle.units[self.plane.id], choices):
            return cloud
        steering = (choice for choice in choices if choice in ("ahead", "left", "right", "stop"))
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
        near = (hex_ for hex_ in battle.map.terrain if any(hexes.distance(hex_, goal) <= 2 for goal in goals))
        return {
            hex_: 12.0 if battle.map.terrain[hex_] == "clear" else 8.0
            for hex_ in near
            if not jumps.why_not_jump(battle, troops, hex_)
        }

    def _onward(self, course: Course, second: int) -> Prospect:
        # The bot spends most of its time here, so this is a plain loop.
        with_run, without = (-inf, -inf) if course.left else self._stopping(course, second)
        for option in course.options():
            turned = course.after(option)
            if option == "ahead":
                one, other = self._entering(turned, second)
            elif course.left:
                one, other = self._entering(turned.after("ahead"), second)
            else:
                one, other = self._stopping(turned, second)
            with_run, without = one if one > with_run else with_run, other if other > without else without
        return with_run, without

    def _after(self, course: Course, choice: str, second: int) -> Prospect:
        if choice == "stop":
            return self._stopping(course, second)
        return (self._entering if choice == "ahead" else self.onward)(course.after(choice), second)

    def _entering(self, course: Course, second: int) -> Prospect:
        if course.hex not in self.battle.map.terrain:
            # Off the map it is safe, but misses a turn.
            loss = 3 + 4 * self.press if self.goals and self.turns_left else 0
            return -loss, -loss
        if course.straight > course.radius:
            course = Course(course.hex, course.facing, course.radius, course.radius, course.left)
        with_run, without = self.onward(course, second)
        if course.hex in self.drop_zones:
            with_run = max(with_run, without + self.drop_zones[course.hex])
        if course.hex not in self.battle.stacks:
            return with_run, without
        run = self.bomb_worth.get(course.hex, 0) * min(self.plane.bombloads + self.plane.mauve, 1.7)
        dogfight = 0.4 * worth(self.plane) if contested(self.battle, self.plane, course.hex) else 0
        return max(with_run, without + run) - dogfight, without - dogfight

    def _stopping(self, course: Course, second: int) -> Prospect:
        gain = 0.0 if flight_paths.has_room(self.battle, self.plane, course.hex) else -50.0
        if not second:
            gain += self.resting(course.hex, course.facing)
            return gain, gain
        gain += self.shot(course.hex, course.facing)
        with_run, without = self.onward(course._replace(left=second), 0)
        return with_run + gain, without + gain

    def _resting(self, hex_: Hex, facing: int) -> float:
        """Ending the turn here: its danger, and how well the nose points at next turn's work."""
        ahead = hex_
        for _ in range(4):
            if (ahead := hexes.step(ahead, facing)) not in self.battle.map.terrain:
                return -CAUTION * self.outlook.danger(hex_) - 4 * self.press
        lined_up = max((0.3 * min(gain, 8) - 0.4 * hexes.distance(ahead, at) for gain, at in self.goals), default=0)
        stacked = sum(other.plane and other.id != self.plane.id for other in self.battle.at(hex_))
        return self.press * max(lined_up, -3.5) - CAUTION * self.outlook.danger(hex_) - 0.5 * stacked
