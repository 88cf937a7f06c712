"""Points for wrecked towns and bridges (O-108)."""

from functools import lru_cache
from typing import NamedTuple

from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import Spoils
from counterfire.games.airstrike.state import Battle
from counterfire.space.hexes import Hex


class Site(NamedTuple):
    name: str
    mark: str
    """Its name as a target."""
    points: int

    @property
    def hex(self) -> Hex:
        """A stream bridge is reckoned to be in the first of its two."""
        return int(self.mark[:4])


def standing(battle: Battle, side: str) -> tuple[Site, ...]:
    """What the side would still score for."""
    terms = battle.setting.side(side).spoils
    return _sites(battle.map, terms) if terms else ()


def wrecked(battle: Battle, side: str) -> list[Site]:
    """It scores whoever did the harm, and a bridge that is built again scores no longer."""
    terms, left = battle.setting.side(side).spoils, standing(battle, side)
    return [site for site in _sites(battle.map.intact, terms) if site not in left] if terms else []


@lru_cache(maxsize=64)
def _sites(map_: HexMap, terms: Spoils) -> tuple[Site, ...]:
    """Those of the printed map that still stand."""
    printed = map_.intact
    towns = [hex_ for hex_, kind in map_.terrain.items() if kind == "town"]
    rivers = [hex_ for hex_ in sorted(printed.road_hexes) if map_.river_bridge(hex_)]
    streams = [side for side in sorted(printed.roads & printed.streams) if map_.stream_bridge(side)]
    sites = (
        *(Site("a town", f"{hex_:04d}", terms.town) for hex_ in towns),
        *(Site("a river bridge", f"{hex_:04d}", terms.river_bridge) for hex_ in rivers),
        *(Site("a stream bridge", f"{a:04d}/{b:04d}", terms.stream_bridge) for a, b in streams if a < b),
    )
    return tuple(site for site in sites if site.points)
