"""The places on a table that are worth standing in, and where each can be seen from.

Sight is slow to trace. So teams stop only at these places, the enemy is expected only at a coarser grid of lookouts,
and what has been traced is kept. A set of lookouts is a whole number with a bit for each.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from counterfire.games.tank_aces.ground import Feature, Ground
from counterfire.games.tank_aces.rules.sight import BLOCKED, CLEAR, CONCEALED, over_terrain
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane
from counterfire.space.plane import INCH, Box, Point

HULLS = 240
"""What two hulls take off the distance between their centres."""
_FINE, _COARSE = 2 * INCH, 4 * INCH
_SHORT_MOVE = 6 * INCH
_ALONG_COVER = 3 * INCH
_OUTSIDE = {"tall-area": -60, "conceals": -60, "tall-line": 70, "blocks": 170}
"""How far outside the rim of each kind of cover a team stands to use it."""
_RIM = 150
_ABEAM = 45
"""A tank whose centre is no farther ahead of another's than this is wholly behind its front."""


class Chart:
    def __init__(self) -> None:
        self.lookouts: list[Point] = []
        self.cover: list[Point] = []
        self._fine: list[Point] = []
        self._known: frozenset[Point] = frozenset()
        self._views: dict[Point, tuple[int, int, int]] = {}
        self._circles: dict[tuple[Point, int], int] = {}
        self._flanks: dict[tuple[Point, int], int] = {}

    def survey(self, ground: Ground) -> None:
        west, north, east, south = ground.box
        inland = west + _RIM, north + _RIM, east - _RIM, south - _RIM

        def usable(at: Point) -> bool:
            walls = ground.walls.near(at, at, _RIM)
            return plane.box_holds(inland, (*at, *at)) and all(wall.region.distance_to(at) >= _RIM for wall in walls)

        self._fine = list(filter(usable, _grid(ground.box, _FINE)))
        self.cover = [at for feature in ground.features for at in _cover(feature, self._fine) if usable(at)]
        self._known = frozenset((*self._fine, *self.cover))
        self.lookouts = list(filter(usable, _grid(ground.box, _COARSE)))

    def places(self, start: Point, far: float) -> list[Point]:
        """Those within a move. A short move is planned on a finer grid."""
        (x, y), grid = start, self._fine if far <= _SHORT_MOVE else self.lookouts
        near = (at for at in (*self.cover, *grid) if (at[0] - x) ** 2 + (at[1] - y) ** 2 <= far * far)
        return list(dict.fromkeys(near))

    def around(self, at: Point) -> list[Point]:
        """The nine places of the fine grid that are nearest to a point."""
        x, y = on_grid(at, _FINE)
        near = product((x - _FINE, x, x + _FINE), (y - _FINE, y, y + _FINE))
        return [own for own in near if own in self._known]

    def charted(self, at: Point) -> Point:
        """The point itself if it is one of the places, and otherwise the nearest on the fine grid."""
        return at if at in self._known else on_grid(at, _FINE)

    def within(self, at: Point, far: int) -> int:
        """The lookouts within a range of a charted point."""
        if (found := self._circles.get((at, far))) is None:
            (x, y), most = at, (far + HULLS) ** 2
            near = (bit for bit, own in enumerate(self.lookouts) if (own[0] - x) ** 2 + (own[1] - y) ** 2 <= most)
            found = self._circles[at, far] = sum(1 << bit for bit in near)
        return found

    def abeam(self, at: Point, facing: int) -> int:
        """The lookouts that have the side armour of a tank at a charted point."""
        if (found := self._flanks.get((at, facing))) is None:
            (x, y), (east, south) = at, plane.step((0, 0), facing, 1000)
            line = x * east + y * south + _ABEAM * 1000
            behind = (bit for bit, own in enumerate(self.lookouts) if own[0] * east + own[1] * south < line)
            found = self._flanks[at, facing] = sum(1 << bit for bit in behind)
        return found

    def best_view(self, battle: Battle, at: Point, lookouts: int) -> int:
        """How well a charted point is seen from the best of these lookouts."""
        traced, clear, seen = self._views.get(at, (0, 0, 0))
        while not lookouts & clear and (untraced := lookouts & ~traced):
            number = untraced.bit_length() - 1
            view, bit = _view_of(battle, self.lookouts[number], at), 1 << number
            traced, clear, seen = traced | bit, clear | bit * (view == CLEAR), seen | bit * (view != BLOCKED)
            self._views[at] = traced, clear, seen
        return CLEAR if lookouts & clear else CONCEALED if lookouts & seen else BLOCKED


def _view_of(battle: Battle, start: Point, end: Point) -> int:
    return over_terrain(battle, start, end, plane.distance(start, end) - HULLS <= battle.length("wood-sight"))


def is_abeam(at: Point, facing: int, gunner: Point) -> bool:
    return plane.ahead_of(at, facing, gunner) < _ABEAM


def on_grid(at: Point, size: int) -> Point:
    return (at[0] + size // 2) // size * size, (at[1] + size // 2) // size * size


def _grid(box: Box, size: int) -> Iterator[Point]:
    return ((x, y) for x, y in product(range(_FINE, box[2], size), range(_FINE, box[3], size)))


def _cover(feature: Feature, grid: list[Point]) -> Iterator[Point]:
    """Places along the rim of a wood, crop, tree line or building, and on top of a hill."""
    region = feature.region
    if feature.terrain.sight == "crest":
        on_it = (at for at in grid if region.holds(at))
        yield from (at for at in on_it if not any(plane.off_line(at, *edge) < _RIM for edge in region.edges))
    elif outside := _OUTSIDE.get(feature.terrain.sight):
        rim = (*region.corners, region.corners[0])
        for far in range(_ALONG_COVER // 2, plane.length(rim), _ALONG_COVER):
            corner, at = plane.cut_short(rim, far)[-2:]
            sides = (plane.step(at, plane.bearing(corner, at), 0, by) for by in (outside, -outside))
            yield from [side for side in sides if region.holds(side) == (outside < 0)][:1]


@lru_cache(maxsize=4)
def _shared(outline: object) -> Chart:
    """It is filled when it is first needed, and battles on the same table share it."""
    return Chart()


@lru_cache(maxsize=4)
def _outline(ground: Ground) -> object:
    return ground.box, tuple((own.terrain.sight, own.terrain.going, own.region.corners) for own in ground.features)


def chart_of(battle: Battle) -> Chart:
    ground = battle.setting.ground
    chart = _shared((_outline(ground), battle.length("wood-edge"), battle.length("wood-sight")))
    if not chart.lookouts:
        chart.survey(ground)
    return chart
