"""A pack: one zip file with a scenario, the files that it names, and the corrections that it is played with.

A pack is only ever read into memory. No name in it is used as a path.
"""

import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files import disk
from counterfire.files.envelope import unwrap
from counterfire.files.folders import is_toml, plain_name
from counterfire.files.schema import Problems, reading

FORMAT, VERSION = "counterfire-pack", 1
LABEL = "pack.json"
"""Says which version of the format it is. A zip that was made by hand may go without."""
MAX_BYTES = 4 * disk.MEGABYTE
"""Of the zip file, and of all that it holds."""
MOST_FILES = 100
LONGEST_NAME = 200

_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
"""What a Mac or Windows adds when it zips a folder."""


def is_pack(name: str) -> bool:
    return name.lower().endswith(".zip")


@dataclass(frozen=True, slots=True)
class Pack:
    files: Mapping[str, bytes]
    scenario: str
    overrides: str | None = None
    """Both are names among the files."""

    def zipped(self) -> bytes:
        """The same pack always gives the same bytes. It is not compressed, so it counts for the room that it needs."""
        label = json.dumps({"format": FORMAT, "version": VERSION}).encode()
        with ZipFile(saved := io.BytesIO(), "w") as archive:
            for name, data in {LABEL: label, **self.files}.items():
                entry = ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                archive.writestr(entry, data)
        disk.check_size(saved.tell(), MAX_BYTES)
        return saved.getvalue()


def read(data: bytes) -> Pack:
    files, problems = _unzipped(data), Problems()
    scenarios, overrides = list[str](), list[str]()
    for name, text in files.items():
        with problems.gathering(), reading(name):
            if "game" in (parsed := disk.parse_toml(text)):
                (overrides if parsed.keys() == {"game", "values"} else scenarios).append(name)
    problems.refuse()
    if not scenarios:
        raise BadInput("is not a pack: it holds no scenario")
    for what, names in (("scenario", scenarios), ("file of corrections", overrides)):
        if names[1:]:
            raise BadInput(f"a pack holds one {what}, but this has {quoted(names[0])} and {quoted(names[1])}")
    return Pack(files, scenarios[0], next(iter(overrides), None))


def _unzipped(data: bytes) -> dict[str, bytes]:
    disk.check_size(len(data), MAX_BYTES)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not _is_litter(entry)]
            _check_sizes(entries)
            # The label comes first, as a later version may hold what this one refuses.
            for label in (entry for entry in entries if PureWindowsPath(entry.filename).name == LABEL):
                unwrap(_contents(archive, label), FORMAT, VERSION, "pack")
                entries = [entry for entry in entries if entry is not label]
            return {name: _contents(archive, entry) for name, entry in _by_name(entries).items()}
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise BadInput("is not a pack, or is damaged or cut short; a pack is a .zip file") from None


def _is_litter(entry: ZipInfo) -> bool:
    parts = PureWindowsPath(entry.filename.lower()).parts
    return entry.filename.endswith(("/", "\\")) or any(part in _LITTER or part.startswith("._") for part in parts)


def _check_sizes(entries: list[ZipInfo]) -> None:
    if len(entries) > MOST_FILES:
        raise BadInput(f"holds more than a pack's limit of {MOST_FILES} files")
    if sum(entry.file_size for entry in entries) > MAX_BYTES:
        raise BadInput(f"holds more than a pack's limit of {MAX_BYTES // disk.MEGABYTE} MB")


def _by_name(entries: list[ZipInfo]) -> dict[str, ZipInfo]:
    """Folders within the zip do not count."""
    found: dict[str, ZipInfo] = {}
    for entry in entries:
        path, shown = PureWindowsPath(entry.filename), quoted(entry.filename)
        if len(entry.filename) > LONGEST_NAME:
            raise BadInput(f"holds {shown}, whose name is longer than the limit of {LONGEST_NAME} letters")
        if path.anchor or ".." in path.parts:
            raise BadInput(f"holds {shown}, whose name leads outside the pack")
        if not is_toml(path.name):
            raise BadInput(f"holds {shown}, but a pack holds only .toml files")
        if (other := found.setdefault(plain_name(path.name), entry)) is not entry:
            raise BadInput(f"holds {quoted(other.filename)} and {shown}, whose names are too alike; rename one")
    return found


def _contents(archive: ZipFile, entry: ZipInfo) -> bytes:
    """No more is unpacked than the size that the zip states. Other methods of compression cannot promise that."""
    if entry.flag_bits & 1:
        raise BadInput("is locked with a password; zip it again without one")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInput("is compressed in an unusual way; zip it again with the usual method, Deflate")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
