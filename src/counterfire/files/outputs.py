"""Files that a user asks for by name. Each may replace an earlier one of its own kind, and nothing else.

No command reads the kind of file that it writes, so this keeps its inputs safe too, whatever path leads to them.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from counterfire.engine import BadInput
from counterfire.files import disk, records


@dataclass(frozen=True, slots=True)
class Output:
    kind: str
    """As in "a game record"."""
    recognises: Callable[[Path], bool]

    def check(self, path: Path) -> None:
        """For calling before long work, as well."""
        try:
            obstacle = self._obstacle(path)
        except OSError as error:
            obstacle = str(error.strerror)
        if obstacle:
            raise BadInput(f"{path}: cannot be written: {obstacle}")

    def write(self, path: Path, data: bytes | Iterable[bytes]) -> None:
        self.check(path)
        disk.write_whole(path, data)

    def _obstacle(self, path: Path) -> str:
        if not path.exists():
            return "" if path.parent.is_dir() else "no such folder"
        if not path.is_file():
            return "it is a folder" if path.is_dir() else "it is not an ordinary file"
        with suppress(BadInput):
            if not path.stat().st_size or self.recognises(path):
                return ""
        return f"the file of that name is not {self.kind}, so it is kept; choose another name"


def beginning_with(pattern: bytes) -> Callable[[Path], bool]:
    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(pattern, file.read(4096), re.DOTALL))

    return recognises


def _is_record(path: Path) -> bool:
    """Even one that is cut short, or whose keys an editor has sorted."""
    with path.open("rb") as file:
        text = disk.decode(file.read(records.MAX_BYTES))
    return bool(re.match(rf'\s*\{{.*?"format"\s*:\s*"{records.FORMAT}"', text, re.DOTALL))


RECORD = Output("a game record", _is_record)
