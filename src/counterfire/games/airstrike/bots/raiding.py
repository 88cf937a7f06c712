"""Wrecking towns and bridges for points, and getting away in time."""

from functools import lru_cache

from counterfire.games.airstrike.bots.worth import strike_worth
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import bombs, spoils
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex, within

STAND_OFF = 2
"""The range of the guns that raiders mostly have."""


def sites(battle: Battle, side: str) -> tuple[Hex, ...]:
    return tuple(site.hex for site in spoils.standing(battle, side))


def firing_places(battle: Battle, side: str) -> tuple[Hex, ...]:
    """Open ground in range of something that is worth points. There is none if the terrain cannot be attacked."""
    if not (battle.setting.terrain_damage and (marks := sites(battle, side))):
        return ()
    posts = tuple(unit.hex for unit in battle.enemies(side) if unit.type.command_post)
    return _around(battle.map, marks + posts)


@lru_cache(maxsize=64)
def _around(map_: HexMap, marks: tuple[Hex, ...]) -> tuple[Hex, ...]:
    near = {hex_ for mark in marks for hex_ in within(mark, STAND_OFF) if hex_ in map_.terrain}
    return tuple(sorted(hex_ for hex_ in near.difference(marks) if "gev" not in map_.kind(hex_).stops))


def load_worth(battle: Battle, plane: Unit, hex_: Hex) -> float:
    if not battle.setting.side(plane.side).spoils:
        return 0
    return sum(strike_worth(battle, strike) for strike in bombs.terrain_strikes(battle, plane, hex_))


def best_volley(battle: Battle, side: str) -> Volley | None:
    """The attack on a town or bridge that earns most for its strength."""
    best, best_rate = None, 0.0
    for site in spoils.standing(battle, side):
        volley = Volley(side, site.mark)
        for gun in volley.with_everyone(battle).guns:
            volley = volley.joined([gun])
            gain = sum(strike_worth(battle, strike) for strike in volley.strikes(battle))
            if (rate := gain / (1 + volley.main_strike(battle).strength)) > best_rate:
                best, best_rate = volley, rate
    return best
