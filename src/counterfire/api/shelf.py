"""A user's own scenarios, maps and overrides, as plain files in one folder."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from counterfire import catalogue
from counterfire.api import checking
from counterfire.api.checking import OVERRIDES, SCENARIO, Kind
from counterfire.catalogue import Scenario
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk
from counterfire.files.overrides import OverrideFile
from counterfire.files.schema import Problems, reading

OWN = "own/"
"""Starts the key of a scenario on the shelf."""
MOST_FILES = 200


@dataclass(frozen=True, slots=True)
class Shelved:
    name: str
    kind: Kind | None
    problems: str


def plain_name(name: str) -> str:
    """A file's name without its folders, in a form that every system can store."""
    path = PureWindowsPath(name)
    stem = re.sub(r"[^\w-]+", "-", path.stem.lower()).strip("-")[:60] or "file"
    device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)
    return f"{stem}{'-' if device else ''}{re.sub(r'[^a-z.]', '', path.suffix.lower())[:8]}"


def overrides_name(game: str) -> str:
    return f"{game}-overrides.toml"


class Shelf:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "content"

    def names(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*.toml"))

    def path(self, name: str) -> Path:
        if name not in self.names():
            raise BadInput(unknown("file", name, self.names()))
        return self.folder / name

    def listing(self) -> list[Shelved]:
        return [self._shelved(name) for name in self.names()]

    def scenarios(self) -> dict[str, Scenario]:
        """Those that can be played. The listing says what is wrong with the others."""
        found = {}
        for name in self.names():
            with suppress(BadInput):
                if checking.kind_of(self._read(name)).name == SCENARIO:
                    found[OWN + name] = self.scenario(OWN + name)
        return found

    def scenario(self, key: str) -> Scenario:
        """A built-in scenario by its id, or one from the shelf by its key, with the shelf's overrides."""
        if not key.startswith(OWN):
            return catalogue.find_scenario(key, self.overrides(catalogue.built_in(key).title.id))
        path = self.path(key.removeprefix(OWN))
        with reading(path.name):
            data = disk.read_toml(path)
            overrides = self.overrides(checking.kind_of(data).title.id)
            return catalogue.read_scenario(path.stem, data, self._read, overrides)

    def overrides(self, game: str) -> OverrideFile | None:
        if (name := overrides_name(game)) not in self.names():
            return None
        with reading(name):
            return catalogue.read_overrides(self._read(name))

    def values(self, game: str) -> Any:
        """A game's figures, with the shelf's overrides."""
        return catalogue.values_of(catalogue.find_title(game), self.overrides(game))

    def put(self, files: Mapping[str, bytes]) -> None:
        """Store all of these or, if any has a problem, none. An override file takes the place of its game's last."""
        given = {plain_name(name): data for name, data in files.items()}
        if len({*given, *self.names()}) > MOST_FILES:
            raise BadInput(f"There is room for {MOST_FILES} files. Delete some first.")

        def read(name: str) -> Json:
            return disk.parse_toml(given[plain]) if (plain := plain_name(name)) in given else self._read(name)

        problems, stored = Problems(), {}
        for name, data in given.items():
            with problems.gathering(), reading(name):
                kind = checking.check(disk.parse_toml(data), read)
                stored[overrides_name(kind.title.id) if kind.name == OVERRIDES else name] = data
        if not problems.found and len(stored) < len(files):
            problems.add("", "Two of these files would be stored under one name. Send them one at a time.")
        problems.refuse()
        self.folder.mkdir(exist_ok=True)
        for name, data in stored.items():
            disk.write_whole(self.folder / name, data)

    def _read(self, name: str) -> Json:
        """Only the name counts, so a scenario cannot reach outside the shelf."""
        stored = next((known for known in self.names() if known in (name, plain_name(name))), None)
        if not stored:
            raise BadInput(f"is not here; upload {quoted(name)} too")
        return disk.read_toml(self.folder / stored)

    def _shelved(self, name: str) -> Shelved:
        try:
            return Shelved(name, checking.check(self._read(name), self._read), "")
        except BadInput as error:
            return Shelved(name, None, str(error))
