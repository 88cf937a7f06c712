"""The hashes of links that were replaced. They have a file of their own, which outlives a damaged database."""

import re
from collections.abc import Collection
from pathlib import Path

from counterfire.files import disk

FILE_NAME = "ended-links.txt"


def add(folder: Path, hashes: Collection[str]) -> None:
    if hashes:
        # The first line break ends a line that a crash cut short.
        disk.append(folder / FILE_NAME, "\n".join(["", *sorted(hashes), ""]).encode())


def read(folder: Path) -> set[str]:
    path = folder / FILE_NAME
    return set(re.findall(r"[0-9a-f]{64}", path.read_text(encoding="latin-1"))) if path.exists() else set()
