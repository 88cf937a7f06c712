"""Telling whether files have changed, without reading them."""

from dataclasses import dataclass, field
from pathlib import Path

Stamp = tuple[int, int, int, int] | None


@dataclass(slots=True)
class Stamps:
    """Files as they were when they were looked at. One that was missing counts too."""

    _seen: dict[Path, Stamp] = field(default_factory=dict)

    def note(self, path: Path) -> None:
        """Call it before reading, so that a change in between is not missed."""
        self._seen.setdefault(path, _stamp(path))

    @property
    def unchanged(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self._seen.items())


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
