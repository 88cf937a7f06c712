"""Flying a plane: its speed, its entry and its flight (AS-4.031 to AS-4.039, AS-4.055)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Action, Odds, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.airstrike.rules import bombs, exits, flight_paths, jumps, mauve
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course, can_end_well
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.overrun import BeginOverrun, contested
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.state import MOVEMENT, OFF_MAP, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import DIRECTIONS, Grid, Hex

_NO_LANDING = Refusal("Planes never land.", "AS-4.033")
_NO_CLOUD = Refusal("A plane with Agent Mauve lays it on a hex that it flies into, and a flank.", "AS-8.02")
_NO_JUMP = Refusal("Troops in a bomber jump into a hex that it flies into.", "AS-6.01")


def why_not_fly(battle: Battle, plane: Unit) -> Refusal | None:
    if not plane.hex and (plane.due > battle.turn or battle.phase != MOVEMENT):
        return Refusal(f"{plane.name} is off the map until turn {plane.due}.", "AS-4.031")
    return Refusal(f"{plane.name} has already flown in this phase.", "AS-4.032") if plane.moved else None


def begin_move(battle: Battle, plane: Unit) -> Order:
    """AS-4.032: one choice of speed covers both moves of the turn."""
    return ChooseSpeed(plane.id) if battle.phase == MOVEMENT else Flight.begin(battle, plane)


def course_at(battle: Battle, plane: Unit, speed: str) -> Course:
    """The start of this phase's move at that speed."""
    first, second = int(speed[0]), int(speed[-1])
    radius = battle.setting.values.turning.straight[speed]
    return Course(plane.hex, plane.facing, plane.straight, radius, first if battle.phase == MOVEMENT else second)


def entries(battle: Battle, plane: Unit, speed: str) -> Mapping[str, Course]:
    """AS-4.031: each way onto the map, as a choice. The edge hex is the first hex of the move."""
    start = course_at(battle, plane, speed)
    return _entries(battle.map.grid, plane.edge, start.radius, start.left)


@lru_cache(maxsize=256)
def _entries(grid: Grid, edge: str, radius: int, length: int) -> Mapping[str, Course]:
    return {
        f"enter {hex_:04d} {DIRECTIONS[facing]}": Course(hex_, facing, 1, radius, length - 1)
        for hex_ in grid.along(edge)
        for facing in hexes.INWARD[edge]
        if hexes.step(hex_, facing) in grid
    }


