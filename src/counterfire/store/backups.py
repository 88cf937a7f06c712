"""A backup: one zip file with the database, as it stood at one moment, and the user's own content."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from counterfire.api.shelf import Shelf
from counterfire.engine import BadInput
from counterfire.store.migrating import read_only

FILE_NAME = "counterfire.sqlite"
CONTENT = "content/"


def write(folder: Path, target: Path) -> None:
    """Safe while a server runs. The target appears whole or not at all."""
    if not (folder / FILE_NAME).is_file():
        raise BadInput(f"{folder}: has no {FILE_NAME}, so there is nothing to back up")
    if target.resolve().parent == folder.resolve() and target.name.startswith(FILE_NAME):
        raise BadInput(f"{target}: is the database itself; choose another name")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            _pack(folder, Path(scratch)).replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{target}: cannot be written: {getattr(error, 'strerror', None) or error}") from None


def keep(folder: Path, why: str) -> Path:
    """A backup in the data folder, made before something that cannot be undone."""
    write(folder, target := unused_name(folder, why).with_suffix(".zip"))
    return target


def unused_name(folder: Path, why: str) -> Path:
    target = folder / "backups" / f"{datetime.now():%Y-%m-%d-%H%M%S}-{why}-{token_hex(2)}"
    try:
        target.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise BadInput(f"{target.parent}: cannot be made: {error.strerror}") from None
    return target


def _pack(folder: Path, scratch: Path) -> Path:
    copy, packed, shelf = scratch / FILE_NAME, scratch / "backup.zip", Shelf(folder)
    with closing(read_only(folder / FILE_NAME)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.write(copy, FILE_NAME)
        for name in shelf.names():
            archive.write(shelf.folder / name, CONTENT + name)
    return packed
