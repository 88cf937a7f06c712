"""An aircraft's own step: altitude, movement, ridges, one attack, and deploying (T-27 to T-30)."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.gamebase.wording import counted
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HEXES, HOVER, PLACES, beyond, opposite, toward
from counterfire.games.air_assault.rules import attacks, hits, pilots, soldiers
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.question import Die, SquadronQuestion
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import look_up

_AIMS = {hex_: f"aim {hex_}" for hex_ in HEXES}
_STOPPED = Refusal("Its movement is over.", "T-28")
_ONE_ATTACK = Refusal("An aircraft attacks once a turn.", "T-27")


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
class Activate(SquadronQuestion):
    fast: bool
    rule = "T-27"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"{'Fast' if self.fast else 'Slow'} pilots: which aircraft acts next?"

    def candidates(self, state: AirAssaultState) -> list[str]:
        return [f"act {aircraft.id}" for aircraft in to_act(state, self.fast)]

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        state.put(state.aircraft[words[1]].but(acted=state.mission.turn))
        state.push(Fly(words[1], in_campaign=bool(state.setting.situation)), Recover(words[1]))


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


@cache
def named_move(choice: str) -> Move:
    """The hex and place in a choice such as `to 5 ne` or `start 4 hover`."""
    _, hex_, place = choice.split()
    return Move(int(hex_), PLACES.index(place))


def exits(hex_: int, place: int) -> range:
    """The sides that an aircraft may leave its hex through."""
    return range(6) if place == HOVER else range(place, place + 1)


@cache
def moves(hex_: int, place: int) -> dict[str, Move]:
    """T-28: into the next hex, or at speed 0 between an edge and the centre. Each move's key is its choice."""
    within = [Move(hex_, side) for side in range(6)] if place == HOVER else [Move(hex_, HOVER)]
    onward = [(ahead, opposite(side)) for side in exits(hex_, place) if (ahead := beyond(hex_, side))]
    found = within + [Move(ahead, there) for ahead, entry in onward for there in range(7) if there != entry]
    return {f"to {move.hex} {PLACES[move.place]}": move for move in found}


@cache
def _outward(hex_: int, place: int) -> list[int]:
    return [side for side in exits(hex_, place) if not beyond(hex_, side)]


def why_not_leave(state: AirAssaultState, aircraft: Aircraft, flying: bool) -> Refusal | None:
    """T-30: an aircraft leaves the map by flying over its edge, or from anywhere by withdrawing after a turn."""
    if flying and not _outward(aircraft.hex, aircraft.place):
        return Refusal("It is not at the edge of the map.", "T-30")
    return None


def way_off(state: AirAssaultState, aircraft: Aircraft) -> int | None:
    """The side by which it could fly off the map: one without a ridge, if there is such."""
    sides = _outward(aircraft.hex, aircraft.place)
    return min(sides, key=lambda side: (aircraft.hex, side) in state.ridges, default=None)


