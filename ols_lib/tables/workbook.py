"""Read one sheet of an xlsx workbook as rows of cells."""

import re
import warnings
import zipfile
import zlib
from datetime import datetime, timedelta
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape

from ols_lib.errors import InputError
from ols_lib.tables.grid import MAX_CELLS, MAX_UNPACKED_BYTES, Cell, Row, check_size
from ols_lib.tables.numerals import is_number

# What openpyxl lets through from a damaged file. Broken XML is a SyntaxError.
DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, OSError, SyntaxError, TypeError, ValueError)
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


class _Book(ExcelReader):
    def read_chartsheet(self, *_: Any) -> None:
        """Pass over charts, which hold no cells. openpyxl trips on an empty one."""


def read_workbook(raw: IO[bytes], sheet: str | None, fill: bool = False) -> list[Row]:
    """Return the rows, with each formula's saved result. `fill` repeats merged cells downwards."""
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(raw).infolist())
        check_size(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drawings
            return _read(raw, sheet, fill)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(
            "The file is damaged, is an archive, or is a spreadsheet of another kind, such as ods "
            "or Strict Open XML. Open it and save it as an ordinary Excel Workbook (xlsx), or CSV."
        ) from error


def _read(raw: IO[bytes], sheet: str | None, fill: bool) -> list[Row]:
    book = _open(raw, results=False)
    written = _choose({each.title: each for each in book.wb.worksheets}, sheet)
    rows, formulas, size = {}, {}, 0
    for number, cells in enumerate(written.iter_rows(), 1):
        check_size(size := size + len(cells), MAX_CELLS, "cells or more")
        rows[number] = list(map(_convert, cells))
        if places := [j for j, cell in enumerate(cells) if cell.data_type == "f"]:
            formulas[number] = places
    if formulas:
        for number, cells in enumerate(_open(raw, results=True).wb[written.title].iter_rows(), 1):
            for j in formulas.get(number, ()):
                rows[number][j] = _result(cells[j])
    if fill:
        _fill_merged(book, written.title, rows)
    return [Row(number, cells) for number, cells in rows.items()]


def _fill_merged(book: _Book, title: str, rows: dict[int, list[Cell]]) -> None:
    """openpyxl lists no merged cells for a sheet that it streams, so they come from its XML."""
    part = next(link.target for sheet, link in book.parser.find_sheets() if sheet.name == title)
    for area in MERGED.findall(book.archive.read(part)):
        column, top, _, bottom = range_boundaries(area.decode())
        merged = rows.get(top, [])[column - 1 : column]
        for number in range(top + 1, min(bottom, len(rows)) + 1):
            if merged and any(cells := rows[number]):  # an empty row is only a taller cell
                cells += [""] * (column - len(cells))
                cells[column - 1] = merged[0]


def _open(raw: IO[bytes], results: bool) -> _Book:
    book = _Book(raw, read_only=True, data_only=results)
    book.read()
    for sheet in book.wb.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
    return book


def _choose(sheets: dict[str, Any], name: str | None) -> Any:
    if name is not None:
        if str(name) not in sheets:
            raise InputError(f"There is no sheet named {name!r}. The sheets are {list(sheets)}.")
        return sheets[str(name)]
    visible = {title: sheet for title, sheet in sheets.items() if sheet.sheet_state == "visible"}
    tables = [title for title, sheet in visible.items() if any(map(_is_tabular, sheet.values))]
    titles = tables or [title for title, sheet in visible.items() if any(map(any, sheet.values))]
    if len(titles) > 1:
        raise InputError(f"The workbook has sheets {titles}. Choose one, as sheet={titles[0]!r}.")
    return sheets[(titles or list(sheets))[0]]


def _is_tabular(values: tuple[Any, ...]) -> bool:
    """Tell a row of a table from a line on a sheet of notes."""
    cells = [str(value) for value in values if value is not None]
    return len(cells) > 1 or any(map(is_number, cells))


def _result(cell: Any) -> Cell:
    if cell.value is None and cell.data_type != "str":
        raise InputError(
            f"Cell {cell.coordinate} holds a formula with no saved result. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    return _convert(cell)


def _convert(cell: Any) -> Cell:
    if (value := cell.value) is None:
        return ""
    if isinstance(value, datetime) and value.year < 1910 and "y" not in cell.number_format.lower():
        value = timedelta(seconds=round(86400 * to_excel(value, cell.parent.parent.epoch), 3))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else value
    return unescape(str(value)).strip()
