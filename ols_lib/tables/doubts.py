"""Refuse a column that a fit could only use by guessing. Its own cells are all the evidence."""

import pandas as pd

from ols_lib.errors import InputError
from ols_lib.tables.codes import codes_in
from ols_lib.tables.columns import Reader
from ols_lib.tables.grid import Column, fault
from ols_lib.tables.spellings import respellings


def refuse_codes(column: Column, if_real: str) -> None:
    """`if_real` is how the caller can say that the numbers are meant."""
    if codes := codes_in(column):
        gaps = f"table = table.replace({ {column.name: codes} }, float('nan'))"
        advice = f"If it is a code for a gap, write {gaps}. If it is real, {if_real}."
        raise fault(column, codes[0], f", far from its other values. {advice}")


def refuse_text(column: Column) -> None:
    """Refuse text that may be numbers or times, or that spells one category in two ways."""
    cells, name = column.astype(str), column.name
    labels = f"If its values are labels, write C(`{name}`) in the formula."
    try:
        converted = Reader().convert(cells.str.strip())
    except InputError as doubt:
        raise InputError(f"{doubt} {labels}") from None
    x = f"table[{name!r}]"
    if converted.dtype.kind == "O" or converted.isna().all():
        if changes := respellings(cells):
            odd, usual = next(iter(changes.items()))
            advice = f"If they are one category, write {x} = {x}.replace({changes})."
            apart = f"If not, write C(`{name}`) in the formula."
            raise fault(cells, odd, f" but also {usual!r}. {advice} {apart}")
        return
    advice = "Read the file with ols.read_table, which converts them or says what it needs."
    if pd.to_numeric(cells, errors="coerce").notna().all():
        advice = f"Convert them with {x} = pd.to_numeric({x})."
    elif cells.str.fullmatch(r"\d{4}-\d\d(-\d\d([ T][\d:.]+)?)?").all():
        advice = f"Convert them with {x} = pd.to_datetime({x}, format='ISO8601')."
    kind = "times" if converted.dtype.kind in "mM" else "numbers"
    raise InputError(f"Column {name!r} holds {kind} stored as text. {advice} {labels}")
