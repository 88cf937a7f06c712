"""A workbook's cells, read in a process of its own.

A few bytes of XLSX, XLS or ODS can ask for gigabytes, and the library then aborts the process that it runs in.
This file is also that process's program, so it imports nothing of ours.
"""

import io
import json
import subprocess
import sys
from contextlib import suppress
from datetime import date

Cells = list[list[object]]

_MOST_MEMORY = 512 * 1024**2
_MOST_TEXT = 32 * 1024**2
_MOST_SECONDS = 60
_DAMAGED = 3


class Damaged(Exception):
    pass


class TooLarge(Exception):
    pass


def visible_tabs(data: bytes) -> list[tuple[str, Cells]]:
    """Each tab's name and rows, from cell A1. Dates come as ISO text."""
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLarge from None
    if done.returncode:
        raise Damaged if done.returncode == _DAMAGED else TooLarge
    return [(name, rows) for name, rows in json.loads(done.stdout)]


def _cap_memory() -> None:
    """Not every system can limit memory. On the others, the time limit stops a runaway read."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _read(data: bytes) -> list[tuple[str, Cells]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
    return [(name, [*map(_trimmed, book.get_sheet_by_name(name).to_python(skip_empty_area=False))]) for name in shown]


def _trimmed(row: object) -> list[object]:
    assert isinstance(row, list)
    while row and row[-1] == "":
        row.pop()
    return row


def _main() -> int:
    _cap_memory()
    try:
        tabs = _read(sys.stdin.buffer.read())
    except MemoryError:
        raise
    except BaseException:  # A panic in the library is no Exception.
        return _DAMAGED
    text = json.dumps(tabs, default=lambda cell: cell.isoformat() if isinstance(cell, date) else str(cell))
    if len(text) > _MOST_TEXT:
        return 1
    sys.stdout.write(text)
    return 0


if __name__ == "__main__":
    sys.exit(_main())
