"""The files that a scenario names, such as its map."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from counterfire.engine import Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.schema import FaultyInput, M, Problem, reading, validate


@dataclass(frozen=True, slots=True)
class Parts:
    data: Path
    """The game's data folder, which has the built-in maps in `maps`, and so on."""
    users_file: Callable[[str], Json]

    def read(self, kind: str, name: str, schema: type[M]) -> M:
        """A name that ends in .toml is the user's own file. Any other is a built-in one."""
        if name.lower().endswith(".toml"):
            with reading(name):
                return validate(schema, self.users_file(name))
        built_in = {path.stem: path for path in sorted((self.data / f"{kind}s").glob("*.toml"))}
        if name not in built_in:
            raise FaultyInput(Problem(kind, unknown(kind, name, built_in)))
        return validate(schema, read_toml(built_in[name]))
