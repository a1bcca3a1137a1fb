"""The class list and the sheets of answers, as rows with a name each.

`read_table` would take a student with no answers for a note, and a word among the numbers for a
fault in the whole column. So these readers start one step earlier, from its rows of cells.
"""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ols_lib.assignments.names import identity, name_columns, tidy
from ols_lib.errors import InputError
from ols_lib.tables.delimited import TextFile
from ols_lib.tables.grid import Cell, Row
from ols_lib.tables.workbook import read_workbook

MAX_BYTES = 5_000_000
MAX_STUDENTS = 1000
MAX_NAME = 200
LABEL = re.compile(r"(?:problem|question|q)?\W*(\d+)[._ ](\d+)[\W_]*([a-z])\b")
ADD_HEADING = "Put Name above the names, or First name and Last name above their two halves."


class Spreadsheet(NamedTuple):
    path: Path
    sheet: str | None = None
    encoding: str | None = None


class Entry(NamedTuple):
    """One student's answers: a row of the class's sheet, or a form of their own."""

    file: Path
    row: int  # where the name is
    name: str
    answers: list[tuple[str, Cell]]  # each with its label, such as 8.1a

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.row}"


def class_list(source: Spreadsheet, notes: list[str]) -> list[str]:
    """The names in order. Whatever the teacher should check is added to `notes`."""
    rows = _rows(source, notes)
    if headed := [row for row in rows[:20] if name_columns(row.cells)]:
        header = max(headed, key=_width)  # a title such as "Students" is narrower
    elif all(_width(row) == 1 and row.cells[0] for row in rows):
        header = Row(0, ["Name"])
        notes.append(f"There is no heading, so {tidy(rows[0].cells[0])!r} counts as a student.")
    else:
        raise InputError(f"No column is headed as one of names. {ADD_HEADING}")
    columns = name_columns(header.cells)
    students: dict[str, tuple[int, str]] = {}
    for row in (row for row in rows if row.number > header.number and row.cells != header.cells):
        if len(header.cells) == 1:  # where commas do not separate cells, Smith, Ann is unquoted
            row = Row(row.number, [", ".join(str(cell) for cell in row.cells if cell)])
        _refuse_slipped(row, header)
        name = _name(row, columns)
        if not identity(name):
            notes.append(f"Row {row.number} has no name, and was left out.")
        elif len(name) > MAX_NAME:
            raise InputError(f"The name in row {row.number} has more than {MAX_NAME} characters.")
        elif identity(name) in students:
            raise InputError(
                f"Rows {students[identity(name)][0]} and {row.number} both have the name {name!r}. "
                "Remove one or, if they are two people, add an initial or a number to one name."
            )
        else:
            students[identity(name)] = row.number, name
    if not 0 < len(students) <= MAX_STUDENTS:
        raise InputError(f"It has {len(students):,} names. A class has 1 to {MAX_STUDENTS:,}.")
    return [name for _, name in students.values()]


def entries(source: Spreadsheet, labels: Collection[str], notes: list[str]) -> list[Entry]:
    """The answers in a file. Forms that were pasted together may repeat their headings."""
    rows = _rows(source, notes)
    if any(_is_header(row, labels) for row in rows):
        return _across(source.path, rows, labels)
    forms = _down(source.path, rows)
    if not any(label in labels for form in forms for label, _ in form.answers):
        raise InputError(
            "No row or column has headings both for the names and for this assignment's answers, "
            f"such as Name and {next(iter(labels))}. Start from the answer form."
        )
    return forms


def _is_header(row: Row, labels: Collection[str]) -> bool:
    return any(_label(cell) in labels for cell in row.cells) and bool(name_columns(row.cells))


def _across(file: Path, rows: list[Row], labels: Collection[str]) -> list[Entry]:
    """A row for each student, under a row of labels."""
    found, header = [], None
    for row in rows:
        if _is_header(row, labels):
            header, columns = row, name_columns(row.cells)
            places = {j: label for j, cell in enumerate(row.cells) if (label := _label(cell))}
        elif header:
            _refuse_slipped(row, header)
            cells = row.cells + [""] * len(header.cells)
            answers = [(label, cells[j]) for j, label in places.items()]
            found.append(Entry(file, row.number, _name(row, columns), answers))
    return found


def _down(file: Path, rows: list[Row]) -> list[Entry]:
    """A row for the name and then one for each part, with the label first and the answer next."""
    found: list[Entry] = []
    for row in rows:
        heading, cell = [*row.cells, ""][:2]
        if name_columns([heading]):
            found.append(Entry(file, row.number, tidy(cell), []))
        elif found and (label := _label(heading)):
            _refuse_slipped(row, rows[0])
            found[-1].answers.append((label, cell))
    return found


def _rows(source: Spreadsheet, notes: list[str]) -> list[Row]:
    if source.path.stat().st_size > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if zipfile.is_zipfile(source.path):
        with source.path.open("rb") as raw:
            rows = [row for row in read_workbook(raw, source.sheet) if any(row.cells)]
        width = max((len(row.cells) for row in rows), default=0)
        rows = [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    else:
        file = TextFile(source.path, source.encoding, None)
        rows = [row for row in file.rows() if any(row.cells)]
        if not source.encoding and "125" in file.encoding:
            notes.append(
                f"{source.path} was read as {file.encoding}, which is a guess. If the names look "
                "wrong, pass another, such as --encoding cp1250."
            )
    if not rows:
        raise InputError("The file is empty.")
    return rows


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _name(row: Row, columns: list[int]) -> str:
    return tidy(" ".join(str(row.cells[j]) for j in columns if j < len(row.cells)))


def _label(cell: Cell) -> str | None:
    match = LABEL.match(identity(str(cell)))
    return f"{match[1]}.{match[2]}{match[3]}" if match else None


def _refuse_slipped(row: Row, header: Row) -> None:
    """An unquoted comma pushes cells to the right, though those that fall off may be blank."""
    beyond = row.cells[len(header.cells) :]
    halves = re.search(r"\t-?\d+\t\d+\t", "\t".join(map(str, row.cells)))
    if any(beyond) or (beyond and halves):
        raise InputError(
            f"Row {row.number} has {len(row.cells)} cells, but the headings have "
            f"{len(header.cells)}. If a comma has split a name or a number, put that in quotation "
            "marks."
        )
