"""What a user's own files hold: scenarios, maps, forces, overrides and packs. Each is checked before it is stored."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import tomlkit

from counterfire.api import catalogue, checking
from counterfire.api.catalogue import Corrections, Source
from counterfire.api.checking import OVERRIDES, SCENARIO, Kind
from counterfire.api.content_folder import ContentFolder
from counterfire.api.drafts import DRAFT, Drafts
from counterfire.api.scenario import Scenario, parts_of, values_of
from counterfire.engine import BadInput, Json
from counterfire.files import disk, packs
from counterfire.files.folders import Folder, plain_name
from counterfire.files.merging import Clash, merge
from counterfire.files.overrides import OverrideFile
from counterfire.files.schema import Problems, reading, validate
from counterfire.gamebase.force_builder import Fielded, ForceBuilder
from counterfire.gamebase.title import Title

OWN = "own/"
"""Starts the key of a scenario among the user's content."""
WITH_FORCE = "force/"
"""Starts a key such as force/mine.toml/GAME/NAME: that scenario, with the user's force on one side."""
SAME_NAME = "Two of these files would be stored under one name. Rename one of them."


@dataclass(frozen=True, slots=True)
class SavedForce:
    game: str
    name: str


@dataclass(frozen=True, slots=True)
class UserFile:
    name: str
    kind: Kind | None
    problems: str


def overrides_name(game: str) -> str:
    return f"{game}-overrides.toml"


def overrides_text(game: str, values: Json) -> str:
    text = tomlkit.dumps({"game": game, "values": values})
    return f"# Corrections to {catalogue.find_title(game).name}'s values.\n{text}"