@immutable
class ChooseSpeed(Order):
    plane: str
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Pick a speed for {battle.units[self.plane].name}: hexes now / hexes after firing."

    def speeds(self, battle: Battle) -> list[str]:
        """AS-4.032, AS-4.055, AS-4.057."""
        plane = battle.units[self.plane]
        afterburner = [] if self._why_no_afterburner(battle, plane) else [battle.setting.values.turning.afterburner]
        return [*plane.type.speeds, *afterburner]

    def candidates(self, battle: Battle) -> list[str]:
        return [*(f"speed {speed}" for speed in self.speeds(battle)), "withdraw"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        plane, speeds = battle.units[self.plane], self.speeds(battle)
        match words:
            case ["speed", speed] if speed in speeds:
                return None
            case ["speed", battle.setting.values.turning.afterburner]:
                return self._why_no_afterburner(battle, plane)
            case ["withdraw"] if not plane.hex:
                return None
            case ["land"]:
                return _NO_LANDING
        return Refusal(f"{plane.name} needs a speed first: {', '.join(speeds)}.", "AS-4.032")

    def carry_out(self, battle: Battle, words: Words) -> None:
        plane = battle.units[self.plane]
        if words == ["withdraw"]:
            battle.remove(plane)
            battle.log("withdraw", "AS-4.031", side=plane.side, unit=plane.id)
            return
        speed = words[1]
        burning = speed not in plane.type.speeds
        plane = battle.update(plane, speed=speed, afterburners=plane.afterburners - burning)
        if burning:
            battle.log("afterburner", "AS-4.055", side=plane.side, unit=plane.id, left=plane.afterburners)
        battle.push(Flight.begin(battle, plane) if plane.hex else EnterMap(plane.id))

    def _why_no_afterburner(self, battle: Battle, plane: Unit) -> Refusal | None:
        if not plane.type.afterburners:
            return Refusal(f"{plane.name} has no afterburner.", "AS-4.057")
        if not battle.setting.afterburners:
            return Refusal("Afterburners are switched off in this game.", "AS-4.055")
        return None if plane.afterburners else Refusal(f"{plane.name} has used up its afterburner.", "AS-4.055")


@immutable
class EnterMap(Order):
    plane: str
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        plane = battle.units[self.plane]
        return f"Pick an arrow on the {plane.edge} edge: where {plane.name} enters, and which way it faces."

    def candidates(self, battle: Battle) -> Iterable[str]:
        plane = battle.units[self.plane]
        return entries(battle, plane, plane.speed)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        """If every way in ends in a full hex, any is allowed."""
        plane = battle.units[self.plane]
        ways = entries(battle, plane, plane.speed)
        if not (course := ways.get(" ".join(words))):
            return Refusal(f"{plane.name} cannot enter there, only on the {plane.edge} edge, facing in.", "AS-4.031")
        if can_end_well(battle, plane, course) or not any(can_end_well(battle, plane, way) for way in ways.values()):
            return None
        return Refusal("From there the plane could only end its move in a full hex.", "AS-4.034")

    def carry_out(self, battle: Battle, words: Words) -> None:
        plane = battle.units[self.plane]
        course = entries(battle, plane, plane.speed)[" ".join(words)]
        battle.log("enter", "AS-4.031", side=plane.side, unit=plane.id, hex=course.hex, speed=plane.speed)
        Flight(plane.id, course, flight_paths.may_overstack(battle, plane, course)).fly_into(battle, course)


@immutable
class Flight(Order):
    """`ahead` flies one hex, `left` and `right` turn one hexside, and `stop` ends a finished move.

    On the way, `bomb` drops a load, `jump` troops and `gas` Agent Mauve.
    """

    plane: str
    course: Course
    may_overstack: bool
    path: tuple[Hex, ...] = ()
    """The hexes flown that the log has not been told of."""
    has_flown: bool = False
    drafting: ClassVar[bool] = True

    @classmethod
    def begin(cls, battle: Battle, plane: Unit) -> "Flight":
        course = course_at(battle, plane, plane.speed)
        return cls(plane.id, course, flight_paths.may_overstack(battle, plane, course), (plane.hex,))

    def prompt(self, battle: Battle, seat: str) -> str:
        plane, left = battle.units[self.plane], self.course.left
        rest = f"{left} more {'hexes' if left > 1 else 'hex'}"
        enemy_below = any(unit.side != plane.side and not unit.flying for unit in battle.at(plane.hex))
        if enemy_below and "bomb" in self.choices(battle, seat):
            otherwise = f"fly on ({rest})" if left else "finish its move"
            return f"{plane.name} is over the enemy. Drop a bombload, or {otherwise}."
        if left:
            return f"{plane.name} must fly {rest}. Pick a hex on one of its paths."
        return f"{plane.name} has flown its speed. Finish its move."

    def candidates(self, battle: Battle) -> list[str]:
        plane = battle.units[self.plane]
        found = self.course.options()
        if plane.bombloads:
            found.append("bomb")
        if plane.load or plane.mauve:
            found += [f"jump {name}" for name in plane.load] + [f"gas {flank}" for flank in mauve.flanks(battle, plane)]
        return found if self.course.left else [*found, "stop"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        plane, course, choice = battle.units[self.plane], self.course, " ".join(words)
        if choice in course.options():
            return self.why_no_room_after(battle, course.after(choice))
        if choice == "bomb":
            return bombs.why_not_bomb(battle, plane, self.has_flown)
        if choice.startswith(("jump ", "gas ")):
            return self._why_no_drop(battle, *choice.split(" ", 1))
        if choice in TURNS or (choice.startswith("to ") and course.left):
            return self._why_no_such_path(plane, choice)
        if choice == "land":
            return _NO_LANDING
        if course.left:
            return Refusal(f"{plane.name} must first fly the rest of its speed: {course.left} more.", "AS-4.032")
        if choice == "stop":
            return None
        return Refusal(f"{plane.name} has flown its whole speed. Finish its move.", "AS-4.032")

    def why_no_room_after(self, battle: Battle, course: Course) -> Refusal | None:
        """AS-4.034: the plane takes no course on which its move could only end in a full hex."""
        plane = battle.units[self.plane]
        if self.may_overstack or can_end_well(battle, plane, course):
            return None
        return why_no_room(battle, [plane], next(flight_paths.endings(battle, course)), flying=True)

    def _why_no_drop(self, battle: Battle, verb: str, what: str) -> Refusal | None:
        plane = battle.units[self.plane]
        if verb == "gas":
            laid = self.has_flown and what in mauve.flanks(battle, plane)
            return None if laid else _NO_CLOUD
        if what not in plane.load:
            return _NO_JUMP
        return jumps.why_not_jump(battle, battle.units[what], plane.hex) or (None if self.has_flown else _NO_JUMP)

    def carry_out(self, battle: Battle, words: Words) -> None:
        choice = words[0]
        if choice == "ahead":
            self.fly_into(battle, self.course.after(choice))
        elif choice in TURNS:
            course = self.course.after(choice)
            plane = battle.units[self.plane]
            battle.replace(plane, plane.but(facing=course.facing, straight=0))
            Flight(self.plane, course, self.may_overstack, self.path, self.has_flown).go_on(battle)
        elif choice == "stop":
            self.finish(battle)
        else:
            battle.push(FlyOn(self.logged(battle)))
            _drop(battle, battle.units[self.plane], *words)

    def odds(self, battle: Battle) -> Sequence[Odds]:
        plane = battle.units[self.plane]
        below = {unit.side for unit in battle.at(plane.hex) if not unit.flying}
        if below == {plane.side} or bombs.why_not_bomb(battle, plane, self.has_flown):
            return ()
        return [odds for strike in bombs.bomb_strikes(battle, plane, plane.hex) for odds in strike.odds(battle)]

    def fly_into(self, battle: Battle, course: Course) -> None:
        plane = battle.units[self.plane]
        if course.hex not in battle.map.terrain:
            self._leave_map(battle, battle.map.grid.edge_beyond(course.hex))
            return
        flown = plane.but(hex=course.hex, facing=course.facing, straight=course.straight, edge="", due=0)
        plane = battle.replace(plane, flown)
        flight = Flight(self.plane, course, self.may_overstack, (*self.path, course.hex), True)
        if contested(battle, plane, course.hex):
            battle.push(BeginOverrun((plane.id,), to_the_end=False), FlyOn(flight.logged(battle)))
        else:
            flight.go_on(battle)

    def go_on(self, battle: Battle) -> None:
        if self.course.left or self.choices(battle, battle.side) != ["stop"]:
            battle.push(self)
        else:
            self.finish(battle)

    def finish(self, battle: Battle) -> None:
        plane = battle.units[self.plane]
        self._log(battle, plane)
        battle.replace(plane, plane.but(moved=True))

    def logged(self, battle: Battle) -> "Flight":
        self._log(battle, battle.units[self.plane])
        return Flight(self.plane, self.course, self.may_overstack, self.path[-1:], self.has_flown)

    def _log(self, battle: Battle, plane: Unit) -> None:
        if len(self.path) > 1:
            battle.log("fly", "AS-4.032", side=plane.side, unit=plane.id, path=self.path, speed=plane.speed)

    def _leave_map(self, battle: Battle, edge: str) -> None:
        """AS-4.031: it misses its next turn, or leaves for good by its side's exit edge."""
        self.logged(battle)
        if exits.exit_edge(battle, battle.units[self.plane]) == edge:
            exits.leave(battle, battle.units[self.plane], ())
            return
        plane = battle.update(battle.units[self.plane], hex=OFF_MAP, edge=edge, due=battle.turn + 2, moved=True)
        battle.log("fly-off", "AS-4.031", side=plane.side, unit=plane.id, edge=edge, due=plane.due)

    def _why_no_such_path(self, plane: Unit, choice: str) -> Refusal:
        course = self.course
        hex_ = hexes.parse(choice.removeprefix("to "))
        if hex_ and hexes.distance(course.hex, hex_) > course.left:
            return Refusal(f"That is too far: {plane.name} has {course.left} more to fly.", "AS-4.032")
        return Refusal(
            f"{plane.name} flies ahead, left or right. At speed {plane.speed} it goes {course.radius} straight before "
            f"each turn of one hexside, and it has gone {course.straight}.",
            "AS-4.039",
        )


def _drop(battle: Battle, plane: Unit, verb: str, what: str = "") -> None:
    if verb == "jump":
        jumps.jump(battle, battle.units[what], plane.hex)
    elif verb == "gas":
        mauve.release(battle, plane, what)
    else:
        bombs.drop_bombload(battle, plane)


@immutable
class FlyOn(Action[Battle]):
    """AS-4.044, AS-4.054: whatever has happened in a hex, a plane that survives finishes its move."""

    flight: Flight

    def run(self, battle: Battle) -> None:
        if self.flight.plane in battle.units:
            self.flight.go_on(battle)
