"""What a battle adds to the map: scars, clouds, objectives and exit edges."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Point, Shape, line_through, toward
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules.exits import reward
from counterfire.games.airstrike.scenario import Exit, Side
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view import geometry
from counterfire.games.airstrike.view.board import span
from counterfire.games.airstrike.view.geometry import area, centre, midway


def marks(battle: Battle) -> list[Shape]:
    clouds = [Shape("as-cloud", area(sorted({hex_ for hex_, _ in battle.clouds})))] if battle.clouds else []
    return [*clouds, *_goals(battle)]


def scars(map_: HexMap) -> Iterator[Shape]:
    """Drawn from how the map differs from the printed one."""
    if not map_.scars:
        return
    intact = map_.intact
    for hex_, kind in map_.terrain.items():
        if kind != intact.terrain[hex_]:
            yield Shape(f"ground as-scar {'rubble' if kind == 'crater' else kind}", area([hex_]))
            yield Shape("as-scar", symbol=f"terrain-{kind}", at=centre(hex_))
        elif hex_ in map_.damaged or (hex_ in intact.road_hexes and hex_ not in map_.road_hexes):
            yield Shape("as-scar", symbol="as-fire" if hex_ in map_.damaged else "as-cut", at=centre(hex_))
    for start, end in sorted((intact.roads & intact.streams) - map_.roads):
        if start < end and (start, end) not in map_.pontoons:
            yield Shape("as-scar", symbol="as-cut", at=midway(centre(start), centre(end)))
    built = "".join(span(start, end) for start, end in sorted(map_.pontoons | (map_.roads - intact.roads)))
    yield Shape("bridge as-scar", built)


def _goals(battle: Battle) -> Iterator[Shape]:
    worth: dict[int, list[str]] = {}
    for side in battle.setting.scenario.sides:
        for objective in side.objectives:
            worth.setdefault(int(objective.at), []).append(f"{objective.points} points for {side.name}")
        if side.exit:
            yield from _exit(battle, side, side.exit)
    for hex_, notes in worth.items():
        yield Shape("as-objective", area([hex_]))
        yield Shape("as-note", text=", ".join(notes), at=toward(centre(hex_), 180, 36))


def _exit(battle: Battle, side: Side, way: Exit) -> Iterator[Shape]:
    width, height = geometry.size(battle.map.grid)
    across = way.edge in ("north", "south")
    off = {"north": -14, "south": height + 14, "west": -14, "east": width + 14}[way.edge]
    ends: list[Point] = [(0, off), (width, off)] if across else [(off, 0), (off, height)]
    points = f": {reward(battle, side.id)} points each" if way.rewards else ""
    yield Shape("as-exit", line_through(ends))
    at = toward(midway(ends[0], midway(*ends)), 180 + geometry.inward(way.edge), 24)
    yield Shape("as-note", text=f"Exit for {side.name}{points}", at=at, angle=0 if across else -90)
