"""The way from a path to a data frame."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd

from ols_lib.errors import InputError
from ols_lib.inputs import choice, whole_number
from ols_lib.tables.body import align
from ols_lib.tables.bulk import read_bulk
from ols_lib.tables.columns import Reader, convert_all
from ols_lib.tables.delimited import TextFile
from ols_lib.tables.grid import DASHES, FILE_ROW, IN_TEXT, MAX_FILE_BYTES, Row, check_size
from ols_lib.tables.header import name_columns, split_header
from ols_lib.tables.numerals import is_number
from ols_lib.tables.totals import without_totals
from ols_lib.tables.workbook import read_workbook

Marks = str | float | Iterable[str | float] | Mapping[str, Any]  # for all columns, or for each
TOP = 1000  # rows that settle the layout


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    skip_rows: int | Iterable[int] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Marks = (),
    text: str | Iterable[str] = (),
    encoding: str | None = None,
    zero: Marks = (),
    names: str | Iterable[str] = (),
    keep_rows: int | Iterable[int] = (),
    strip: Marks = (),
    first_year: int | None = None,
) -> pd.DataFrame:
    """Read an xlsx file, or text divided by commas, semicolons, tabs or spaces, as a data frame.

    The layout and each column's type are worked out from the file. Numbers become int64 or
    float64, dates datetime64, durations timedelta64 and text str. A column that is ambiguous, or
    has a word among its numbers, stays as text with a warning, and only a fit that uses it fails.
    Rows that total others are left out. Each message names the argument that settles the matter.

    Parameters
    ----------
    path
        A file of up to 100 MB.
    sheet
        The name of the sheet to read, if a workbook has several.
    skip_rows
        Rows to leave out, numbered from 1 as the spreadsheet shows them.
    decimal
        The decimal mark, "." or ",", which decides what 1,234 means.
    day_first
        True if 03/04/2025 is in April, and False if it is in March.
    missing
        Values that mean a gap, besides the usual ones such as NA. A list covers every column,
        and {"y": [-999]} only those named. `zero` and `strip` take the same two forms.
    text
        Columns of labels, to keep just as they are written. They get pandas' category type.
    encoding
        The encoding of a text file, such as "cp1250", if its letters come out wrong.
    zero
        Marks that mean 0 in a column of numbers, such as "-".
    names
        The columns' names, for a file that has no row of them.
    keep_rows
        Rows that are observations, though they look like totals or notes, or are short of cells.
    strip
        Units or flags to take off the ends of numbers, such as "kg".
    first_year
        The earliest year that a date with a two-digit year can mean.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets
    >>> ols.read_table(datasets.path("penguins"), text=["year"]).shape
    (344, 8)
    """
    skip, keep = _row_numbers(skip_rows, "skip_rows"), _row_numbers(keep_rows, "keep_rows")
    choice(decimal or ".", "decimal", (".", ","))
    choice(day_first or False, "day_first", (True, False))
    if first_year is not None:
        whole_number(first_year, "first_year", 1700)
    labels, given = _marks(text), _marks(names)
    every, file = _open(path, sheet, encoding, decimal)
    separator = file.separator if file else None
    rows = (r for r in every if r.number not in skip and any(r.cells) and r.cells != ["#"])
    if not (top := list(islice(rows, TOP))):
        raise InputError(f"{path} is empty.")
    header, *body = split_header(top, given)
    if not body:
        raise InputError(f"{path} has no data below the names in row {header.number}.")

    # pandas must not take a mark for a gap if it may be something else.
    gaps = IN_TEXT - DASHES.difference(_marks(missing)) - set(_marks(zero))
    long = len(top) == TOP and all(row <= header.number for row in skip)
    regular = long and not labels and not isinstance(zero, Mapping)
    if file and regular and (bulk := read_bulk(file, header, body, decimal, gaps)):
        cells, usual_mark = bulk
    else:
        (header, cells), usual_mark = align(header, [*body, *rows], separator, labels, keep), None
    cells = without_totals(name_columns(header, cells, separator), keep).rename_axis(FILE_ROW)

    by_column = {"text": dict.fromkeys(labels), "missing": missing, "zero": zero, "strip": strip}
    for argument, value in by_column.items():
        for name in value if isinstance(value, Mapping) else ():
            if name not in cells:
                raise InputError(f"{argument} names {name!r}, but the columns are {list(cells)}.")
    readers = {}
    for name in cells:
        blanks, zeros, endings = (_marks(each, name) for each in (missing, zero, strip))
        if any(is_number(mark) or mark in blanks for mark in zeros):
            raise InputError(f"zero takes marks that are neither numbers nor in missing: {zeros}.")
        habits = separator, decimal, day_first, first_year
        readers[name] = Reader(*habits, blanks, zeros, endings, is_text=name in labels)
    table = convert_all(cells, readers, usual_mark).reset_index(drop=True)
    # For `report.numbered`. Sorting or merging makes a new index, which rightly lacks it.
    table.index.rows_in_file = cells.index
    return table


def _row_numbers(rows: Any, name: str) -> Collection[int]:
    """A range stays one, since it may run far past the end of the file."""
    numbers = rows if isinstance(rows, range) else _listed(rows)
    for row in numbers[:1] if isinstance(rows, range) else numbers:
        if not isinstance(row, Integral) or int(row) < 1:
            raise InputError(f"{name} takes row numbers, which start at 1, not {row!r}.")
    return numbers if isinstance(rows, range) else set(numbers)


def _marks(marks: Any, column: str | None = None) -> list[str]:
    return list(map(str, _listed(marks.get(column) if isinstance(marks, Mapping) else marks)))


def _listed(items: Any) -> list[Any]:
    several = isinstance(items, Iterable) and not isinstance(items, str)
    return list(items) if several else [] if items is None else [items]


def _open(
    path: Any, sheet: str | None, encoding: str | None, decimal: str | None
) -> tuple[Iterator[Row], TextFile | None]:
    """Go by the contents, since files are often given the wrong extension."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file, not a {type(path).__name__}.")
    if "://" in str(path):
        raise InputError(f"path is a web address. Download {path} and pass the file's name.")
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            problem = "is a folder, not a file" if file.is_dir() else "was not found"
            raise InputError(f"{str(path)!r} {problem}. Its full path is {file.absolute()}.")
        check_size(file.stat().st_size, MAX_FILE_BYTES, "bytes")
        with file.open("rb") as raw:
            if (start := raw.read(4)) == b"PK\x03\x04":
                return iter(read_workbook(raw, sheet, fill=True)), None
    except OSError as error:
        raise InputError(f"{str(path)!r} cannot be opened: {error.strerror}.") from None
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError("The file is an old .xls, or has a password. Save it as plain xlsx.")
    if sheet is not None:
        raise InputError(f"sheet={sheet!r} was given, but the file is text and has no sheets.")
    text = TextFile(file, encoding, decimal)
    return text.rows(), text
