"""The folder of a user's own files: their names and bytes, the room that they take, and which have changed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, Self, TypeVar

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk, packs
from counterfire.files.folders import Folder, is_toml, plain_name
from counterfire.files.stamps import Stamps

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Room:
    files: int
    megabytes: int
    """Of all the files together."""

    def check(self, sizes: Collection[int]) -> None:
        if len(sizes) > self.files:
            raise BadInput(f"There is room for {self.files} files. Delete some first.")
        if sum(sizes) > self.megabytes * disk.MEGABYTE:
            raise BadInput(f"There is room for {self.megabytes} MB of files in all. Delete some first.")


USUAL_ROOM = Room(files=200, megabytes=200)


class ContentFolder:
    def __init__(self, data_folder: Path, room: Room = USUAL_ROOM) -> None:
        self.folder, self._room = data_folder / "content", room
        self._stamps = Stamps()
        self._pending: dict[str, bytes] = {}
        """Files that count as stored while an upload is checked."""

    def names(self) -> list[str]:
        return sorted(path.name for kind in ("*.toml", "*.zip") for path in self.folder.glob(kind))

    def path(self, name: str) -> Path:
        if name not in self.names():
            raise BadInput(unknown("file", name, self.names()))
        return self.folder / name

    @property
    def beside(self) -> Folder:
        """The files that the user's scenarios can name."""
        return Folder(self._part_names, self._bytes)

    def _has(self, name: str) -> bool:
        self._stamps.note(path := self.folder / name)
        return name in self._pending or path.exists()

    def _part_names(self) -> set[str]:
        self._stamps.note(self.folder)
        return {*filter(is_toml, self.names()), *self._pending}

    def _bytes(self, name: str) -> bytes:
        """Only the name counts, so a scenario cannot reach outside the folder."""
        if (plain := plain_name(name)) in self._pending:
            return self._pending[plain]
        for spelling in (PureWindowsPath(name).name, plain):
            self._stamps.note(self.folder / spelling)
        stored = next((known for known in self.names() if known in (name, plain)), None)
        if not stored:
            raise BadInput(f"is not here; upload {quoted(name)} too")
        return disk.read_bytes(self.folder / stored, packs.MAX_BYTES if packs.is_pack(stored) else disk.MAX_TOML_BYTES)

    def _store(self, files: Mapping[str, bytes]) -> None:
        stored = {name: path.stat().st_size for name in self.names() if (path := self.folder / name).exists()}
        self._room.check((stored | {name: len(data) for name, data in files.items()}).values())
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            disk.write_whole(self.folder / name, data)

    def _for_each_file(self, work: Callable[[Self, str], T]) -> dict[str, T]:
        """The work is done again only for a file that has changed, or whose map or overrides have."""
        last, results = _last_results(self.folder, work), {}
        for name in self.names():
            if not ((result := last.get(name)) and result[0].unchanged):
                watched = type(self)(self.folder.parent)
                last[name] = result = watched._stamps, work(watched, name)
            results[name] = result[1]
        for name in set(last) - set(results):
            last.pop(name, None)
        return results


@lru_cache(maxsize=64)
def _last_results(folder: Path, work: object) -> dict[str, tuple[Stamps, Any]]:
    """By each file's name: what `work` gave for it, and the files that it read."""
    return {}
