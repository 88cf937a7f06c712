"""From a file's bytes to rows of text."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from lzma import LZMAError
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from counterfire.engine import BadInput
from counterfire.files import workbook
from counterfire.files.bulk import in_bulk
from counterfire.files.disk import MEGABYTE, check_size

MAX_BYTES = 4 * MEGABYTE
MAX_ROWS = 25_000
MAX_COLUMNS = 200
_MAX_UNPACKED = 64 * MEGABYTE
_MAX_SPAN = 10_000_000

FORMULA = re.compile(r"'*[=+\-@]")
"""Text that a spreadsheet would run. CSV has no types, so it is written with an apostrophe in front."""

_END = "\uffff"
"""A last row of our own. An open quotation mark swallows it, along with rows that would otherwise be lost unnoticed."""
_SEPARATORS = ",;\t|"
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "mac_roman", "cp850"]
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    """Without the empty ones."""


@in_bulk()
def read_tabs(data: bytes) -> list[Tab]:
    """The kind of file is told from its bytes, since names lie."""
    check_size(len(data), MAX_BYTES)
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    tabs = [tab for tab in (_workbook(data) if is_workbook else [_csv(data)]) if tab.rows]
    if not tabs:
        raise BadInput("is empty")
    return tabs


def column_letter(column: int) -> str:
    """Counting from 0."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _rows(lines: Iterable[Sequence[Any]], as_text: Callable[[Any], str]) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = list(map(as_text, line))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise BadInput(f"row {number} is wider than the limit of {MAX_COLUMNS} columns")
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > MAX_ROWS:
            raise BadInput(f"has more than the limit of {MAX_ROWS:,} rows")
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip().strip("\ufeff\u200b\x1a")
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def _workbook(data: bytes) -> list[Tab]:
    try:
        if data.startswith(b"PK"):
            _check_unpacked(data)
        return [Tab(name, _rows(lines, _text)) for name, lines in workbook.visible_tabs(data)]
    except workbook.TooLarge:
        raise BadInput("holds too much to read, or is damaged; copy the results to a new sheet") from None
    except BadInput:
        raise
    except (workbook.Damaged, zipfile.BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput("cannot be read as a spreadsheet: it is damaged, locked or of another kind") from None


def _check_unpacked(data: bytes) -> None:
    """The reader holds every cell up to the last filled one, so one stray far-off cell could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise BadInput(f"unpacks to more than the limit of {_MAX_UNPACKED // MEGABYTE} MB")
        for name in archive.namelist():
            if "worksheets/" in name and (cells := _FILLED_CELL.findall(archive.read(name))):
                letters = max((letters for letters, _ in cells), key=lambda letters: (len(letters), letters))
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                height = max(int(number) for _, number in cells)
                if width * height > _MAX_SPAN:
                    raise BadInput(f"has cells as far as column {letters.decode()} and row {height}; clear the strays")


def _csv(data: bytes) -> Tab:
    text = _decoded(data)
    if "\0" in text:
        raise BadInput("is not a CSV, XLSX or ODS file")
    try:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
        rows = _rows(_lines(f"{text}\n{_END}", separator), lru_cache(maxsize=1024)(_unescaped))
    except csv.Error as error:
        raise BadInput(f"is not valid CSV: {error}; is a quotation mark left open?") from None
    if rows[-1].cells != (_END,):
        raise BadInput(f"row {rows[-1].number} opens a quotation mark that is never closed")
    return Tab("", rows[:-1])


def _lines(text: str, separator: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> int:
    """The right separator cuts most rows into the same, large number of cells."""
    widths = Counter(len(line) for line in islice(_lines(text[:20_000], separator), 60))
    return max(((width - 1) * count for width, count in widths.items()), default=0)


def _unescaped(cell: str) -> str:
    return _text(cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell)


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        guesses = from_bytes(data, cp_isolation=_CODE_PAGES)
    if not guesses:
        raise BadInput("is not a CSV, XLSX or ODS file, or is in an unknown encoding; save it as UTF-8")
    # A few accents fit several code pages equally well, and then the commonest is the best bet.
    likeliest = min(guesses, key=lambda guess: (round(guess.chaos, 2), "cp1252" not in guess.could_be_from_charset))
    return str(likeliest)
