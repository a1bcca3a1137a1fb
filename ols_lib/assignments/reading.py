"""The answers in a file, as one entry for each row of a class's sheet, or for each form."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from ols_lib.assignments import headings
from ols_lib.assignments.names import tidy
from ols_lib.assignments.spreadsheet import Spreadsheet, refuse_slipped, text_in
from ols_lib.errors import InputError
from ols_lib.tables.grid import Cell, Row


@dataclass
class Entry:
    file: Path
    row: int  # where the name is
    name: str = ""
    code: str = ""  # what stands under the heading Code
    details: list[str] = field(default_factory=list)  # every cell but the answers
    answers: list[tuple[str, Cell]] = field(default_factory=list)  # each with its label

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.row}"


def entries(source: Spreadsheet, labels: Collection[str], notes: list[str]) -> list[Entry]:
    """Forms that were pasted together may repeat their headings."""
    rows = source.rows(notes)
    if any(_is_header(source, row, labels) for row in rows):
        return _across(source, rows, labels)
    forms = _down(source, rows)
    if not any(label in labels for form in forms for label, _ in form.answers):
        raise InputError(
            "No row or column has headings both for the names and for this assignment's answers, "
            f"such as Name and {next(iter(labels))}. Start from the answer form or, if the names "
            "have another heading, give it as --names HEADING."
        )
    return forms


def _signatures(source: Spreadsheet, cells: list[Cell]) -> list[list[int]]:
    return headings.chosen_columns(cells, source.names) + headings.signature_columns(cells)


def _is_header(source: Spreadsheet, row: Row, labels: Collection[str]) -> bool:
    if not any(headings.label(cell) in labels for cell in row.cells):
        return False
    return bool(_signatures(source, row.cells) or headings.places(row.cells, headings.CODE))


def _across(source: Spreadsheet, rows: list[Row], labels: Collection[str]) -> list[Entry]:
    """A row for each student, under a row of labels."""
    found, header = [], None
    for row in rows:
        if _is_header(source, row, labels):
            header, ways = row, _signatures(source, row.cells)
            codes = headings.places(row.cells, headings.CODE)
            columns = headings.answer_columns(row.cells)
        elif header:
            refuse_slipped(row, header)
            cells = row.cells + [""] * len(header.cells)
            # A form's own column of names is empty unless the student was signed in.
            name = next(filter(None, (text_in(row, *way) for way in ways)), "")
            details = [tidy(cell) for j, cell in enumerate(row.cells) if j not in columns]
            answers = [(label, cells[j]) for j, label in columns.items()]
            code = text_in(row, *codes)
            found.append(Entry(source.path, row.number, name, code, details, answers))
    return found


def _down(source: Spreadsheet, rows: list[Row]) -> list[Entry]:
    """Rows for the name and the code, and then one for each part, with the label first."""
    found: list[Entry] = []
    for row in rows:
        heading, cell = [*row.cells, ""][:2]
        is_code = bool(headings.places([heading], headings.CODE))
        if label := headings.label(heading):
            if found:
                refuse_slipped(row, rows[0])
                found[-1].answers.append((label, cell))
        elif is_code or _signatures(source, [heading]):
            if not found or found[-1].answers:
                found.append(Entry(source.path, row.number))
            form = found[-1]
            form.details.append(tidy(cell))
            if is_code:
                form.code = tidy(f"{form.code} {cell}")
            else:
                form.name = tidy(f"{form.name} {cell}")
    return found
