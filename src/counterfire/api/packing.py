"""Making a pack of a scenario, and installing one among a user's own content."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

import tomlkit

from counterfire.api import checking
from counterfire.api.catalogue import Source
from counterfire.api.scenario import Scenario, parts_of, played_values, values_of
from counterfire.api.user_content import OWN, UserContent, overrides_name, overrides_text
from counterfire.engine import BadInput
from counterfire.files import disk, packs
from counterfire.files.folders import Folder, base_name, is_toml, name_for, unused_name
from counterfire.files.names import tidy
from counterfire.files.packs import Pack
from counterfire.files.schema import reading
from counterfire.files.spelling import Mark, PartOf, respelled

Answer = Literal["keep-both", "replace"]


@dataclass(frozen=True, slots=True)
class Arrival:
    """What became of a pack."""

    outcome: Literal["installed", "already-here", "in-the-way"]
    key: str
    """Of the scenario that was installed, or else of the user's own that has its title."""
    scenario: Scenario


def file_name(scenario: Scenario, suffix: str = ".zip") -> str:
    return name_for(scenario.briefing.title, suffix)


def tidied(source: Source) -> Source:
    """With clean ids in its files, and beside it only the files that it names, under plain names."""
    title, data = source.scenario().title, source.data
    values = played_values(title, values_of(title, source.overrides), data)
    parts, files, names = parts_of(title, source.beside, values, data), dict[str, bytes](), dict[str, str]()

    def gathering(typed: str, mark: Mark) -> str:
        if not (is_toml(name := parts.spell(typed, mark)) and isinstance(mark, PartOf)):
            return name
        if name not in names:
            names[name] = unused_name(name, files)
            files[names[name]] = respelled(source.beside.read(name), title.schemas[mark.kind], parts.spell)
        return names[name]

    def read(name: str) -> bytes:
        """Another package's game need not mark the keys that name files."""
        return files[name] if name in files else files.setdefault(base_name(name), source.beside.read(name))

    text = respelled(source.text, title.schemas[checking.SCENARIO], gathering)
    replace(source, text=text, beside=Folder(tuple, read)).scenario()
    return replace(source, text=text, beside=Folder.holding(files))


def pack_of(source: Source) -> Pack:
    source = tidied(source)
    files = {name: source.beside.read(name) for name in sorted(source.beside.names())}
    files[scenario := unused_name(file_name(source.scenario(), ".toml"), files)] = source.text
    if not (overrides := source.overrides) or not overrides.values:
        return Pack(files, scenario)
    written = next((each.text for each in source.corrections if each.overrides == overrides), b"")
    name = unused_name(overrides_name(overrides.game), files)
    return Pack(files | {name: written or overrides_text(overrides.game, overrides.values).encode()}, scenario, name)


def install(own: UserContent, file: str, data: bytes, answer: Answer | None = None) -> Arrival:
    """Nothing is stored if the user has another scenario of its title, until they `answer` what to do."""
    with reading(file):
        pack = packs.read(data)
    checking.check_source(source := own.corrected(Source.of_pack(file, pack)))
    scenario = source.scenario()
    others = {key: each for key, each in own.scenarios().items() if each.title == scenario.title}

    def titled(title: str) -> list[str]:
        return [key for key, each in others.items() if _compared(each.briefing.title) == _compared(title)]

    def same_as(arriving: Source, keys: list[str]) -> str | None:
        return next((key for key in keys if _is_the_same(own.source(key), arriving)), None)

    if same := same_as(source, alike := titled(scenario.briefing.title)):
        return Arrival("already-here", same, scenario)
    if alike and not answer:
        return Arrival("in-the-way", alike[0], scenario)
    replaced = alike[0].removeprefix(OWN) if alike and answer == "replace" else None
    if alike and not replaced:
        for number in count(2):
            title = f"{scenario.briefing.title[:190]} ({number})"
            source = own.corrected(Source.of_pack(file, numbered := _retitled(pack, title)))
            if not (alike := titled(title)):
                break
            # A reload sends the answer again.
            if same := same_as(source, alike):
                return Arrival("already-here", same, source.scenario())
        pack, scenario = numbered, source.scenario()
    name = unused_name(file_name(scenario), set(own.names()) - {replaced})
    own.put_pack(name, pack, replaced)
    return Arrival("installed", OWN + name, scenario)


def _compared(title: str) -> str:
    return tidy(title).casefold()


def _is_the_same(own: Source, arriving: Source) -> bool:
    with suppress(BadInput):
        return pack_of(own) == pack_of(arriving)
    return False


def _retitled(pack: Pack, title: str) -> Pack:
    document = tomlkit.parse(disk.decode(pack.files[pack.scenario]))
    if "title" in document:
        document["title"] = title
    return replace(pack, files={**pack.files, pack.scenario: tomlkit.dumps(document).encode()})
