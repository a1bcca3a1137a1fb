"""Let pandas read a long, regular text file, many times faster than going cell by cell."""

import csv
import warnings
from itertools import groupby, islice

import pandas as pd

from ols_lib.tables import numerals
from ols_lib.tables.body import footer_start
from ols_lib.tables.delimited import TextFile
from ols_lib.tables.gaps import IN_TEXT
from ols_lib.tables.grid import Row


def read_bulk(
    file: TextFile, header: Row, top: list[Row], decimal: str | None
) -> tuple[pd.DataFrame, str | None] | None:
    """The cells with plain numbers converted, and the mark that `top` proves; or None."""
    start, width, sep = file.hidden + header.number, len(header.cells), file.separator

    def count(line: str) -> int:
        if '"' in line:
            return len(next(csv.reader([line], delimiter=sep, skipinitialspace=True)))
        return line.count(sep) + 1 if line.strip() else 0

    widths = groupby(map(count, islice(file.lines(), start, None)))
    if [each for each, _ in islice(widths, 3)] not in ([width], [width, 0]):
        return None
    stacks = [set(stack) - IN_TEXT for stack in zip(*(row.cells for row in top), strict=True)]
    plain = [j for j, s in enumerate(stacks) if s and not "".join(s).strip("-+.,eE0123456789")]
    plain = [j for j in plain if all(map(numerals.is_number, stacks[j]))]
    proven = numerals.proven_mark(numerals.misfits([cell for j in plain for cell in stacks[j]]))
    mark, text = decimal or proven or ".", dict.fromkeys(set(range(width)) - set(plain), object)
    options = {"sep": sep, "decimal": mark, "encoding": file.encoding, "skipinitialspace": True}
    options |= {"na_values": dict.fromkeys(plain, IN_TEXT), "keep_default_na": False}
    with warnings.catch_warnings(action="ignore"):  # newer pandas rounds correctly unasked
        options |= {"dtype": text, "float_precision": "round_trip"}
        try:
            cells = pd.read_csv(file.path, skiprows=start, header=None, **options)
        except pd.errors.ParserError:
            return None
    cells.index += header.number + 1
    cells[list(text)] = cells[list(text)].apply(lambda column: column.map(str.strip))
    kinds = "if" if decimal or proven or sep == "," else "i"  # otherwise 1.234 is in doubt
    last = Row(cells.index[-1], [str(cell) if cell == cell else "" for cell in cells.iloc[-1]])
    regular = all(cells[j].dtype.kind in kinds for j in plain) and cells[plain].notna().any(axis=1)
    whole = footer_start(header, [*top, last], []) > len(top)
    return (cells, proven) if whole and pd.Series(regular).all() else None
