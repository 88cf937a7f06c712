"""Changes to the campaign as a whole: settings, turns and the finale."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.campaign.changes.base import BATTLE, Author, Change, differences
from counterfire.campaign.kept_figures import KeptFigures
from counterfire.campaign.settings import Settings
from counterfire.campaign.standings import Finale
from counterfire.campaign.state import Campaign, FinaleNote
from counterfire.campaign.terms import Serial, Side, Turn, forbid
from counterfire.engine import BadInput
from counterfire.files.schema import Prose


def _flat(settings: Settings) -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, value in settings.model_dump().items():
        label = key.replace("_", " ")
        flat |= {f"{label} ({part})": value[part] for part in value} if isinstance(value, dict) else {label: value}
    return flat


class Configured(Change):
    kind: Literal["configured"] = "configured"
    settings: Settings
    figures: KeptFigures | None = None
    """Only a campaign's first entry has the figures."""

    def apply(self, campaign: Campaign) -> None:
        campaign.settings = self.settings

    def tell(self, campaign: Campaign) -> str:
        return f"Settings: {differences(_flat(campaign.settings), _flat(self.settings))}."

    @property
    def subject(self) -> str:
        return "settings"


class _OnTurn(Change):
    """It names its turn, so that a button pressed twice does not close two."""

    turn: Turn

    @property
    def subject(self) -> str:
        return "turn"


class TurnClosed(_OnTurn):
    kind: Literal["turn-closed"] = "turn-closed"

    def apply(self, campaign: Campaign) -> None:
        if self.turn != campaign.closed + 1:
            forbid(f"Turn {self.turn} is not the open turn.", "TA-C2")
        campaign.closed = self.turn

    def tell(self, campaign: Campaign) -> str:
        return f"Turn {self.turn} was closed."


class TurnReopened(_OnTurn):
    kind: Literal["turn-reopened"] = "turn-reopened"

    def apply(self, campaign: Campaign) -> None:
        if self.turn != campaign.closed:
            forbid("Only the last turn that was closed can be reopened.", "TA-C2")
        campaign.closed = self.turn - 1

    def tell(self, campaign: Campaign) -> str:
        return f"Turn {self.turn} was reopened."


class _OfFinale(Change):
    def check(self, campaign: Campaign, by: Author) -> None:
        if not campaign.over:
            forbid("The finale comes after turn 3 is closed.", "TA-C8")


class FinaleEntered(_OfFinale):
    kind: Literal["finale-entered"] = "finale-entered"
    finale: Finale

    def check(self, campaign: Campaign, by: Author) -> None:
        super().check(campaign, by)
        if campaign.finale and by == BATTLE:
            raise BadInput("The finale has a score already. Only the organiser can correct it.")

    def apply(self, campaign: Campaign) -> None:
        campaign.finale = self.finale

    def tell(self, campaign: Campaign) -> str:
        was = f" (it was {campaign.finale.allies} to {campaign.finale.axis})" if campaign.finale else ""
        return f"The finale ended Allies {self.finale.allies}, Axis {self.finale.axis}{was}."

    @property
    def subject(self) -> str:
        return "finale"


class FinaleNoted(_OfFinale):
    """The running score and events at the table. They count for nothing until the organiser enters the finale."""

    kind: Literal["finale-noted"] = "finale-noted"
    text: Prose
    side: Side | None = None
    points: Annotated[int, Field(ge=-99, le=99)] = 0

    def check(self, campaign: Campaign, by: Author) -> None:
        super().check(campaign, by)
        if campaign.finale:
            raise BadInput("The finale is over: the organiser has entered its score.")
        if self.side and getattr(campaign.finale_tally, self.side) + self.points < 0:
            raise BadInput(f"The {self.side.title()} have no point to take off.")

    def apply(self, campaign: Campaign) -> None:
        campaign.finale_notes.append(FinaleNote(self.text, self.side, self.points))

    def tell(self, campaign: Campaign) -> str:
        return f"Finale: {self.text}"


class Undone(Change):
    """The log replays itself without that entry. Undoing this one brings it back."""

    kind: Literal["undone"] = "undone"
    entry: Serial

    def apply(self, campaign: Campaign) -> None:
        pass

    def tell(self, campaign: Campaign) -> str:
        return f"Entry {self.entry} was undone."
