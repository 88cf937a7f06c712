"""Counts, lists and chances, as every game words them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 turn", "2 hexes" or, with a plural of its own, "3 dice"."""
    plural = many or one + ("es" if one.endswith("x") else "s")
    return f"{count} {one if count == 1 else plural}"


def listing(names: Sequence[str], joint: str = "and") -> str:
    """As in "a tank, a gun and a truck"."""
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def tally(names: Iterable[str]) -> str:
    """As in "2 × Tank, Truck"."""
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())


def capital(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it keeps those of names such as GEV."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction | float) -> str:
    return f"{float(chance):.0%}"
