"""The ten point-up hexes of the battlefield (T-18): distance, ridges, sight and attack angles."""

from collections.abc import Sequence
from functools import cache

HEXES = range(1, 11)
OUTER = (1, 2, 3, 4, 7, 8, 9, 10)
SIDES = ("ne", "e", "se", "sw", "w", "nw")
HOVER = 6
PLACES = (*SIDES, "hover")
"""Where an aircraft is in its hex: on an edge, facing out through it, or in the centre."""

AXIAL = dict(zip(HEXES, ((1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1), (3, 1), (0, 2), (1, 2), (2, 2)), strict=True))
_STEPS = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_HEX_AT = {point: hex_ for hex_, point in AXIAL.items()}

Ridges = frozenset[tuple[int, int]]
"""Each ridge as a hex and its side, from both of the hexes that it parts."""


def opposite(side: int) -> int:
    return (side + 3) % 6


@cache
def beyond(hex_: int, side: int) -> int:
    """The next hex that way, or 0 off the map."""
    (q, r), (dq, dr) = AXIAL[hex_], _STEPS[side]
    return _HEX_AT.get((q + dq, r + dr), 0)


def _distance(start: int, end: int) -> int:
    dq, dr = AXIAL[end][0] - AXIAL[start][0], AXIAL[end][1] - AXIAL[start][1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


_DISTANCES = {start: {end: _distance(start, end) for end in HEXES} for start in HEXES}


def distance(start: int, end: int) -> int:
    return _DISTANCES[start][end]


@cache
def toward(start: int, end: int) -> tuple[int, ...]:
    """The sides through which a shortest path leaves."""
    nearer = distance(start, end) - 1
    return tuple(side for side in range(6) if (hex_ := beyond(start, side)) and distance(hex_, end) == nearer)


@cache
def attack_angle(hex_: int, place: int) -> frozenset[int]:
    """T-33."""
    if place == HOVER:
        return frozenset(HEXES)
    (q, r), ahead, left, right = AXIAL[hex_], _STEPS[place], _STEPS[place - 1], _STEPS[(place + 1) % 6]
    wedge = (
        (q + ahead[0] + a * left[0] + b * right[0], r + ahead[1] + a * left[1] + b * right[1])
        for a in range(4)
        for b in range(4)
    )
    return frozenset({hex_, *(_HEX_AT[point] for point in wedge if point in _HEX_AT)})


def ridges_of(tiles: Sequence[tuple[str, ...]]) -> Ridges:
    """T-19: a hexside has a ridge if either tile shows one."""
    shown = {(hex_, SIDES.index(side)) for hex_, sides in enumerate(tiles, 1) for side in sides}
    return frozenset(shown | {(beyond(hex_, side), opposite(side)) for hex_, side in shown if beyond(hex_, side)})


def clear_at_low(ridges: Ridges, start: int, end: int) -> bool:
    """T-32: one shortest path without a ridge is enough."""
    for path in _PATHS[start][end]:
        for hexside in path:
            if hexside in ridges:
                break
        else:
            return True
    return False


@cache
def _shortest_paths(start: int, end: int) -> list[tuple[tuple[int, int], ...]]:
    """Each shortest path, as the hexsides that it crosses."""
    onward = ((side, rest) for side in toward(start, end) for rest in _shortest_paths(beyond(start, side), end))
    return [()] if start == end else [((start, side), *rest) for side, rest in onward]


_PATHS = {start: {end: _shortest_paths(start, end) for end in HEXES} for start in HEXES}
