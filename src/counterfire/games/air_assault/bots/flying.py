"""Planning an aircraft's turn: every altitude and path, scored by its best attack and by where it ends."""

from collections.abc import Iterator
from functools import cache

from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots import gunnery
from counterfire.games.air_assault.bots.gunnery import Salvo
from counterfire.games.air_assault.rules import enemy, flying, home_bound, loads, loiter, pilots, shots, soldiers
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.state import Aircraft, Tour

_PER_HIT = 0.33
_POP_UP = 0.9
ERRAND = 12.0
Plan = tuple[float, list[str]]


def stress_to_spare(tour: Tour, aircraft: Aircraft) -> int:
    return tour.skills(aircraft.pilot).shaken - (tour.pilots[aircraft.pilot].stress if aircraft.pilot else 0)


def is_lift(tour: Tour, aircraft: Aircraft) -> bool:
    """Whether it has soldiers to land, or is one that those on the ground depend on."""
    brought = loads.weight(tour, aircraft.last_load, "soldier")
    others = any(loads.weight(tour, each.last_load, "soldier") for each in tour.on_map)
    return bool(tour.card and tour.kind(aircraft).transport and (brought or not others))


def is_hopeless(tour: Tour) -> bool:
    card, mission = tour.card, tour.mission
    if not card or mission.failure:
        return bool(card)
    able = any(card.goal in ("eliminate", tour.squad(each).completes) for each in tour.soldiers.values())
    present = tour.on_map if mission.turn else tour.airborne
    return not (able or mission.secured) or not any(tour.kind(each).transport for each in present)


def is_done(tour: Tour, aircraft: Aircraft) -> bool:
    """Whether staying gains nothing, or risks too much."""
    mission, kind = tour.mission, tour.kind(aircraft)
    if tour.card:
        if is_hopeless(tour) or (mission.carrier and not tour.deployed):
            return True
        if is_lift(tour, aircraft):
            return False
    elif home_bound.strength(tour) <= tour.values.battalions[mission.target].destroyed:
        return True
    frail = kind.structure and aircraft.damaged("structure") >= kind.structure
    toothless = not (shots.armament(tour, aircraft) or kind.spotter) or shots.why_silent(tour, aircraft)
    return bool(frail or toothless or stress_to_spare(tour, aircraft) < 1)


