"""Bombs (AS-4.041 to AS-4.046)."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules.strength import bomb_strength, defence
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.space.hexes import Hex


def why_not_bomb(battle: Battle, plane: Unit, has_flown: bool) -> Refusal | None:
    if not plane.type.bombloads:
        return Refusal(f"{plane.name} carries no bombs.", plane.type.rule)
    if not plane.bombloads:
        return Refusal(f"{plane.name} has dropped all its bombs.", "AS-4.041")
    if not has_flown:
        return Refusal("Bombs fall on a hex that the plane flies into, not on the one it starts from.", "AS-4.042")
    if all(unit.flying for unit in battle.at(plane.hex)):
        return Refusal("Nothing is on the ground here, and bombs do not hurt aircraft.", "AS-4.045")
    return None


def bomb_strikes(battle: Battle, plane: Unit, hex_: Hex) -> list[Strike]:
    """Every ground unit in the hex, friend or foe, takes its own attack at full strength."""
    return [
        Strike("bomb", plane.side, (bomb_strength(battle, plane, unit),), defence(battle, unit))
        for unit in battle.at(hex_)
        if not unit.flying
    ]


def drop_bombload(battle: Battle, plane: Unit) -> None:
    battle.update(plane, bombloads=plane.bombloads - 1)
    battle.push(*bomb_strikes(battle, plane, plane.hex))
