"""The wrapping of our own JSON files: their format's name and version."""

from pydantic_core import from_json

from counterfire.engine import BadInput, Json
from counterfire.files import disk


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
    return whole
