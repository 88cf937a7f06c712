"""Bounds on the shape of parsed data, so that a small file cannot cost much time or memory."""

from counterfire.engine import BadInput

DEEPEST = 30
TOO_DEEP = f"is nested more than the limit of {DEEPEST} levels deep"
_LARGEST = 10**100


def check_extent(data: object, most_values: int) -> None:
    level, count = [data], 0
    for _ in range(DEEPEST):
        tables = [node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)]
        if (count := count + sum(map(len, tables))) > most_values:
            raise BadInput(f"has more than the limit of {most_values:,} values")
        if not (level := [value for table in tables for value in table]):
            return
        if any(type(value) is int and abs(value) >= _LARGEST for value in level):
            raise BadInput("has a number of more than 100 digits")
    raise BadInput(TOO_DEEP)
