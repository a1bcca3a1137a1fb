"""Separate the observations from notes and further names, and line them up as columns."""

import re
from collections.abc import Container

import pandas as pd

from ols_lib.errors import InputError, warn
from ols_lib.tables.dates import is_value
from ols_lib.tables.grid import MAX_CELLS, Row, check_size, is_gap, listed
from ols_lib.tables.header import counts_rows, filled, is_apart, lower_names

NOTE = re.compile(
    r"#(?![\da-f]{6}$)|\*|(notes?|sources?|источник|примечание|quelle)\b", re.IGNORECASE
)


def footer_start(header: Row, rows: list[Row], keep: Container[int] = ()) -> int:
    end = len(rows)
    while end > 1 and rows[end - 1].number not in keep and _is_note(header, rows, end - 1):
        end -= 1
    return end


def _is_note(header: Row, rows: list[Row], i: int) -> bool:
    first, *rest = cells = filled(rows[i])
    if len(filled(header)) == 1 or is_gap(first):
        return bool(NOTE.match(str(first))) and not is_gap(first)
    if rest:  # a sentence that was split at its commas, or a label and its text
        labelled = ":" in str(first) or str(first).startswith(("# ", "* "))
        return labelled and bool(NOTE.match(str(first))) and sum(map(is_value, cells)) < 2
    prose = bool(NOTE.match(str(first))) or str(first).count(" ") > 1
    return not is_value(first) and (is_apart(rows, i) or prose or len(rows[i].cells) == 1)


def align(
    header: Row, rows: list[Row], separator: str | None, text: list[str], keep: Container[int]
) -> tuple[Row, pd.DataFrame]:
    """The names and the observations."""
    end = footer_start(header, rows, keep)
    if notes := [row.number for row in rows[end:]]:
        warn(
            f"Left out {len(notes)} row(s) of notes, from row {notes[0]} "
            f"({filled(rows[end])[0]!r}) down. If they are observations, pass "
            f"keep_rows={listed(notes)}."
        )
    _refuse_names(header, rows[:end], text, keep)
    rows = rows[:end]
    longer = all(len(row.cells) == len(header.cells) + 1 and row.cells[-1] for row in rows)
    if separator not in (None, ",") and longer and counts_rows([row.cells[0] for row in rows]):
        header = Row(header.number, ["", *header.cells])  # R's write.table names no row numbers
    if separator:
        _refuse_ragged(header, rows, keep)
    width = max(len(header.cells), *(len(row.cells) for row in rows))
    check_size(len(rows) * width, MAX_CELLS, "cells")
    cells = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    return header, pd.DataFrame(cells, [row.number for row in rows], dtype=object)


def _refuse_ragged(header: Row, rows: list[Row], keep: Container[int]) -> None:
    """Refuse the rows of a text file whose cells may have slipped into other columns."""
    width, reach = len(header.cells), max(j for j, name in enumerate(header.cells, 1) if name)
    long = [row for row in rows if any(row.cells[width:])]
    short = [row for row in rows if len(row.cells) < reach and row.number not in keep]
    if len(odd := long or short) == len(rows):
        names = [f"x{j + 1}" for j in range(max(len(row.cells) for row in rows))]
        above = listed(range(1, header.number + 1))
        advice = f"If the header is wrong, pass skip_rows={above}, names={names}."
    else:
        advice = f"To leave such rows out, pass skip_rows={[row.number for row in odd]}."
    if long:
        advice = f"Put quotation marks round a value that holds the separator. {advice}"
    elif short:
        start = min(len(row.cells) for row in short)
        remarks = not any(is_value(cell) for row in rows for cell in row.cells[start:])
        if remarks and all(is_value(row.cells[-1]) for row in short):
            return  # only remarks are lacking, and no number can have come from among those
        numbers = listed([row.number for row in short])
        advice = (
            f"If it is their last cells that such rows lack, pass keep_rows={numbers}. {advice}"
        )
    if odd:
        sizes = f"{len(odd[0].cells)} cells, but the header has {width}"
        raise InputError(f"Row {odd[0].number} has {sizes}. {advice}")


def _refuse_names(header: Row, rows: list[Row], text: list[str], keep: Container[int]) -> None:
    """Refuse more rows of names: under the header, or at the top of a second table."""
    top = [row.cells for row in rows[:200] if any(map(is_value, row.cells))][:3]
    places = {j for cells in top for j, cell in enumerate(cells) if is_value(cell)}
    places -= {j for j, name in enumerate(header.cells) if name in text}
    found = []
    for i, row in enumerate(rows):
        if not any(map(is_value, row.cells)) and row.number not in keep:
            words = {cell for j, cell in enumerate(row.cells) if j in places and not is_gap(cell)}
            alone = row.cells == header.cells or any(is_apart(rows, k) for k in (i - 1, i) if k > 0)
            if len(words) > 1 or (words and alone):
                found.append(i)
    if found:
        row, numbers = rows[i := found[0]], [rows[k].number for k in found]
        advice = f"Leave such rows out with skip_rows={numbers}."
        if i and row.cells != header.cells:
            start = rows[i - (len(filled(rows[i - 1])) == 1)].number  # at its title, if it has one
            rest = range(start, MAX_CELLS)
            advice = f"If a second table starts there, pass skip_rows={rest}. If not: {advice}"
        elif i:
            advice = f"The header is repeated. {advice}"
        advice += lower_names([header, *rows])
        raise InputError(f"Instead of data, row {row.number} holds {filled(row)[0]!r}. {advice}")
