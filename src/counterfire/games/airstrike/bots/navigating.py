"""The best path through both moves of a plane's turn, found hex by hex. What makes it best is the pilot's to say."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count, takewhile
from typing import Protocol

from counterfire.games.airstrike.bots.airspace import AT_REST, Layer, Leg, Overlay
from counterfire.games.airstrike.bots.tables import MOST_VALUES, Places, Sheet, highest
from counterfire.games.airstrike.rules import flight_paths, planes
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.planes import ChooseSpeed
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Grid, Hex, Zone

AFTERBURNER_PRICE = 1.0
NO_ROOM = -50.0
STEERING = ("ahead", "left", "right", "stop")

Prospect = tuple[float, float]
"""The best that can come of a course with one bomb run counted, and with none. Loads are few, so one is enough."""


Survey = tuple[Layer, Overlay, list[float], list[float]]
"""A layer, where it lies on the map, and its poses' values with a bomb run and without. These may be one list."""


class Sky(Protocol):
    """What a plane could shoot from each hex, and what could shoot it."""

    in_range: Zone

    def shot(self, hex_: Hex, facing: int = 0) -> float: ...

    def dangers(self, places: Places, weight: float) -> Sequence[float]: ...


class Navigator:
    """Values a course by what it passes over, the shot that it gets and where it ends the turn."""

    entry_stride = 5
    """It weighs only every fifth way onto the map, which still tries each facing."""
    outlook: Sky
    caution: float
    press: float
    """How much it matters to end the turn pointing at a goal."""
    leaving: float
    """The worth of flying off the map."""
    eventful: Mapping[Hex, tuple[float, float]]
    """For each hex where something would happen, the worth of a drop there and the price of a dogfight."""

    def __init__(self, battle: Battle, plane: Unit) -> None:
        self.battle, self.plane = battle, plane
        self.crowds = self._crowds()
        self.full = {hex_ for hex_ in self.crowds if not flight_paths.has_room(battle, plane, hex_)}
        self.surveys: dict[Leg, Survey] = {}

    def aim_at(self, goals: Mapping[Hex, float]) -> None:
        """The work for later turns, each hex with its worth."""
        self.aims = _aims(self.battle.map.grid, tuple(goals.items()), self.press)

    def choose_speed(self, question: ChooseSpeed) -> str:
        def best(speed: str) -> float:
            if self.plane.hex:
                starts = [course for _, course in planes.course_at(self.battle, self.plane, speed).next_hexes()]
            else:
                starts = list(planes.entries(self.battle, self.plane, speed).values())[:: self.entry_stride]
            price = 0 if speed in self.plane.type.speeds else AFTERBURNER_PRICE
            return max(self._entering(starts, self._second(speed), not self.plane.hex))[0] - price

        # The speeds in between add much thought and little choice.
        usual = self.plane.type.speeds
        burner = question.speeds(self.battle)[len(usual) :] if self.plane.hex else []
        return f"speed {max([usual[0], usual[-1], *burner], key=best)}"

    def choose_entry(self, speed: str, choices: list[str]) -> str:
        entries = planes.entries(self.battle, self.plane, speed)
        sample = [choice for choice in list(entries)[:: self.entry_stride] if choice in choices] or choices
        prospects = self._entering([entries[choice] for choice in sample], self._second(speed), True)
        return sample[prospects.index(max(prospects))]

    def best_way(self, course: Course, choices: list[str], speed: str) -> str:
        if len(steering := [choice for choice in choices if choice in STEERING]) == 1:
            return steering[0]
        prospects = self._after(course, steering, self._second(speed))
        return steering[prospects.index(max(prospects))]

    def best_prospect(self, course: Course, choices: list[str], speed: str) -> Prospect:
        return max(self._after(course, [choice for choice in choices if choice in STEERING], self._second(speed)))

    def _second(self, speed: str) -> int:
        return int(speed.partition("/")[2]) if self.battle.phase == MOVEMENT else 0

    def _crowds(self) -> dict[Hex, int]:
        """For each hex with other aircraft in it, how many are planes."""
        crowds: dict[Hex, int] = {}
        for other in self.battle.units.values():
            if other.hex and other.flying and other.id != self.plane.id:
                crowds[other.hex] = crowds.get(other.hex, 0) + other.plane
        return crowds

    def _after(self, course: Course, choices: list[str], second: int) -> list[Prospect]:
        turned = [course.after(choice) if choice in TURNS else course for choice in choices]
        if course.left:
            return self._entering([each.after("ahead") for each in turned], second, False)
        return self._prospects(Leg(course.radius, 0, second) if second else AT_REST, turned, False)

    def _entering(self, courses: list[Course], second: int, from_off_map: bool) -> list[Prospect]:
        return self._prospects(Leg(courses[0].radius, courses[0].left + 1, second), courses, from_off_map)

    def _prospects(self, leg: Leg, courses: list[Course], from_off_map: bool) -> list[Prospect]:
        if survey := self.surveys.get(leg):
            layer, overlay, with_run, without = survey
            numbers = [number for course in courses if (number := overlay.number(layer, course)) is not None]
            if len(numbers) == len(courses):
                return [(with_run[number], without[number]) for number in numbers]
        self._survey(Overlay(leg, courses, self.battle.map.rim, from_off_map))
        return self._prospects(leg, courses, from_off_map)

    def _survey(self, overlay: Overlay) -> None:
        """All the poses of a leg are valued at once, from the leg after it."""
        layers = overlay.chart.layers
        passes = [(overlay.poses_in(hex_), run, dogfight) for hex_, (run, dogfight) in self.eventful.items()]
        leaving = overlay.poses_among(self.battle.map.rim)
        with_run = without = self._resting(overlay)
        for depth in reversed(range(len(layers))):
            if (layer := layers[depth]).leg != AT_REST:
                alike, without = with_run is without, layer.best_of(without)
                with_run = without if alike else layer.best_of(with_run)
                if not layer.leg.left:
                    self._add_shots(depth, overlay, with_run, without)
            for poses, run, dogfight in passes:
                if depth in poses and layer.leg.left:
                    with_run = _add_pass(poses[depth], run, dogfight, with_run, without)
            for number in leaving.get(depth, ()):
                with_run[number] = without[number] = self.leaving
            self.surveys[layer.leg] = layer, overlay, with_run, without

    def _add_shots(self, depth: int, overlay: Overlay, with_run: list[float], without: list[float]) -> None:
        """The first move ends here, and the plane fires."""
        outlook, terrain, facings = self.outlook, self.battle.map.terrain, overlay.chart.layers[depth].facings
        for hex_ in overlay.fired_from(outlook.in_range | hexes.as_zone(self.full)):
            room = NO_ROOM if hex_ in self.full else 0.0
            for number in overlay.poses_in(hex_)[depth] if hex_ in terrain else ():
                gain = room + outlook.shot(hex_, (facings[number] + overlay.turns) % 6)
                with_run[number], without[number] = with_run[number] + gain, without[number] + gain

    def _resting(self, overlay: Overlay) -> list[float]:
        """Ending the turn there: its danger, and how well the nose points at next turn's work."""
        chart, origin, terrain = overlay.chart, overlay.origin, self.battle.map.terrain
        noses, places = overlay.bearing.noses.around(origin), overlay.bearing.places.around(origin)
        aims, *others = map(noses.values, self.aims)
        aims, dangers = [*map(max, aims, *others)] if others else aims, self.outlook.dangers(places, self.caution)
        values = [aims[nose] - dangers[place] for nose, place in chart.endings]
        for hex_, planes_there in self.crowds.items():
            for number in overlay.poses_in(hex_).get(len(chart.layers) - 1, ()):
                nose = overlay.on_map(chart.noses[chart.endings[number][0]])
                values[number] -= 0.5 * planes_there if nose in terrain else 0
                values[number] += NO_ROOM if hex_ in self.full else 0
        return values


