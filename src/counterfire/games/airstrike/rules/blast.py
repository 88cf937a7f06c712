"""A cruise missile's explosion (O-77 to O-80, AS-4.025, AS-4.035)."""

from collections.abc import Iterator
from math import ceil

from counterfire.engine import Action, Chance, Roll, Rolled, immutable
from counterfire.games.airstrike.rules import combat_results, ground
from counterfire.games.airstrike.rules.combat_results import AUTOMATIC
from counterfire.games.airstrike.rules.losses import destroy
from counterfire.games.airstrike.rules.ogres import TREADS, TreadStrike, WeaponStrike, intact
from counterfire.games.airstrike.rules.strength import submerged
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.structures import StructureStrike
from counterfire.games.airstrike.state import CARGO, INSIDE, Battle, Unit
from counterfire.games.airstrike.values import BlastRow
from counterfire.space.hexes import Hex, distance

RADIUS = 6


def row_of(unit: Unit) -> BlastRow:
    """O-78: a copter counts as a GEV (AS-4.025), and a plane as defence 1 (AS-4.035)."""
    type_ = unit.type
    if type_.building:
        return "building-20" if unit.sp <= 20 else "building-50" if unit.sp <= 50 else "building-over-50"
    if unit.ogre or type_.infantry:
        return "ogre" if unit.ogre else "infantry"
    if unit.copter or type_.mode == "gev" or not type_.defence:
        return "gev"
    return "defence-1" if unit.plane or type_.defence == 1 else "defence-2" if type_.defence == 2 else "defence-3"


def cover(battle: Battle, unit: Unit) -> int:
    """O-79."""
    if unit.flying:
        return 0
    if submerged(battle, unit) or (unit.type.infantry and battle.map.terrain[unit.hex] == "rubble"):
        return 2
    wading = unit.type.infantry and not unit.aboard and battle.map.open_water(unit.hex)
    return 2 if wading else battle.map.kind(unit.hex).blast_cover


def column_at(battle: Battle, row: BlastRow, hexes: int) -> str:
    blow = battle.setting.values.blast.rows[row][hexes - 1] if 1 <= hexes <= RADIUS else "-"
    return {"X": AUTOMATIC, "-": ""}.get(blow, blow)


def strikes_on(battle: Battle, unit: Unit, centre: Hex) -> Iterator[Strike]:
    """O-78, O-80: for a unit outside the explosion's hex. Cargo and garrisons suffer only through what holds them."""
    column = column_at(battle, row_of(unit), distance(centre, unit.hex) + cover(battle, unit))
    if not column or unit.berth in (CARGO, INSIDE):
        return
    if unit.ogre:
        for name in unit.type.weapons:
            yield from [WeaponStrike.at_odds(battle, "blast", unit, column, name)] * intact(unit, name)
        yield from [TreadStrike.at_odds(battle, "blast", unit, column, TREADS)] * ceil(unit.treads / 5)
    elif unit.type.building:
        yield from [StructureStrike.at_odds(battle, "blast", unit, column)] * ceil(unit.sp / 5)
    else:
        yield from [Strike.at_odds(battle, "blast", unit, column)] * unit.squads


@immutable
class Explosion(Action[Battle]):
    """O-77."""

    hex: Hex

    def run(self, battle: Battle) -> None:
        battle.log("explosion", "O-77", hex=self.hex)
        battle.blasts += (self.hex,)
        on_map = [unit for unit in battle.units.values() if unit.hex]
        strikes = [strike for unit in on_map if unit.hex != self.hex for strike in strikes_on(battle, unit, self.hex)]
        for name in [unit.id for unit in sorted(on_map, key=lambda unit: not unit.aboard) if unit.hex == self.hex]:
            destroy(battle, battle.units[name], "O-77")
        battle.scar("cut" if battle.map.terrain[self.hex] == "water" else "crater", f"{self.hex:04d}")
        battle.push(*strikes, *self._shockwaves(battle))

    def _shockwaves(self, battle: Battle) -> Iterator["Shockwave"]:
        map_ = battle.map
        rings: dict[tuple[BlastRow, str], list[Hex]] = {}
        for hex_, name in map_.terrain.items():
            if name in ground.BUILT_UP or hex_ in map_.road_hexes:
                row: BlastRow = "town" if name in ground.BUILT_UP else "road"
                if column := column_at(battle, row, distance(self.hex, hex_)):
                    rings.setdefault((row, column), []).append(hex_)
        return (Shockwave(column, tuple(ring)) for (_, column), ring in sorted(rings.items()))


@immutable
class Shockwave(Chance[Battle]):
    """A die for each town, forest or road hex that the blast attacks on one column."""

    column: str
    hexes: tuple[Hex, ...]

    def roll(self, battle: Battle) -> Roll:
        faces = combat_results.results(battle.setting.values.combat_results, self.column)
        return Roll(faces, len(self.hexes) if len(faces) > 1 else 0)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        results = [rolled.roll.classes[face - 1] for face in rolled.faces] or ["X"] * len(self.hexes)
        scars = []
        for hex_, result in zip(self.hexes, results, strict=True):
            if not battle.map.river_bridge(hex_):
                scars.append(ground.wreck(battle, hex_, result))
            elif result == "X":
                ground.drop_bridge(battle, f"{hex_:04d}")
                scars.append("fallen")
        facts = {"column": self.column, "hexes": len(self.hexes), "wrecked": sum(map(bool, scars))}
        battle.log("shockwave", "O-78", rolled.faces, None, **facts)
