"""Who sits at a game, and which link opens which seat."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field

from counterfire.files.schema import Schema
from counterfire.service.by_link.exchange import Exchange, key_of
from counterfire.service.link_secrets import hashed, new_secret

PERSON = "person"

Pace = Literal["screen", "live", "days", "link"]
"""At one screen, one link opens every person's seat. Otherwise each has its own or, by link, is on another device."""
Name = Annotated[str, Field(max_length=40)]

PATIENCE: dict[Pace, int] = {"live": 10 * 60, "days": 7 * 24 * 60 * 60}
"""Seconds that a game waits for a seat before the others may hand it to the computer. House values."""
LAPSED = "The request to take an order back has lapsed."


class Place(Schema):
    player: str = PERSON
    """PERSON, or the level of the bot that plays it. A person's link goes on working while a bot stands in."""
    name: Name = ""
    link: str = ""
    """The hash of the link that opens it. Whoever sent the invitation never learns that link."""
    invitation: str = ""
    lost: bool = False
    """Its link was lost. The seat may hold secrets by now, so only the host is shown the new invitation."""
    rematch: str = ""
    """Its invitation to the next game."""
    member: str = ""
    """The id of the club's member who holds it, if one does."""

    @property
    def is_bot(self) -> bool:
        return self.player != PERSON

    @property
    def open(self) -> bool:
        return bool(self.invitation and not self.link)


class Seating(Schema):
    places: dict[str, Place]
    watch: str
    """The spectators' link."""
    pace: Pace = "screen"
    from_record: bool = False
    """The game was opened from a file, whose holder knows the seed."""
    taking_back: tuple[str, ...] = ()
    """The seat that asks to take an order back, and then those that have agreed."""
    exchange: Exchange | None = None
    """Only a game by link has one."""
    owner: str = ""
    """The id of the member who started it, whose time its bots use. The host's games have none."""
    challenge: bool = False
    """Its invitation is shown to every member, until someone joins."""
    is_rematch: bool = False
    """Its free seats are on offer at the last game's table, so nobody need send their invitations."""

    @classmethod
    def at_one_screen(cls, players: Mapping[str, str], link: str) -> Seating:
        places = {seat: Place(player=who, link=hashed(link) if who == PERSON else "") for seat, who in players.items()}
        return cls(places=places, watch=new_secret())

    @classmethod
    def invited(cls, players: Mapping[str, str], pace: Pace) -> Seating:
        places = {s: Place(player=who, invitation=new_secret() if who == PERSON else "") for s, who in players.items()}
        return cls(places=places, watch=new_secret(), pace=pace)

    @property
    def players(self) -> dict[str, str]:
        return {seat: place.player for seat, place in self.places.items()}

    @property
    def yet_to_answer(self) -> list[str]:
        """The people whose word a request to take back waits for."""
        people = (seat for seat, place in self.places.items() if not place.is_bot)
        return [seat for seat in people if seat not in self.taking_back] if self.taking_back else []

    @property
    def links(self) -> set[str]:
        """The hash of everything that leads to this game."""
        known = [self.watch, *(place.invitation for place in self.places.values() if place.invitation)]
        known += [key_of(self.exchange.seed)] if self.exchange else []
        return {*(place.link for place in self.places.values() if place.link), *map(hashed, known)}

    @property
    def unanswered(self) -> bool:
        """The invitation to a game by link has had no answer, and the inviter's dice depend on that."""
        return bool(self.exchange and not self.exchange.legs)

    def seats_of(self, link: str) -> tuple[str, ...]:
        known = hashed(link)
        return tuple(seat for seat, place in self.places.items() if place.link == known)

    def admits(self, link: str) -> bool:
        return link == self.watch or bool(self.seats_of(link))

    def invites(self, link: str) -> str | None:
        return next((seat for seat, place in self.places.items() if place.invitation == link), None)

    def but(self, **changes: Any) -> Seating:
        return self.model_copy(update=changes)

    def with_place(self, seat: str, **changes: str | bool) -> Seating:
        return self.but(places=self.places | {seat: self.places[seat].model_copy(update=changes)})


def duration(seconds: float) -> str:
    size, unit = next((own for own in ((86400, "day"), (3600, "hour")) if seconds >= own[0]), (60, "minute"))
    count = ceil(seconds / size)
    return f"{count} {unit}{'' if count == 1 else 's'}"