@lru_cache(maxsize=32)
def _aims(grid: Grid, goals: tuple[tuple[Hex, float], ...], press: float) -> list[Sheet]:
    """What it is worth to be pointing at each hex: the best of these sheets."""
    pulls = [(hexes.distances(at), _pull(min(gain, 8), press)) for at, gain in goals] or [(bytes(10_000), (0.0,))]
    batch = MOST_VALUES // max(len(table) for _, table in pulls)
    return [highest(grid, pulls[at : at + batch], -4 * press) for at in range(0, len(pulls), batch)]


@lru_cache(maxsize=1024)
def _pull(gain: float, press: float) -> Sequence[float]:
    """The worth of pointing at a hex, by its distance from a goal."""
    near = takewhile(lambda value: value > -3.5, (0.3 * gain - 0.4 * far for far in count()))
    return tuple([press * value for value in (*near, -3.5)])


def _add_pass(
    poses: tuple[int, ...], run: float, dogfight: float, with_run: list[float], without: list[float]
) -> list[float]:
    """Flying into a hex may be a chance to drop something, or a dogfight. Returns `with_run`."""
    if run and with_run is without:
        with_run = without.copy()
    for number in poses:
        running, best = without[number] + run, with_run[number]
        with_run[number], without[number] = (best if best > running else running) - dogfight, without[number] - dogfight
    return with_run
