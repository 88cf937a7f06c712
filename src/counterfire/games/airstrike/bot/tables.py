"""Looking up many hexes at once, since a loop over them is most of the bot's work."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

FARTHEST = 255
"""A table by distance has an entry for every distance up to this one."""


def picker(keys: Sequence[int]) -> Callable[[Any], Sequence[Any]]:
    """Gives the entries of a table under these keys."""
    if len(keys) > 1:
        return itemgetter(*keys)
    return (lambda table: (table[keys[0]],)) if keys else lambda _: ()
