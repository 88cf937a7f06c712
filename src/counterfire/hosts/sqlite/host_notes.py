"""What the host remembers from one run to the next."""

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.tables import host_notes


class HostNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        with self._database.transaction() as connection:
            value: str | None = connection.scalar(select(host_notes.c.value).where(host_notes.c.name == name))
        return value

    def put(self, name: str, value: str) -> None:
        with self._database.transaction(writing=True) as connection:
            connection.execute(insert(host_notes).prefix_with("OR REPLACE").values(name=name, value=value))
