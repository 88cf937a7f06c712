"""Opening the database, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from counterfire.engine import BadInput

FILE_NAME = "counterfire.sqlite"


class StorageError(Exception):
    """The database could not be read or written. Nothing was half-stored."""


def default_folder() -> Path:
    return user_data_path("Counterfire", appauthor=False)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"{folder}: cannot be used as the data folder: {error.strerror}") from None
        self._engine = create_engine(URL.create("sqlite", database=str(self.path)), connect_args={"timeout": 15})
        event.listen(self._engine, "connect", _configure)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Connection]:
        """All or nothing. A writer takes the lock at the start, so that what it reads stays true."""
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
        except DatabaseError as error:
            raise StorageError(f"The database failed: {error.orig}. Nothing was changed.") from None

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        try:
            with self.transaction(writing=True) as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError:
            raise BadInput(f"{self.path}: was written by a newer Counterfire; upgrade to open it") from None
        except StorageError as error:
            raise BadInput(f"{self.path}: {error}") from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions would leave reads and schema changes outside.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
