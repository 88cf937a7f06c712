"""A link's contents, and how they are written as text and found again in whatever was pasted."""

import re
import zlib
from base64 import b64decode, b64encode
from typing import Annotated
from urllib.parse import unquote

from pydantic import Field, JsonValue
from pydantic_core import from_json

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.records import MAX_LINKS
from counterfire.files.schema import Id, Label, Schema, reading, validate
from counterfire.gamebase.revisions import Revision
from counterfire.gamebase.title import OptionValue
from counterfire.service.by_link.exchange import Address, Leg
from counterfire.service.seating import Name

VERSION = 1
MAX_BYTES = disk.MEGABYTE
MAX_UNPACKED = 4 * disk.MEGABYTE
MAX_CHOICES = 20_000
MAX_IN_A_TEXT = 10

_DIGITS = b"-."
"""The last two of base 64. Chat programs would take underscores for emphasis."""
_LINK = re.compile(r"#turn=([0-9]{1,4})\.([A-Za-z0-9.-]*)")
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060]+")
"""What mail and chat programs put into a long line: breaks, quotation signs and unseen places to break it."""
_CUT_SHORT = (
    "This link was cut short or changed on its way. Copy the whole of it, or ask your friend to send it again as a "
    "file."
)

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{8}$")]


class TurnLink(Schema):
    game: Id
    rules: Revision
    scenario: Label
    options: dict[Label, OptionValue] = Field(default_factory=dict, max_length=100)
    """Those that are not at their defaults."""
    content: Digest
    changes: JsonValue = None
    """How the content differs from the built-in scenario's."""
    seed: Annotated[str, Field(pattern=r"^[1-9a-f][0-9a-f]{0,63}$")]
    inviter: Id
    names: tuple[Name, Name]
    """The sender's, and the other player's."""
    address: Address
    """The sender's, so that the answer opens there."""
    skipped: Annotated[int, Field(ge=0, le=MAX_LINKS)] = 0
    """How many legs are left out at the start, to keep the link short."""
    legs: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=MAX_LINKS, fail_fast=True)]
    position: Digest

    @property
    def number(self) -> int:
        """The invitation is link 1."""
        return self.skipped + len(self.legs)


def write(link: TurnLink) -> str:
    """The fragment of an address. It ends in a letter, as chat programs leave punctuation out of a link."""
    packed = zlib.compress(link.model_dump_json(exclude_defaults=True).encode(), 9)
    packed += bytes(3 - len(packed) % 3)
    return f"#turn={VERSION}.{b64encode(packed, _DIGITS).decode()}"


def decoded(file: bytes) -> str:
    with reading("this file"):
        disk.check_size(len(file), MAX_BYTES)
        return disk.decode(file)


def read(text: str) -> TurnLink:
    """The link in a message. Of several links of one game, the latest counts."""
    with reading("this text"):
        disk.check_size(len(text), MAX_BYTES)
    found = list(dict.fromkeys(_LINK.findall(unquote(_WRAPPING.sub("", text)))))
    if not found:
        raise BadInput("There is no link to a turn in that. Such a link has #turn= in it; copy the whole of it.")
    if len(found) > MAX_IN_A_TEXT:
        raise BadInput(f"That text has more than {MAX_IN_A_TEXT} links in it. Paste only the latest.")
    # A chat program may show a shortened copy of a link beside the whole one.
    whole = [(version, data) for version, data in found if not _is_start_of_another(data, found)]
    links = [_unpacked(int(version), data) for version, data in whole]
    if len({link.seed for link in links}) > 1:
        raise BadInput("That text has links of several games in it. Paste one at a time.")
    return max(links, key=lambda link: link.number)


def _is_start_of_another(data: str, found: list[tuple[str, str]]) -> bool:
    start = data.partition("...")[0]
    return any(len(other) > len(data) and other.startswith(start) for _, other in found)


def _unpacked(version: int, data: str) -> TurnLink:
    if version != VERSION:
        raise BadInput(f"This link is of version {version}, and this Counterfire reads version {VERSION}. Update it.")
    # The compressed stream has its own end and checksum, so any words that follow the link do no harm.
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(b64decode(data[: len(data) // 4 * 4], _DIGITS), MAX_UNPACKED + 1)
    except zlib.error:
        raise BadInput(_CUT_SHORT) from None
    if len(unpacked) > MAX_UNPACKED:
        raise BadInput(f"This link unpacks to more than the limit of {MAX_UNPACKED // disk.MEGABYTE} MB.")
    if not stream.eof:
        raise BadInput(_CUT_SHORT)
    try:
        contents = from_json(unpacked, allow_inf_nan=False)
    except ValueError:
        raise BadInput("This link was not made by Counterfire.") from None
    with reading("this link was not made by Counterfire"):
        link = validate(TurnLink, contents)
    if link.number > MAX_LINKS or sum(len(leg.choices) for leg in link.legs) > MAX_CHOICES:
        raise BadInput(f"This game is past the limit of {MAX_LINKS:,} links or {MAX_CHOICES:,} choices.")
    return link
