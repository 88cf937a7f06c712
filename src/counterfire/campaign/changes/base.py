"""What every change to a campaign can do."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Final, Literal

from counterfire.campaign.state import Campaign
from counterfire.files.schema import Schema

ORGANISER: Final = "organiser"
BATTLE: Final = "battle"

Author = int | Literal["organiser", "battle", "newcomer"]
"""A player's number, the organiser, a battle on screen that reports itself, or someone with the join link."""


class Change(Schema):
    def check(self, campaign: Campaign, by: Author) -> None:
        """The rules, as they stand when the change is made. A later correction does not put it in the wrong."""

    @abstractmethod
    def apply(self, campaign: Campaign) -> None:
        """Raises BadInput if what it builds on is not there."""

    @abstractmethod
    def tell(self, campaign: Campaign) -> str:
        """What it changes, given the campaign before it."""

    def skip(self, campaign: Campaign) -> None:
        """When it is undone. The numbers that it gave out stay taken, so that later ones keep their meaning."""

    @property
    def subject(self) -> str:
        """Changes with one subject replace each other, and so are undone latest first."""
        return ""


def differences(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    return "; ".join(_differences(old, new)) or "nothing changed"


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    for label in {**old, **new}:
        if old.get(label) != new.get(label):
            yield f"{label} {_shown(old.get(label))} → {_shown(new.get(label))}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_shown, value)) if isinstance(value, tuple) else "none" if value in (None, "") else str(value)
