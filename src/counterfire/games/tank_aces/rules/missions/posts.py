"""The finale's squares, who holds their posts, and where their reserves come on (TA-F2, TA-F5)."""

from collections.abc import Sequence

from counterfire.games.tank_aces.layouts import DEPTH
from counterfire.games.tank_aces.rules.markers import holders
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.state import POST, Battle, Marker
from counterfire.space import plane

SQUARE = 24 * plane.INCH
_COLUMNS_TO_500, _COLUMNS_ABOVE_500 = (2, 3, 3, 4), (3, 3, 4, 6)
"""The table's length in squares, for up to two, four, six and eight players."""


def table_length(sides: Sequence[str], points: int, spare_squares: bool) -> int:
    """For players of these sides. A column of squares has room for one of each side."""
    chart = _COLUMNS_TO_500 if points <= 500 else _COLUMNS_ABOVE_500
    columns = chart[(len(sides) - 1) // 2] if spare_squares else 2
    return max(columns, *map(sides.count, sides)) * SQUARE


def posts_held(battle: Battle, side: str) -> list[Marker]:
    """A post is held as any objective is, so never while it is empty or contested."""
    posts = [marker for marker in battle.markers if marker.kind == POST]
    taken = [post for post in posts if battle.setting.side_of(post.owner) == side]
    return [post for post in taken if battle.setting.posts_stay_held or holders(battle, post, side)]


def _serving(battle: Battle, seat: str) -> list[plane.Point]:
    """The posts that bring the player's reserves: those that he holds, and his own until an enemy takes it."""
    side, home = battle.setting.side_of(seat), battle.home(seat)
    own = [post for post in battle.markers if post.kind == POST and post.owner == seat and post.at == home]
    held = [post for post in posts_held(battle, side) if any(t.unit.seat == seat for t in holders(battle, post, side))]
    return [post.at for post in own + held]


def entry_zone(battle: Battle, seat: str) -> Zone:
    """The table edge behind the player's posts. If he has none it is his allies', or else his own square's."""
    own = _serving(battle, seat)
    allied = [at for ally in battle.setting.seats(battle.setting.side_of(seat)) for at in _serving(battle, ally)]
    boxes = []
    for x, y in dict.fromkeys(own or allied or [battle.home(seat)]):
        top = 0 if y < SQUARE else 2 * SQUARE - DEPTH
        boxes.append((x - SQUARE // 2, top, x + SQUARE // 2, top + DEPTH))
    return Zone(tuple(boxes), "TA-F5")
