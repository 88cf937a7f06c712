"""Our own tanks block our shots (F-23). A place is weighed on a table without them, so a plan must allow for it."""

from collections.abc import Iterable

from counterfire.games.tank_aces.bots.veteran.exchange import Stance
from counterfire.games.tank_aces.bots.veteran.field import Foe
from counterfire.games.tank_aces.bots.veteran.options import Option
from counterfire.games.tank_aces.setting import Unit
from counterfire.space import plane
from counterfire.space.plane import Point


class Masking:
    def __init__(self, tank: Unit, foes: Iterable[Foe]) -> None:
        self.radius, self.foes = tank.radius, {foe.team.id: foe.team.at for foe in foes}
        # A tank sees from its flanks too, so a line that only clips a friend's hull is open.
        self.middle = tank.long - tank.wide * 2 // 3, tank.wide * 2 // 3
        self._known: dict[tuple[Point, Point, int], list[str]] = {}

    def stance(self, order: Option, friends: Iterable[Option]) -> Stance:
        """That of the order, without the shots that a friend would stand in the way of."""
        stance, masked = order.stance, list[str]()
        for friend in friends if stance.shots else ():
            if (behind := self._known.get(key := (order.at, friend.at, friend.facing))) is None:
                behind = self._known[key] = self._behind(*key)
            masked += behind
        if not masked:
            return stance
        return stance._replace(shots={name: harm for name, harm in stance.shots.items() if name not in masked})

    def _behind(self, at: Point, friend: Point, facing: int) -> list[str]:
        near = (
            name for name, foe in self.foes.items() if friend != at and plane.off_line(friend, at, foe) < self.radius
        )
        return [name for name in near if plane.rectangle(friend, facing, *self.middle).spans(at, self.foes[name])]
