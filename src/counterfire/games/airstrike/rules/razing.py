"""Choosing a hex or bridge to fire at, or a road to cut (O-93, O-94, O-96)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Refusal, immutable
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ground, targets
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex


@lru_cache(maxsize=16)
def _marks(map_: HexMap) -> dict[Hex, list[str]]:
    return {hex_: marks for hex_ in map_.grid if (marks := list(ground.marks(map_, hex_)))}


def options(battle: Battle, side: str) -> Iterator[str]:
    yield from (f"cut {unit.id}" for unit in battle.force(side) if not why_not_cut(battle, unit))
    guns = targets.ready_guns(battle, side, None)
    for hex_, marks in _marks(battle.map).items() if guns else ():
        if targets.bearing_on(battle, guns, ground.stand_in(hex_), None):
            yield from (f"target {mark}" for mark in marks)


def why_not_raze(battle: Battle, side: str) -> Refusal | None:
    if not battle.setting.terrain_damage:
        return Refusal("Terrain and bridges can be attacked only with the option terrain_damage.", "O-93")
    return None if any(options(battle, side)) else Refusal("No town, forest, road or bridge is in range.", "O-93")


def why_not_cut(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.hex not in battle.map.road_hexes or unit.flying or battle.map.river_bridge(unit.hex):
        return Refusal("A unit cuts the road that it stands on, unless that is a river bridge.", "O-96")
    if unit.fired or unit.type.building or not any(not arm.overrun_only for arm in unit.type.weapons.values()):
        return Refusal(f"{unit.name} must give up a whole attack to cut the road.", "O-96")
    return targets.why_unable(battle, unit, None)


@immutable
class Raze(Order):
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick a town, forest, road or bridge to fire at."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        return list(options(battle, seat))

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, _, name = choice.partition(" ")
        if verb == "cut":
            unit = own_unit(battle, seat, name)
            return unit if isinstance(unit, Refusal) else why_not_cut(battle, unit)
        return None if choice in options(battle, seat) else Refusal("Nothing there can be wrecked from here.", "O-93")

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, name = choice.partition(" ")
        if verb == "target":
            battle.push(Volley.declare(battle, seat, name))
            return
        unit = battle.units[name]
        every = tuple(weapon for weapon, arm in unit.type.weapons.items() for _ in range(arm.barrels * unit.squads))
        battle.update(unit, fired=every, used=unit.used + every)
        ground.scar(battle, "cut", f"{unit.hex:04d}")
        battle.log("cut", "O-96", side=seat, unit=name, hex=unit.hex)
