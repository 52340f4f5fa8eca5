"""Excel workbooks (.xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import Any

from svmlab.data.cells import excerpt, is_number
from svmlab.data.grid import Grid
from svmlab.data.limits import SAMPLE_LINES, check_bytes, check_shape
from svmlab.errors import InputError
from svmlab.text import message

_ROWS_IN_A_SHEET = 2**20


def read_workbook(content: bytes) -> Grid:
    """The sheet whose first rows hold the most numbers."""
    try:
        _check_archive(content)
        import openpyxl

        with warnings.catch_warnings(
            action="ignore"
        ):  # They are about styles and charts, which we do not read.
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheet = max(sheets, key=_numbers_at_the_top) if len(sheets) > 1 else sheets[0]
            grid = _read_sheet(sheet, _ROWS_IN_A_SHEET)
    except (InputError, ImportError):
        raise
    except Exception as error:  # A damaged archive or its XML fails in more ways than openpyxl documents.
        raise InputError("data.bad_workbook") from error
    if len(book.worksheets) > 1:
        grid.notes.append(message("data.note.sheet", sheet=excerpt(sheet.title), count=len(book.worksheets)))
    return grid


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        if not sheets:
            raise InputError("data.bad_workbook")
        # Counting the rows that end in a value is a hundred times faster than parsing them.
        for xml in map(archive.read, sheets):
            check_shape(rows=xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") - 1)


def _numbers_at_the_top(sheet: Any) -> int:
    return sum(is_number(cell) for row in _read_sheet(sheet, SAMPLE_LINES).rows for cell in row[:100])


def _read_sheet(sheet: Any, most: int) -> Grid:
    sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
    rows: Iterable[tuple[object, ...]] = sheet.iter_rows(values_only=True)
    grid = Grid(is_sheet=True)
    cells = 0
    for line, row in enumerate(islice(rows, most), 1):
        grid.add(line, ["" if value is None else str(value) for value in row])
        cells += len(row)
        check_shape(len(grid.rows) - SAMPLE_LINES, cells=cells // 2)
    return grid
