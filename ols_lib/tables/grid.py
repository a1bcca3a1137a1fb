"""The cells of a file: their places, their spellings of a gap, and the limits on their number."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import pandas as pd

from ols_lib.errors import InputError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_CELLS = 50_000_000

ERROR_CELLS = (
    "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #Н/Д #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! "
    "#ИМЯ? #ЧИСЛО! #ПУСТО! #NV #WERT! #BEZUG! #ZAHL!"
)
USUAL = r"NA N/A n/a N.A. n.a. <NA> NaN nan NaT NULL null \N н/д Н/Д ? . .. ... … - -- – —"
# Case counts among text, where Na is sodium and Nan is a name.
IN_TEXT = frozenset(["", *USUAL.split(), *ERROR_CELLS.split()])
DASHES = frozenset(["-", "--", "–", "—", "−"])  # among numbers, a gap to some and zero to others
# These could name a category, but cannot be numbers or dates.
WORDS = {"none", "nil", "missing", "unknown", "no data", "n.d.", "k.a.", "нет данных"}
IN_NUMBERS = frozenset(gap.lower() for gap in IN_TEXT | WORDS)

# A workbook's fractions stay floats, because their decimal mark is not in doubt.
Cell = str | float
Column: TypeAlias = pd.Series  # of cells, indexed by their rows' numbers
FILE_ROW = "row"  # the name of that index


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it, from 1
    cells: list[Cell]


def is_gap(cell: Cell) -> bool:
    """Tell whether a cell would be a gap in a column of numbers or dates."""
    return isinstance(cell, str) and (cell.lower() in IN_NUMBERS or not cell.strip(".:-−"))


def fault(column: Column, cell: Cell, what: str) -> InputError:
    """Point to the cell by its row in the file, or else by the table's own index."""
    in_file = column.index.name == FILE_ROW
    place = f"{'row' if in_file else 'index'} {(column == cell).idxmax()}"
    return InputError(f"Column {column.name!r}, {place} holds {cell!r}{what}")


def as_gaps(column: Column, cells: Sequence[Cell]) -> str:
    """Advice for cells that cannot be read. It names every one of them, or else none."""
    if len(cells) > 20:
        return "Correct such cells."
    gaps = {column.name: list(map(str, cells))}
    return f"Correct it or, if it marks a gap, give read_table missing={gaps}."


def listed(rows: Sequence[int]) -> str:
    """Rows as the caller could type them. Where they are many, the whole stretch."""
    return str(list(rows) if len(rows) < 10 else range(rows[0], rows[-1] + 1))


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"The file has {size:,} {unit}, and read_table stops at {limit:,}. Read it as CSV in "
            "pieces with pandas.read_csv(path, chunksize=100_000), and fit with ols.fit_chunks."
        )
