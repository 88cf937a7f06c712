"""Answers of the rules that the planner needs again and again: lines of fire, and the ways to fly a turn."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from counterfire.games.air_assault import field
from counterfire.games.air_assault.rules import enemy, flying, shots
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy

Stance = tuple[int, bool, bool]
"""All that the enemy's guns care about: an aircraft's hex, whether it hovers, and whether it is at High."""
STANCES = [(hex_, hovering, high) for hex_ in field.HEXES for hovering in (False, True) for high in (False, True)]
GONE = Move(0, 0)


def stance_of(aircraft: Aircraft) -> Stance:
    return aircraft.hex, aircraft.hovering, aircraft.high


class Lines:
    """The lines of fire on one battlefield."""

    def __init__(self) -> None:
        self._covered: dict[tuple[str, int, bool], frozenset[Stance]] = {}
        self._reached: dict[tuple[str, str, tuple[str, ...], int, bool], list[int]] = {}

    def covered(self, state: AirAssaultState, gun: Enemy) -> frozenset[Stance]:
        """Where this unit could hit an aircraft in the next enemy step."""
        if (key := (type_of(gun.id), gun.hex, gun.guard)) not in self._covered:
            self._covered[key] = frozenset(at for at in STANCES if enemy.can_fire(state, _closed_in(gun, at[0]), *at))
        return self._covered[key]

    def reached(self, state: AirAssaultState, aircraft: Aircraft, weapon_id: str, hex_: int, high: bool) -> list[int]:
        """The hexes that a weapon reaches from there, if the aircraft faces them."""
        type_id = "" if weapon_id in state.values.weapons else type_of(aircraft.id)
        if (key := (type_id, weapon_id, aircraft.effects, hex_, high)) not in self._reached:
            there, weapon = aircraft.but(hex=hex_, place=field.HOVER, high=high), state.weapon(aircraft, weapon_id)
            self._reached[key] = [to for to in field.HEXES if not shots.why_out_of_reach(state, there, weapon, to)]
        return self._reached[key]


def _closed_in(gun: Enemy, hex_: int) -> Enemy:
    sides = field.toward(gun.hex, hex_) if gun.type.kind == "helicopter" and not gun.guard else ()
    return gun.but(hex=min(field.beyond(gun.hex, side) for side in sides)) if sides else gun


@lru_cache(maxsize=32)
def _lines(setting: Setting, tiles: tuple[str, ...]) -> Lines:
    return Lines()


def lines(state: AirAssaultState) -> Lines:
    return _lines(state.setting, state.mission.tiles)


class Flight(NamedTuple):
    """One way to fly the rest of a turn."""

    choices: tuple[str, ...]
    stops: tuple[Move, ...]
    """Where it is before each choice."""
    end: Move
    hexes: tuple[int, ...]
    """The hex that it starts in, and each that it enters."""


class Ways(NamedTuple):
    flights: list[Flight]
    routes: list[tuple[int, ...]]
    """The different `hexes` of the flights that stay on the map."""


_WAYS: dict[tuple[int, int, bool, Move, int, bool], Ways] = {}
"""They depend on nothing but the key, which has few values."""


def ways(state: AirAssaultState, aircraft: Aircraft, start: Move, step: Fly | None = None) -> Ways:
    """For the turn in hand or, with no `step`, for a later one."""
    kind, barred = aircraft.type, step is not None and "no-hover" in aircraft.effects
    key = (kind.min_speed, kind.max_speed, barred, start, step.moved if step else 0, bool(step and step.stopped))
    if key not in _WAYS:
        there = aircraft.but(hex=start.hex, place=start.place, effects=aircraft.effects if step else ())
        flights = list(_flights(state.copy(), step or Fly(aircraft.id), there, Flight((), (), start, (start.hex,))))
        _WAYS[key] = Ways(flights, list(dict.fromkeys(each.hexes for each in flights if each.end != GONE)))
    return _WAYS[key]


def _flights(trial: AirAssaultState, step: Fly, aircraft: Aircraft, so_far: Flight) -> Iterator[Flight]:
    trial.put(aircraft)
    moves, stops = flying.moves(aircraft.hex, aircraft.place), (*so_far.stops, so_far.end)
    for choice in [choice for choice in ("end", "leave", *moves) if not step.why_not(trial, choice.split())]:
        move = moves.get(choice, so_far.end if choice == "end" else GONE)
        hexes = so_far.hexes if move.hex in (0, aircraft.hex) else (*so_far.hexes, move.hex)
        flight = Flight((*so_far.choices, choice), stops, move, hexes)
        if choice in moves:
            yield from _flights(trial, step.after(aircraft, move), aircraft.but(hex=move.hex, place=move.place), flight)
        else:
            yield flight
