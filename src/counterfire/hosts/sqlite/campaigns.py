"""Stored campaigns. A change is checked and written under the database's lock, so rivals take turns."""

import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from counterfire.campaign import archive
from counterfire.campaign.changes import ORGANISER, AnyChange, Author, Joined
from counterfire.campaign.log import Log
from counterfire.campaign.players import Player
from counterfire.campaign.settings import Settings
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.files.gc_pause import gc_paused
from counterfire.files.schema import reading
from counterfire.hosts.sqlite import battles
from counterfire.hosts.sqlite.connecting import Connection
from counterfire.hosts.sqlite.database import Database
from counterfire.service.link_secrets import derived, new_secret

_KEPT_IN_MEMORY = 32
_ID_LENGTH = 12


class NoSuchCampaign(BadInput):
    def __init__(self) -> None:
        super().__init__("This link opens no campaign here. If it was replaced, the organiser can give you a new one.")


class Outdated(BadInput):
    """What a form relied on has changed since its page was drawn."""


class CampaignListing(NamedTuple):
    id: str
    name: str
    status: str
    updated: float


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = LRUCache[str, tuple[float, Log]](_KEPT_IN_MEMORY)
        self._recent_lock = Lock()

    def create(self, settings: Settings, players: Iterable[Player] = (), key: str | None = None) -> str:
        """Gives the campaign's id. The players are numbered from 1."""
        log = Log.begin(settings, _now())
        for player in players:
            log = log.then(Joined(player=player), ORGANISER, _now())
        return self.add(log, key)

    def add(self, log: Log, key: str | None = None) -> str:
        """With a key, the campaign is made only once."""
        campaign_id = derived(key or new_secret(), "campaign")[:_ID_LENGTH]
        with self._database.writing() as connection:
            if not connection.run("INSERT OR IGNORE INTO campaigns VALUES (?, '', '', 0)", campaign_id):
                return campaign_id
            updated = _store(connection, campaign_id, log, 0)
        self._remember(campaign_id, updated, log)
        return campaign_id

    def get(self, campaign_id: str) -> Log:
        with self._database.reading() as connection:
            return self._load(connection, campaign_id)

    def record(
        self, campaign_id: str, change: AnyChange | Callable[[Campaign], AnyChange], by: Author, key: str | None = None
    ) -> Log:
        """Make a change, or what a function makes of the campaign as it then is. With a key, it is made only once."""

        def made(log: Log, now: datetime) -> Log:
            return log if log.has(key) else log.then(change(log.campaign) if callable(change) else change, by, now, key)

        return self.extend(campaign_id, made)

    def extend(self, campaign_id: str, longer: Callable[[Log, datetime], Log]) -> Log:
        """Store what a function adds to the log as it then is, given the time."""
        with self._database.writing() as connection:
            log = self._load(connection, campaign_id)
            if (later := longer(log, _now())) is log:
                return log
            updated = _store(connection, campaign_id, later, len(log.entries))
        self._remember(campaign_id, updated, later)
        return later

    def unfinished_battles(self, campaign_id: str) -> list[battles.Unfinished]:
        with self._database.reading() as connection:
            return battles.unfinished(connection, campaign_id)

    def remove(self, campaign_id: str) -> None:
        with self._database.writing() as connection:
            if not connection.run("DELETE FROM campaigns WHERE id = ?", campaign_id):
                raise NoSuchCampaign

    def listings(self) -> list[CampaignListing]:
        """The latest first."""
        with self._database.reading() as connection:
            found = connection.rows("SELECT id, name, status, updated FROM campaigns ORDER BY updated DESC")
            return [CampaignListing(*row) for row in found]

    @gc_paused()
    def _load(self, connection: Connection, campaign_id: str) -> Log:
        """The log in memory is used if it has the stored length and time. After a restore, only the time may differ."""
        if not (length := connection.value("SELECT max(number) FROM campaign_entries WHERE campaign = ?", campaign_id)):
            raise NoSuchCampaign
        updated = connection.value("SELECT updated FROM campaigns WHERE id = ?", campaign_id)
        with self._recent_lock:
            known = self._recent.get(campaign_id)
        if known and (known[0], len(known[1].entries)) == (updated, length):
            return known[1]
        lines = connection.column("SELECT data FROM campaign_entries WHERE campaign = ? ORDER BY number", campaign_id)
        with reading("this campaign cannot be opened"):
            log = Log.replay([archive.parse_entry(line) for line in lines])
        self._remember(campaign_id, updated, log)
        return log

    def _remember(self, campaign_id: str, updated: float, log: Log) -> None:
        with self._recent_lock:
            self._recent[campaign_id] = updated, log


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _store(connection: Connection, campaign_id: str, log: Log, kept: int) -> float:
    """Writes the entries after those that are kept, and the campaign's line in the list. Gives the time of writing."""
    campaign, now = log.campaign, time.time()
    new = [(campaign_id, n, archive.dump_entry(entry)) for n, entry in enumerate(log.entries[kept:], kept + 1)]
    connection.executemany("INSERT INTO campaign_entries VALUES (?, ?, ?)", new)
    stage = f"Turn {campaign.turn}" if not campaign.over else "Finished" if campaign.finale else "All turns closed"
    counts = {"player": len(campaign.players), "game": len(campaign.results)}
    status = " · ".join([stage, *(f"{count} {thing}{'s' * (count != 1)}" for thing, count in counts.items())])
    listed = campaign.settings.name, status, now
    connection.run("UPDATE campaigns SET name = ?, status = ?, updated = ? WHERE id = ?", *listed, campaign_id)
    return now
