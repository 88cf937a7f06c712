"""Stored campaigns. A change is checked and written under the database's lock, so rivals take turns."""

import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from counterfire.campaign import archive
from counterfire.campaign.changes import ORGANISER, AnyChange, Author, Joined
from counterfire.campaign.log import Log
from counterfire.campaign.players import Player
from counterfire.campaign.settings import Settings
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput, Json
from counterfire.files.gc_pause import gc_paused
from counterfire.files.schema import reading
from counterfire.hosts.sqlite import battles
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.link_secrets import derived, new_secret
from counterfire.hosts.sqlite.recent import Recent
from counterfire.hosts.sqlite.tables import campaign_entries, campaigns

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
        self._recent = Recent[str, tuple[float, Log]](_KEPT_IN_MEMORY)

    def create(self, settings: Settings, players: Iterable[Player] = (), key: str | None = None) -> str:
        """Gives the campaign's id. The players are numbered from 1."""
        log = Log.begin(settings, _now())
        for player in players:
            log = log.then(Joined(player=player), ORGANISER, _now())
        return self.add(log, key)

    def add(self, log: Log, key: str | None = None) -> str:
        """With a key, the campaign is made only once."""
        campaign_id, summary = derived(key or new_secret(), "campaign")[:_ID_LENGTH], _summary(log.campaign)
        with self._database.transaction(writing=True) as connection:
            if connection.scalar(select(campaigns.c.id).where(campaigns.c.id == campaign_id)):
                return campaign_id
            connection.execute(insert(campaigns).values(id=campaign_id, **summary))
            _insert_entries(connection, campaign_id, log, 0)
        self._recent.put(campaign_id, (summary["updated"], log))
        return campaign_id

    def get(self, campaign_id: str) -> Log:
        with self._database.transaction() as connection:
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
        with self._database.transaction(writing=True) as connection:
            log = self._load(connection, campaign_id)
            if (later := longer(log, _now())) is log:
                return log
            _insert_entries(connection, campaign_id, later, len(log.entries))
            summary = _summary(later.campaign)
            connection.execute(update(campaigns).where(campaigns.c.id == campaign_id).values(summary))
        self._recent.put(campaign_id, (summary["updated"], later))
        return later

    def unfinished_battles(self, campaign_id: str) -> list[battles.Unfinished]:
        with self._database.transaction() as connection:
            return battles.unfinished(connection, campaign_id)

    def remove(self, campaign_id: str) -> None:
        with self._database.transaction(writing=True) as connection:
            if not connection.execute(delete(campaigns).where(campaigns.c.id == campaign_id)).rowcount:
                raise NoSuchCampaign

    def listings(self) -> list[CampaignListing]:
        """The latest first."""
        with self._database.transaction() as connection:
            found = connection.execute(select(campaigns).order_by(campaigns.c.updated.desc()))
            return [CampaignListing(*row) for row in found]

    @gc_paused()
    def _load(self, connection: Connection, campaign_id: str) -> Log:
        """A log's length tells whether the one in memory is the latest; its time, whether a backup has replaced it."""
        its_own = campaign_entries.c.campaign == campaign_id
        length = connection.scalar(select(func.max(campaign_entries.c.number)).where(its_own))
        if not length:
            raise NoSuchCampaign
        updated = connection.execute(select(campaigns.c.updated).where(campaigns.c.id == campaign_id)).scalar_one()
        if (known := self._recent.get(campaign_id)) and (known[0], len(known[1].entries)) == (updated, length):
            return known[1]
        lines = connection.scalars(select(campaign_entries.c.data).where(its_own).order_by(campaign_entries.c.number))
        with reading("this campaign cannot be opened"):
            log = Log.replay([archive.parse_entry(line) for line in lines])
        self._recent.put(campaign_id, (updated, log))
        return log


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _summary(campaign: Campaign) -> Json:
    stage = "Finished" if campaign.finale else "All turns closed" if campaign.over else f"Turn {campaign.turn}"
    status = f"{stage} · players: {len(campaign.players)} · games: {len(campaign.results)}"
    return {"name": campaign.settings.name, "status": status, "updated": time.time()}


def _insert_entries(connection: Connection, campaign_id: str, log: Log, kept: int) -> None:
    new = enumerate(map(archive.dump_entry, log.entries[kept:]), kept + 1)
    connection.execute(insert(campaign_entries), [{"campaign": campaign_id, "number": n, "data": d} for n, d in new])
