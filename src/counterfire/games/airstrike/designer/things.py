"""Units, zones, objectives and names, as things on the editor's map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from counterfire.gamebase.designing.vocabulary import Handle, Thing
from counterfire.gamebase.scene import Card, Piece, Point, Shape, toward
from counterfire.games.airstrike.rules import zones
from counterfire.games.airstrike.rules.placing import new_unit
from counterfire.games.airstrike.scenario import MapFile, Placement, Side
from counterfire.games.airstrike.set_up import as_listed
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view import geometry, outlines
from counterfire.games.airstrike.view.board import lane
from counterfire.games.airstrike.view.counters import piece_at
from counterfire.games.airstrike.view.geometry import area, centre

_STACK_STEP = 11


def things(battle: Battle, map_file: MapFile) -> Iterator[Thing]:
    """The battle has no units: it is only what they are drawn in."""
    sides = {f"scenario.sides.{n}": side for n, side in enumerate(battle.setting.scenario.sides)}
    for path, side in sides.items():
        yield from _edges(battle, path, side)
    for n, place in enumerate(map_file.places):
        x, y = at = toward(centre(int(place.at)), 180, 22)
        yield Thing(f"ground.places.{n}", place.name, at, grip=f"M{x - 40:g} {y - 12:g}h80v24h-80z")
    for path, side in sides.items():
        yield from _marked_hexes(path, side)
    stacked = Counter[str]()
    for path, side in sides.items():
        waiting = [n for n, unit in enumerate(side.units) if not unit.at]
        for n, unit in enumerate(side.units):
            if unit.at:
                at = toward(centre(int(unit.at)), 45, _STACK_STEP * stacked[unit.at])
                stacked[unit.at] += 1
            else:
                at = geometry.berth(battle.map.grid, side.edge, waiting.index(n), len(waiting))
            piece = _piece(battle, side, unit, at)
            yield Thing(f"{path}.units.{n}", piece.card.title, at, piece)


def _piece(battle: Battle, side: Side, listed: Placement, at: Point) -> Piece:
    if not (type_ := battle.setting.values.units.get(listed.type)):
        return Piece("", at, side.id, "", "?", "", Card(listed.type))
    piece = piece_at(battle, as_listed(new_unit(battle, listed.type, side.id), listed), at)
    notes = {f"turn {listed.arrives}": listed.arrives > 1, "loaded": listed.carries, "landed": listed.landed}
    badge = next((note for note, applies in notes.items() if applies), "")
    card = Card(type_.name, picture=piece.card.picture)
    return replace(piece, id="", caption=type_.name if piece.size else type_.code, card=card, badge=badge)


def _edges(battle: Battle, path: str, side: Side) -> Iterator[Thing]:
    map_ = battle.map
    inward, edge = geometry.inward(side.edge), geometry.berth(map_.grid, side.edge, 0, 1)
    # Units that wait there say the same, and need the room.
    note = [Shape("as-note", text=f"Way in for {side.name}", at=edge)] * all(unit.at for unit in side.units)
    yield Thing(f"{path}.edge", f"{side.name}'s edge", edge, shapes=(*lane(map_, side.edge), *note))
    if side.set_up:
        outline = outlines.zone(zone := frozenset(zones.zone(battle, side.id)))
        front = max(zones.depth_of(battle, side.id, hex_) for hex_ in zone)
        line = sorted(hex_ for hex_ in zone if zones.depth_of(battle, side.id, hex_) == front)
        at = toward(centre(line[len(line) // 2]), inward, geometry.HALF_HEIGHT)
        shapes = (
            Shape("as-zone", outline),
            Shape("as-note", text=f"Set-up area for {side.name}", at=toward(at, inward, -30)),
        )
        depth = Handle("depth", at, "Drag to make it deeper or shallower")
        yield Thing(f"{path}.set_up", "Set-up area", at, shapes=shapes, grip=area(line), handles=(depth,))
    if side.exit:
        way_out = list(map_.grid.along(side.exit.edge))
        at = centre(way_out[len(way_out) // 4])
        shapes = (
            Shape("as-exit", outlines.zone(frozenset(way_out))),
            Shape("as-note", text=f"Way out for {side.name}", at=at),
        )
        yield Thing(f"{path}.exit", "Way out", at, shapes=shapes, grip=area(way_out))


def _marked_hexes(path: str, side: Side) -> Iterator[Thing]:
    for n, objective in enumerate(side.objectives):
        note = f"{objective.name}: {objective.points} points"
        yield _marked(f"{path}.objectives.{n}", objective.name, objective.at, "as-objective", note)
    for n, hex_ in enumerate(side.reinforcements.at if side.reinforcements else ()):
        name = f"Reinforcements on a roll of {n + 1}"
        yield _marked(f"{path}.reinforcements.at.{n}", name, hex_, "as-zone", f"Roll {n + 1}")


def _marked(path: str, name: str, hex_name: str, style: str, note: str) -> Thing:
    outline, at = area([int(hex_name)]), centre(int(hex_name))
    shapes = Shape(style, outline), Shape("as-note", text=note, at=toward(at, 180, 44))
    return Thing(path, name, at, shapes=shapes, grip=outline)
