"""A user's own scenarios, maps and overrides, as plain files in one folder."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

import tomlkit

from counterfire.api import catalogue, checking
from counterfire.api.catalogue import Scenario
from counterfire.api.checking import OVERRIDES, SCENARIO, Kind
from counterfire.api.source import Source
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk
from counterfire.files.merging import Clash, merge
from counterfire.files.overrides import OverrideFile
from counterfire.files.schema import Problems, reading, validate
from counterfire.files.stamps import Stamps

T = TypeVar("T")

OWN = "own/"
"""Starts the key of a scenario among the user's content."""
SAME_NAME = "Two of these files would be stored under one name. Rename one of them."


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


@dataclass(frozen=True, slots=True)
class UserFile:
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


def overrides_text(game: str, values: Json) -> str:
    text = tomlkit.dumps({"game": game, "values": values})
    return f"# Corrections to {catalogue.find_title(game).name}'s values.\n{text}"


@lru_cache(maxsize=64)
def _last_results(folder: Path, work: object) -> dict[str, tuple[Stamps, Any]]:
    """By each file's name: what `work` gave for it, and the files that it read."""
    return {}


class UserContent:
    def __init__(self, data_folder: Path, room: Room = USUAL_ROOM) -> None:
        self.folder, self._room = data_folder / "content", room
        self._stamps = Stamps()
        self._pending: dict[str, bytes] = {}
        """Files that count as stored while an upload is checked."""

    def names(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*.toml"))

    def path(self, name: str) -> Path:
        if name not in self.names():
            raise BadInput(unknown("file", name, self.names()))
        return self.folder / name

    def listing(self) -> list[UserFile]:
        return list(self._for_each_file(UserContent._user_file).values())

    def scenarios(self) -> dict[str, Scenario]:
        """Those that can be played. The listing says what is wrong with the others."""
        return {OWN + name: found for name, found in self._for_each_file(UserContent._playable).items() if found}

    def scenario(self, key: str) -> Scenario:
        """A built-in scenario by its id, or one of the user's own by its key, with the user's overrides."""
        if not key.startswith(OWN):
            return catalogue.find_scenario(key, self.overrides(catalogue.built_in(key).title.id))
        source = self.source(key)
        with reading(key.removeprefix(OWN)):
            return source.scenario()

    def source(self, key: str) -> Source:
        """The file of the scenario that has this key."""
        if not key.startswith(OWN):
            game, path = catalogue.built_in(key).title.id, catalogue.files()[key]
            return Source(path.stem, disk.read_toml(path), self._read, self.overrides(game))
        path = self.path(key.removeprefix(OWN))
        with reading(path.name):
            data = self._read(path.name)
            return Source(path.stem, data, self._read, self.overrides(checking.kind_of(data).title.id))

    def overrides(self, game: str) -> OverrideFile | None:
        self._stamps.note(path := self.folder / (name := overrides_name(game)))
        if name not in self._pending and not path.exists():
            return None
        with reading(name):
            return catalogue.read_overrides(self._read(name))

    def values(self, game: str) -> Any:
        """A game's figures, with the user's overrides."""
        return catalogue.values_of(catalogue.find_title(game), self.overrides(game))

    def put(self, files: Mapping[str, bytes]) -> dict[str, list[Clash]]:
        """Store all of these or, if any has a problem, none.

        An override file is merged with the stored one, whose figures win a clash. Returns the clashes, by game.
        """
        given = {plain_name(name): data for name, data in files.items()}
        if len(given) < len(files):
            raise BadInput(SAME_NAME)
        self._room.check([len(data) for data in given.values()])
        trial, problems, clashes = UserContent(self.folder.parent), Problems(), dict[str, list[Clash]]()
        others = {}
        for name, data in given.items():
            with problems.gathering(), reading(name):
                kind = checking.kind_of(parsed := disk.parse_toml(data))
                if kind.name == OVERRIDES:
                    clashes.setdefault(kind.title.id, []).extend(trial._merge(catalogue.read_overrides(parsed), data))
                else:
                    self._check_name(name, kind)
                    others[name] = data
        trial._pending |= others
        for name in others:
            with problems.gathering(), reading(name):
                trial._check(name)
        problems.refuse()
        self._store(trial._pending)
        return clashes

    def correct(self, game: str, values: Json) -> None:
        """These take the place of all of the game's overrides."""
        data = overrides_text(game, values).encode()
        with reading(overrides_name(game)):
            checking.check(disk.parse_toml(data), self._read, self.overrides(game))
        self._store({overrides_name(game): data})

    def take(self, game: str, overrides: list[str]) -> None:
        """Lay these override files, which hold the uploaded side of clashes, over the game's own."""
        standard = catalogue.find_title(game).values().model_dump(mode="json")
        values = own.values if (own := self.overrides(game)) else {}
        for text in overrides:
            values, _ = merge(standard, validate(OverrideFile, disk.parse_toml(text.encode())).values, values)
        self.correct(game, values)

    def _merge(self, uploaded: OverrideFile, data: bytes) -> list[Clash]:
        game, clashes = uploaded.game, list[Clash]()
        if own := self.overrides(game):
            standard = catalogue.find_title(game).values().model_dump(mode="json")
            values, clashes = merge(standard, own.values, uploaded.values)
            if values == own.values:
                return clashes
            # An upload that already holds every correction is stored as it is, with its comments.
            data = data if values == uploaded.values else overrides_text(game, values).encode()
        checking.check(disk.parse_toml(data), self._read, own)
        self._pending[overrides_name(game)] = data
        return clashes

    def _check_name(self, name: str, kind: Kind) -> None:
        """A file replaces only one of its own kind, or one that is too damaged to have a kind."""
        held = next((Kind(t, OVERRIDES) for t in catalogue.titles().values() if overrides_name(t.id) == name), kind)
        with suppress(BadInput):
            held = checking.kind_of(self._read(name))
        if held != kind:
            raise BadInput(f"that name is taken by your {held.title.name} {held.name}; rename this {kind.name}")

    def _store(self, files: Mapping[str, bytes]) -> None:
        stored = {path.name: path.stat().st_size for path in self.folder.glob("*.toml") if path.exists()}
        self._room.check((stored | {name: len(data) for name, data in files.items()}).values())
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            disk.write_whole(self.folder / name, data)

    def _read(self, name: str) -> Json:
        """Only the name counts, so a scenario cannot reach outside the folder."""
        if (plain := plain_name(name)) in self._pending:
            return disk.parse_toml(self._pending[plain])
        for spelling in (PureWindowsPath(name).name, plain):
            self._stamps.note(self.folder / spelling)
        stored = next((known for known in self.names() if known in (name, plain)), None)
        if not stored:
            raise BadInput(f"is not here; upload {quoted(name)} too")
        return disk.read_toml(self.folder / stored)

    def _check(self, name: str) -> Kind:
        kind = checking.kind_of(data := self._read(name))
        return checking.check(data, self._read, None if kind.name == OVERRIDES else self.overrides(kind.title.id))

    def _for_each_file(self, work: Callable[["UserContent", str], T]) -> dict[str, T]:
        """The work is done again only for a file that has changed, or whose map or overrides have."""
        last, results = _last_results(self.folder, work), {}
        for name in self.names():
            if not ((result := last.get(name)) and result[0].unchanged):
                watched = UserContent(self.folder.parent)
                last[name] = result = watched._stamps, work(watched, name)
            results[name] = result[1]
        for name in set(last) - set(results):
            last.pop(name, None)
        return results

    def _playable(self, name: str) -> Scenario | None:
        with suppress(BadInput):
            if checking.kind_of(self._read(name)).name == SCENARIO:
                return self.scenario(OWN + name)
        return None

    def _user_file(self, name: str) -> UserFile:
        try:
            return UserFile(name, self._check(name), "")
        except BadInput as error:
            return UserFile(name, None, str(error))
