"""An aircraft's own step: altitude, movement, ridges, one attack, and deploying (T-27 to T-30)."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HOVER, PLACES, beyond, opposite, toward
from counterfire.games.air_assault.rules import attacks, hits, pilots, shots, soldiers
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.question import Die, Question
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import AircraftType, look_up


def is_fast(state: AirAssaultState, aircraft: Aircraft) -> bool:
    surprise = state.mission.fast_start and state.mission.turn == 1 and bool(aircraft.pilot)
    return surprise or state.skills(aircraft.pilot).fast


def to_act(state: AirAssaultState, fast: bool) -> list[Aircraft]:
    fleet, turn = state.aircraft.values(), state.mission.turn
    return [each for each in fleet if each.hex and each.acted < turn and is_fast(state, each) == fast]


@immutable
class PilotsStep(Action[AirAssaultState]):
    fast: bool

    def run(self, state: AirAssaultState) -> None:
        if to_act(state, self.fast):
            state.push(Activate(self.fast), self)


@immutable
class Activate(Question):
    fast: bool
    rule = "T-27"

    def ask(self, state: AirAssaultState) -> str:
        return f"{'Fast' if self.fast else 'Slow'} pilots: which aircraft acts next?"

    def candidates(self, state: AirAssaultState) -> list[str]:
        return [f"act {aircraft.id}" for aircraft in to_act(state, self.fast)]

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        state.put(state.aircraft[words[0]].but(acted=state.mission.turn))
        state.push(Fly(words[0]), Recover(words[0]))


@immutable
class Recover(Action[AirAssaultState]):
    """T-45: passing hits end with the aircraft's turn."""

    aircraft: str

    def run(self, state: AirAssaultState) -> None:
        aircraft = state.aircraft[self.aircraft]
        if aircraft.effects or aircraft.attack_penalty:
            state.put(aircraft.but(effects=(), attack_penalty=0))


class Move(NamedTuple):
    hex: int
    place: int

    @property
    def choice(self) -> str:
        return f"to {self.hex} {PLACES[self.place]}"


def exits(hex_: int, place: int) -> range:
    """The sides that an aircraft may leave its hex through."""
    return range(6) if place == HOVER else range(place, place + 1)


def moves(hex_: int, place: int) -> list[Move]:
    """T-28: into the next hex, or at speed 0 between an edge and the centre."""
    within = [Move(hex_, side) for side in range(6)] if place == HOVER else [Move(hex_, HOVER)]
    onward = [(ahead, opposite(side)) for side in exits(hex_, place) if (ahead := beyond(hex_, side))]
    return within + [Move(ahead, there) for ahead, entry in onward for there in range(7) if there != entry]


@cache
def _runs_of_moves(hex_: int, place: int) -> list[tuple[Move, list[str]]]:
    """The moves in order, in runs that the rules cannot tell apart: one of each run, and the choices of all."""
    runs = (list(run) for _, run in groupby(moves(hex_, place), lambda move: (move.hex == hex_, move.place == HOVER)))
    return [(run[0], [move.choice for move in run]) for run in runs]


@cache
def _outward(hex_: int, place: int) -> list[int]:
    return [side for side in exits(hex_, place) if not beyond(hex_, side)]


def way_off(state: AirAssaultState, aircraft: Aircraft) -> int | None:
    """The side by which it could fly off the map: one without a ridge, if there is such."""
    sides = _outward(aircraft.hex, aircraft.place)
    return min(sides, key=lambda side: (aircraft.hex, side) in state.ridges, default=None)


