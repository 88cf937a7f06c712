"""Connections to a database file."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

FILE_NAME = "counterfire.sqlite"
_PATIENCE_SECONDS = 15


class Connection(sqlite3.Connection):
    """Each query is read to its end, as a cursor left open would hold the connection at an old state of the file."""

    def run(self, statement: str, *values: object) -> int:
        """Gives the number of rows that it changed."""
        return self.execute(statement, values).rowcount

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """None if no row is found."""
        return next(iter(self.column(query, *values)), None)


def files_in(folder: Path) -> list[Path]:
    """The database, and those that SQLite keeps beside it."""
    return [path for end in ("", "-wal", "-shm", "-journal") if (path := folder / f"{FILE_NAME}{end}").exists()]


def uri(path: PurePath) -> str:
    """A network path's server stays in the path. `as_uri` would make it the authority, which SQLite refuses."""
    whole = path.as_posix()
    return f"file://{'' if whole.startswith('/') else '/'}{quote(os.fsencode(whole), safe='/:')}"


def read_only(path: Path) -> Connection:
    return _connect(path, "ro")


def read_write(path: Path) -> Connection:
    """It never makes the file, so a database that has gone is not taken for a new one."""
    connection = _connect(path, "rw")
    try:
        # Only with `fullfsync` does macOS empty the drive's own cache.
        for pragma in ("fullfsync = ON", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def shows_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _connect(path: Path, mode: str) -> Connection:
    # The driver's own transactions would leave reads and schema changes outside.
    address = f"{uri(path.absolute())}?mode={mode}"
    return Connection(address, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
