"""Find the row of names among the titles, and make the names usable."""

import re
import unicodedata
from collections.abc import Iterable
from statistics import median_high

import pandas as pd
from openpyxl.utils import get_column_letter

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.tables.dates import is_duration, split_date
from ols_lib.tables.grid import Cell, Row, is_gap
from ols_lib.tables.numerals import is_number


def is_value(cell: Cell) -> bool:
    return is_number(cell) or bool(split_date(cell)) or is_duration(cell)


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell]


def find_header(rows: list[Row]) -> int:
    """Return the place of the first row that spans the table, or of short names just above it."""
    top = rows[:200]
    data = [row for row in top if any(map(is_value, row.cells))] or top
    reach = median_high(map(_reach, data))
    count = median_high(len(filled(row)) for row in data)
    spanning = (
        i
        for i, row in enumerate(top)
        if _reach(row) >= reach and 2 * len(filled(row)) > count and not _is_remark(row)
    )
    first = next(spanning, 0)
    if reach == 1:  # a title is as wide as a lone column, so only an empty row sets it apart
        start = next((i for i, row in enumerate(top) if is_value(row.cells[0])), 0)
        first = max((i for i in range(1, start) if is_apart(rows, i)), default=first)
    if _is_data(rows, first):
        if first and _could_be_names(rows[first - 1], count):
            return first - 1
        raise InputError(
            f"Row {rows[first].number} should name the columns, but holds "
            f"{filled(rows[first])[:5]}. Add a row of names that begin with letters or, if the "
            f"names are further down, leave this row out with skip_rows=[{rows[first].number}]."
        )
    return first


def is_apart(rows: list[Row], i: int) -> bool:
    """Tell whether there is an empty row above this one."""
    return rows[i].number > rows[i - 1].number + 1


def _reach(row: Row) -> int:
    return max(j for j, cell in enumerate(row.cells, 1) if cell)


def _is_remark(row: Row) -> bool:
    first, *rest = map(str, filled(row))
    return first.startswith("# ") or (first.endswith(":") and len(rest) == 1 and rest[0][-1] != ":")


def _could_be_names(row: Row, count: int) -> bool:
    names = filled(row)
    enough = 2 * len(names) >= count and (len(names) > 1 or count == 1 or not row.cells[0])
    return enough and not any(map(is_value, names))


def _is_data(rows: list[Row], i: int) -> bool:
    """Tell whether a row holds values, other than years or a few numbers among real names."""
    values = [str(cell) for cell in rows[i].cells if is_value(cell)]
    pairs = list(zip(rows[i].cells, rows[i + 1].cells if rows[i + 1 :] else [], strict=False))
    years = all(map(_is_year, values)) and not all(_is_year(b) for a, b in pairs if _is_year(a))
    names_a_value = any(not is_gap(a) and not is_value(a) and is_value(b) for a, b in pairs)
    return bool(values) and not years and not names_a_value


def _is_year(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", str(cell)))


def tidy_name(cell: Cell, place: int) -> str:
    name = " ".join(unicodedata.normalize("NFC", str(cell)).replace("\u200b", "").split())
    return name.removeprefix("# ") if place == 0 and not name.startswith("# of") else name


def name_columns(header: list[Cell], cells: pd.DataFrame) -> pd.DataFrame:
    """Drop empty columns and a saved row count, then name the blanks and number the repeats."""
    names = dict(enumerate(map(tidy_name, [*header, *[""] * cells.shape[1]], cells.columns)))
    names = {j: name for j, name in names.items() if name or (cells[j] != "").any()}
    if names[first := min(names)] in ("", "Unnamed: 0") and counts_rows(cells[first]):
        del names[first]
    stems = [name or f"column_{get_column_letter(j % 16384 + 1)}" for j, name in names.items()]
    for stem, name in zip(stems, unique := inputs.distinct(stems), strict=True):
        if stem != name:
            warn(f"More than one column is called {stem!r}. The repeat is now {name!r}.")
    return cells[list(names)].set_axis(unique, axis=1)


def counts_rows(cells: Iterable[Cell]) -> bool:
    """Tell whether the cells run 0, 1, 2, ... as pandas saves them, or from 1 as R does."""
    return any(all(str(cell) == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))
