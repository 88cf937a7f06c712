"""From a file's bytes to rows of text."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from lzma import LZMAError
from typing import Any, NamedTuple

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files import workbook
from counterfire.files.disk import MEGABYTE, check_size
from counterfire.files.gc_pause import gc_paused
from counterfire.files.schema import reading
from counterfire.files.sheets.decoding import NOT_A_SHEET, decode

MAX_BYTES = 4 * MEGABYTE
MAX_ROWS = 25_000
MAX_COLUMNS = 200
_MAX_UNPACKED = 64 * MEGABYTE
_MAX_SPAN = 10_000_000

FORMULA = re.compile(r"'*[=+\-@]")
"""Text that a spreadsheet would run. CSV has no types, so it is written with an apostrophe in front."""

_END = "\uffff"
"""We add this as a last row. If it is not read back, an open quotation mark has swallowed the rows before it too."""
_SEPARATORS = ",;\t|"
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^<>]*?\bt=)"e"')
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
    encoding: str = ""
    """That of a CSV file that is not Unicode."""


@gc_paused()
def read_tabs(data: bytes, encoding: str = "") -> list[Tab]:
    """The kind of file is told from its bytes, since names lie. `encoding` is for a CSV file that is not Unicode."""
    check_size(len(data), MAX_BYTES)
    is_packed = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    tabs = [tab for tab in (_packed(data, encoding) if is_packed else [_csv(data, encoding)]) if tab.rows]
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


def _packed(data: bytes, encoding: str) -> list[Tab]:
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if text := _csv_within(archive):
                    return [_csv(text, encoding)]
                _check_unpacked(archive)
                data = _with_errors_as_text(archive) or data
        return [Tab(name, _rows(lines, _text)) for name, lines in workbook.visible_tabs(data)]
    except workbook.TooLarge:
        raise BadInput("holds too much to read, or is damaged; copy the results to a new sheet") from None
    except BadInput:
        raise
    except (workbook.Damaged, zipfile.BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput("cannot be read as a spreadsheet: it is damaged, locked or of another kind") from None


def _csv_within(archive: zipfile.ZipFile) -> bytes | None:
    """Online forms hand out their answers in a zip. A Mac adds hidden files to one."""
    names = [name for name in archive.namelist() if re.search(r"(?i)(^|/)[^./][^/]*\.[ct]sv$", name)]
    if not names or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        return None
    if len(names) > 1:
        raise BadInput(f"holds {len(names)} CSV files; unpack it and choose one")
    with reading(quoted(names[0])):
        check_size(archive.getinfo(names[0]).file_size, MAX_BYTES)
    with archive.open(names[0]) as file:
        return file.read(MAX_BYTES)


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """The reader holds every cell up to the last filled one, so one stray far-off cell could fill the memory."""
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
        raise BadInput(f"unpacks to more than the limit of {_MAX_UNPACKED // MEGABYTE} MB")
    for name in archive.namelist():
        if "worksheets/" in name and (cells := _FILLED_CELL.findall(archive.read(name))):
            letters = max((letters for letters, _ in cells), key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            height = max(int(number) for _, number in cells)
            if width * height > _MAX_SPAN:
                raise BadInput(f"has cells as far as column {letters.decode()} and row {height}; clear the strays")


def _with_errors_as_text(archive: zipfile.ZipFile) -> bytes | None:
    """The reader would give #N/A as an empty cell. None if there is no such cell."""
    if not any(b't="e"' in archive.read(name) for name in archive.namelist() if "worksheets/" in name):
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as mended:
        for name in dict.fromkeys(archive.namelist()):
            mended.writestr(name, _ERROR_CELL.sub(rb'\1"str"', archive.read(name)))
    return copy.getvalue()


def _csv(data: bytes, encoding: str) -> Tab:
    text, encoding = decode(data, encoding)
    if "\0" in text:
        raise BadInput(NOT_A_SHEET)
    try:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
        rows = _rows(_lines(f"{text}\n{_END}", separator), lru_cache(maxsize=1024)(_unescaped))
    except csv.Error as error:
        raise BadInput(f"is not valid CSV: {error}; is a quotation mark left open?") from None
    if rows[-1].cells != (_END,):
        raise BadInput(f"row {rows[-1].number} opens a quotation mark that is never closed")
    return Tab("", rows[:-1], encoding)


def _lines(text: str, separator: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> int:
    """The right separator cuts most rows into the same, large number of cells."""
    widths = Counter(len(line) for line in islice(_lines(text[:20_000], separator), 60))
    return max(((width - 1) * count for width, count in widths.items()), default=0)


def _unescaped(cell: str) -> str:
    return _text(cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell)
