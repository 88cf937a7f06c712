"""Seeded tables with the terrain of Lorraine (TA-B16)."""

from counterfire.gamebase.open_table import generator
from counterfire.games.tank_aces.scenario import Place, TableFile


def generate(seed: int, long: int, deep: int, mud: bool = False) -> TableFile:
    land = generator.generate(seed, long, deep, mud)
    village = Place(name=land.village, at=land.name_at)
    return TableFile(name=f"Lorraine, table {seed}", features=land.features, places=(village,))
