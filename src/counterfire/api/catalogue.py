"""The games that are installed, and where their scenarios come from: built in, in a file or in a pack."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from importlib import import_module
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from typing import Any, Self

from counterfire.api.scenario import Scenario, parts_of, read_for, scenario_files, understood_values, values_of
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files import packs
from counterfire.files.disk import parse_toml, read_bytes
from counterfire.files.folders import Folder, is_toml, stem_of
from counterfire.files.merging import merge
from counterfire.files.overrides import OverrideFile, overridden
from counterfire.files.schema import reading, validate
from counterfire.files.spelling import Vocabulary
from counterfire.gamebase.title import Page, Title

_GROUP = "counterfire.games"
_OWN_GAMES = {
    path.parent.name.replace("_", "-"): f"counterfire.games.{path.parent.name}.title"
    for path in (Path(__file__).parent.parent / "games").glob("*/title.py")
}


@dataclass(frozen=True)
class Corrections:
    overrides: OverrideFile
    text: bytes = b""
    """The file that they were read from, for its comments."""
    packed: bool = False

    @classmethod
    def read(cls, text: bytes, packed: bool = False) -> Self:
        return cls(read_overrides(parse_toml(text)), text, packed)


@dataclass(frozen=True)
class Source:
    """A scenario as it was written, with all that is needed to read it."""

    file: str
    """What messages call it."""
    text: bytes
    beside: Folder
    corrections: tuple[Corrections, ...] = ()
    """A pack's, and then the player's. Where they disagree, the earlier stand."""

    @classmethod
    def of_pack(cls, file: str, pack: packs.Pack) -> Self:
        beside, corrections = Folder.holding(pack.files), []
        with reading(file):
            text, _ = preferring_own(pack.files[pack.scenario], beside)
            if pack.overrides:
                with reading(pack.overrides):
                    corrections.append(Corrections.read(pack.files[pack.overrides], packed=True))
        return cls(file, text, beside, tuple(corrections))

    @property
    def name(self) -> str:
        return stem_of(self.file)

    @property
    def data(self) -> Json:
        with reading(self.file):
            return parse_toml(self.text)

    @cached_property
    def overrides(self) -> OverrideFile | None:
        """All its corrections as one."""
        return reduce(_laid_over, (each.overrides for each in self.corrections)) if self.corrections else None

    def corrected(self, players: Corrections | None) -> Self:
        return replace(self, corrections=(*self.corrections, players)) if players else self

    def scenario(self, data: Json | None = None) -> Scenario:
        """Given `data`, that is read in the place of its own."""
        if data is None:
            return self._scenario
        with reading(self.file):
            return read_scenario(self.name, data, self.beside, self.overrides)

    @cached_property
    def _scenario(self) -> Scenario:
        return self.scenario(self.data)


@cache
def titles() -> dict[str, Title[Any]]:
    """Each folder of `games` that has a `title.py`, and each game that another package registers."""
    found = [import_module(module).TITLE for module in _OWN_GAMES.values()]
    found += [entry.load() for entry in entry_points(group=_GROUP)]
    found.sort(key=lambda title: ("lobby" not in title.shown_first, title.id))
    return {title.id: title for title in found}


def first_on(page: Page) -> Title[Any]:
    return min(titles().values(), key=lambda title: page not in title.shown_first)


def map_importer() -> Title[Any]:
    """The game that a map from Tiled is for. If there is none, the first game refuses the map."""
    return min(titles().values(), key=lambda title: not title.imports_maps)


def find_title(name: object) -> Title[Any]:
    if isinstance(name, str) and name in _OWN_GAMES:
        return _own_title(name)
    known = Vocabulary({id_: [each.name] for id_, each in titles().items()})
    if not (found := isinstance(name, str) and known.meant(name)):
        raise BadInput(unknown("game", name, titles()))
    return titles()[found]


@cache
def _own_title(name: str) -> Title[Any]:
    """A study's worker plays one game, and is spared importing the others. Another package's may take its place."""
    return titles()[name] if entry_points(group=_GROUP) else import_module(_OWN_GAMES[name]).TITLE


@cache
def files() -> dict[str, Path]:
    """The file of each built-in scenario. The one that teaches a game comes first."""
    return {name: path for title in titles().values() for name, path in _files_of(title).items()}


def scenarios() -> list[Scenario]:
    """Game by game: the one that teaches it, and then the shortest first."""

    def place(scenario: Scenario) -> tuple[int, bool, int]:
        game, _, name = scenario.id.partition("/")
        return list(titles()).index(game), name != scenario.title.opener, scenario.briefing.minutes or 0

    return sorted(map(built_in, files()), key=place)


def built_in(name: str) -> Scenario:
    return built_in_source(name).scenario()


@cache
def built_in_source(name: str) -> Source:
    return source_in(_built_in_file(name))


def is_file(name: str) -> bool:
    return is_toml(name) or packs.is_pack(name)


def find_source(name: str) -> Source:
    """A built-in scenario by its id, a scenario file, or a pack."""
    return source_in(Path(name)) if is_file(name) else built_in_source(name)


def source_in(path: Path) -> Source:
    with reading(path):
        if not packs.is_pack(path.name):
            return Source(str(path), (beside := Folder.on_disk(path.parent)).read(path.name), beside)
        pack = packs.read(read_bytes(path, packs.MAX_BYTES))
    return Source.of_pack(str(path), pack)


def find_scenario(name: str, overrides: OverrideFile | None = None) -> Scenario:
    return find_source(name).corrected(Corrections(overrides) if overrides else None).scenario()


def corrections_in(path: str | PathLike[str] | None) -> Corrections | None:
    with reading(path):
        return None if path is None else Corrections.read(Folder.on_disk(Path(path).parent).read(Path(path).name))


def overrides_in(path: str | PathLike[str] | None) -> OverrideFile | None:
    return found.overrides if (found := corrections_in(path)) else None


def read_overrides(data: Json) -> OverrideFile:
    if "values" not in data:
        raise BadInput('is not an override file: it needs game = "..." and tables such as [values.units.gev]')
    if "game" in data:
        title = find_title(data["game"])
        data = data | {"game": title.id, "values": understood_values(title, title.values(), data["values"])}
    overrides = validate(OverrideFile, data)
    overridden(find_title(overrides.game).values(), overrides.values)
    return overrides


def read_scenario(
    name: str, data: Json, users_file: Callable[[str], Json], overrides: OverrideFile | None = None
) -> Scenario:
    """The player's overrides go over the standard values, and the scenario's own `values` go over both."""
    if "game" not in data:
        raise BadInput(f'is not a scenario: it needs a line such as game = "{next(iter(titles()))}"')
    title = find_title(data["game"])
    if overrides and overrides.game != title.id:
        raise BadInput(f"is a scenario of {title.id}, but the overrides are for {overrides.game}")
    return read_for(title, name, data, users_file, values_of(title, overrides))


def preferring_own(scenario: bytes, beside: Folder) -> tuple[bytes, dict[str, str]]:
    title = find_title(parse_toml(scenario).get("game"))
    return parts_of(title, beside, title.values(), {}).preferring_own(scenario)


def _laid_over(first: OverrideFile, second: OverrideFile) -> OverrideFile:
    if first.game != second.game:
        raise BadInput(f"is a pack of {first.game}, but the overrides are for {second.game}")
    standard = find_title(first.game).values().in_full()
    return OverrideFile(game=first.game, values=merge(standard, first.values, second.values)[0])


def _built_in_file(name: str) -> Path:
    """Only that scenario's game is imported, which in a browser saves a second before the first board."""
    game = name.partition("/")[0]
    if not (path := (_files_of(find_title(game)) if game in _OWN_GAMES else files()).get(name)):
        raise BadInput(unknown("scenario", name, files()))
    return path


@cache
def _files_of(title: Title[Any]) -> dict[str, Path]:
    return {f"{title.id}/{path.stem}": path for path in scenario_files(title)}
