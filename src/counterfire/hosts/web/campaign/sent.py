"""A form as it arrives, perhaps long after its page was drawn, or for the second time.

Every form carries an id, `key`, and the revision of the campaign that its page showed, `seen`. The log gives the
campaign as it was then, so a route need only say what its form relied on.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from counterfire.campaign.log import Log
from counterfire.campaign.state import Campaign
from counterfire.hosts.sqlite.campaigns import Outdated
from counterfire.hosts.web.campaign.fields import Fields, digest


def revision(log: Log, entries: int) -> str:
    """Identifies the log at this length. It includes a hash, as a restored backup can reuse an entry's number."""
    last = log.entries[entries - 1]
    return f"{entries}-{digest(last.when.timestamp(), last.told, last.key)}"


class Sent:
    def __init__(self, form: Fields, log: Log) -> None:
        self.form, self.log, self.now = form, log, log.campaign

    @cached_property
    def seen(self) -> int:
        """How many entries the log had when the page was drawn."""
        count = self.form["seen"].partition("-")[0][:9]
        return min(int(count), len(self.log.entries)) if count.isdecimal() and int(count) else len(self.log.entries)

    def check_history(self) -> None:
        if self.form["seen"] not in ("", revision(self.log, self.seen)):
            raise Outdated("The campaign has been restored from a backup since that page was opened.")

    @cached_property
    def then(self) -> Campaign:
        return self._after(self.seen)

    @property
    def key(self) -> str | None:
        """The key for the log entry that the form makes."""
        return self.form.key and f"{self.form.key}-{len(self.log.entries) + 1}"

    def repeats(self) -> int | None:
        """The entry that this very form has made before, unless that has been undone or replaced."""
        if not (made := self._made_by(self.form.key)) or made[-1] in self.log.undone:
            return None
        subject, later = self.log.entries[made[-1] - 1].change.subject, self._standing_after(made[-1])
        return None if subject and any(self.log.entries[n - 1].change.subject == subject for n in later) else made[-1]

    def relies_on(self, shown: Callable[[Campaign], object]) -> None:
        """Refuses the form if this part of the campaign is not as its page showed it."""
        if shown(self.then) != shown(self.now):
            raise self.outdated(shown)

    def relies_on_player(self, number: int) -> None:
        """Refuses the form if this player has been merged into another since its page was drawn."""
        self.relies_on(lambda campaign: number in campaign.players)

    def edits(self, filled: Callable[[Campaign], Fields], whole: bool = False) -> Fields:
        """The values of a pre-filled form: what was typed, and today's value for each field that was left alone.

        It is refused if someone else has changed a field that was typed in or, with `whole`, any field at all.
        """
        shown, now, typed = filled(self.then), filled(self.now), self.form
        # After Back, the form still holds what it sent before.
        for entry in (made for made in self._made_by(typed.id) if made > self.seen):
            before, after = filled(self._after(entry - 1)), filled(self._after(entry))
            shown |= {name: value for name, value in after.items() if value != before[name]}
        behind = [name for name in now if now[name] not in (shown[name], typed[name])]
        self.form = Fields(typed | {name: now[name] for name in behind if typed[name] == shown[name]})
        if clashes := [name for name in behind if whole or typed[name] != shown[name]]:
            raise self.outdated(lambda campaign: filled(campaign)[clashes[0]])
        return self.form

    def outdated(self, shown: Callable[[Campaign], object]) -> Outdated:
        """The error for an outdated form. It quotes the entry that last changed this part of the campaign."""
        now, since = shown(self.now), range(self.seen + 1, len(self.log.entries))
        entry = self.log.entries[self.seen + bisect_left(since, True, key=lambda n: shown(self._after(n)) == now)]
        return Outdated(f"This has changed since that page was opened. {entry.told}")

    def _after(self, entries: int) -> Campaign:
        return self.now if entries == len(self.log.entries) else Log.replay(self.log.entries[:entries]).campaign

    def _standing_after(self, entry: int) -> set[int]:
        return set(range(entry + 1, len(self.log.entries) + 1)) - self.log.undone

    def _made_by(self, key: str | None) -> list[int]:
        numbered = enumerate(self.log.entries, 1) if key else ()
        return [number for number, entry in numbered if (entry.key or "").startswith(f"{key}-")]
