"""Attacks on hexes and bridges (O-93 to O-96).

Such a target is a hex, `0507`, or a bridge as it is attacked from one end, `0506/0507`.
"""

from collections.abc import Iterator

from counterfire.engine import Json, immutable
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules.combat_results import DESTROYED, UNHARMED, Attack
from counterfire.games.airstrike.rules.losses import destroy_with_passengers
from counterfire.games.airstrike.rules.ogres import WeaponStrike, intact
from counterfire.games.airstrike.rules.ramming import Crash
from counterfire.games.airstrike.rules.strength import Strength
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.values import UnitType
from counterfire.space.hexes import Hex

BUILT_UP = ("town", "forest")
_HEX = UnitType(name="Hex", code="-", rule="O-93", source="base", mode="fixed", defence=1, points=0)


def stand_in(hex_: Hex) -> Unit:
    """Stands for a hex in the rules of range and of who may fire."""
    return Unit(f"{hex_:04d}", _HEX, "", hex_)


def marks(map_: HexMap, hex_: Hex) -> Iterator[str]:
    """What there is to attack in a hex."""
    if map_.terrain[hex_] in BUILT_UP or hex_ in map_.road_hexes:
        yield f"{hex_:04d}"
    for near in map_.neighbours[hex_]:
        if map_.stream_bridge((hex_, near)) or ((hex_, near) in map_.roads and map_.river_bridge(near)):
            yield f"{hex_:04d}/{near:04d}"


def marks_below(map_: HexMap, hex_: Hex) -> list[str]:
    """AS-4.042: what a bomb on the hex attacks. Stream bridges come first, as they would go with a cut road."""
    bridges = [f"{hex_:04d}/{near:04d}" for near in map_.neighbours[hex_] if map_.stream_bridge((hex_, near))]
    return bridges + [mark for mark in marks(map_, hex_) if "/" not in mark]


def bridge_at(map_: HexMap, mark: str) -> str:
    """The hex or hexside of the bridge that a mark names, if it names one."""
    hex_, *beyond = map(int, mark.split("/"))
    if beyond and map_.stream_bridge((hex_, beyond[0])):
        return mark
    hex_ = beyond[0] if beyond else hex_
    return f"{hex_:04d}" if map_.river_bridge(hex_) else ""


def defence(battle: Battle, mark: str) -> Strength:
    figures, bridge = battle.setting.values.figures, bridge_at(battle.map, mark)
    figure = figures.stream_bridge if "/" in bridge else figures.river_bridge if bridge else figures.hex_defence
    return Strength(mark, figure.value)


def wreck(battle: Battle, hex_: Hex, result: str) -> str:
    """O-93: a D damages a town or forest, and a second D or an X makes rubble. Returns the scar, if any."""
    map_ = battle.map
    if map_.terrain[hex_] in BUILT_UP:
        kind = "rubble" if result == "X" or hex_ in map_.damaged else "damaged"
    else:
        kind = "cut" if hex_ in map_.road_hexes else ""
    if kind and result != "NE":
        battle.scar(kind, f"{hex_:04d}")
        return kind
    return ""


def drop_bridge(battle: Battle, place: str, spared: str = "") -> None:
    """O-95: what stands on a river bridge falls with it, and only an Ogre survives."""
    battle.scar("fallen", place)
    for unit in () if "/" in place else battle.at(int(place)):
        if unit.ogre:
            weapons = [name for name in unit.type.weapons for _ in range(intact(unit, name))]
            strikes = (WeaponStrike.at_odds(battle, "collapse", unit, "1-1", name) for name in weapons)
            battle.push(Crash(unit.id, 4, "O-95"), *strikes)
        elif not unit.flying and unit.id != spared:
            destroy_with_passengers(battle, unit, "O-95")


@immutable
class GroundStrike(Strike):
    @property
    def rule(self) -> str:
        return "O-94" if "/" in self.target.of else "O-93"

    def victim(self, battle: Battle) -> Unit:
        return stand_in(int(self.target.of[:4]))

    def stands(self, battle: Battle) -> bool:
        return self.target.of in marks(battle.map, self.victim(battle).hex)

    def attack(self, battle: Battle) -> Attack:
        hex_, faces = self.victim(battle).hex, self.table(battle)
        if bridge_at(battle.map, self.target.of):
            return Attack(tuple("X" if result == "X" else "NE" for result in faces), False)
        return Attack(faces, battle.map.terrain[hex_] not in BUILT_UP or hex_ in battle.map.damaged)

    def suffer(self, battle: Battle, fate: str) -> int:
        if fate == UNHARMED:
            return 0
        if bridge := bridge_at(battle.map, self.target.of):
            drop_bridge(battle, bridge)
        else:
            wreck(battle, self.victim(battle).hex, "X" if fate == DESTROYED else "D")
        return 0

    def wording(self, battle: Battle) -> Json:
        ground = battle.map.terrain[self.victim(battle).hex]
        if bridge := bridge_at(battle.map, self.target.of):
            return {"what": f"the bridge at {bridge}", "only": ["Only an X destroys a bridge", "O-94"]}
        return {"what": f"the {ground if ground in BUILT_UP else 'road'} at {self.target.of}", "harm": "damaged"}
