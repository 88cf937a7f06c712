"""Which release wrote a database, and bringing its tables up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.connecting import Connection, read_only
from counterfire.hosts.sqlite.migrations import STEPS

LATEST = max(STEPS)
REVISION_TABLE = "alembic_version"
"""The first release gave it this name, and knows a newer database by it."""


def revision_of(path: Path) -> str | None:
    """None if there is no database yet. One that is not ours to change is refused, and not written to."""
    if not path.exists():
        return None
    try:
        with closing(read_only(path)) as connection:
            tables = tables_in(connection)
            if REVISION_TABLE not in tables:
                if tables:
                    raise BadInput(f"{path}: is the database of another program")
                return None
            found = revision_in(connection)
    except sqlite3.Error as error:
        raise BadInput(f"{path}: cannot be opened: {error}") from None
    if found not in STEPS:
        raise BadInput(f"{path}: was written by a newer Counterfire; upgrade to open it")
    return found


def tables_in(connection: Connection) -> set[str]:
    return set(connection.column("SELECT name FROM sqlite_master WHERE type = 'table'"))


def revision_in(connection: Connection) -> str:
    return str(connection.value(f"SELECT max(version_num) FROM {REVISION_TABLE}") or "")


def bring_up_to_date(connection: Connection) -> None:
    """All or nothing. The revision is read under the lock, as another server may have been quicker."""
    with connection:
        connection.run("BEGIN IMMEDIATE")
        connection.run(f"CREATE TABLE IF NOT EXISTS {REVISION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        found = revision_in(connection)
        for revision, step in STEPS.items():
            if revision > found:
                step(connection)
                connection.run(f"DELETE FROM {REVISION_TABLE}")
                connection.run(f"INSERT INTO {REVISION_TABLE} VALUES (?)", revision)


def todays_columns() -> dict[str, list[str]]:
    """By table."""
    with closing(Connection(":memory:")) as new:
        bring_up_to_date(new)
        tables = sorted(tables_in(new) - {REVISION_TABLE})
        return {table: new.column("SELECT name FROM pragma_table_info(?)", table) for table in tables}
