"""Putting a backup in the place of what a data folder holds, even under a running server."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from counterfire.api.shelf import MOST_FILES, Shelf, plain_name
from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.schema import reading
from counterfire.store import backups, migrating
from counterfire.store.backups import CONTENT, FILE_NAME
from counterfire.store.database import Database

_HEADROOM = 1_000_000
"""More revisions than any game can gain while a backup is being restored."""


def restore(source: Path, folder: Path) -> Path | None:
    """Gives the backup of what was replaced, if there was anything. A bad backup changes nothing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".restore-") as scratch:
            with reading(source):
                content = _unpack(source, Path(scratch))
                _check(Path(scratch))
            return _swap_in(Path(scratch) / FILE_NAME, content, folder)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{folder}: cannot be restored to: {getattr(error, 'strerror', None) or error}") from None


def _unpack(source: Path, scratch: Path) -> dict[str, bytes]:
    try:
        with ZipFile(source) as archive:
            if FILE_NAME not in archive.namelist():
                raise BadInput("is not a Counterfire backup")
            if 3 * archive.getinfo(FILE_NAME).file_size > shutil.disk_usage(scratch).free:
                raise BadInput("needs more room than this disk has: three times the size of its database")
            own = [entry for entry in archive.infolist() if entry.filename.startswith(CONTENT) and not entry.is_dir()]
            if len(own) > MOST_FILES or any(entry.file_size > disk.MAX_TOML_BYTES for entry in own):
                raise BadInput("holds more content than a Counterfire backup can")
            archive.extract(FILE_NAME, scratch)
            return {_shelved(entry.filename): archive.read(entry) for entry in own}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput("is not a Counterfire backup, or is damaged") from None
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def _shelved(entry: str) -> str:
    """A file that was copied to the shelf by hand keeps its name, as a scenario may call for it."""
    name = entry.removeprefix(CONTENT)
    return plain_name(name) if any(mark in name for mark in "/\\:") or not name.endswith(".toml") else name


def _check(scratch: Path) -> None:
    path = scratch / FILE_NAME
    try:
        if not migrating.revision_of(path):
            raise BadInput("holds an empty database")
        with closing(migrating.read_only(path)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise BadInput("is damaged")
        Database(scratch).close()
    except sqlite3.Error as error:
        raise BadInput(f"is damaged: {error}") from None
    except BadInput as error:
        raise BadInput(str(error).replace(f"{path}: ", "")) from None


def _swap_in(staged: Path, content: dict[str, bytes], folder: Path) -> Path | None:
    live, shelf = folder / FILE_NAME, Shelf(folder)
    replaced, newest = _set_aside(folder)
    with closing(sqlite3.connect(staged)) as source, closing(sqlite3.connect(live, timeout=60)) as target:
        # Servers and pages know a game by its revision, so none of these may look like one that they have seen.
        with source:
            source.execute("UPDATE games SET revision = revision + ?", (newest + _HEADROOM,))
        source.backup(target)
    shelf.folder.mkdir(exist_ok=True)
    for name in set(shelf.names()) - set(content) if replaced else ():
        (shelf.folder / name).unlink()
    for name, data in content.items():
        disk.write_whole(shelf.folder / name, data)
    return replaced


def _set_aside(folder: Path) -> tuple[Path | None, int]:
    """A copy of what is there, and its highest revision. A damaged database is the likeliest reason to restore."""
    live = folder / FILE_NAME
    if not live.exists():
        return None, 0
    try:
        with closing(migrating.read_only(live)) as connection:
            sound = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
            newest = connection.execute("SELECT max(revision) FROM games").fetchone()[0] or 0
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        sound = False
    if sound:
        return backups.keep(folder, "before-restore"), newest
    damaged = backups.unused_name(folder, "damaged")
    damaged.mkdir()
    for path in folder.glob(f"{FILE_NAME}*"):
        path.replace(damaged / path.name)
    if Shelf(folder).folder.exists():
        shutil.copytree(Shelf(folder).folder, damaged / CONTENT)
    return damaged, 0
