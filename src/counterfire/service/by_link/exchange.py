"""What one device knows of the links that have passed. It is stored with the game's seating."""

from secrets import token_hex
from typing import Annotated, NamedTuple

from pydantic import Field

from counterfire.files.records import FreshValue
from counterfire.files.schema import Id, Label, Schema

Address = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9._~:/?\[\]@!$&()*+,;=%-]+$", max_length=200)]
"""Where a player's lobby is."""


class Leg(NamedTuple):
    """All that a player does between two links. The invitation is the first leg, and has no choices."""

    choices: Annotated[tuple[Label, ...], Field(fail_fast=True)]
    """A short link can unpack to a million faults, and a list of them all would fill the memory."""
    fresh: FreshValue
    """It is mixed into the dice of the next leg."""


class Exchange(Schema):
    seed: str
    """The game's first seed, by which its links are known."""
    seat: Id
    """The seat that is played on this device."""
    friend: Id
    legs: tuple[Leg, ...] = ()
    """Up to the friend's latest. The players' legs alternate."""
    begun: int
    """How many rows the game had when this device's leg began."""
    fresh: FreshValue
    """For that leg. It is drawn only once, so a link that is sent again is the same link."""
    address: str = ""
    """The friend's, once a link has told it."""

    @property
    def inviter(self) -> str:
        return self.friend if len(self.legs) % 2 else self.seat


def fresh_value() -> str:
    # Nobody can test a guess before the value is sent, so 48 bits are plenty, and they keep links short.
    return token_hex(6)


def key_of(seed: str) -> str:
    """What the store finds the game by. Unlike a seat's link, it opens nothing."""
    return f"by link {seed}"
