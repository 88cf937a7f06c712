"""Lasers' lines of fire, and when they may shoot (O-82 to O-86)."""

from itertools import pairwise

from counterfire.engine import Refusal
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex


def why_dark(battle: Battle, laser: Unit, attacking: bool) -> Refusal | None:
    least = battle.setting.values.figures.laser_damaged.value
    if laser.type.building and laser.sp <= least:
        return Refusal(f"{laser.name} is damaged: at {least} SP or less it cannot fire.", "O-86")
    if attacking and 0 < laser.busy == battle.player_turn:
        return Refusal(f"{laser.name} fired in the enemy's turn, so it cannot attack in this one.", "O-85")
    return None


def why_screened(map_: HexMap, beam: str, start: Hex, target: Unit) -> Refusal | None:
    """Nothing low hides what flies."""
    if target.flying:
        return None
    if beam == "tower":
        hidden = map_.kind(target.hex).blocks_lasers
        return Refusal(f"A laser tower cannot attack into {map_.terrain[target.hex]}.", "O-83") if hidden else None
    line = [(start,), *hexes.between(start, target.hex), (target.hex,)]
    for crossing in line[1:-1]:
        if all(hex_ in map_.grid and _blocks(map_, hex_) for hex_ in crossing):
            return Refusal(f"The {map_.terrain[crossing[0]]} at {crossing[0]:04d} blocks the laser.", "O-82")
    for here, beyond in pairwise(line):
        if all((one, other) in map_.ridges for one in here for other in beyond):
            return Refusal(f"The ridge at {here[0]:04d} blocks the laser.", "O-82")
    return None


def _blocks(map_: HexMap, hex_: Hex) -> bool:
    """A crater is ringed by ridges."""
    return map_.kind(hex_).blocks_lasers or map_.terrain[hex_] == "crater"
