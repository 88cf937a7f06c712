"""Planning an aircraft's turn: every altitude and path, scored by its best attack and by where it ends."""

from math import inf

from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots import gunnery
from counterfire.games.air_assault.bots.gunnery import NO_SALVO, Salvo
from counterfire.games.air_assault.rules import enemy, flying, home_bound, loads, loiter, pilots, shots, soldiers
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import AirAssaultState, Aircraft

_PER_HIT = 0.33
_POP_UP = 0.9
PER_MOVE = 12.0
"""What it costs a transport to be one more move from the objective."""
Plan = tuple[float, list[str]]


def is_lift(state: AirAssaultState, aircraft: Aircraft) -> bool:
    """Whether it has soldiers to land, or is one that those on the ground depend on."""
    brought = loads.weight(state, aircraft.last_load, "soldier")
    others = any(loads.weight(state, each.last_load, "soldier") for each in state.on_map)
    return bool(state.card and aircraft.type.transport and (brought or not others))


def is_hopeless(state: AirAssaultState) -> bool:
    card, mission = state.card, state.mission
    if not card or mission.failure:
        return bool(card)
    able = any(card.goal in ("eliminate", each.type.completes) for each in state.soldiers.values())
    present = state.on_map if mission.turn else state.airborne
    return not (able or mission.secured) or not any(each.type.transport for each in present)


def is_done(state: AirAssaultState, aircraft: Aircraft) -> bool:
    """Whether staying gains nothing, or risks too much."""
    mission, kind = state.mission, aircraft.type
    if state.card:
        if is_hopeless(state) or (mission.carrier and not state.deployed):
            return True
        if is_lift(state, aircraft):
            return False
    elif home_bound.battalion_destroyed(state):
        return True
    frail = kind.structure and aircraft.damaged("structure") >= kind.structure
    toothless = not (shots.armament(state, aircraft) or kind.spotter) or shots.why_silent(state, aircraft)
    return bool(frail or toothless or pilots.stress_to_spare(state, aircraft.pilot) < 1)


