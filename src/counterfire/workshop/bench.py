"""A draft, opened for a look or an edit."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

from counterfire.api import catalogue
from counterfire.api.drafts import Draft, Texts
from counterfire.api.scenario import Scenario, parts_of, played_values, values_of
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files import disk
from counterfire.files.folders import Folder, is_toml
from counterfire.files.parts import Parts
from counterfire.files.schema import Schema, validate
from counterfire.files.spelling import respelled
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.designing.designer import Designer
from counterfire.gamebase.designing.work import GROUND, SCENARIO, Work, value_at
from counterfire.workshop.forms import Forms


class Bench:
    def __init__(self, draft: Draft, own: UserContent) -> None:
        self.draft, self.own, self.title = draft, own, catalogue.find_title(draft.game)
        self.source = own.corrected(draft.source(own.beside))
        kind = self.title.designer()
        self.models: Mapping[str, type[Schema]] = {
            file: self.title.schemas[kind.ground if file == GROUND else SCENARIO] for file in draft.texts
        }
        self._texts = dict(draft.texts)
        self._before = {file: _parsed(text) for file, text in draft.texts.items()}
        values = self._values()
        parts = parts_of(self.title, self.source.beside, values, self._before[SCENARIO])
        self.work = Work(deepcopy(self._before), values, parts)
        self.designer: Designer = kind(self.work)

    @cached_property
    def forms(self) -> Forms:
        return Forms(self.designer, self.models)

    @property
    def ground_name(self) -> str:
        return str(self.work.get(self.designer.ground_path, "")) if self.designer.ground else ""

    def scenario(self) -> Scenario:
        """Raises BadInput with all that keeps it from being played."""
        return catalogue.read_scenario(self.source.name, self.work.scenario, self.source.beside, self.source.overrides)

    def texts(self) -> Texts:
        """The files, with what has been done to the work. Raises BadInput if that breaks a schema or a limit."""
        self.work.read(self.models[SCENARIO])
        if self.designer.ground:
            self._follow_ground()
            validate(self.models[GROUND], self.work.ground)
        texts = {file: rewritten(text, self._before[file], self.work.files[file]) for file, text in self._texts.items()}
        for file, text in texts.items():
            if text != self._texts[file]:
                _parsed(text)
        return texts

    def _follow_ground(self) -> None:
        """Drawing on a built-in map makes it the scenario's own, and naming another map brings that one in."""
        designer, work = self.designer, self.work
        if work.ground != self._before[GROUND]:
            work.put(designer.ground_path, self.ground_name if is_toml(self.ground_name) else designer.drawn_name())
        elif self.ground_name != value_at(self._before, designer.ground_path, ""):
            before = work.ground
            self._texts[GROUND] = ground_text(type(designer), work.parts, self.ground_name)
            self._before[GROUND] = work.files[GROUND] = _parsed(self._texts[GROUND])
            self.title.check_part(validate(self.models[GROUND], work.ground), work.values)
            designer.ground_changed(before)

    def _values(self) -> Any:
        values = values_of(self.title, self.source.overrides)
        # If the scenario's own do not fit, its problems say so.
        with suppress(BadInput):
            return played_values(self.title, values, self._before[SCENARIO])
        return values


def ground_text(designer: type[Designer], parts: Parts, name: str) -> str:
    """A built-in map's or table's file, or one of the user's with clean ids."""
    kind = designer.ground
    if made := designer.unfiled_ground(name, parts.scenario):
        return made
    if path := parts.built_in(kind).get(name):
        return path.read_text(encoding="utf-8")
    if not (is_toml(name) and isinstance(parts.users_file, Folder)):
        raise BadInput(unknown(kind, name, parts.built_in(kind)))
    return plain_text(respelled(parts.users_file.read(name), parts.schemas[kind], parts.spell))


def plain_text(data: bytes) -> str:
    return disk.decode(data).replace("\r\n", "\n")


def _parsed(text: str) -> Json:
    return disk.parse_toml(text.encode())
