"""A member, and the seats that they hold."""

from dataclasses import dataclass

from counterfire.service.link_secrets import derived, hashed, new_secret
from counterfire.service.seating import Seating


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    link: str
    """The hash of their own link. It is never shown, as the links of their seats are made from it."""
    joined: float

    def link_to(self, game_id: str) -> str:
        """It is made from their own link, so it is the same on every device, and ends when that link is replaced."""
        return derived(self.link, game_id)

    def seats_in(self, seating: Seating) -> tuple[str, ...]:
        return tuple(seat for seat, place in seating.places.items() if place.member == self.id)

    def seated(self, seating: Seating, game_id: str, seats: tuple[str, ...]) -> Seating:
        for seat in seats:
            seating = seating.with_place(seat, member=self.id, name=self.name, link=hashed(self.link_to(game_id)))
        return seating


def has_others(seating: Seating, member_id: str) -> bool:
    return any(place.link and place.member != member_id for place in seating.places.values())


def without(seating: Seating, member_id: str, over: bool) -> Seating:
    """In a game that goes on, the member's seat is left for the computer, or for the host to invite someone to."""
    for seat, place in seating.places.items():
        if place.member == member_id:
            seating = seating.with_place(seat, member="", link="", invitation="" if over else new_secret(), lost=True)
    heir = next((place.member for place in seating.places.values() if place.member), "")
    return seating.but(owner=heir if seating.owner == member_id else seating.owner, challenge=False)
