"""Everything that can be written in a campaign's log. These classes are the stored format: fields may only be added."""

from typing import Annotated

from pydantic import Field

from counterfire.campaign.changes.base import BATTLE, ORGANISER, Author, Change
from counterfire.campaign.changes.disputes import Answered, Confirmed, Disputed
from counterfire.campaign.changes.games import Corrected, Reported, Struck, Upheld
from counterfire.campaign.changes.nights import CheckedIn, ClockSet, NightEnded, NightOpened, Paired
from counterfire.campaign.changes.roster import Amended, Joined, Listed, Merged, Picked, Retired, StoodIn
from counterfire.campaign.changes.running import (
    Configured,
    FinaleEntered,
    FinaleNoted,
    TurnClosed,
    TurnReopened,
    Undone,
)
from counterfire.campaign.changes.sheets import Imported

AnyChange = Annotated[
    Amended
    | Answered
    | CheckedIn
    | ClockSet
    | Configured
    | Confirmed
    | Corrected
    | Disputed
    | FinaleEntered
    | FinaleNoted
    | Imported
    | Joined
    | Listed
    | Merged
    | NightEnded
    | NightOpened
    | Paired
    | Picked
    | Reported
    | Retired
    | StoodIn
    | Struck
    | TurnClosed
    | TurnReopened
    | Undone
    | Upheld,
    Field(discriminator="kind"),
]

__all__ = [
    "BATTLE",
    "ORGANISER",
    "Amended",
    "Answered",
    "AnyChange",
    "Author",
    "Change",
    "CheckedIn",
    "ClockSet",
    "Configured",
    "Confirmed",
    "Corrected",
    "Disputed",
    "FinaleEntered",
    "FinaleNoted",
    "Imported",
    "Joined",
    "Listed",
    "Merged",
    "NightEnded",
    "NightOpened",
    "Paired",
    "Picked",
    "Reported",
    "Retired",
    "StoodIn",
    "Struck",
    "TurnClosed",
    "TurnReopened",
    "Undone",
    "Upheld",
]
