"""A side's points by kind of unit, and what a gun usually earns against them. Most orders change neither."""

from functools import lru_cache

from counterfire.games.airstrike.bots.veteran.kinds import Kind, kind_of
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex

_USUAL_TARGET, _BEST_TARGET = 12, 7
"""The most points that a target counts for, in judging what a gun usually earns."""


class Census:
    def __init__(self, shares: tuple[tuple[Kind, int], ...], open_ground: Hex) -> None:
        self.shares, self.open_ground = shares, open_ground
        self._punches: dict[Kind, list[float]] = {}

    def punch(self, battle: Battle, unit: Unit, kind: Kind) -> list[float]:
        """The points that each arm of a unit of this kind usually earns by an attack on the side."""
        if kind not in self._punches:
            mean, most = [0.0] * len(kind.arms), [0.0] * len(kind.arms)
            whole = sum(share for _, share in self.shares)
            for foe, share in self.shares if kind.arms else ():
                target = foe.unit.type
                points = target.points if target.treads else min(_USUAL_TARGET, target.points * foe.unit.squads)
                for number, (harm, _) in enumerate(kind.effects(battle, unit, foe, self.open_ground)):
                    mean[number] += harm * points * share / whole
                    most[number] = max(most[number], harm * (points if target.treads else min(points, _BEST_TARGET)))
            self._punches[kind] = [(2 * usual + best) / 3 for usual, best in zip(mean, most, strict=True)]
        return self._punches[kind]


_shared = lru_cache(maxsize=16)(Census)


def census(battle: Battle, side: str, open_ground: Hex) -> Census:
    known, key = battle.side_memos[side], ("census", battle.map)
    found: Census = known.get(key) or known.setdefault(key, _shared(_shares(battle, side), open_ground))
    return found


def _shares(battle: Battle, side: str) -> tuple[tuple[Kind, int], ...]:
    """Only a unit that has changed since the last count is looked at again."""
    counted, shares = _counted(battle.setting, battle.map), dict[Kind, int]()
    for unit in battle.force(side):
        entry = counted.get(unit.id)
        if not entry or entry[0] is not unit:
            counts = not unit.aboard and victory.in_the_fight(unit)
            entry = counted[unit.id] = unit, kind_of(battle, unit), (unit.points * unit.squads + 1) * counts
        if entry[2]:
            shares[entry[1]] = shares.get(entry[1], 0) + entry[2]
    return tuple(shares.items())


@lru_cache(maxsize=8)
def _counted(setting: Setting, map_: HexMap) -> dict[str, tuple[Unit, Kind, int]]:
    """Each unit as it was last counted, with its kind and its share."""
    return {}
