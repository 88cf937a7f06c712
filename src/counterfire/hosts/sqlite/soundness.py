"""Whether a database is whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from counterfire.hosts.sqlite import connecting, migrating
from counterfire.hosts.sqlite.company import Company
from counterfire.hosts.sqlite.tables import metadata


def damage(path: Path) -> str:
    """What is wrong with it, if anything. It reads the whole file. A fault of another kind raises sqlite3.Error."""
    # SQLite would take an empty file for a new database, and delete the log beside it.
    if not path.stat().st_size:
        return "it is empty"
    try:
        with closing(connecting.read_only(path)) as connection:
            connection.text_factory = bytes.decode
            return _damage(connection)
    except ValueError:
        return "some of its text is garbled"
    except sqlite3.Error as error:
        # The plain error is a missing column.
        if not connecting.shows_damage(error) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        return str(error)


def _damage(connection: sqlite3.Connection) -> str:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return "some of it cannot be read"
    if not (tables := {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}):
        return "it is empty"
    if "alembic_version" not in tables:
        return "it has no table alembic_version" if tables >= set(metadata.tables) else ""
    if not (revision := connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]):
        return "it does not say which release wrote it"
    if revision != migrating.LATEST:
        return ""
    for table in metadata.sorted_tables:
        connection.execute(f"{table.select()} LIMIT 0")
    # A server reads the seats of every game, so one that is garbled stops it.
    for (company,) in connection.execute("SELECT company FROM games"):
        Company.model_validate_json(company)
    return ""