class UserContent(ContentFolder):
    @property
    def drafts(self) -> Drafts:
        return Drafts(self.folder, self._room.check)

    def listing(self) -> list[UserFile]:
        return list(self._for_each_file(UserContent._user_file).values())

    def scenarios(self) -> dict[str, Scenario]:
        """Those that can be played. The listing says what is wrong with the others."""
        return {OWN + name: found for name, found in self._for_each_file(UserContent._playable).items() if found}

    def all_scenarios(self) -> dict[str, Scenario]:
        """The built-in ones, as they are without the user's overrides, and then the user's own."""
        return {scenario.id: scenario for scenario in catalogue.scenarios()} | self.scenarios()

    def scenario(self, key: str) -> Scenario:
        """A built-in scenario by its id, or one of the user's own by its key, with the user's overrides."""
        return self.source(key).scenario()

    def source(self, key: str) -> Source:
        if key.startswith(WITH_FORCE):
            return self._with_force(*key.removeprefix(WITH_FORCE).partition("/")[::2])
        if key.startswith(DRAFT):
            return self.corrected(self.drafts.read(key.removeprefix(DRAFT)).source(self.beside))
        if not key.startswith(OWN):
            return self.corrected(catalogue.built_in_source(key))
        return self.corrected(self._stored_source(self.path(key.removeprefix(OWN)).name))

    def corrected(self, source: Source) -> Source:
        """With the user's overrides for its game."""
        data = source.data
        with reading(source.file):
            return source.corrected(self._corrections(checking.kind_of(data).title.id))

    def force_files(self) -> dict[str, SavedForce]:
        """By their files' names. The listing says what is wrong with any."""
        return {name: found for name, found in self._for_each_file(UserContent._saved_force).items() if found}

    def forces(self, game: str) -> dict[str, str]:
        """The name of each of a game's forces, by its file's."""
        return {file: force.name for file, force in self.force_files().items() if force.game == game}

    def force(self, title: Title[Any], file: str) -> Json:
        """A force file's data, with the id for each name that was typed."""
        parts = parts_of(title, self.beside, self.values(title.id), {})
        with reading(self.path(file).name):
            return parts.understood(self.beside(file), title.schemas["force"])

    def force_builder(self, title: Title[Any]) -> ForceBuilder:
        if not title.force_builder:
            raise BadInput(f"{title.name} has no forces to build.")
        return title.force_builder(self.values(title.id))

    def fielded(self, force: str, key: str) -> Fielded:
        """Raises BadInput if that scenario does not take the force."""
        if key.startswith(WITH_FORCE):
            raise BadInput("A scenario's key can name only one force.")
        title = checking.kind_of(typed := (source := self.source(key)).data).title
        builder = self.force_builder(title)
        parts = parts_of(title, source.beside, builder.values, typed)
        return builder.fielded(self.force(title, force), force, parts.understood(typed, title.schemas[SCENARIO]))

    def overrides(self, game: str) -> OverrideFile | None:
        return found.overrides if (found := self._corrections(game)) else None

    def values(self, game: str) -> Any:
        """A game's figures, with the user's overrides."""
        return values_of(catalogue.find_title(game), self.overrides(game))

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

    def put_pack(self, name: str, pack: packs.Pack, replaced: str | None = None) -> None:
        """It stays one file, so it is stored whole or not at all, and nothing in it meets the user's other files."""
        self._store({name: pack.zipped()})
        if replaced and replaced != name:
            self.path(replaced).unlink()

    def correct(self, game: str, values: Json) -> None:
        """These take the place of all of the game's overrides."""
        data = overrides_text(game, values).encode()
        with reading(overrides_name(game)):
            checking.check(disk.parse_toml(data), self.beside, self.overrides(game))
        self._store({overrides_name(game): data})

    def take(self, game: str, overrides: list[str]) -> None:
        """Lay these override files, which hold the uploaded side of clashes, over the game's own."""
        standard = catalogue.find_title(game).values().in_full()
        values = own.values if (own := self.overrides(game)) else {}
        for text in overrides:
            values, _ = merge(standard, validate(OverrideFile, disk.parse_toml(text.encode())).values, values)
        self.correct(game, values)

    def _merge(self, uploaded: OverrideFile, data: bytes) -> list[Clash]:
        game, clashes = uploaded.game, list[Clash]()
        if own := self.overrides(game):
            standard = catalogue.find_title(game).values().in_full()
            values, clashes = merge(standard, own.values, uploaded.values)
            if values == own.values:
                return clashes
            # An upload that already holds every correction is stored as it is, with its comments.
            data = data if values == uploaded.values else overrides_text(game, values).encode()
        checking.check(disk.parse_toml(data), self.beside, own)
        self._pending[overrides_name(game)] = data
        return clashes

    def _check_name(self, name: str, kind: Kind) -> None:
        """A file replaces only one of its own kind, or one that is too damaged to have a kind."""
        held = next((Kind(t, OVERRIDES) for t in catalogue.titles().values() if overrides_name(t.id) == name), kind)
        with suppress(BadInput):
            held = checking.kind_of(self.beside(name))
        if held != kind:
            raise BadInput(f"that name is taken by your {held.title.name} {held.name}; rename this {kind.name}")

    def _corrections(self, game: str) -> Corrections | None:
        if not self._has(name := overrides_name(game)):
            return None
        with reading(name):
            return Corrections.read(self._bytes(name))

    def _stored_source(self, name: str) -> Source:
        with reading(name):
            if not packs.is_pack(name):
                return Source(name, self._bytes(name), self.beside)
            pack = packs.read(self._bytes(name))
        return Source.of_pack(name, pack)

    def _check(self, name: str) -> Kind:
        if packs.is_pack(name):
            return checking.check_source(self.source(OWN + name))
        kind = checking.kind_of(data := self.beside(name))
        return checking.check(data, self.beside, None if kind.name == OVERRIDES else self.overrides(kind.title.id))

    def _with_force(self, force: str, key: str) -> Source:
        scenario, source = self.fielded(force, key).scenario, self.source(key)
        beside = Folder.holding({force: self._bytes(force)}, source.beside)
        return replace(source, text=tomlkit.dumps(scenario).encode(), beside=beside)

    def _saved_force(self, name: str) -> SavedForce | None:
        with suppress(BadInput):
            kind = checking.kind_of(data := self.beside(name))
            if kind.name == "force" and kind.title.force_builder:
                return SavedForce(kind.title.id, str(data.get("name", name)))
        return None

    def _playable(self, name: str) -> Scenario | None:
        with suppress(BadInput):
            if packs.is_pack(name) or checking.kind_of(self.beside(name)).name == SCENARIO:
                return self.scenario(OWN + name)
        return None

    def _user_file(self, name: str) -> UserFile:
        try:
            return UserFile(name, self._check(name), "")
        except BadInput as error:
            return UserFile(name, None, str(error))
