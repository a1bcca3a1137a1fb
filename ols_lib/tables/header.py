"""Find the row of names among the titles, and make the names usable."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from statistics import median_high

import pandas as pd
from openpyxl.utils import get_column_letter

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.tables.dates import is_value, split_month
from ols_lib.tables.grid import MAX_CELLS, Cell, Row, is_gap, listed


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell]


def split_header(rows: list[Row], names: list[str]) -> list[Row]:
    """Start at the header: the first row that spans the table, or short names just above it."""
    data = [row for row in rows if any(map(is_value, row.cells))] or rows
    reach = median_high(map(_reach, data))
    count = median_high(len(filled(row)) for row in data)
    spanning = (
        i
        for i, row in enumerate(rows)
        if _reach(row) >= reach and 2 * len(filled(row)) > count and not _is_remark(row)
    )
    first = next(spanning, 0)
    if reach == 1:  # a title is as wide as a lone column, so only an empty row sets it apart
        start = next((i for i, row in enumerate(rows) if is_value(row.cells[0])), 0)
        first = max((i for i in range(1, start) if is_apart(rows, i)), default=first)
    if names:
        return _with_names(rows[min(first, rows.index(data[0])) :], names)
    _refuse_preamble(rows[first:])
    if _is_data(rows, first):
        if first and _could_be_names(rows[first - 1], count):
            return rows[first - 1 :]
        names = [f"x{j + 1}" for j in range(len(_used(rows[first:])))]
        raise InputError(
            f"Row {rows[first].number} should name the columns, but holds "
            f"{filled(rows[first])[:5]}. If the file has no names, pass one for each column, as "
            f"names={names}.{lower_names(rows[first:])}"
        )
    return rows[first:]


def _with_names(rows: list[Row], names: list[str]) -> list[Row]:
    """Put a header above the rows. A column that is empty needs no name."""
    used, width = _used(rows), len(rows[0].cells)
    if len(names) not in (len(used), width):
        raise InputError(f"names has {len(names)} name(s), but the file has {len(used)} column(s).")
    places = dict(zip(used if len(names) == len(used) else range(width), names, strict=True))
    cells: list[Cell] = [places.get(j, "") for j in range(max(width, used[-1] + 1))]
    return [Row(rows[0].number - 1, cells), *rows]


def _used(rows: list[Row]) -> list[int]:
    return sorted({j for row in rows for j, cell in enumerate(row.cells) if cell})


def _last_names(rows: list[Row]) -> int:
    """The place of the last row of words that spans the values below it, or else 0."""
    for i in reversed(range(1, len(rows) - 1)):
        words = not any(is_value(cell) or is_gap(cell) for cell in filled(rows[i]))
        below = filled(rows[i + 1])
        if words and len(filled(rows[i])) >= len(below) > 1 and any(map(is_value, below)):
            return i
    return 0


def lower_names(rows: list[Row]) -> str:
    """Advice that passes over a whole preamble in one step, if the rows may begin with one."""
    if not (i := _last_names(rows)):
        return ""
    above = listed(range(1, rows[i].number))
    return f" If the names are in row {rows[i].number}, pass skip_rows={above}."


def _refuse_preamble(rows: list[Row]) -> None:
    """Refuse lines such as `Time,600` above the names, since they could be a table of their own."""
    if not (i := _last_names(rows)) or rows[i].cells == rows[0].cells:
        return
    keyed = [not (is_value(key := filled(row)[0]) or split_month(key)) for row in rows[: i + 2]]
    unlike = not keyed[-1] or len(filled(rows[i])) > len(filled(rows[0]))
    settings = 2 * sum(keyed[1:i]) >= i - 1 and any(is_value(c) for r in rows[:i] for c in r.cells)
    if unlike and settings:
        rest = range(rows[i].number, MAX_CELLS)
        raise InputError(
            f"Row {rows[i].number} seems to name the columns, as {filled(rows[i])[:5]}."
            f"{lower_names(rows)} If a second table starts there, pass skip_rows={rest}."
        )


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


def name_columns(header: Row, cells: pd.DataFrame, separator: str | None) -> pd.DataFrame:
    """Drop empty columns and a saved row count, then name the blanks and number the repeats."""
    names = dict(enumerate(map(tidy_name, [*header.cells, *[""] * cells.shape[1]], cells.columns)))
    names = {j: name for j, name in names.items() if name or (cells[j] != "").any()}
    if names[first := min(names)] in ("", "Unnamed: 0") and counts_rows(cells[first]):
        del names[first]
    stems = [name or f"column_{get_column_letter(j % 16384 + 1)}" for j, name in names.items()]
    labels = min((j for j, name in names.items() if name), default=0)  # row labels need no name
    for before, j in pairwise(names):
        if not names[j] and j > labels:
            row, stem = (cells[j] != "").idxmax(), stems[list(names).index(j)]
            pair = cells.loc[cells[j] != "", [before, j]].astype(str)
            if separator == "," and pair.map(lambda cell: cell.lstrip("-").isdecimal()).all(
                axis=None
            ):
                raise InputError(
                    f"Row {row} has digits under no name. If a decimal comma has split a number, "
                    "put each number in quotation marks. If they are a column of their own, pass "
                    f"skip_rows={listed(range(1, header.number + 1))}, names={stems}."
                )
            warn(f"Row {row} has data under no name, which is now {stem!r}.")
    for stem, name in zip(stems, unique := inputs.distinct(stems), strict=True):
        if stem != name:
            warn(f"More than one column is called {stem!r}. The repeat is now {name!r}.")
    return cells[list(names)].set_axis(unique, axis=1)


def counts_rows(cells: Iterable[Cell]) -> bool:
    """Tell whether the cells run 0, 1, 2, ... as pandas saves them, or from 1 as R does."""
    return any(all(str(cell) == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))
