"""Measuring words and breaking them into lines. A letter that the typeface lacks is spelled in others, never lost."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import category, normalize

from counterfire.gamebase.printing.marks import Face, Text

FONTS = Path(__file__).parents[2] / "client" / "vendor" / "sofia-sans-print"
WIDTHS = Path(__file__).with_name("widths.json")
"""It is apart from the fonts, as the browser edition's Python has none of the page's files."""
RESPELLED = "The typeface lacks some characters on this page, so they are spelled in Latin letters or shown as ?"

Run = tuple[str, Face]


@cache
def _widths() -> dict[Face, dict[str, int]]:
    """In thousandths of the size."""
    return dict(json.loads(WIDTHS.read_text(encoding="utf-8")))


def printable(words: str) -> str:
    return words if words.isascii() and words.isprintable() else "".join(map(_printable, normalize("NFC", words)))


def is_respelled(words: str) -> bool:
    return not words.isascii() and any(map(_is_lacking, normalize("NFC", words)))


def _is_lacking(letter: str) -> bool:
    return letter not in _widths()["text"] and not letter.isspace() and category(letter) not in ("Cc", "Cf")


def _printable(letter: str) -> str:
    if _is_lacking(letter):
        # It is slow to load, and few pages need it.
        from anyascii import anyascii

        return anyascii(letter) or "?"
    return " " if letter.isspace() else letter * (letter in _widths()["text"])


@lru_cache(maxsize=8192)
def _width(words: str, face: Face) -> int:
    return sum(map(_widths()[face].__getitem__, printable(words)))


def width_of(words: str, size: float, face: Face = "text") -> float:
    return _width(words, face) * size / 1000


def left_of(text: Text) -> float:
    return text.x - text.anchor * width_of(text.words, text.size, text.face)


def shrunk(text: Text, room: float) -> Text:
    """At a smaller size, if it would be wider than that."""
    return text._replace(size=text.size * min(1, room / max(1, width_of(text.words, text.size, text.face))))


def lines(runs: Iterable[Run], size: float, room: float) -> list[list[Run]]:
    found: list[list[Run]] = [[]]
    used = 0.0
    for word, face in _words(runs, size, room):
        if used and used + width_of(word.rstrip(" "), size, face) > room:
            found.append([])
            used = 0
        line = found[-1]
        line.append((line.pop()[0] + word if line and line[-1][1] == face else word, face))
        used += width_of(word, size, face)
    return found


def _words(runs: Iterable[Run], size: float, room: float) -> Iterator[Run]:
    """Each with the space after it. One that is wider than a whole line is given letter by letter."""
    for words, face in runs:
        for word in re.findall(r"[^ \n]+[ \n]?", normalize("NFC", words).replace(" × ", "\xa0×\xa0")):
            parts = [word] if width_of(word.rstrip(" \n"), size, face) <= room else word
            yield from ((part.replace("\n", " "), face) for part in parts)