class Planner:
    def __init__(self, state: AirAssaultState, aircraft: Aircraft) -> None:
        self.state, self.trial, self.aircraft = state, state.copy(), aircraft
        self.done = is_done(state, aircraft)
        self.lift = is_lift(state, aircraft) and not self.done
        self.turns_left = loiter.turns_left(state, aircraft)
        self.silent = bool(shots.why_silent(state, aircraft))
        self.gunner = gunnery.Gunner(state, aircraft)
        self.worths = dict.fromkeys(self.gunner.worths, 0.0)
        for hex_, worths in self.gunner.worths.items():
            for worth in worths:
                self.worths[hex_] += worth
        landing = bool(state.passengers(aircraft)) and not state.mission.secured
        guards = self.gunner.enemies.get(state.mission.objective_hex, ())
        self.due = landing or len(guards) <= 1 or self.turns_left <= 1
        """Whether a transport is wanted at the objective now."""
        self._salvos: dict[tuple[int, bool], list[Salvo]] = {}
        self._dangers: dict[tuple[int, bool, bool], float] = {}
        self._outlooks: dict[tuple[int, int, bool], float] = {}
        self._pulls: dict[int, float] = {}
        self._plan: Plan = -inf, []

    def _salvo(self, hex_: int, high: bool, aimed: int) -> Salvo:
        return self.gunner.salvo(self.aircraft.but(hex=hex_, place=field.HOVER, high=high), aimed)

    def attack(self, hex_: int, place: int, high: bool) -> Salvo:
        if (salvos := self._salvos.get((hex_, high))) is None:
            salvos = self._salvos[hex_, high] = [] if self.silent else self._salvos_from(hex_, high)
        for salvo in salvos:
            if salvo.hex in field.attack_angle(hex_, field.HOVER if self.aircraft.type.gunship else place):
                return salvo
        return NO_SALVO

    def _salvos_from(self, hex_: int, high: bool) -> list[Salvo]:
        """Those that earn anything, best first."""
        near = [aimed for aimed in self.worths if field.distance(hex_, aimed) <= self.gunner.longest]
        return sorted([salvo for aimed in near if (salvo := self._salvo(hex_, high, aimed)).counters], reverse=True)

    def danger(self, hex_: int, hovering: bool, high: bool) -> float:
        if (found := self._dangers.get((hex_, hovering, high))) is None:
            found = self._dangers[hex_, hovering, high] = self._danger(hex_, hovering, high)
        return found

    def _danger(self, hex_: int, hovering: bool, high: bool) -> float:
        state, aircraft = self.state, self.aircraft
        hits = sum([gunnery.firepower(each.type) for each in enemy.threats(state, hex_, hovering, high)])
        hits = max(0, hits - 1.3 * state.skills(aircraft.pilot).evasive)
        return _PER_HIT * hits + _POP_UP * (high and aircraft.type.draws_pop_ups)

    def outlook(self, hex_: int, place: int, high: bool) -> float:
        """What it is worth to end the turn here."""
        if (found := self._outlooks.get((hex_, place, high))) is None:
            found = self._outlooks[hex_, place, high] = self._outlook(hex_, place, high)
        return found

    def _outlook(self, hex_: int, place: int, high: bool) -> float:
        state, hovering = self.state, place == field.HOVER
        value = -self.danger(hex_, hovering, high)
        if self.lift:
            return value + self._approach(hex_, place, high)
        if self.done or self.turns_left <= 0:
            return value
        if not (ahead := hex_ if hovering else field.beyond(hex_, place)):
            return value - (8 if self.aircraft.type.min_speed else 1.5)
        if ahead not in self._pulls:
            pulls = [worth / (1 + field.distance(ahead, there)) ** 1.5 for there, worth in self.worths.items()]
            self._pulls[ahead] = sum(pulls)
        return value + 0.22 * self._pulls[ahead] - 0.7 * (not high and (hex_, place) in state.ridges)

    def _approach(self, hex_: int, place: int, high: bool) -> float:
        """A transport should land at the objective when soldiers get off or on, and otherwise wait one move away."""
        state, goal = self.state, self.state.mission.objective_hex
        ahead = hex_ if place == field.HOVER else field.beyond(hex_, place)
        gap = field.distance(hex_, goal)
        moves = gap if place == field.HOVER else 1 + (min(gap, field.distance(ahead, goal)) if ahead else gap)
        moves = max(moves if gap else int(place != field.HOVER), int(high))
        if high and gap and any((hex_, side) in state.ridges for side in field.toward(hex_, goal)):
            moves += 1
        return -PER_MOVE * (moves if self.due else max(0, moves - 1))

    def _ridge(self, aircraft: Aircraft, hex_: int) -> float:
        if not flying.crosses_ridge(self.state, aircraft, hex_):
            return 0
        spare = pilots.stress_to_spare(self.state, aircraft.pilot)
        return 40 if spare < 3 else 15 if spare < 4 else 1.2 + 6 / spare

    def _search(self, step: Fly, aircraft: Aircraft, best: Salvo, cost: float, path: list[str], at: int) -> None:
        """`best` is the best attack so far, and `at` how many choices of the path come before it.

        The aircraft is put at each point of the path in a trial position, where the question says what is legal.
        It is asked only about an ending that would beat the best so far.
        """
        trial = self.trial
        trial.aircraft[aircraft.id] = aircraft
        here = best if step.attacked else self.attack(aircraft.hex, aircraft.place, aircraft.high)
        if here.value > best.value and not step.why_not(trial, ["aim", str(here.hex)]):
            best, at = here, len(path)
        value = best.value - cost + self.outlook(aircraft.hex, aircraft.place, aircraft.high)
        if value > self._plan[0] and not step.why_not(trial, ["end"]):
            self._plan = value, _order(path, best, at, "end")
        if step.why_no_further(aircraft):
            return
        if not step.why_not(trial, ["leave"]):
            staying = 0 if self.done or self.turns_left <= 0 else 12
            value = best.value - cost - self._ridge(aircraft, 0) - (99 if self.lift else staying)
            if value > self._plan[0]:
                self._plan = value, _order(path, best, at, "leave")
        moves = flying.moves(aircraft.hex, aircraft.place).items()
        tolls: dict[int, float] = {}
        for choice, move in [(choice, move) for choice, move in moves if not step.why_not(trial, choice.split())]:
            if move.hex not in tolls:
                tolls[move.hex] = self._ridge(aircraft, move.hex)
            there = aircraft.but(hex=move.hex, place=move.place)
            self._search(step.after(aircraft, move), there, best, cost + tolls[move.hex], [*path, choice], at)

    def best(self, step: Fly) -> list[str]:
        aircraft, change = self.aircraft, "descend" if self.aircraft.high else "climb"
        self._plan = -inf, []
        self._search(step, aircraft, NO_SALVO, 0, [], 0)
        if step.allows(self.state, change):
            self._search(step, aircraft.but(high=not aircraft.high), NO_SALVO, 0.01, [change], 1)
        return self._plan[1]

    def best_start(self, starts: list[str]) -> list[str]:
        options = [[start, altitude] for start in starts for altitude in ("low", "high")]
        options.sort(key=lambda option: -self.start(flying.named_move(option[0]), option[1] == "high"))
        return next(option for option in options if playable(self.state, option) == option)

    def start(self, move: Move, high: bool) -> float:
        """A start is worth the fire that it avoids on turn 1, and what lies one move on."""
        first = (
            0 if flying.is_fast(self.state, self.aircraft) else self.danger(move.hex, move.place == field.HOVER, high)
        )
        if self.lift:
            goal = self.state.mission.objective_hex
            aimed = move.place == field.HOVER or move.place in field.toward(move.hex, goal)
            ridge = all((move.hex, side) in self.state.ridges for side in field.toward(move.hex, goal))
            return -first - PER_MOVE * (field.distance(move.hex, goal) + (not aimed)) - 4 * ridge - high
        ahead = move.hex if move.place == field.HOVER else field.beyond(move.hex, move.place)
        reach = self.attack(ahead, field.HOVER, high).value if ahead else -9
        return reach + self.outlook(*move, high) - first


