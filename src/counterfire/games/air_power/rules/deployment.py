"""Setting up (C-35). Chance shuffles the Blinds and hides the units, so reading the scenario tells nothing."""

from collections.abc import Iterator
from functools import lru_cache

from counterfire.engine import Chance, Refusal, Roll, Rolled, Step, draw, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.ground import OUTWARD, Ground
from counterfire.games.air_power.rules.questions import OFF_TABLE, SideQuestion, not_a_place, not_yours
from counterfire.games.air_power.scenario import Edge
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point


def steps(battle: Battle) -> Iterator[Step[Battle]]:
    for side in reversed(battle.setting.sides):
        blinds = tuple(blind.id for blind in battle.blinds.values() if blind.side == side)
        yield from (ShuffleBlind(blinds[start:]) for start in range(len(blinds) - 1))
        yield from (FindCover(side, name) for name in battle.armies[side].hiding)
        yield Deploy(side)


def why_not_place(battle: Battle, piece: Unit | Blind, at: Point) -> Refusal | None:
    side, ground = battle.setting.sides[piece.side], battle.ground
    hidden = isinstance(piece, Unit) and piece.id in battle.armies[side.id].hiding
    if not ground.holds(at):
        return OFF_TABLE
    if ground.from_edge(side.edge, at) > (depth := side.hide if hidden else side.deploy) * INCH:
        return Refusal(f'{piece.name} sets up within {depth}" of the {side.edge} edge.', "C-35")
    if hidden and isinstance(piece, Unit) and ground.cover(at, piece.type.vehicle) == "none":
        return Refusal("A hidden unit starts in cover.", "C-40")
    if other := battle.in_the_way(at, piece.id):
        return Refusal(f"{other.name} is in the way.", "C-1")
    return None


def hiding_places(battle: Battle, unit: Unit) -> tuple[Point, ...]:
    side = battle.setting.sides[unit.side]
    return _hiding_places(battle.ground, side.edge, side.hide * INCH, unit.type.vehicle, len(side.hidden))


@lru_cache(maxsize=32)
def _hiding_places(ground: Ground, edge: Edge, depth: int, vehicle: bool, wanted: int) -> tuple[Point, ...]:
    """A sample of the cover: if there are enough, only places with a view toward the enemy."""
    places = [at for at in cover_places(ground, vehicle) if ground.from_edge(edge, at) <= depth]
    with_view = [at for at in places if ground.sees(at, plane.step(at, OUTWARD[edge], -6 * INCH))]
    return tuple(with_view if len(with_view) >= wanted else places)


@lru_cache(maxsize=16)
def cover_places(ground: Ground, vehicle: bool) -> tuple[Point, ...]:
    """Places in cover, 2" apart."""
    places: dict[Point, None] = {}
    for feature in ground.features.values():
        west, north, east, south = feature.region.box
        across, down = (
            range(low + min(INCH, (high - low) // 2), high, 2 * INCH) for low, high in ((west, east), (north, south))
        )
        if feature.terrain.cover != "none":
            places |= {(x, y): None for x in across for y in down if feature.region.holds((x, y))}
    return tuple(at for at in places if ground.holds(at) and ground.cover(at, vehicle) != "none")


def _place(battle: Battle, piece: Unit | Blind, at: Point) -> None:
    if isinstance(piece, Unit) and piece.id in battle.armies[piece.side].hiding:
        units = battle.in_hiding(piece.side)
        battle.hide(piece.side, tuple(unit.but(at=at) if unit.id == piece.id else unit for unit in units))
        battle.log("hide", "C-40", seen_by=(piece.side,), unit=piece.id, at=list(at))
    else:
        battle.put(piece.but(at=at))
        battle.log("place", "C-35", unit=piece.id, at=list(at))


@immutable
class ShuffleBlind(Chance[Battle]):
    """The first of these Blinds swaps what it holds with any of them."""

    blinds: tuple[str, ...]

    def roll(self, battle: Battle) -> Roll:
        return draw(self.blinds)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        one, other = battle.blinds[self.blinds[0]], battle.blinds[rolled.only]
        battle.put(one.but(units=other.units))
        battle.put(other.but(units=one.units))


@immutable
class FindCover(Chance[Battle]):
    side: str
    unit: str

    def roll(self, battle: Battle) -> Roll:
        units = {unit.id: unit for unit in battle.in_hiding(self.side)}
        taken = {unit.at for unit in units.values()}
        return draw(plane.write_point(at) for at in hiding_places(battle, units[self.unit]) if at not in taken)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        unit, at = battle.own(self.side, self.unit), plane.read_point(rolled.only)
        assert unit
        assert at
        _place(battle, unit, at)


@immutable
class Deploy(SideQuestion):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Set up: drag your pieces where you want them, or take them as they stand."

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield "ready"
        for piece in (piece for piece in battle.pieces() if piece.side == self.side):
            for angle in (90, 270):
                at = battle.ground.clamped(plane.step(piece.at, battle.setting.forward(self.side) + angle, 3 * INCH))
                yield f"place {piece.id} {plane.write_point(at)}"
        for unit in battle.in_hiding(self.side):
            yield f"place {unit.id} {plane.write_point(unit.at)}"

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["ready"]:
                return None
            case ["place", name, place]:
                if not (piece := battle.own(self.side, name)) or name in battle.reserves:
                    return not_yours("C-35")
                return why_not_place(battle, piece, at) if (at := plane.read_point(place)) else not_a_place(place)
        return self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["ready"]:
            battle.log("ready", "C-35", side=self.side)
        elif (piece := battle.own(self.side, words[1])) and (at := plane.read_point(words[2])):
            _place(battle, piece, at)
            battle.push(self)
