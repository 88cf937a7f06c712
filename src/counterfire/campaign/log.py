"""The log, from which all else is computed. It only grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from counterfire.campaign.changes import ORGANISER, AnyChange, Author, Configured, Undone
from counterfire.campaign.kept_figures import first_figures, todays_figures
from counterfire.campaign.settings import Settings
from counterfire.campaign.state import Campaign, NotInCampaign
from counterfire.engine import BadInput
from counterfire.files.schema import Label, Schema

_LONGEST_TELLING = 5000
_AUTHORS = {"organiser": "The organiser", "battle": "A battle on screen", "newcomer": "The join link"}


class Entry(Schema):
    when: Annotated[AwareDatetime, Field(ge=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))]
    by: Author
    told: Annotated[str, Field(max_length=_LONGEST_TELLING)]
    """The change in words, with the names that players had at the time."""
    key: Label | None = None
    """A second change with the same key is dropped, so a retry is safe."""
    change: AnyChange


class Conflict(BadInput):
    def __init__(self, entry: int, reason: object) -> None:
        super().__init__(f"entry {entry}: {reason}")
        self.entry, self.reason = entry, reason


@dataclass(frozen=True, slots=True)
class Log:
    """Entries are numbered from 1."""

    entries: tuple[Entry, ...]
    undone: frozenset[int]
    campaign: Campaign

    @classmethod
    def begin(cls, settings: Settings, when: AwareDatetime) -> "Log":
        change = Configured(settings=settings, figures=todays_figures())
        return cls.replay([Entry(when=when, by=ORGANISER, told="The campaign was created.", change=change)])

    @classmethod
    def replay(cls, entries: Sequence[Entry]) -> "Log":
        if not entries or not isinstance(entries[0].change, Configured):
            raise Conflict(1, "a campaign starts with its settings")
        first = entries[0].change
        campaign, undone = Campaign(first.settings, first.figures or first_figures()), _undone(entries)
        for number, entry in enumerate(entries, 1):
            try:
                (entry.change.skip if number in undone else entry.change.apply)(campaign)
            except BadInput as error:
                raise Conflict(number, error) from None
        return cls(tuple(entries), undone, campaign)

    def has(self, key: str | None) -> bool:
        return bool(key) and any(entry.key == key for entry in self.entries)

    def then(self, change: AnyChange, by: Author, when: AwareDatetime, key: str | None = None) -> "Log":
        """The log with one more entry. This one stays as it is."""
        if self.has(key):
            return self
        change.check(self.campaign, by)
        told = self._tell_undo(change.entry) if isinstance(change, Undone) else change.tell(self.campaign)
        entries = (*self.entries, Entry(when=when, by=by, told=told[:_LONGEST_TELLING], key=key, change=change))
        if isinstance(change, Undone):
            return self._replay_undo(entries)
        campaign = self.campaign.copy()
        change.apply(campaign)
        return Log(entries, self.undone, campaign)

    def author(self, entry: Entry) -> str:
        if isinstance(entry.by, str):
            return _AUTHORS[entry.by]
        player = self.campaign.players.get(self.campaign.now_called(entry.by))
        return player.name if player else "A former player"

    def _tell_undo(self, number: int) -> str:
        if not 1 < number <= len(self.entries) or number in self.undone:
            raise NotInCampaign(f"Entry {number} cannot be undone, or has been already.")
        first, restores = number, False
        while isinstance(change := self.entries[first - 1].change, Undone):
            first, restores = change.entry, not restores
        for later, entry in enumerate(self.entries[first:], first + 1):
            if change.subject and entry.change.subject == change.subject and later not in self.undone:
                raise BadInput(f"Entry {later} changed this again, so undo that first: {entry.told}")
        return f"Entry {first} was {'restored' if restores else 'undone'}: {self.entries[first - 1].told}"

    def _replay_undo(self, entries: Sequence[Entry]) -> "Log":
        try:
            return Log.replay(entries)
        except Conflict as conflict:
            told = entries[conflict.entry - 1].told
            raise BadInput(f"Entry {conflict.entry} would no longer hold: {told} {conflict.reason}") from None


def _undone(entries: Sequence[Entry]) -> frozenset[int]:
    """The numbers of the undone entries. The log is read backward, since an undo may itself be undone."""
    undone = set()
    for number in range(len(entries), 0, -1):
        change = entries[number - 1].change
        if isinstance(change, Undone):
            if not 1 < change.entry < number:
                raise Conflict(number, "only an earlier entry can be undone, and not the first")
            if number not in undone:
                undone.add(change.entry)
    return frozenset(undone)
