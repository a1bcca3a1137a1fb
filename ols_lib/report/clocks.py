"""Columns that seem to tell the time, from which the checks learn what to look for."""

import numpy as np
import pandas as pd

NAMES = {"t", "time", "year", "date", "period", "год", "дата", "время", "период"}


def clocks(table: pd.DataFrame) -> list[pd.Series]:
    """The columns, or the index, that seem to tell the time. Real dates are trusted first."""
    columns = [column for _, column in table.items()]
    if table.index.name not in (None, "row") or table.index.dtype.kind == "M":
        columns.append(table.index.to_series())
    found = [column.dropna() for column in columns if _is_clock(column) and column.nunique() > 1]
    return [clock for clock in found if clock.dtype.kind == "M"] or found


def _is_clock(column: pd.Series) -> bool:
    """Dates, numbers under a name such as "time", or evenly spaced years."""
    if pd.api.types.infer_dtype(column).startswith(("date", "period")):
        return True
    if column.dtype.kind not in "iufm":
        return False
    if str(column.name).casefold() in NAMES:
        return True
    if column.dtype.kind == "m" or not column.between(1700, 2200).all():
        return False
    steps = np.unique(np.diff(np.unique(column)))
    return len(steps) == 1 and steps[0] <= 10
