"""Flying a plane: its speed, its entry and its flight (AS-4.031 to AS-4.039, AS-4.055)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Action, Odds, Refusal, immutable
from counterfire.games.airstrike.rules import bombs, exits, flight_paths, jumps, mauve
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.overrun import BeginOverrun, contested
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.state import MOVEMENT, OFF_MAP, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import DIRECTIONS, Grid, Hex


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


@lru_cache(maxsize=256)
def _straight_ends(grid: Grid, edge: str, radius: int, length: int) -> dict[Hex, list[str]]:
    """The ways in, by where they lead if the plane never turns."""
    ends: dict[Hex, list[str]] = {}
    for way, course in _entries(grid, edge, radius, length).items():
        ends.setdefault(hexes.ahead(course.hex, course.facing, course.left), []).append(way)
    return ends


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

    def choices(self, battle: Battle, seat: str) -> list[str]:
        choices = [f"speed {speed}" for speed in self.speeds(battle)]
        return choices if battle.units[self.plane].hex else [*choices, "withdraw"]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        plane = battle.units[self.plane]
        if choice in self.choices(battle, seat):
            return None
        if choice == f"speed {battle.setting.values.turning.afterburner}":
            return self._why_no_afterburner(battle, plane)
        if choice == "land":
            return Refusal("Planes never land.", "AS-4.033")
        return Refusal(f"{plane.name} needs a speed first: {', '.join(self.speeds(battle))}.", "AS-4.032")

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        plane = battle.units[self.plane]
        if choice == "withdraw":
            battle.remove(plane)
            battle.log("withdraw", "AS-4.031", side=seat, unit=plane.id)
            return
        speed = choice.removeprefix("speed ")
        burning = speed not in plane.type.speeds
        plane = battle.update(plane, speed=speed, afterburners=plane.afterburners - burning)
        if burning:
            battle.log("afterburner", "AS-4.055", side=seat, unit=plane.id, left=plane.afterburners)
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

    def choices(self, battle: Battle, seat: str) -> list[str]:
        plane = battle.units[self.plane]
        ways, start = entries(battle, plane, plane.speed), course_at(battle, plane, plane.speed)
        ends, stacks = _straight_ends(battle.map.grid, plane.edge, start.radius, start.left), battle.stacks
        in_doubt = (way for hex_ in stacks.keys() & ends for way in ends[hex_])
        bad = [way for way in in_doubt if not flight_paths.can_end_well(battle, plane, ways[way])]
        return [way for way in ways if way not in bad] if 0 < len(bad) < len(ways) else list(ways)

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        plane = battle.units[self.plane]
        if choice in self.choices(battle, seat):
            return None
        if choice in entries(battle, plane, plane.speed):
            return Refusal("From there the plane could only end its move in a full hex.", "AS-4.034")
        return Refusal(f"{plane.name} enters on the {plane.edge} edge, facing inward.", "AS-4.031")

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        plane = battle.units[self.plane]
        course = entries(battle, plane, plane.speed)[choice]
        battle.log("enter", "AS-4.031", side=seat, unit=plane.id, hex=course.hex, speed=plane.speed)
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
        name, left = battle.units[self.plane].name, self.course.left
        if left:
            return f"{name} must fly {left} more {'hexes' if left > 1 else 'hex'}. Pick a hex on one of its paths."
        return f"{name} has flown its speed. Finish its move."

    def allows(self, battle: Battle, course: Course) -> bool:
        return self.may_overstack or flight_paths.can_end_well(battle, battle.units[self.plane], course)

    def choices(self, battle: Battle, seat: str) -> list[str]:
        plane, course = battle.units[self.plane], self.course
        choices = []
        for option, shift in flight_paths.straight_on(course):
            if course.hex + shift not in battle.stacks or self.allows(battle, course.after(option)):
                choices.append(option)
        if plane.bombloads and not bombs.why_not_bomb(battle, plane, self.has_flown):
            choices.append("bomb")
        if self.has_flown and (plane.load or plane.mauve):
            choices += _drops(battle, plane)
        return choices if course.left else [*choices, "stop"]

    def _why_no_drop(self, battle: Battle, verb: str, name: str) -> Refusal:
        plane = battle.units[self.plane]
        if verb == "gas":
            return Refusal("A plane with Agent Mauve lays it on a hex that it flies into, and a flank.", "AS-8.02")
        barred = jumps.why_not_jump(battle, battle.units[name], plane.hex) if name in plane.load else None
        return barred or Refusal("Troops in a bomber jump into a hex that it flies into.", "AS-6.01")

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        plane, course = battle.units[self.plane], self.course
        if choice in self.choices(battle, seat):
            return None
        if choice == "bomb":
            return bombs.why_not_bomb(battle, plane, self.has_flown)
        if choice.startswith(("jump ", "gas ")):
            return self._why_no_drop(battle, *choice.split(" ", 1))
        if choice in course.options():
            full = next(flight_paths.endings(battle, course.after(choice)))
            return why_no_room(battle, [plane], full, flying=True)
        if choice in TURNS or (choice.startswith("to ") and course.left):
            return self._why_no_such_path(plane, choice)
        if choice == "land":
            return Refusal("Planes never land.", "AS-4.033")
        if course.left:
            return Refusal(f"{plane.name} must first fly the rest of its speed: {course.left} more.", "AS-4.032")
        return Refusal(f"{plane.name} has flown its whole speed. Finish its move.", "AS-4.032")

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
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
            _drop(battle, battle.units[self.plane], *choice.split())

    def odds(self, battle: Battle) -> Sequence[Odds]:
        plane = battle.units[self.plane]
        if bombs.why_not_bomb(battle, plane, self.has_flown):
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
        if len(battle.stacks[course.hex]) > 1 and contested(battle, plane, course.hex):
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


def _drops(battle: Battle, plane: Unit) -> list[str]:
    troops = [unit.id for unit in battle.survivors(plane.load) if not jumps.why_not_jump(battle, unit, plane.hex)]
    return [f"jump {name}" for name in troops] + [f"gas {flank}" for flank in mauve.flanks(battle, plane)]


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
