"""The wrapping of our own JSON files: their format's name and version."""

from pydantic_core import from_json

from counterfire.engine import BadInput, Json
from counterfire.files import disk
from counterfire.files.extent import check_extent
from counterfire.files.schema import reading

MOST_VALUES = 800_000
"""In one row or entry. An import of the longest sheet is one entry."""


def unwrap(data: bytes, format_: str, newest: int, what: str, otherwise: str = "") -> Json:
    """`what` names the kind of file in messages, and `otherwise` is advice for one of another kind."""
    text = disk.decode(data)
    try:
        whole = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if format_ in text[:200]:
            raise BadInput(f"the {what} is damaged or cut short ({error})") from None
        whole = None
    if not isinstance(whole, dict) or whole.get("format") != format_:
        raise BadInput(f"this is not a Counterfire {what}{otherwise}")
    if not isinstance(version := whole.get("version"), int) or version < 1:
        raise BadInput(f"version: should be a whole number from 1 to {newest}")
    if version > newest:
        raise BadInput(f"this {what} is of version {version}, from a newer Counterfire; this one reads up to {newest}")
    if text.count(",") > MOST_VALUES:
        _check_parts(whole)
    return whole


def _check_parts(whole: Json) -> None:
    for key, value in whole.items():
        with reading(key[:60]):
            for part in value if isinstance(value, list) else [value]:
                check_extent(part, MOST_VALUES)
