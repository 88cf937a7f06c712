"""The links that stand in for accounts. Only a hash of each secret is stored."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from counterfire.hosts.sqlite import ended_links
from counterfire.hosts.sqlite.campaigns import NoSuchCampaign, Outdated
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.link_secrets import derived, hashed, new_secret
from counterfire.hosts.sqlite.tables import campaign_links as links
from counterfire.hosts.sqlite.tables import campaigns

Role = Literal["organiser", "player", "join", "public"]

NO_LINKS = "none"
_REPLACED = "That link has been replaced since the page was opened, and the new one may be in use."


class Grant(NamedTuple):
    campaign: str
    role: Role
    player: int | None = None


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def resolve(self, secret: str) -> Grant | None:
        with self._database.transaction() as connection:
            if found := connection.execute(select(links).where(links.c.hash == hashed(secret))).first():
                return Grant(found.campaign, found.role, found.player)
            public = connection.scalar(select(campaigns.c.id).where(campaigns.c.id == secret))
        return Grant(public, "public") if public and self.public_secret(public) == secret else None

    def public_secret(self, campaign_id: str) -> str:
        """The campaign's id, until that is replaced. Every link may be shown it, so it is made from what is stored."""
        with self._database.transaction() as connection:
            salt = connection.scalar(select(links.c.salt).where(_giving(Grant(campaign_id, "public"))))
        return derived(campaign_id, salt) if salt else campaign_id

    def replace_public(self, campaign_id: str, revision: str = "") -> None:
        grant, salt = Grant(campaign_id, "public"), new_secret()
        with self._database.transaction(writing=True) as connection:
            _check_revision(connection, grant, revision)
            self._end(connection, grant, hashed(campaign_id))
            secret = derived(campaign_id, salt)
            connection.execute(insert(links).values(hash=hashed(secret), salt=salt, **grant._asdict()))

    def issue(self, grant: Grant, replacing: Collection[Grant] = (), secret: str = "", revision: str = "") -> str:
        """A new secret, or one that is given, once. The links that it replaces stop working."""
        secret = secret or new_secret()
        with self._database.transaction(writing=True) as connection:
            if not connection.scalar(select(campaigns.c.id).where(campaigns.c.id == grant.campaign)):
                raise NoSuchCampaign
            if connection.scalar(select(links.c.hash).where(links.c.hash == hashed(secret))):
                return secret
            if replacing and hashed(secret) in ended_links.read(self._database.path.parent):
                raise Outdated(_REPLACED)
            _check_revision(connection, grant, revision)
            for old in replacing:
                self._end(connection, old)
            connection.execute(insert(links).values(hash=hashed(secret), **grant._asdict()))
        return secret

    def revisions(self, campaign_id: str) -> dict[Grant, str]:
        """For a form that replaces links to say which ones its page knew of."""
        with self._database.transaction() as connection:
            return _revisions(connection, campaign_id)

    def revoke(self, grant: Grant, revision: str = "") -> None:
        with self._database.transaction(writing=True) as connection:
            _check_revision(connection, grant, revision)
            self._end(connection, grant)

    def join_secret(self, campaign_id: str, organisers_secret: str) -> str:
        """The same each time for one organiser's link. Those of earlier ones go on working, as they are on the wall."""
        grant = Grant(campaign_id, "join")
        with self._database.transaction(writing=True) as connection:
            for known in connection.execute(select(links).where(_giving(grant))).all():
                if hashed(secret := derived(organisers_secret, known.salt)) == known.hash:
                    return secret
            secret = derived(organisers_secret, salt := new_secret())
            connection.execute(insert(links).values(hash=hashed(secret), salt=salt, **grant._asdict()))
        return secret

    def _end(self, connection: Connection, grant: Grant, *also: str) -> None:
        ended = connection.scalars(select(links.c.hash).where(_giving(grant))).all()
        connection.execute(delete(links).where(_giving(grant)))
        ended_links.add(self._database.path.parent, [*ended, *also])


def _revisions(connection: Connection, campaign_id: str) -> dict[Grant, str]:
    found: dict[Grant, str] = {}
    for link in connection.execute(select(links).where(links.c.campaign == campaign_id).order_by(links.c.hash)):
        grant = Grant(campaign_id, link.role, link.player)
        found[grant] = hashed(found.get(grant, "") + link.hash)[:16]
    return found


def _check_revision(connection: Connection, grant: Grant, revision: str) -> None:
    if revision and revision != _revisions(connection, grant.campaign).get(grant, NO_LINKS):
        raise Outdated(_REPLACED)


def _giving(grant: Grant) -> ColumnElement[bool]:
    return (links.c.campaign == grant.campaign) & (links.c.role == grant.role) & links.c.player.is_(grant.player)
