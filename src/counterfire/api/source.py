"""A scenario as its file has it, with all that is needed to read it again after a change."""

from collections.abc import Callable
from dataclasses import dataclass

from counterfire.api import catalogue
from counterfire.api.catalogue import Scenario
from counterfire.engine import Json
from counterfire.files.overrides import OverrideFile


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    """The file's name, without .toml."""
    data: Json
    users_file: Callable[[str], Json]
    """Gives the data of a part that it names, such as "valley.toml"."""
    overrides: OverrideFile | None = None

    def scenario(self, data: Json | None = None) -> Scenario:
        """The scenario or, given other data, what it would be with that."""
        return catalogue.read_scenario(self.name, self.data if data is None else data, self.users_file, self.overrides)
