"""What terrain does to each step of a move (O-38 to O-43, AS-2.11, AS-2.12)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.values import Mode
from counterfire.space.hexes import Hex

Step = tuple[Hex, bool, bool, int]
"""Into a hex: whether that is a hazard, whether it ends the move, and its cost."""


def why_barred(map_: HexMap, mode: Mode, hex_: Hex) -> Refusal | None:
    """Why such a unit may never enter this hex, except by road."""
    terrain = map_.kind(hex_)
    if mode == "wheeled" and hex_ in map_.damaged:
        return Refusal("Trucks cannot enter a damaged town.", "O-93")
    if mode in terrain.cost:
        return None
    if map_.terrain[hex_] == "mountain":
        return Refusal("Only infantry can enter a mountain.", terrain.rule)
    return Refusal(f"This unit cannot enter {terrain.name.lower()}.", terrain.rule)


def why_no_crossing(map_: HexMap, mode: Mode, start: Hex, end: Hex, first_step: bool) -> Refusal | None:
    """Why the hexside between two hexes cannot be crossed, except by road."""
    if (start, end) in map_.ridges and mode not in ("infantry", "marine", "ogre"):
        return Refusal("Only infantry, Ogres and superheavies cross a ridge.", "O-38")
    if (start, end) in map_.streams and mode == "wheeled":
        return Refusal("Trucks cross a stream only by a bridge.", "O-38")
    if first_step:
        return None
    if (start, end) in map_.streams and mode in ("light", "gev"):
        return Refusal("Away from a bridge, this unit crosses a stream only as its first step of a move.", "O-41")
    shore = (map_.terrain[start] == "water") != (map_.terrain[end] == "water")
    if mode == "gev" and shore and (start, end) not in map_.beaches:
        return Refusal("Away from a beach or ramp, a GEV crosses a shoreline only as its first step of a move.", "O-42")
    return None


def step(map_: HexMap, mode: Mode, start: Hex, end: Hex, first_step: bool) -> Step | None:
    """O-38, O-39, AS-2.11, AS-5.03: by the unit's mode; a step along a road, or in flight (AS-4.021), costs 1."""
    on_ramp = mode == "gev" and (start, end) in map_.ramps
    if mode == "copter" or on_ramp or (start, end) in map_.roads or (not start and end in map_.road_hexes):
        return end, False, False, 1
    if why_barred(map_, mode, end) or why_no_crossing(map_, mode, start, end, first_step):
        return None
    terrain = map_.kind(end)
    hazard = mode in terrain.disables or mode in terrain.sticks
    return end, hazard, hazard or mode in terrain.stops, terrain.cost[mode]
