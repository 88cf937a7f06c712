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
        """Refuse the change if it breaks a rule. This runs only when it is made, and not when the log is replayed."""

    @abstractmethod
    def apply(self, campaign: Campaign) -> None:
        """Make the change. Raises BadInput if a player, game or turn that it needs is not there."""

    @abstractmethod
    def tell(self, campaign: Campaign) -> str:
        """The change in words for the log, given the campaign before it."""

    def skip(self, campaign: Campaign) -> None:
        """Runs in place of `apply` if the change is undone. It uses up the same player and game numbers."""

    @property
    def subject(self) -> str:
        """What the change sets, such as "force 3". Changes to one subject must be undone latest first."""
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
