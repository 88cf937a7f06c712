"""Opening the database, and transactions on it."""

import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

from platformdirs import user_data_path
from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import DatabaseError

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.hosts.sqlite import backups, connecting, migrating, soundness
from counterfire.hosts.sqlite.connecting import FILE_NAME as FILE_NAME

Write = Callable[[sqlite3.Connection], bool]
_REMEDY = "The host can restore a backup on the Hosting page."


class StorageError(Exception):
    """The database could not be read or written. Nothing was half-stored."""


def default_folder() -> Path:
    return user_data_path("Counterfire", appauthor=False)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.backup: Path | None = None
        """The copy that was made because this release had to change the tables."""
        try:
            self._prepare(folder)
            self._open_file = _identity(self.path)
            self._direct = connecting.read_write(self.path)
        except OSError as error:
            raise BadInput(f"{folder}: cannot be used as the data folder: {error.strerror}") from None
        except (sqlite3.Error, DatabaseError) as error:
            raise BadInput(f"{self.path}: {_in_words(getattr(error, 'orig', error))}") from None
        self._engine = _engine_for(self.path)
        # SQLite makes a second writer sleep and try again. Queueing for a lock of our own is far quicker.
        self._writer = RLock()
        self._queued = deque[tuple[Write, Future[bool]]]()
        self._committer = ThreadPoolExecutor(1)

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Connection]:
        """All or nothing. A writer takes the lock at the start, so that what it reads stays true."""
        if writing:
            self._writer.acquire()
        try:
            self._follow()
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
            if writing:
                self._check_in_place()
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
            self._follow()
            with self._direct as connection:
                connection.execute("BEGIN IMMEDIATE")
                results = [write(connection) for write, _ in batch]
            self._check_in_place()
        except Exception as error:
            for _, done in batch:
                done.set_exception(StorageError(_in_words(error)) if isinstance(error, sqlite3.Error) else error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)

    def _follow(self) -> None:
        """A restore puts a new file in the place of a damaged one, and what is written to the old one is lost."""
        if _identity(self.path) == self._open_file:
            return
        with self._writer:
            if (found := _identity(self.path)) == self._open_file:
                return
            if not found:
                raise StorageError(f"The database is missing, so nothing was changed. {_REMEDY}")
            try:
                earlier, self._direct = self._direct, connecting.read_write(self.path)
            except sqlite3.Error as error:
                raise StorageError(_in_words(error)) from None
            earlier.close()
            self._engine.dispose()
            self._open_file = found

    def _check_in_place(self) -> None:
        if _identity(self.path) != self._open_file:
            raise StorageError("A backup is being restored, so that change was not kept.")

    def _prepare(self, folder: Path) -> None:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if self.path.exists():
            _check(self.path)
        elif any(path.name.endswith("-wal") and path.stat().st_size for path in connecting.files_in(folder)):
            raise BadInput(_how_to_restore(self.path, "only its log is there"))
        else:
            _create(self.path)
        outdated = migrating.revision_of(self.path) != migrating.LATEST
        for path in (*connecting.files_in(folder), folder / backups.KEPT):
            disk.make_private(path)
        if outdated:
            self.backup = backups.keep(folder, "before-upgrade")
            _migrate(self.path)
            _check(self.path)


def _check(path: Path) -> None:
    if damage := soundness.damage(path):
        raise BadInput(_how_to_restore(path, damage))


def _create(path: Path) -> None:
    """It appears whole, so an empty file is always a damaged one."""
    with TemporaryDirectory(dir=path.parent, prefix=".new-") as scratch:
        (new := Path(scratch, FILE_NAME)).touch(0o600)
        _migrate(new)
        # Another server may have been quicker.
        if not path.exists():
            disk.put_in_place(new, path)


def _migrate(path: Path) -> None:
    engine = _engine_for(path)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrating.bring_up_to_date(connection)
    finally:
        engine.dispose()


def _engine_for(path: Path) -> Engine:
    return create_engine("sqlite://", creator=lambda: connecting.read_write(path), poolclass=QueuePool, max_overflow=-1)


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _how_to_restore(path: Path, damage: str) -> str:
    """The whole command, as `make run` leaves none on the PATH."""
    folder = path.parent.absolute()
    kept = [
        f"The latest backup that Counterfire made itself is {b}" for b in sorted(folder.glob(f"{backups.KEPT}/*.zip"))
    ]
    lines = [
        f"{path}: is damaged ({damage}), and was left as it is. To put a backup in its place, run:",
        f'"{sys.executable}" -m counterfire restore BACKUP.zip --data "{folder}"',
        *kept[-1:],
        f"To begin again with no games, move every file whose name starts with {FILE_NAME} out of that folder.",
    ]
    return "\n".join(lines)


def _in_words(error: BaseException | None) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "The host's disk is full, so nothing was changed. Once there is room on it, try again."
    if connecting.shows_damage(error):
        return f"The database is damaged ({error}), so nothing was changed. {_REMEDY}"
    return f"The database failed: {error}. Nothing was changed."
