"""Opening the database, and transactions on it."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from counterfire.engine import BadInput
from counterfire.store import backups, migrating
from counterfire.store.backups import FILE_NAME as FILE_NAME

Write = Callable[[sqlite3.Connection], bool]
_PATIENCE_SECONDS = 15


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
        found = migrating.revision_of(self.path)
        self.backup = backups.keep(folder, "before-upgrade") if found not in (None, migrating.LATEST) else None
        """The copy that was made because this release had to change the tables."""
        url = URL.create("sqlite", database=str(self.path))
        self._engine = create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS}, max_overflow=-1)
        event.listen(self._engine, "connect", _configure)
        # SQLite makes a second writer sleep and try again. Queueing for a lock of our own is far quicker.
        self._writer = RLock()
        self._queued = deque[tuple[Write, Future[bool]]]()
        self._committer = ThreadPoolExecutor(1)
        if found != migrating.LATEST:
            self._migrate()
        self._direct = sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, check_same_thread=False)
        try:
            _configure(self._direct, None)
        except sqlite3.Error as error:
            self.close()
            raise BadInput(f"{self.path}: {_in_words(error)}") from None

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Connection]:
        """All or nothing. A writer takes the lock at the start, so that what it reads stays true."""
        if writing:
            self._writer.acquire()
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
        except DatabaseError as error:
            raise StorageError(_in_words(error.orig)) from None
        finally:
            if writing:
                self._writer.release()

    def write_with_others(self, write: Write) -> Future[bool]:
        """For moves. Those that wait together share one commit, and plain SQL costs a fifth of SQLAlchemy's."""
        done = Future[bool]()
        done.set_running_or_notify_cancel()
        self._queued.append((write, done))
        try:
            self._committer.submit(self._commit_queued)
        except RuntimeError:
            raise StorageError("The server is stopping. Nothing was changed.") from None
        return done

    def close(self) -> None:
        self._committer.shutdown()
        self._direct.close()
        self._engine.dispose()

    def _commit_queued(self) -> None:
        with self._writer:
            if batch := [self._queued.popleft() for _ in range(len(self._queued))]:
                self._commit(batch)

    def _commit(self, batch: list[tuple[Write, Future[bool]]]) -> None:
        try:
            with self._direct as connection:
                connection.execute("BEGIN IMMEDIATE")
                results = [write(connection) for write, _ in batch]
        except Exception as error:
            for _, done in batch:
                done.set_exception(StorageError(_in_words(error)) if isinstance(error, sqlite3.Error) else error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)

    def _migrate(self) -> None:
        try:
            with self.transaction(writing=True) as connection:
                migrating.bring_up_to_date(connection)
        except StorageError as error:
            self._engine.dispose()
            raise BadInput(f"{self.path}: {error}") from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions would leave reads and schema changes outside.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _in_words(error: BaseException | None) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "The host's disk is full, so nothing was changed. Once there is room on it, try again."
    return f"The database failed: {error}. Nothing was changed."
