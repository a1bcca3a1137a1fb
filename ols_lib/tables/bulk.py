"""Let pandas read a long, regular text file, many times faster than going cell by cell."""

import warnings
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype as is_text

from ols_lib.tables import numerals
from ols_lib.tables.body import footer_start
from ols_lib.tables.dates import are_dotted_months, is_value
from ols_lib.tables.delimited import SPACED, TextFile
from ols_lib.tables.grid import DASHES, Row


def read_bulk(
    file: TextFile, header: Row, top: list[Row], decimal: str | None, gaps: frozenset[str]
) -> tuple[pd.DataFrame, str | None] | None:
    """The cells with plain numbers converted, and the mark that `top` proves; or None."""
    start, width, sep = file.hidden + header.number, len(header.cells), file.separator
    padded = b"\0" in file.words and "16" not in file.encoding  # pandas ends a cell at a NUL
    if padded or sep in SPACED or any(len(row.cells) != width for row in top):
        return None
    stacks = [set(stack) - gaps for stack in zip(*(row.cells for row in top), strict=True)]
    plain = [j for j, s in enumerate(stacks) if s and not "".join(s).strip("-+.,eE0123456789")]
    plain = [j for j in plain if stacks[j].isdisjoint(DASHES) and not are_dotted_months(stacks[j])]
    plain = [j for j in plain if all(map(numerals.is_number, islice(stacks[j], 50)))]
    proven = numerals.proven_mark(numerals.misfits([c for j in plain for c in stacks[j]][::20]))
    text = set(range(width)) - set(plain)
    # pandas finds text faster by itself, but must be told of what it would take for true or false.
    told = {j: str for j in text if {str(cell).lower() for cell in stacks[j]} <= {"true", "false"}}
    encoding = file.encoding.replace("ascii", "utf-8")  # which pandas reads on several threads
    options = {"sep": sep, "decimal": decimal or proven or ".", "encoding": encoding}
    # Skipping spaces slows pandas by a third, and only matters before a quotation mark.
    quotes = b'"' in file.words
    options["skipinitialspace"] = quotes and b' "' in file.words.replace(b"\0", b"")
    options |= {"keep_default_na": False, "float_precision": "round_trip"}
    read = partial(pd.read_csv, file.path, skiprows=start, header=None, **options)
    kinds = "if" if decimal or proven or sep == "," else "i"  # otherwise 1.234 is in doubt
    try:
        with warnings.catch_warnings(action="ignore"):  # newer pandas rounds correctly unasked
            cells = read(na_values=dict.fromkeys(plain, gaps), dtype=told)
            # A column with a surprise further down, such as a dash, is read again as text.
            plain = [j for j, c in cells.items() if j in plain and c.dtype.kind in kinds]
            plain = [j for j in plain if cells[j].dtype.kind == "i" or not cells[j].max() >= 2**53]
            again = [j for j in cells if j not in plain and not (j in text and is_text(cells[j]))]
            if again:
                cells[again] = read(usecols=again, dtype=str)
                text.update(again)
    except ValueError:
        return None
    # Each row must be whole, and on a line of its own, or the rows' numbers would be lost.
    above = "".join(islice(file.lines(), start))
    quoted = sum("".join(cells[j].tolist()).count(sep) for j in text) if quotes else 0
    letters = np.frombuffer(file.words.rstrip(b"\r\n\0"), np.uint8)
    separators = np.count_nonzero(letters == ord(sep)) - above.count(sep) - quoted
    lines = np.count_nonzero(letters == ord("\n")) + 1
    if (separators, lines) != (len(cells) * (width - 1), start + len(cells)):
        return None
    for j in text:
        cells[j] = cells[j].str.strip()
    cells.index += header.number + 1
    last = Row(cells.index[-1], [str(cell) if cell == cell else "" for cell in cells.iloc[-1]])
    footer = footer_start(header, [*top, last]) <= len(top)
    # A row without a value may be empty, or hold the names of a second table.
    unsure = cells.loc[cells[plain].isna().all(axis=1), list(text)]
    for j in text:
        unsure = unsure[~numerals.are_plain(unsure[j], ".,")]
    valued = all(any(map(is_value, row)) for row in unsure.to_numpy())
    return (cells, proven) if valued and not footer else None
