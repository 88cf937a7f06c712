"""The finale's squares, and where their reserves come on (TA-F2, TA-F5)."""

from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.reserves import DEPTH
from counterfire.games.tank_aces.state import POST, Battle
from counterfire.space import plane

SQUARE = 24 * plane.INCH


def entry_zone(battle: Battle, seat: str) -> Zone:
    """The table edge behind the player's posts. If he holds none it is his allies', or else his own square's."""
    posts, side = [marker for marker in battle.markers if marker.kind == POST], battle.setting.side_of(seat)
    own = [post.at for post in posts if post.owner == seat]
    allied = [post.at for post in posts if battle.setting.side_of(post.owner) == side]
    boxes = []
    for x, y in own or allied or [plane.middle(battle.areas[seat][0])]:
        top = 0 if y < SQUARE else 2 * SQUARE - DEPTH
        boxes.append((x - SQUARE // 2, top, x + SQUARE // 2, top + DEPTH))
    return Zone(tuple(boxes), "TA-F5")
