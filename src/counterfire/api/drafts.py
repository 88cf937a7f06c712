"""Scenarios that are being made in the editor. Each is one file, which also holds the steps that Undo takes back."""

import json
from collections.abc import Callable, Collection
from difflib import SequenceMatcher
from pathlib import Path
from typing import Self

from pydantic import Field

from counterfire.api import catalogue
from counterfire.api.catalogue import Corrections, Source
from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.envelope import unwrap
from counterfire.files.folders import Folder, is_toml, name_for
from counterfire.files.schema import Id, Schema, reading, validate
from counterfire.gamebase.designing.work import GROUND, SCENARIO, value_at

DRAFT = "draft/"
"""Starts the key of a draft's scenario."""
FORMAT, VERSION = "counterfire-draft", 1
MOST_STEPS = 200
MOST_BYTES = 8 * disk.MEGABYTE
_MOST_BYTES_OF_STEPS = disk.MEGABYTE

Texts = dict[str, str]
Step = dict[str, list[tuple[int, int, str]]]
"""For each file: where a run of its lines starts and ends, and the text that takes its place."""


class Stored(Schema):
    """One of the user's files that a draft was opened from or saved as."""

    name: str
    digest: str


class Packed(Schema):
    """What else was in the pack that a draft was opened from."""

    files: Texts
    corrections: str


class Draft(Schema):
    game: Id
    texts: Texts = Field(description="The TOML of the scenario and of its ground.")
    revision: int = 0
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    packed: Packed | None = None
    stored: dict[str, Stored] = Field(default={})
    saved: str = Field("", description="The digest of the texts that were last saved to the lobby.")

    def source(self, beside: Folder) -> Source:
        """`beside` has the user's files, such as forces."""
        text, ground_path = self.texts[SCENARIO].encode(), catalogue.find_title(self.game).designer().ground_path
        data, files = disk.parse_toml(text), dict(self.packed.files if self.packed else {})
        if GROUND in self.texts and is_toml(name := value_at({SCENARIO: data}, ground_path, "")):
            files[name] = self.texts[GROUND]
        held = Folder.holding({name: own.encode() for name, own in files.items()}, beside)
        corrected = self.packed and self.packed.corrections
        corrections = (Corrections.read(corrected.encode(), packed=True),) if corrected else ()
        return Source(name_for(data.get("title", ""), ".toml"), text, held, corrections)

    def edited(self, texts: Texts) -> Self:
        past = (*self.past, _step(texts, self.texts))[-MOST_STEPS:]
        while len(past) > 1 and len(json.dumps(past)) > _MOST_BYTES_OF_STEPS:
            past = past[len(past) // 2 :]
        return self._next(texts, past, ())

    def undone(self) -> Self:
        if not self.past:
            return self
        texts = _taken(self.past[-1], self.texts)
        return self._next(texts, self.past[:-1], (*self.future, _step(texts, self.texts)))

    def redone(self) -> Self:
        if not self.future:
            return self
        texts = _taken(self.future[-1], self.texts)
        return self._next(texts, (*self.past, _step(texts, self.texts)), self.future[:-1])

    def _next(self, texts: Texts, past: tuple[Step, ...], future: tuple[Step, ...]) -> Self:
        return self.model_copy(update={"texts": texts, "revision": self.revision + 1, "past": past, "future": future})


def _step(start: Texts, end: Texts) -> Step:
    step = {}
    for file in start:
        old, new = start[file].splitlines(True), end[file].splitlines(True)
        runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if old != new else ()
        step[file] = [
            (one, two, "".join(new[first:last])) for change, one, two, first, last in runs if change != "equal"
        ]
    return step


def _taken(step: Step, texts: Texts) -> Texts:
    lines = {file: text.splitlines(True) for file, text in texts.items()}
    for file, own in lines.items():
        for start, end, text in reversed(step.get(file, ())):
            own[start:end] = [text]
    return {file: "".join(own) for file, own in lines.items()}


class Drafts:
    def __init__(self, folder: Path, check_room: Callable[[Collection[int]], None]) -> None:
        """`check_room` is given the drafts' sizes, and refuses too many or too much."""
        self._folder, self._check_room = folder, check_room

    def paths(self) -> dict[str, Path]:
        """By each draft's id."""
        return {path.stem: path for path in self._folder.glob("*.draft")}

    def path(self, id_: str) -> Path:
        if not (path := self.paths().get(id_)):
            raise BadInput("There is no such draft. It may have been deleted.")
        return path

    def read(self, id_: str) -> Draft:
        with reading((path := self.path(id_)).name):
            whole = unwrap(disk.read_bytes(path, MOST_BYTES), FORMAT, VERSION, "draft")
            return validate(Draft, whole.get("draft"))

    def write(self, id_: str, draft: Draft) -> None:
        data = json.dumps({"format": FORMAT, "version": VERSION, "draft": draft.model_dump()}).encode()
        disk.check_size(len(data), MOST_BYTES)
        sizes = {other: path.stat().st_size for other, path in self.paths().items()}
        self._check_room((sizes | {id_: len(data)}).values())
        self._folder.mkdir(parents=True, exist_ok=True)
        disk.write_whole(self._folder / f"{id_}.draft", data)
