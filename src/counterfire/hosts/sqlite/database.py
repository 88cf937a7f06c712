"""Opening the database, and transactions on it."""

import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

from platformdirs import user_data_path

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.hosts.sqlite import backups, connecting, migrating, soundness
from counterfire.hosts.sqlite.connecting import FILE_NAME as FILE_NAME
from counterfire.hosts.sqlite.connecting import Connection
from counterfire.service.errors import StorageError

Write = Callable[[Connection], bool]
_MOST_IDLE_READERS = 5
_REMEDY = "The host can restore a backup on the Hosting page."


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
            self._writer = connecting.read_write(self.path)
        except OSError as error:
            raise BadInput(f"{folder}: cannot be used as the data folder: {error.strerror}") from None
        except sqlite3.Error as error:
            raise BadInput(f"{self.path}: {_in_words(error)}") from None
        self._idle_readers = deque[Connection]()
        # SQLite makes a second writer sleep and try again. Queueing for a lock of our own is far quicker.
        self._write_lock = RLock()
        self._queued = deque[tuple[Write, Future[bool]]]()
        self._committer = ThreadPoolExecutor(1)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every query within it sees the database as it stood at one moment."""
        with _as_storage_error():
            self._follow()
            idle = self._idle_readers
            try:
                connection = idle.pop()
            except IndexError:
                connection = connecting.read_write(self.path)
            try:
                with connection:
                    connection.run("BEGIN")
                    yield connection
            finally:
                if idle is self._idle_readers and len(idle) < _MOST_IDLE_READERS:
                    idle.append(connection)
                else:
                    connection.close()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing. It takes the lock at the start, so that what it reads stays true."""
        with self._write_lock, _as_storage_error():
            self._follow()
            with self._writer as connection:
                connection.run("BEGIN IMMEDIATE")
                yield connection
            if _identity(self.path) != self._open_file:
                raise StorageError("A backup is being restored, so that change was not kept.")

    def write_with_others(self, write: Write) -> Future[bool]:
        """Writes that wait together share one commit, and so one flush of the disk."""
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
        with self._write_lock:
            self._close_connections()

    def _close_connections(self) -> None:
        """A reader that is in use is closed when it comes back."""
        idle, self._idle_readers = self._idle_readers, deque()
        with suppress(IndexError):
            while True:
                idle.pop().close()
        self._writer.close()

    def _commit_queued(self) -> None:
        with self._write_lock:
            if batch := [self._queued.popleft() for _ in range(len(self._queued))]:
                self._commit(batch)

    def _commit(self, batch: list[tuple[Write, Future[bool]]]) -> None:
        try:
            with self.writing() as connection:
                results = [write(connection) for write, _ in batch]
        except Exception as error:
            for _, done in batch:
                done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)

    def _follow(self) -> None:
        """A restore puts a new file in the place of a damaged one, and what is written to the old one is lost."""
        if _identity(self.path) == self._open_file:
            return
        with self._write_lock:
            if (found := _identity(self.path)) == self._open_file:
                return
            if not found:
                raise StorageError(f"The database is missing, so nothing was changed. {_REMEDY}")
            writer = connecting.read_write(self.path)
            self._close_connections()
            self._writer, self._open_file = writer, found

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
    with closing(connecting.read_write(path)) as connection:
        migrating.bring_up_to_date(connection)


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(_in_words(error)) from None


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


def _in_words(error: sqlite3.Error) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "The host's disk is full, so nothing was changed. Once there is room on it, try again."
    if connecting.shows_damage(error):
        return f"The database is damaged ({error}), so nothing was changed. {_REMEDY}"
    return f"The database failed: {error}. Nothing was changed."
