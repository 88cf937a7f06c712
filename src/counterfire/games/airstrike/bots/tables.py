"""Looking up many hexes at once, since a loop over them is most of the bot's work."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import count
from operator import itemgetter
from typing import Any

from counterfire.space.hexes import Grid, Hex, Zone, as_zone

Picker = Callable[[Any], Sequence[Any]]
Sheet = tuple[bytes, Sequence[float]]
"""A value for every hex: a code for each, such as its distance from somewhere, and a value for each code."""

MOST_VALUES = 127


def picker(keys: Sequence[int]) -> Picker:
    """Gives the entries of a table under these keys."""
    if len(keys) > 1:
        return itemgetter(*keys)
    return partial(_few, keys)


def _few(keys: Sequence[int], table: Any) -> Sequence[Any]:
    return (table[keys[0]],) if keys else ()


class Places:
    """A list of hexes, as offsets from an origin. A hex far off the map may wrap round and be read as another."""

    __slots__ = ("origin", "pick", "shifts", "zone")

    def __init__(self, shifts: Sequence[int], origin: Hex, pick: Picker, zone: Zone) -> None:
        self.shifts, self.origin, self.pick, self.zone = shifts, origin, pick, zone

    @classmethod
    def of(cls, shifts: Sequence[int], origin: Hex = 0) -> "Places":
        return cls(shifts, origin, picker(shifts), as_zone([origin + shift for shift in shifts] if origin else shifts))

    def around(self, origin: Hex) -> "Places":
        return Places(self.shifts, origin, self.pick, self.zone << origin >> self.origin)

    def read(self, by_hex: bytes) -> Sequence[int]:
        return self.pick(by_hex[self.origin :] + by_hex[: self.origin] if self.origin else by_hex)

    def values(self, sheet: Sheet) -> Sequence[float]:
        codes, table = sheet
        return picker(self.read(codes))(table)


def highest(grid: Grid, sheets: list[Sheet], off_map: float) -> Sheet:
    """The highest value that any sheet gives each hex. A sheet's last value also serves for all greater codes.

    The sheets may hold `MOST_VALUES` values in all. Each value's rank is one byte of a long number, so a few
    subtractions compare the whole map.
    """
    values = sorted({value for _, table in sheets for value in table})
    rank, (size, on_map, top_bits), best = dict(zip(values, count(1))), _lanes(grid), 0
    for codes, table in sheets:
        ranks = bytes([rank[value] for value in table])
        # Each byte keeps its top bit only if this sheet is no lower there, and the rest is then its lead.
        lead = (int.from_bytes(codes[:size].translate(ranks.ljust(256, ranks[-1:])), "little") | top_bits) - best
        higher = lead & top_bits
        best += lead & (higher - (higher >> 7))
    return (best & on_map).to_bytes(size, "little").ljust(10_000, b"\0"), (off_map, *values)


@lru_cache(maxsize=8)
def _lanes(grid: Grid) -> tuple[int, int, int]:
    size = 100 * (grid.columns + 1)
    on_map = bytes(255 * (hex_ in grid) for hex_ in range(size))
    return size, int.from_bytes(on_map, "little"), int.from_bytes(b"\x80" * size, "little")