def _order(path: list[str], attack: Salvo, at: int, last: str) -> list[str]:
    return [*path[:at], *[f"aim {attack.hex}"] * bool(attack.counters), *path[at:], last]


def fly(state: AirAssaultState, step: Fly) -> list[str]:
    """The aircraft's choices, up to its next roll."""
    aircraft = state.aircraft[step.aircraft]
    there = aircraft.hex == state.mission.objective_hex
    wanted = not state.mission.secured and not is_hopeless(state) and loiter.turns_left(state, aircraft) > 0
    deploying = [f"deploy {soldier.id}" for soldier in state.passengers(aircraft)] if there and wanted else []
    return playable(state, deploying) or Planner(state, aircraft).best(step)


def should_withdraw(state: AirAssaultState, aircraft: Aircraft) -> bool:
    gamble = worth_bingo_fuel(state, aircraft) and is_lift(state, aircraft)
    return is_done(state, aircraft) or (loiter.turns_left(state, aircraft) <= 0 and not gamble)


def worth_bingo_fuel(state: AirAssaultState, lift: Aircraft) -> bool:
    """One turn of it is an even bet, and worth it only for an objective that can be extracted next turn."""
    waiting = state.mission.secured and soldiers.landed(lift) and lift.hex == state.mission.objective_hex
    return waiting and loiter.turns_left(state, lift) == 0 and pilots.fitness(state, lift.pilot) != "unfit"


def inward_sides(aircraft: Aircraft) -> list[str]:
    return [name for side, name in enumerate(field.SIDES) if field.beyond(aircraft.hex, side)]
