"""Choosing a hex or bridge to fire at, or a road to cut (O-93, O-94, O-96)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import ground, targets
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import OFF_MAP, Battle, Unit
from counterfire.space.hexes import Hex, parse


@lru_cache(maxsize=16)
def _marks(map_: HexMap) -> dict[Hex, list[str]]:
    return {hex_: marks for hex_ in map_.grid if (marks := list(ground.marks(map_, hex_)))}


def why_not_raze(battle: Battle) -> Refusal | None:
    if not battle.setting.terrain_damage:
        return Refusal("Terrain and bridges can be attacked only with the option terrain_damage.", "O-93")
    if any(Raze().allows(battle, choice) for choice in Raze().candidates(battle)):
        return None
    return Refusal("No town, forest, road or bridge is in range.", "O-93")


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

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"cut {unit.id}" for unit in battle.force(battle.side))
        for marks in _marks(battle.map).values() if targets.ready_guns(battle, battle.side, None) else ():
            yield from (f"target {mark}" for mark in marks)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        verb, name = words[0], " ".join(words[1:])
        if verb == "cut":
            unit = own_unit(battle, battle.side, name)
            return unit if isinstance(unit, Refusal) else why_not_cut(battle, unit)
        is_mark = verb == "target" and name in _marks(battle.map).get(parse(name[:4]) or OFF_MAP, ())
        if is_mark and targets.guns_on(battle, battle.side, name, None):
            return None
        return Refusal("Nothing there can be wrecked from here.", "O-93")

    def carry_out(self, battle: Battle, words: Words) -> None:
        verb, name = words
        if verb == "target":
            battle.push(Volley.declare(battle, battle.side, name))
            return
        unit = battle.units[name]
        every = tuple(weapon for weapon, arm in unit.type.weapons.items() for _ in range(arm.barrels * unit.squads))
        battle.update(unit, fired=every, used=unit.used + every)
        battle.scar("cut", f"{unit.hex:04d}")
        battle.log("cut", "O-96", side=unit.side, unit=name, hex=unit.hex)
