"""Open ground that has been fought over with nuclear shells. It is only scenery."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Point, Shape, toward
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.view.geometry import centre
from counterfire.games.airstrike.view.outlines import noise, polygon, shaken


def is_waste(map_: HexMap) -> bool:
    return set(map_.terrain.values()) == {"clear", "crater"}


def scars(map_: HexMap) -> Iterator[Shape]:
    craters = [centre(hex_) for hex_, kind in map_.terrain.items() if kind == "crater"]
    plain = [shaken(centre(hex_), 22) for hex_, kind in map_.terrain.items() if kind == "clear"]
    yield Shape("as-ash", "".join(_splash(at, 26, 44, 11) for at in plain if noise(at, 4) < 0.3))
    burnt = [at for at in plain if noise(at, 5) < 0.14]
    for size in (1, 0.65):
        blasts = [_splash(at, 46 * size, 125 * size, 44) for at in craters]
        yield Shape("as-scorch", "".join(blasts + [_splash(at, 14 * size, 40 * size, 24) for at in burnt]))
    cracks = "".join(_crack(at, 360 * noise(at, 6), 6) for at in plain if noise(at, 7) < 0.3)
    yield Shape("as-crack lip", cracks)
    yield Shape("as-crack", cracks)
    fissures = (_crack(toward(at, way, 24), way, 4) for at in craters for way in _ways(at))
    yield Shape("as-embers", "".join(fissures))
    holes = "".join(_hole(at) for at in (*burnt, *(shaken(at, 18) for at in plain if noise(at, 8) < 0.4)))
    yield Shape("as-shell-hole lip", holes)
    yield Shape("as-shell-hole", holes)


def _ways(at: Point) -> list[float]:
    return [90 * (quarter + noise(at, quarter)) for quarter in range(4)]


def _splash(at: Point, least: float, most: float, corners: int) -> str:
    """A ragged patch, with every other corner thrown outward."""
    reaches = (least + (most - least) * noise(at, n) * (1 if n % 2 else 0.3) for n in range(corners))
    return polygon(toward(at, 360 * n / corners, reach) for n, reach in enumerate(reaches))


def _crack(start: Point, bearing: float, bends: int) -> str:
    line = [start]
    for bend in range(bends):
        line.append(toward(line[-1], bearing + 110 * (noise(start, bend) - 0.5), 7 + 9 * noise(line[-1])))
    fork = [line[2], toward(line[2], bearing + 60, 10), toward(line[2], bearing + 40, 21)]
    return "".join(polygon(each).removesuffix("Z") for each in (line, fork))


def _hole(at: Point) -> str:
    radius = 2 + round(3 * noise(at, 9))
    return f"M{at[0] - radius:.0f} {at[1]:.0f}a{radius} {radius} 0 1 1 0 .1z"