class Planner:
    def __init__(self, tour: Tour, aircraft: Aircraft) -> None:
        self.tour, self.aircraft = tour, aircraft
        self.done = is_done(tour, aircraft)
        self.lift = is_lift(tour, aircraft) and not self.done
        self.worths = dict.fromkeys(sorted({each.hex for each in tour.active}), 0.0)
        for each in tour.active:
            self.worths[each.hex] += gunnery.worth(tour, each)
        self.salvo = cache(self._salvo)
        self.attack = cache(self._attack)
        self.danger = cache(self._danger)
        self.outlook = cache(self._outlook)

    def _salvo(self, hex_: int, high: bool, aimed: int) -> Salvo:
        return gunnery.salvo(self.tour, self.aircraft.but(hex=hex_, place=field.HOVER, high=high), aimed)

    def _attack(self, hex_: int, place: int, high: bool) -> Salvo:
        if shots.why_silent(self.tour, self.aircraft):
            return Salvo(0)
        angle = field.attack_angle(hex_, field.HOVER if self.tour.kind(self.aircraft).gunship else place)
        return max((self.salvo(hex_, high, aimed) for aimed in self.worths if aimed in angle), default=Salvo(0))

    def _danger(self, hex_: int, hovering: bool, high: bool) -> float:
        tour, aircraft = self.tour, self.aircraft
        hits = sum(gunnery.firepower(tour.unit(each)) for each in enemy.threats(tour, hex_, hovering, high))
        hits = max(0, hits - 1.3 * tour.skills(aircraft.pilot).evasive)
        return _PER_HIT * hits + _POP_UP * (high and not tour.kind(aircraft).high_only)

    def _outlook(self, hex_: int, place: int, high: bool) -> float:
        """What it is worth to end the turn here."""
        tour, hovering = self.tour, place == field.HOVER
        ahead = hex_ if hovering else field.beyond(hex_, place)
        value = -self.danger(hex_, hovering, high)
        if self.lift:
            return value + self._errand(hex_, place, high)
        if self.done or loiter.turns_left(tour, self.aircraft) <= 0:
            return value
        if not ahead:
            return value - (8 if tour.kind(self.aircraft).min_speed else 1.5)
        pull = sum(worth / (1 + field.distance(ahead, there)) ** 1.5 for there, worth in self.worths.items())
        return value + 0.22 * pull - 0.7 * (not high and (hex_, place) in tour.ridges)

    def _errand(self, hex_: int, place: int, high: bool) -> float:
        """Be down in the objective's hex when soldiers must land or leave; otherwise stay one move from it."""
        tour, goal = self.tour, self.tour.mission.objective_hex
        ahead = hex_ if place == field.HOVER else field.beyond(hex_, place)
        gap = field.distance(hex_, goal)
        moves = gap if place == field.HOVER else 1 + (min(gap, field.distance(ahead, goal)) if ahead else gap)
        moves = max(moves if gap else int(place != field.HOVER), int(high))
        guards = sum(each.hex == goal for each in tour.active)
        landing = tour.passengers(self.aircraft) and not tour.mission.secured
        due = landing or guards <= 1 or loiter.turns_left(tour, self.aircraft) <= 1
        if high and gap and any((hex_, side) in tour.ridges for side in field.toward(hex_, goal)):
            moves += 1
        return -ERRAND * (moves if due else max(0, moves - 1))

    def _ridge(self, aircraft: Aircraft, hex_: int) -> float:
        if not flying.crosses_ridge(self.tour, aircraft, hex_):
            return 0
        spare = stress_to_spare(self.tour, aircraft)
        return 40 if spare < 3 else 15 if spare < 4 else 1.2 + 6 / spare

    def _paths(
        self, step: Fly, aircraft: Aircraft, best: Salvo, cost: float, path: list[str], at: int
    ) -> Iterator[Plan]:
        """`best` is the best attack so far, and `at` how many choices of the path come before it."""
        tour = self.tour
        if not step.attacked and (here := self.attack(aircraft.hex, aircraft.place, aircraft.high)).value > best.value:
            best, at = here, len(path)
        order = [*path[:at], *[f"aim {best.hex}"] * bool(best.counters), *path[at:]]
        if not step.why_not_end(tour, aircraft):
            yield best.value - cost + self.outlook(aircraft.hex, aircraft.place, aircraft.high), [*order, "end"]
        if step.stopped or step.moved >= tour.kind(aircraft).max_speed:
            return
        if flying.way_off(tour, aircraft) is not None:
            staying = 0 if self.done or loiter.turns_left(tour, aircraft) <= 0 else 12
            yield best.value - cost - self._ridge(aircraft, 0) - (99 if self.lift else staying), [*order, "leave"]
        for move in flying.moves(aircraft.hex, aircraft.place):
            if not step.why_not_move(tour, aircraft, move):
                there, toll = aircraft.but(hex=move.hex, place=move.place), self._ridge(aircraft, move.hex)
                yield from self._paths(step.after(aircraft, move), there, best, cost + toll, [*path, move.choice], at)

    def best(self, step: Fly) -> list[str]:
        aircraft, change = self.aircraft, "descend" if self.aircraft.high else "climb"
        plans = list(self._paths(step, aircraft, Salvo(0), 0, [], 0))
        if not step.why_not(self.tour, change, []):
            plans += self._paths(step, aircraft.but(high=not aircraft.high), Salvo(0), 0.01, [change], 1)
        return max(plans, key=lambda plan: plan[0])[1]

    def start(self, move: Move, high: bool) -> float:
        """A start is worth the fire that it avoids on turn 1, and what lies one move on."""
        first = (
            0 if flying.is_fast(self.tour, self.aircraft) else self.danger(move.hex, move.place == field.HOVER, high)
        )
        if self.lift:
            goal = self.tour.mission.objective_hex
            aimed = move.place == field.HOVER or move.place in field.toward(move.hex, goal)
            ridge = all((move.hex, side) in self.tour.ridges for side in field.toward(move.hex, goal))
            return -first - ERRAND * (field.distance(move.hex, goal) + (not aimed)) - 4 * ridge - high
        ahead = move.hex if move.place == field.HOVER else field.beyond(move.hex, move.place)
        reach = self.attack(ahead, field.HOVER, high).value if ahead else -9
        return reach + self.outlook(*move, high) - first


def fly(tour: Tour, step: Fly) -> list[str]:
    """The aircraft's choices, up to its next roll."""
    aircraft = tour.aircraft[step.aircraft]
    there = aircraft.hex == tour.mission.objective_hex and soldiers.landed(aircraft)
    wanted = not tour.mission.secured and not is_hopeless(tour) and loiter.turns_left(tour, aircraft) > 0
    if there and wanted and (aboard := tour.passengers(aircraft)):
        return [f"deploy {soldier.id}" for soldier in aboard]
    return Planner(tour, aircraft).best(step)


def start(tour: Tour, aircraft: Aircraft, choices: list[str]) -> list[str]:
    planner, options = Planner(tour, aircraft), []
    for choice in choices:
        _, hex_, place = choice.split()
        move = Move(int(hex_), field.PLACES.index(place))
        altitudes = ["high"] if tour.kind(aircraft).high_only or move in tour.ridges else ["low", "high"]
        options += [(planner.start(move, each == "high"), [choice, each]) for each in altitudes]
    return max(options, key=lambda option: option[0])[1]


def should_withdraw(tour: Tour, aircraft: Aircraft) -> bool:
    left = loiter.turns_left(tour, aircraft)
    # One turn of bingo fuel is an even bet, and worth it only for a prize that is waiting under the rotors.
    waiting = tour.mission.secured and soldiers.landed(aircraft) and aircraft.hex == tour.mission.objective_hex
    gamble = left == 0 and waiting and is_lift(tour, aircraft) and pilots.fitness(tour, aircraft.pilot) != "unfit"
    return is_done(tour, aircraft) or (left <= 0 and not gamble)


def inward_sides(aircraft: Aircraft) -> list[str]:
    return [name for side, name in enumerate(field.SIDES) if field.beyond(aircraft.hex, side)]