def crosses_ridge(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> bool:
    """Whether going to this hex, or off the map for 0, takes a ridge evasion roll. A drone makes none (T-62)."""
    if aircraft.high or hex_ == aircraft.hex or not aircraft.pilot:
        return False
    return (aircraft.hex, toward(aircraft.hex, hex_)[0] if hex_ else way_off(state, aircraft)) in state.ridges


@cache
def _top_speed(most: int) -> Refusal:
    return Refusal(f"Its top speed is {most}.", "AA-6")


@immutable
class Fly(Adjustable):
    aircraft: str
    moved: int = 0
    stopped: bool = False
    """Its movement is over: it has come to a hover, or used speed 0."""
    begun: bool = False
    attacked: bool = False
    rule = "T-28"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        aircraft = state.aircraft[self.aircraft]
        can_move = not self.why_no_further(aircraft)
        can_attack = any(self.allows(state, _AIMS[enemy.hex]) for enemy in state.active if not enemy.guard)
        left = ["move"] * can_move + ["attack"] * can_attack
        wanted = not soldiers.astray(state, aircraft) and not state.mission.secured
        left += ["deploy"] * bool(state.passengers(aircraft) and soldiers.landed(aircraft) and wanted)
        *others, last = left + ["end its turn"] * self.allows(state, "end") or ["fly off the map"]
        altitude, first = "High" if aircraft.high else "Low", ", ".join(others)
        name = names.crewed(state.values, aircraft.id, aircraft.pilot)
        deeds = f"{first} or {last}" if first else last
        return f"{name} is at {altitude}. {deeds.capitalize()}."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        aircraft = state.aircraft[self.aircraft]
        yield "descend" if aircraft.high else "climb"
        yield from moves(aircraft.hex, aircraft.place)
        yield from map(_AIMS.__getitem__, sorted({enemy.hex for enemy in state.active}))
        for soldier in state.passengers(aircraft):
            yield f"deploy {soldier.id}"
        yield from ("leave", "end")

    def offers_several(self, state: AirAssaultState) -> bool:
        """While it may fly on, its first few candidates mostly show it."""
        return not self.why_no_further(state.aircraft[self.aircraft]) and self.allows_two(state, self.candidates(state))

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        aircraft = state.aircraft[self.aircraft]
        match words[0]:
            case "to":
                return self._why_not_move(aircraft, named_move(" ".join(words))) or self.why_no_further(aircraft)
            case "leave":
                return why_not_leave(state, aircraft, flying=True) or self.why_no_further(aircraft)
            case "end":
                refusal = self._why_not_end(aircraft)
                return refusal if refusal and self._can_fly_on(state, aircraft) else None
            case "aim" if self.attacked:
                return _ONE_ATTACK
            case "aim":
                return attacks.why_not_aim(state, aircraft, int(words[1]))
            case "climb" | "descend" if self.begun:
                return Refusal("Altitude is set before anything else.", "T-27")
            case "climb" | "descend":
                return hits.why_not_altitude(state, aircraft, words[0] == "climb")
            case "deploy" if not soldiers.landed(aircraft):
                return Refusal("Soldiers deploy from a hover at Low.", "AA-27")
        return None

    def why_no_further(self, aircraft: Aircraft) -> Refusal | None:
        """AA-6."""
        if self.moved >= (most := aircraft.type.max_speed):
            return _top_speed(most)
        return _STOPPED if self.stopped else None

    def _why_not_move(self, aircraft: Aircraft, move: Move) -> Refusal | None:
        if move.place == HOVER and aircraft.type.min_speed:
            return Refusal(f"The {aircraft.type.name} cannot hover.", "T-28")
        if move.place == HOVER and "no-hover" in aircraft.effects:
            return Refusal("A No Hover hit keeps it from hovering this turn.", "T-46")
        if move.hex == aircraft.hex and self.moved:
            return Refusal("It has already moved; a hover is chosen as it enters a hex.", "T-28")
        return None

    def _why_not_end(self, aircraft: Aircraft) -> Refusal | None:
        """AA-6, T-28."""
        if self.moved < (least := aircraft.type.min_speed):
            return Refusal(f"It must fly at least {counted(least, 'hex')}.", "AA-6")
        idle = not (self.moved or self.stopped or aircraft.hovering)
        return Refusal("It must fly on, or hover in its hex.", "T-28") if idle else None

    def _can_fly_on(self, state: AirAssaultState, aircraft: Aircraft) -> bool:
        """Only an aircraft that can fly on is made to, so that this question always has an answer."""
        ways = (*moves(aircraft.hex, aircraft.place), "leave")
        return any(not self.why_not(state, choice.split()) for choice in ways)

    def after(self, aircraft: Aircraft, move: Move) -> "Fly":
        entered = move.hex != aircraft.hex
        return self.but(moved=self.moved + entered, stopped=move.place == HOVER or not entered, begun=True)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        verb = words[0]
        aircraft = state.aircraft[self.aircraft]
        if verb in ("climb", "descend"):
            state.put(aircraft.but(high=verb == "climb"))
            state.log(verb, "T-27", aircraft=aircraft.id)
            state.push(self.but(begun=True))
        elif verb == "aim":
            state.push(attacks.Declare(aircraft.id, int(words[1])), self.but(begun=True, attacked=True))
        elif verb == "deploy":
            soldiers.deploy(state, aircraft, words[1])
            state.push(self.but(begun=True))
        elif verb != "end":
            move = named_move(" ".join(words)) if verb == "to" else Move(0, 0)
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
    stress = state.pilots[aircraft.pilot].stress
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