def crosses_ridge(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> bool:
    """Whether going to this hex, or off the map for 0, takes a ridge evasion roll."""
    if aircraft.high or hex_ == aircraft.hex:
        return False
    return (aircraft.hex, toward(aircraft.hex, hex_)[0] if hex_ else way_off(state, aircraft)) in state.ridges


@immutable
class Fly(Adjustable):
    aircraft: str
    moved: int = 0
    stopped: bool = False
    """Its movement is over: it has come to a hover, or used speed 0."""
    begun: bool = False
    attacked: bool = False
    rule = "T-28"

    def ask(self, state: AirAssaultState) -> str:
        aircraft = state.aircraft[self.aircraft]
        can_move = self._can_move(aircraft.type)
        left = ["move"] * can_move + ["attack"] * (not self.attacked and bool(shots.armament(state, aircraft)))
        left += ["deploy"] * bool(state.passengers(aircraft) and soldiers.landed(aircraft))
        altitude = "High" if aircraft.high else "Low"
        return f"{names.aircraft(state.values, aircraft.id)}, at {altitude}: {' or '.join(left) or 'end its turn'}."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        aircraft = state.aircraft[self.aircraft]
        yield "descend" if aircraft.high else "climb"
        yield from (move.choice for move in moves(aircraft.hex, aircraft.place))
        yield from (f"aim {hex_}" for hex_ in sorted({enemy.hex for enemy in state.active}))
        yield from (f"deploy {soldier.id}" for soldier in state.passengers(aircraft))
        yield from ("leave", "end")

    def choices(self, state: AirAssaultState, seat: str) -> list[str]:
        """The legal candidates, without asking about those that one fact rules out."""
        aircraft = state.aircraft[self.aircraft]
        choices = []
        if not (self.begun or hits.why_not_altitude(state, aircraft, not aircraft.high)):
            choices.append("descend" if aircraft.high else "climb")
        if can_move := self._can_move(aircraft.type):
            for move, alike in _runs_of_moves(aircraft.hex, aircraft.place):
                choices += () if self._why_not_there(state, aircraft, move) else alike
        for hex_ in () if self.attacked else attacks.hexes_to_aim_at(state, aircraft):
            choices.append(f"aim {hex_}")
        if soldiers.landed(aircraft):
            choices += [f"deploy {soldier.id}" for soldier in state.passengers(aircraft)]
        if can_move and _outward(aircraft.hex, aircraft.place):
            choices.append("leave")
        return choices if self.why_not_end(state, aircraft) else [*choices, "end"]

    def why_not(self, state: AirAssaultState, verb: str, words: list[str]) -> Refusal | None:
        aircraft = state.aircraft[self.aircraft]
        match verb:
            case "to":
                return self.why_not_move(state, aircraft, Move(int(words[0]), PLACES.index(words[1])))
            case "aim" if self.attacked:
                return Refusal("An aircraft attacks once a turn.", "T-27")
            case "aim":
                return attacks.why_not_aim(state, aircraft, int(words[0]))
            case "climb" | "descend" if self.begun:
                return Refusal("Altitude is set before anything else.", "T-27")
            case "climb" | "descend":
                return hits.why_not_altitude(state, aircraft, verb == "climb")
            case "deploy" if not soldiers.landed(aircraft):
                return Refusal("Soldiers deploy from a hover at Low.", "AA-27")
            case "leave" if not _outward(aircraft.hex, aircraft.place):
                return Refusal("It is not at the edge of the map.", "T-30")
            case "leave":
                return self._why_no_further(state, aircraft)
        return self.why_not_end(state, aircraft) if verb == "end" else None

    def _can_move(self, kind: AircraftType) -> bool:
        return not self.stopped and self.moved < kind.max_speed

    def _why_no_further(self, state: AirAssaultState, aircraft: Aircraft) -> Refusal | None:
        """AA-6."""
        if self.moved >= (most := aircraft.type.max_speed):
            return Refusal(f"Its top speed is {most}.", "AA-6")
        return Refusal("Its movement is over.", "T-28") if self.stopped else None

    def why_not_move(self, state: AirAssaultState, aircraft: Aircraft, move: Move) -> Refusal | None:
        return self._why_not_there(state, aircraft, move) or self._why_no_further(state, aircraft)

    def _why_not_there(self, state: AirAssaultState, aircraft: Aircraft, move: Move) -> Refusal | None:
        if move.place == HOVER and aircraft.type.min_speed:
            return Refusal(f"The {aircraft.type.name} cannot hover.", "T-28")
        if move.place == HOVER and "no-hover" in aircraft.effects:
            return Refusal("A No Hover hit keeps it from hovering this turn.", "T-46")
        if move.hex == aircraft.hex and self.moved:
            return Refusal("It has already moved; a hover is chosen as it enters a hex.", "T-28")
        return None

    def why_not_end(self, state: AirAssaultState, aircraft: Aircraft) -> Refusal | None:
        """AA-6, T-28."""
        if self.moved < (least := aircraft.type.min_speed):
            return Refusal(f"It must fly at least {least} {'hex' if least == 1 else 'hexes'}.", "AA-6")
        idle = not (self.moved or self.stopped or aircraft.hovering)
        return Refusal("It must fly on, or hover in its hex.", "T-28") if idle else None

    def after(self, aircraft: Aircraft, move: Move) -> "Fly":
        entered = move.hex != aircraft.hex
        return self.but(moved=self.moved + entered, stopped=move.place == HOVER or not entered, begun=True)

    def act(self, state: AirAssaultState, verb: str, words: list[str]) -> None:
        aircraft = state.aircraft[self.aircraft]
        if verb in ("climb", "descend"):
            state.put(aircraft.but(high=verb == "climb"))
            state.log(verb, "T-27", aircraft=aircraft.id)
            state.push(self.but(begun=True))
        elif verb == "aim":
            state.push(attacks.Declare(aircraft.id, int(words[0])), self.but(begun=True, attacked=True))
        elif verb == "deploy":
            soldiers.deploy(state, aircraft, words[0])
            state.push(self.but(begun=True))
        elif verb != "end":
            move = Move(int(words[0]), PLACES.index(words[1])) if verb == "to" else Move(0, 0)
            ridge = [RidgeEvasion(aircraft.id)] if crosses_ridge(state, aircraft, move.hex) else []
            state.push(*ridge, Arrive(self.after(aircraft, move), move))


@immutable
class Arrive(Action[AirAssaultState]):
    flight: Fly
    move: Move

    def run(self, state: AirAssaultState) -> None:
        aircraft = state.aircraft[self.flight.aircraft]
        if aircraft.status == "lost":
            return
        state.put(aircraft.but(hex=self.move.hex, place=self.move.place))
        if self.move.hex:
            state.log("fly", "T-28", aircraft=aircraft.id, at=list(self.move), high=aircraft.high)
            state.push(self.flight)
        else:
            state.log("leave", "T-30", aircraft=aircraft.id)


def ridge_modifier(state: AirAssaultState, aircraft: Aircraft) -> int:
    stress = state.pilots[aircraft.pilot].stress if aircraft.pilot else 0
    return state.skills(aircraft.pilot).evasive - stress - state.figures.penalty.value * aircraft.damaged("controls")


@immutable
class RidgeEvasion(Die):
    """T-29."""

    aircraft: str

    def read(self, state: AirAssaultState, face: int) -> None:
        aircraft = state.aircraft[self.aircraft]
        modifier = ridge_modifier(state, aircraft)
        stress = look_up(state.values.ridge_evasion, face + modifier).stress
        state.log("ridge", "T-29", (face,), aircraft=aircraft.id, modifier=modifier, stress=stress)
        pilots.add_stress(state, aircraft.pilot, stress)
        if pilots.fitness(state, aircraft.pilot) == "unfit":
            hits.crash(state, aircraft.id, "T-29")
