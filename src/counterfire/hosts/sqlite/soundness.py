"""Whether a database is whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from counterfire.hosts.sqlite import connecting, migrating
from counterfire.hosts.sqlite.migrating import REVISION_TABLE
from counterfire.service.seating import Seating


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


def _damage(connection: connecting.Connection) -> str:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return "some of it cannot be read"
    if not (tables := migrating.tables_in(connection)):
        return "it is empty"
    needed = migrating.todays_columns()
    if REVISION_TABLE not in tables:
        return f"it has no table {REVISION_TABLE}" if tables >= set(needed) else ""
    if not (revision := migrating.revision_in(connection)):
        return "it does not say which release wrote it"
    if revision != migrating.LATEST:
        return ""
    for table, columns in needed.items():
        connection.rows(f"SELECT {', '.join(f'{table}.{column}' for column in columns)} FROM {table} LIMIT 0")
    # A server reads the seats of every game, so one that is garbled stops it.
    for (seating,) in connection.execute("SELECT company FROM games"):
        Seating.model_validate_json(seating)
    return ""
