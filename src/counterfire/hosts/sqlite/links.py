"""The links that stand in for accounts. Only a hash of each secret is stored."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from counterfire.hosts.sqlite import ended_links
from counterfire.hosts.sqlite.campaigns import NoSuchCampaign, Outdated
from counterfire.hosts.sqlite.connecting import Connection
from counterfire.hosts.sqlite.database import Database
from counterfire.service.link_secrets import derived, hashed, new_secret

Role = Literal["organiser", "player", "join", "public"]

NO_LINKS = "none"
_OF_GRANT = "FROM campaign_links WHERE campaign = ? AND role = ? AND player IS ?"
_REPLACED = "That link has been replaced since the page was opened, and the new one may be in use."


class Grant(NamedTuple):
    campaign: str
    role: Role
    player: int | None = None


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def resolve(self, secret: str) -> Grant | None:
        with self._database.reading() as connection:
            if grant := _grant_of(connection, secret):
                return grant
            public = connection.value("SELECT id FROM campaigns WHERE id = ?", secret)
        return Grant(public, "public") if public and self.public_secret(public) == secret else None

    def public_secret(self, campaign_id: str) -> str:
        """The campaign's id, until that is replaced. Every link may be shown it, so it is made from what is stored."""
        with self._database.reading() as connection:
            salt = connection.value(f"SELECT salt {_OF_GRANT}", *Grant(campaign_id, "public"))
        return derived(campaign_id, salt) if salt else campaign_id

    def replace_public(self, campaign_id: str, revision: str = "") -> None:
        grant, salt = Grant(campaign_id, "public"), new_secret()
        with self._database.writing() as connection:
            _check_revision(connection, grant, revision)
            self._end(connection, grant, hashed(campaign_id))
            _add(connection, grant, derived(campaign_id, salt), salt)

    def issue(self, grant: Grant, replacing: Collection[Grant] = (), secret: str = "", revision: str = "") -> str:
        """A new secret, or one that is given, once. The links that it replaces stop working."""
        secret = secret or new_secret()
        with self._database.writing() as connection:
            if not connection.value("SELECT id FROM campaigns WHERE id = ?", grant.campaign):
                raise NoSuchCampaign
            if _grant_of(connection, secret):
                return secret
            if replacing and hashed(secret) in ended_links.read(self._database.path.parent):
                raise Outdated(_REPLACED)
            _check_revision(connection, grant, revision)
            for old in replacing:
                self._end(connection, old)
            _add(connection, grant, secret)
        return secret

    def revisions(self, campaign_id: str) -> dict[Grant, str]:
        """For a form that replaces links to say which ones its page knew of."""
        with self._database.reading() as connection:
            return _revisions(connection, campaign_id)

    def revoke(self, grant: Grant, revision: str = "") -> None:
        with self._database.writing() as connection:
            _check_revision(connection, grant, revision)
            self._end(connection, grant)

    def join_secret(self, campaign_id: str, organisers_secret: str) -> str:
        """The same each time for one organiser's link. Earlier join links go on working, as posters show them."""
        grant = Grant(campaign_id, "join")
        with self._database.writing() as connection:
            for known, salt in connection.rows(f"SELECT hash, salt {_OF_GRANT}", *grant):
                if hashed(secret := derived(organisers_secret, salt)) == known:
                    return secret
            secret = derived(organisers_secret, salt := new_secret())
            _add(connection, grant, secret, salt)
        return secret

    def _end(self, connection: Connection, grant: Grant, *also: str) -> None:
        ended = connection.column(f"SELECT hash {_OF_GRANT}", *grant)
        connection.run(f"DELETE {_OF_GRANT}", *grant)
        ended_links.add(self._database.path.parent, [*ended, *also])


def _revisions(connection: Connection, campaign_id: str) -> dict[Grant, str]:
    found: dict[Grant, str] = {}
    links = "SELECT hash, role, player FROM campaign_links WHERE campaign = ? ORDER BY hash"
    for link, role, player in connection.rows(links, campaign_id):
        grant = Grant(campaign_id, role, player)
        found[grant] = hashed(found.get(grant, "") + link)[:16]
    return found


def _check_revision(connection: Connection, grant: Grant, revision: str) -> None:
    if revision and revision != _revisions(connection, grant.campaign).get(grant, NO_LINKS):
        raise Outdated(_REPLACED)


def _grant_of(connection: Connection, secret: str) -> Grant | None:
    found = connection.rows("SELECT campaign, role, player FROM campaign_links WHERE hash = ?", hashed(secret))
    return Grant(*found[0]) if found else None


def _add(connection: Connection, grant: Grant, secret: str, salt: str | None = None) -> None:
    connection.run("INSERT INTO campaign_links VALUES (?, ?, ?, ?, ?)", hashed(secret), *grant, salt)
