"""The files that lie beside a scenario: in a folder on disk, among a user's own content, or in a pack."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Self

from counterfire.engine import BadInput, Json
from counterfire.files import disk


def is_toml(name: str) -> bool:
    """Notepad adds .txt to a name, and Windows then hides it."""
    return name.lower().endswith((".toml", ".toml.txt"))


def base_name(name: str) -> str:
    """A file's name without its folders, and without the .txt that an editor added."""
    return re.sub(r"(?i)(?<=\.toml)\.txt$", "", PureWindowsPath(name).name)


def stem_of(name: str) -> str:
    return PureWindowsPath(base_name(name)).stem


def plain_name(name: str) -> str:
    """A file's name without its folders, in a form that every system can store."""
    path = PureWindowsPath(base_name(name))
    stem = re.sub(r"[^\w-]+", "-", path.stem.lower()).strip("-")[:60] or "file"
    device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)
    return f"{stem}{'-' if device else ''}{re.sub(r'[^a-z.]', '', path.suffix.lower())[:8]}"


def name_for(title: str, suffix: str) -> str:
    return plain_name(re.sub(r"\W", " ", title) + suffix)


def unused_name(name: str, taken: Collection[str]) -> str:
    """The plain name, with a number if it needs one."""
    path, used = Path(plain_name(name)), set(map(plain_name, taken))
    numbered = (f"{path.stem[:55]}-{number}{path.suffix}" for number in range(2, len(used) + 2))
    return next(each for each in (path.name, *numbered) if each not in used)


@dataclass(frozen=True, slots=True)
class Folder:
    """Calling it with a file's name gives that file's data."""

    names: Callable[[], Collection[str]]
    read: Callable[[str], bytes]

    def __call__(self, name: str) -> Json:
        return disk.parse_toml(self.read(name))

    @classmethod
    def on_disk(cls, folder: Path) -> Self:
        def names() -> list[str]:
            return sorted(path.name for path in folder.glob("*") if is_toml(path.name) and path.is_file())

        def read(name: str) -> bytes:
            try:
                return disk.read_bytes(folder / name, disk.MAX_TOML_BYTES)
            except BadInput:
                if not (saved_as := _among(name, names())) or base_name(name) != name:
                    raise
                return disk.read_bytes(folder / saved_as, disk.MAX_TOML_BYTES)

        return cls(names, read)

    @classmethod
    def holding(cls, files: Mapping[str, bytes], others: "Folder | None" = None) -> Self:
        """These files, and behind them any `others`."""

        def read(name: str) -> bytes:
            if held := _among(name, files):
                return files[held]
            if not others:
                raise BadInput("is not among the files")
            return others.read(name)

        return cls(lambda: {*files, *(others.names() if others else ())}, read)


def _among(name: str, names: Collection[str]) -> str | None:
    return name if name in names else next((each for each in names if plain_name(each) == plain_name(name)), None)
