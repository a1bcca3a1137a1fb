"""A class list or a file of answers, as rows of cells.

`read_table` would take a student with no answers for a note, and a word among the numbers for a
fault in the whole column. So marking starts one step earlier, from its readers.
"""

import re
import warnings
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

import openpyxl

from ols_lib.assignments.names import tidy
from ols_lib.errors import InputError
from ols_lib.tables.delimited import TextFile
from ols_lib.tables.grid import Row
from ols_lib.tables.workbook import read_workbook

MAX_BYTES = 5_000_000


class Spreadsheet(NamedTuple):
    """A file, and what the teacher has said of how to read it."""

    path: Path
    sheet: str | None = None
    encoding: str | None = None
    names: Sequence[str] = ()  # the headings of the columns that make up a name

    def rows(self, notes: list[str]) -> list[Row]:
        """Those that are not empty. Whatever the teacher should check is added to `notes`."""
        if self.path.stat().st_size > MAX_BYTES:
            raise InputError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
        if zipfile.is_zipfile(self.path):
            with self.path.open("rb") as raw:
                rows = [row for row in read_workbook(raw, self.sheet) if any(row.cells)]
                width = max((len(row.cells) for row in rows), default=0)
                rows = [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]
                _show_percentages(raw, rows)
        else:
            file = TextFile(self.path, self.encoding, None)
            rows = [row for row in file.rows() if any(row.cells)]
            if not self.encoding and "125" in file.encoding:
                notes.append(
                    f"{self.path} was read as {file.encoding}, which is a guess. If the names look "
                    "wrong, pass another, such as --encoding cp1250."
                )
        if not rows:
            raise InputError("The file is empty.")
        return rows


def text_in(row: Row, *columns: int) -> str:
    return tidy(" ".join(str(row.cells[j]) for j in columns if j < len(row.cells)))


def refuse_slipped(row: Row, header: Row) -> None:
    """An unquoted comma pushes cells to the right, though those that fall off may be blank."""
    beyond = row.cells[len(header.cells) :]
    halves = re.search(r"\t-?\d+\t\d+\t", "\t".join(map(str, row.cells)))
    if any(beyond) or (beyond and halves):
        raise InputError(
            f"Row {row.number} has {len(row.cells)} cells, but the headings have "
            f"{len(header.cells)}. If a comma has split a name or a number, put that in quotation "
            "marks."
        )


def _show_percentages(raw: IO[bytes], rows: list[Row]) -> None:
    """A workbook stores a typed 18.5% as 0.185. Put back what the student saw."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drawings
        book = openpyxl.load_workbook(raw, read_only=True, data_only=True)
        # Each comes with its value, which tells this sheet's cells from those of another.
        percentages = {
            (cell.row, cell.column - 1, str(cell.value))
            for sheet in book.worksheets
            for cells in sheet.iter_rows()
            for cell in cells
            if isinstance(cell.value, int | float) and cell.number_format.endswith("%")
        }
    for row in rows:
        for j, cell in enumerate(row.cells):
            if (row.number, j, str(cell)) in percentages:
                row.cells[j] = f"{100 * float(cell):.15g}%"
