"""The cells of a file before they mean anything, and the limits on their number."""

from typing import NamedTuple, TypeAlias

import pandas as pd

from ols_lib.errors import InputError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_CELLS = 50_000_000

# A workbook's fractions stay floats, because their decimal mark is not in doubt.
Cell = str | float
Column: TypeAlias = pd.Series  # of cells, indexed by their rows' numbers


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it, from 1
    cells: list[Cell]


def fault(column: Column, cell: Cell, what: str) -> InputError:
    row = (column == cell).idxmax()
    return InputError(f"Column {column.name!r}, row {row} holds {cell!r}{what}")


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"The file has {size:,} {unit}, and read_table stops at {limit:,}. Read it as CSV in "
            "pieces with pandas.read_csv(path, chunksize=100_000), and fit with ols.fit_chunks."
        )
