"""Rows as CSV or XLSX, with users' text kept as text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from counterfire.files.sheets.reading import FORMULA, column_letter

Rows = Iterable[Sequence[str | int | date | None]]


def as_csv(rows: Rows) -> bytes:
    """With the byte order mark that Excel needs to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(tabs: Mapping[str, Rows]) -> bytes:
    """The first row of each tab is its header."""
    # Slow to load, and only exports need it.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                cell = tab.cell(number, column + 1, value)
                if isinstance(value, str):
                    cell.data_type, cell.quotePrefix = "s", bool(FORMULA.match(value))
                if number == 1:
                    cell.font = Font(bold=True)
                    tab.column_dimensions[column_letter(column)].width = 16
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
