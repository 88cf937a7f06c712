"""Putting a backup in the place of what a data folder holds, even under a running server."""

import re
import shutil
import sqlite3
import time
import zlib
from contextlib import closing, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.folders import plain_name
from counterfire.files.schema import reading
from counterfire.hosts.sqlite import backups, connecting, ended_links, migrating, relinking, soundness
from counterfire.hosts.sqlite.backups import CONTENT, MEMBERS_CONTENT, STUDIES
from counterfire.hosts.sqlite.connecting import FILE_NAME
from counterfire.hosts.sqlite.database import Database

_UNSAFE = "/\\:"
_MEMBERS_FOLDER = re.compile(r"members/[0-9a-f]{16}/(?=content/)")
_HEADROOM = 1_000_000
"""More revisions than any game can gain while a backup is being restored."""


def restore(source: Path | BinaryIO, folder: Path, name: str = "") -> Path | None:
    """Gives the copy of what was replaced, if there was anything. A bad backup changes nothing."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".restore-") as scratch:
            staged, files = Path(scratch, "database", FILE_NAME), Path(scratch)
            with reading(name or str(source)):
                _unpack(source, staged, files)
                _check(staged)
            _prepare(staged, files, folder)
            return _swap_in(staged, files, folder)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{folder}: cannot be restored to: {getattr(error, 'strerror', None) or error}") from None


def _unpack(source: Path | BinaryIO, staged: Path, files: Path) -> None:
    try:
        with ZipFile(source) as archive:
            if FILE_NAME not in archive.namelist():
                raise BadInput("is not a Counterfire backup")
            if 3 * sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(files).free:
                raise BadInput("needs more room than this disk has: three times its size when unpacked")
            archive.extract(FILE_NAME, staged.parent)
            for entry in archive.namelist():
                if place := _place_of(entry):
                    (files / place).parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(entry) as packed, (files / place).open("wb") as file:
                        shutil.copyfileobj(packed, file)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput("is not a Counterfire backup, or is damaged") from None
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def _place_of(entry: str) -> str | None:
    """A file that was copied in by hand keeps its name if that is safe, as a scenario may call for it."""
    if entry == ended_links.FILE_NAME:
        return entry
    if own := _MEMBERS_FOLDER.match(entry):
        within = _place_of(entry[own.end() :])
        return within and own[0] + within
    folder, _, name = entry.partition("/")
    place = f"{folder}/{plain_name(name) if any(mark in name for mark in _UNSAFE) else name}"
    return place if any(fnmatchcase(place, kind) for kind in (*CONTENT, STUDIES)) else None


def _check(staged: Path) -> None:
    try:
        if damage := soundness.damage(staged):
            raise BadInput(f"holds a damaged database: {damage}")
        if migrating.revision_of(staged) != migrating.LATEST:
            Database(staged.parent).close()
    except sqlite3.Error as error:
        raise BadInput(f"is damaged: {error}") from None
    except BadInput as error:
        raise BadInput(str(error).replace(f"{staged}: ", "")) from None


def _prepare(staged: Path, files: Path, folder: Path) -> None:
    with closing(connecting.read_write(staged)) as connection, connection:
        connection.execute("BEGIN")
        relinking.relink(connection, files, folder)
        # Servers and pages know a game by its revision, so each must be higher than any that they have seen.
        # The clock stands in for a database that can no longer say.
        revision = max(_newest(folder / FILE_NAME) + _HEADROOM, time.time_ns() // 1000)
        connection.execute("UPDATE games SET revision = ?", (revision,))


def _newest(live: Path) -> int:
    with suppress(OSError, sqlite3.Error, ValueError):
        if live.stat().st_size:
            with closing(connecting.read_only(live)) as connection:
                return int(connection.execute("SELECT max(revision) FROM games").fetchone()[0] or 0)
    return 0


def _swap_in(staged: Path, files: Path, folder: Path) -> Path | None:
    live = folder / FILE_NAME
    if live.exists() and not soundness.damage(live):
        replaced: Path | None = backups.keep(folder, "before-restore")
        with closing(connecting.read_only(staged)) as source, closing(connecting.read_write(live)) as target:
            source.backup(target)
    else:
        # A running server sees that the file is another, and opens that one.
        replaced = _set_aside(folder)
        disk.put_in_place(staged, live)
    for path in connecting.files_in(folder):
        disk.make_private(path)
    _put_back(files, folder)
    return replaced


def _set_aside(folder: Path) -> Path | None:
    """A damaged or missing database is the likeliest reason to restore, and no backup can be made of that."""
    database, own = connecting.files_in(folder), backups.own_files(folder)
    if not (database or own):
        return None
    kept = backups.unused_name(folder, "damaged" if database else "before-restore")
    kept.mkdir()
    for place in own:
        (kept / place).parent.mkdir(parents=True, exist_ok=True)
        with (folder / place).open("rb") as file:
            disk.write_whole(kept / place, file)
    try:
        for path in database:
            path.replace(kept / path.name)
    except PermissionError:
        raise BadInput(f"{path}: is damaged, and cannot be moved aside; stop Counterfire, then restore") from None
    disk.flush_folder(kept)
    return kept


def _put_back(files: Path, folder: Path) -> None:
    """No study is deleted or cut short: a journal only grows, and may be growing now."""
    wanted = backups.own_files(files)
    for place in set(backups.own_files(folder, *CONTENT, *MEMBERS_CONTENT)) - set(wanted):
        (folder / place).unlink()
    for place in wanted:
        if not (place.match(STUDIES) and _continues(folder / place, files / place)):
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            disk.put_in_place(files / place, folder / place)


def _continues(later: Path, earlier: Path) -> bool:
    if not later.exists():
        return False
    with earlier.open("rb") as start, later.open("rb") as whole:
        return all(whole.read(len(line)) == line for line in start)
