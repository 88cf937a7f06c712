"""The table, drawn."""

from collections.abc import Iterable, Iterator

from counterfire.gamebase.open_table.drawing import box_path, path, xy
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.scene import Board, Shape
from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane
from counterfire.space.plane import Point

TRAY = 84
_FRAME = 12
_LAYERS = ("hill", "mud", "field", "vineyard", "stream", "river", "track", "road", "wood", "tree-line", "building")


def board(battle: Battle) -> Board:
    ground = battle.setting.ground
    wide, deep = xy(ground.box[2:])
    shapes = [Shape("ta-pasture", box_path(ground.box))]
    for feature in sorted(ground.features, key=lambda own: _LAYERS.index(own.kind) if own.kind in _LAYERS else 9):
        shapes += terrain(feature)
    shapes += [Shape("ta-place", text=place.name, at=xy(point(place.at))) for place in ground.table.places]
    # The surround hides whatever overhangs the table.
    shapes += [Shape("ta-surround", "M-4000-4000h12000v12000h-12000z" + box_path(ground.box))]
    shapes += [Shape("ta-frame", box_path(ground.box))]
    return Board((-_FRAME, -_FRAME, wide + 2 * _FRAME, deep + _FRAME + TRAY), shapes, [], "")


def terrain(feature: Feature) -> Iterator[Shape]:
    corners, kind = feature.region.corners, feature.kind
    style = f"ta-terrain ta-going-{feature.terrain.going} ta-{kind}"
    yield Shape(style, _rounded(corners) if kind in ("hill", "wood", "mud") else path(corners, True))
    centre = plane.middle(feature.region.box)
    if kind == "hill":
        for share in (0.68, 0.36):
            yield Shape("ta-contour", _rounded([plane.between(centre, corner, share) for corner in corners]))
    elif kind in ("field", "vineyard"):
        yield Shape(f"ta-rows ta-{kind}-rows", "".join(map(path, _rows(feature, 45 if kind == "field" else 75))))
    elif kind == "building" and len(corners) == 4:
        left, right = plane.between(corners[0], corners[3], 0.5), plane.between(corners[1], corners[2], 0.5)
        yield Shape("ta-roof", path((left, right, corners[2], corners[3]), True))
    elif kind in ("wood", "tree-line"):
        yield from (Shape("", symbol="ta-tree", at=xy(at)) for at in _trees(feature))
    elif feature.line and kind in ("road", "track", "stream", "river"):
        yield Shape(f"ta-{kind}-line", path(feature.line))


def _rounded(corners: Iterable[Point]) -> str:
    points = [xy(corner) for corner in corners]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(points, points[1:] + points[:1], strict=True)]
    curves = (f"Q{c[0]:g} {c[1]:g} {m[0]:g} {m[1]:g}" for c, m in zip(points, middles, strict=True))
    return f"M{middles[-1][0]:g} {middles[-1][1]:g}{''.join(curves)}Z"


def _rows(feature: Feature, apart: int) -> Iterator[tuple[Point, Point]]:
    box = feature.region.box
    centre, reach = plane.middle(box), round(plane.distance(box[:2], box[2:]))
    for offset in range(-reach // 2, reach // 2, apart):
        start, end = (plane.step(centre, feature.turned, offset, side) for side in (-reach, reach))
        for near, far in feature.region.spans(start, end):
            yield plane.between(start, end, near + 20 / reach), plane.between(start, end, far - 20 / reach)


def _trees(feature: Feature) -> list[Point]:
    if feature.line:
        return [plane.cut_short(feature.line, far)[-1] for far in range(40, plane.length(feature.line), 105)]
    west, north, east, south = feature.region.box
    grid = ((x + y * 7 % 61, y + x * 11 % 53) for y in range(north, south, 115) for x in range(west, east, 125))
    return [at for at in grid if feature.region.holds(at)][:400]
