"""Planning an aircraft's turn: its attack, the fire that it draws where it ends, and what it can do from there."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots.veteran import danger
from counterfire.games.air_assault.bots.veteran.aims import Aims
from counterfire.games.air_assault.bots.veteran.lookups import GONE, Flight, Stance, ways
from counterfire.games.air_assault.bots.veteran.salvoes import HOLD_FIRE, Gunner, Salvo
from counterfire.games.air_assault.rules import flying, loiter
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.state import Aircraft

_ATTACKS_TRIED = 2
_SEEING_THE_RESULT = 0.05
"""An attack that is made before the move is worth this share more, as the move can then allow for its result."""
_LEFT_OVER = 0.25
"""What a hex is taken to be worth once it has been attacked."""
_LATER_FIRE = 0.7
"""The share of today's guns that should be left a turn later."""
_PULL = 0.08
_SHARED = 0.3
"""How much less a target draws an aircraft for each friend who is beside it."""


class Plan(NamedTuple):
    value: float
    high: bool
    flight: Flight
    salvo: Salvo
    at: int
    """How many of the flight's choices come before the attack."""


class Planner:
    def __init__(self, aims: Aims, aircraft: Aircraft) -> None:
        self.aims, self.aircraft, self.state = aims, aircraft, aims.state
        self.fast = flying.is_fast(self.state, aircraft)
        self.fire = danger.Fire(self.state, aircraft, aims.weights, self.fast and bool(self.state.mission.turn))
        self.gunner = Gunner(aims, aircraft)
        self.turns_left, self.staying = loiter.turns_left(self.state, aircraft), aims.staying(aircraft)
        self.altitudes = (True,) if aircraft.type.high_only else (False, True)
        friends = [each.hex for each in self.state.on_map if each.id != aircraft.id and aims.kills.get(each.id)]
        self.unshared = {
            hex_: 1 / (1 + _SHARED * sum([field.distance(hex_, friend) <= 1 for friend in friends]))
            for hex_ in self.gunner.enemies
        }
        self.pulls = {
            hex_: self.unshared[hex_] * sum([aims.worths[each.id] for each in units])
            for hex_, units in self.gunner.enemies.items()
        }
        self.attacks, self.fire_at, self.toll = cache(self._attacks), cache(self._fire_at), cache(self._toll)
        self.next_turn, self.next_attack = cache(self._next_turn), cache(self._next_attack)
        self.resting = cache(self._resting)

    def best(self, step: Fly) -> Plan:
        aircraft, plans = self.aircraft, []
        changes = step.allows(self.state, "descend" if aircraft.high else "climb")
        for high in (aircraft.high, not aircraft.high)[: 1 + changes]:
            for flight in ways(self.state, aircraft, Move(aircraft.hex, aircraft.place), step).flights:
                toll = 0 if high else self.toll(flight.hexes) + self._toll_to_leave(flight)
                for worth, at, salvo in self._attacks_along(flight, high, step.attacked):
                    plans.append((worth - toll + self.ending(flight.end, high, salvo), high, flight, salvo, at))
        return Plan(*max(plans, key=lambda plan: plan[0]))

    def _attacks_along(self, flight: Flight, high: bool, attacked: bool) -> list[tuple[float, int, Salvo]]:
        found = [
            (salvo.value * (1 if at else 1 + _SEEING_THE_RESULT), at, salvo)
            for at, stop in enumerate(() if attacked else flight.stops)
            for salvo in self.attacks(stop, high)
        ]
        found.sort(key=lambda attack: -attack[0])
        return found[:_ATTACKS_TRIED] or [(0, 0, HOLD_FIRE)]

    def _attacks(self, at: Move, high: bool) -> list[Salvo]:
        angle = field.attack_angle(at.hex, field.HOVER if self.aircraft.type.gunship else at.place)
        return [salvo for salvo in self.gunner.salvoes(at.hex, high) if salvo.hex in angle][:_ATTACKS_TRIED]

    def _toll(self, hexes: tuple[int, ...]) -> float:
        """For the ridges on this route, at Low."""
        legs = ((self.aircraft.but(hex=start, high=False), end) for start, end in pairwise(hexes))
        ridges = sum([flying.crosses_ridge(self.state, aircraft, end) for aircraft, end in legs])
        return danger.ridge_toll(self.state, self.aircraft, self.fire.harm, ridges)

    def _toll_to_leave(self, flight: Flight) -> float:
        if flight.end != GONE:
            return 0
        last = self.aircraft.but(hex=flight.stops[-1].hex, place=flight.stops[-1].place, high=False)
        return danger.ridge_toll(self.state, last, self.fire.harm, flying.crosses_ridge(self.state, last, 0))

    def _fire_at(self, stance: Stance, salvo: Salvo) -> float:
        return self.fire.at(stance, salvo.destroyed)

    def ending(self, at: Move, high: bool, salvo: Salvo = HOLD_FIRE) -> float:
        """What it is worth to end the turn there. A Slow pilot can go home before the enemy fires again."""
        if at == GONE:
            return -self.staying - 0.01
        if not self.staying and not self.fast:
            return 0
        value = -self.fire_at((at.hex, at.place == field.HOVER, high), salvo)
        if self.staying:
            value += self.aims.weights.foresight * self.next_turn(at, salvo.hex)
        return value if self.fast else max(value, -self.staying)

    def start(self, at: Move, high: bool) -> float:
        """What it is worth to enter there. A Fast pilot moves on before the enemy fires."""
        fire = self.fire.pop_up * high if self.fast else self.fire.at((at.hex, at.place == field.HOVER, high))
        return self.aims.weights.foresight * self.next_turn(at, 0) - fire

    def _next_turn(self, at: Move, attacked: int) -> float:
        """A rough look at the turn after: by hexes, and as if it could always face its target."""
        best = -self.staying / self.aims.weights.foresight
        for high in self.altitudes:
            first = self._best_of(self.attacks(at, high), attacked)
            for route in ways(self.state, self.aircraft, at).routes:
                attack = max([first, *[self.next_attack(hex_, high, attacked) for hex_ in route[1:] or route]])
                best = max(best, attack + self.resting(route[-1], high) - (0 if high else self.toll(route)))
        return best

    def _next_attack(self, hex_: int, high: bool, attacked: int) -> float:
        return self._best_of(self.gunner.salvoes(hex_, high), attacked)

    def _best_of(self, salvoes: list[Salvo], attacked: int) -> float:
        values = [each.value * (_LEFT_OVER if each.hex == attacked else self.unshared[each.hex]) for each in salvoes]
        return max(values, default=0)

    def _resting(self, hex_: int, high: bool) -> float:
        """What it is worth to end the turn after this one in that hex."""
        if self.turns_left <= 1 and not self.fast:
            return 0
        pull = sum([worth / (1 + field.distance(hex_, there)) for there, worth in self.pulls.items()])
        return _PULL * pull * (self.turns_left > 1) - _LATER_FIRE * self.fire_at((hex_, False, high), HOLD_FIRE)
