"""A backup: one zip file with the database, as it stood at one moment, and everyone's content and the studies."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.outputs import Output, beginning_with
from counterfire.hosts.sqlite import connecting, ended_links, soundness
from counterfire.hosts.sqlite.connecting import FILE_NAME

CONTENT = ("content/*.toml", "content/*.zip", "content/*.draft")
MEMBERS_CONTENT = tuple(f"members/*/{kind}" for kind in CONTENT)
STUDIES = "studies/*.jsonl"
KEPT = "backups"
"""The folder of those that Counterfire makes unasked."""

_BACKUP = Output("a Counterfire backup", beginning_with(b"PK\x03\x04.{26}" + FILE_NAME.encode()))


def write(folder: Path, target: Path) -> None:
    """Safe while a server runs. The target is replaced only by a copy that has been checked and flushed."""
    if not (folder / FILE_NAME).is_file():
        raise BadInput(f"{folder}: has no {FILE_NAME}, so there is nothing to back up")
    if target.resolve().parent == folder.resolve() and target.name.startswith(FILE_NAME):
        raise BadInput(f"{target}: is the database itself; choose another name")
    _BACKUP.check(target)
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            if damage := _copy(folder / FILE_NAME, Path(scratch, FILE_NAME)):
                raise BadInput(f"{folder / FILE_NAME}: is damaged ({damage}), so no backup was written or replaced")
            disk.make_private(packed := _pack(folder, Path(scratch)))
            disk.put_in_place(packed, target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{target}: cannot be written: {getattr(error, 'strerror', None) or error}") from None


def keep(folder: Path, why: str) -> Path:
    """A backup in the data folder, made before something that cannot be undone."""
    write(folder, target := unused_name(folder, why).with_suffix(".zip"))
    return target


def unused_name(folder: Path, why: str) -> Path:
    target = folder / KEPT / f"{datetime.now():%Y-%m-%d-%H%M%S}-{why}-{token_hex(2)}"
    try:
        target.parent.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{target.parent}: cannot be made: {error.strerror}") from None
    return target


def own_files(folder: Path, *kinds: str) -> list[Path]:
    """Their places within the folder."""
    found = (path for kind in kinds or (*CONTENT, *MEMBERS_CONTENT, STUDIES) for path in sorted(folder.glob(kind)))
    return [path.relative_to(folder) for path in found if path.is_file()]


def _copy(live: Path, copy: Path) -> str:
    """Gives what is wrong with the copy, if anything."""
    if not live.stat().st_size:
        return soundness.damage(live)
    try:
        with closing(connecting.read_only(live)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        if not connecting.shows_damage(error):
            raise
        return str(error)
    return soundness.damage(copy)


def _pack(folder: Path, scratch: Path) -> Path:
    packed = scratch / "backup.zip"
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.write(scratch / FILE_NAME, FILE_NAME)
        archive.writestr(ended_links.FILE_NAME, "\n".join(sorted(ended_links.read(folder))))
        for place in own_files(folder):
            # It may have been deleted this moment.
            with suppress(FileNotFoundError):
                archive.write(folder / place, place.as_posix())
    with ZipFile(packed) as archive:
        if archive.testzip():
            raise OSError("it does not read back as it was written")
    return packed
