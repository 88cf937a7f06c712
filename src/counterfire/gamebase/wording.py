"""Counts, lists, chances and bearings, as every game words them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 turn", "2 hexes" or, with a plural of its own, "3 dice"."""
    plural = many or one + ("es" if one.endswith("x") else "s")
    return f"{count} {one if count == 1 else plural}"


def listing(names: Sequence[str], joint: str = "and") -> str:
    """As in "a tank, a gun and a truck"."""
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def and_more(first: str, count: int) -> str:
    """So many things by the first one's name, as in "Sherman and 2 more"."""
    return first + f" and {count - 1} more" * (count > 1)


def tally(names: Iterable[str]) -> str:
    """As in "2 × Tank, Truck"."""
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())


def capital(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it keeps those of names such as GEV."""
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


def percent(chance: Fraction | float) -> str:
    return f"{float(chance):.0%}"


def compass(bearing: float) -> str:
    return _COMPASS[round(bearing / 45) % 8]
