"""The order of the rows in time: as the caller names it, or as their table shows it."""

from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Positions

ROW_LABELS = {"unnamed: 0", "column_a", "rownames", "row", "spreadsheet row", "index", "id", "№"}


def ranks(time: Any, counted: Any) -> Positions:
    """Number the times from 0, oldest first. Text is refused: "10 May" sorts before "9 May"."""
    column = pd.DataFrame(time).iloc[:, 0]
    if column.dtype == "category" and column.cat.ordered:
        column = column.cat.codes.where(column.notna())
    elif column.dtype.kind == "O" and any(isinstance(cell, str) for cell in column):
        raise InputError(
            "time holds text, which has no order in time. Make it dates, with pd.to_datetime. If "
            "the rows are in order already, oldest first, pass time=range(len(table))."
        )
    return np.unique(inputs.groups(column.rename(None), "time")[counted], return_inverse=True)[1]


def columns_of(X: Any, response: str) -> list[pd.Series]:
    """Those that could tell the time, and the index if it has a name or holds dates."""
    table = pd.DataFrame(X)
    columns = [column for name, column in table.items() if name != response]
    index = table.index.to_frame(index=False)
    columns += [level for name, level in index.items() if isinstance(name, str) or is_dates(level)]
    return [each for each in columns if each.dtype.kind in "iufm" or is_dates(each)]


def is_dates(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column).startswith(("date", "period"))


def only_dates(columns: list[pd.Series], places: Any) -> pd.Series | None:
    """The table's one column of dates, if it has just one, and every row has a date."""
    dates = _dates([each.iloc[places] for each in columns if is_dates(each)])
    return dates[0] if len(dates) == 1 and dates[0].notna().all() else None


def require_in_order(columns: list[pd.Series], index: pd.Index, formula: bool, asker: str) -> None:
    """A column that rises strictly shows that the rows are in order, if none says otherwise."""
    witnesses = _dates(columns) or [c for c in columns if str(c.name).lower() not in ROW_LABELS]
    shown = any(each.is_monotonic_increasing and each.is_unique for each in witnesses)
    unmoved = index.is_monotonic_increasing and index.dtype.kind in "iuf"
    as_arrays = not formula and unmoved and not _dates(columns)
    rivals = [] if _dates(columns) else [each for each in witnesses if _is_clock_astray(each)]
    if (shown or as_arrays) and not rivals:
        return
    cause = f"{rivals[0].name!r} does not run forward" if rivals else "the table does not show it"
    raise InputError(
        f"{asker} needs the order of time, and {cause}. Name the column that tells the time, as "
        "time='year', and the rows are sorted by it. If they are one series in order already, "
        f"oldest first, time={'table.index' if unmoved else 'range(len(table))'} vouches for that."
    )


def _dates(columns: list[pd.Series]) -> list[pd.Series]:
    """A date that is the same in every row, like that of an export, tells nothing."""
    dates = [each for each in columns if is_dates(each) and each.nunique() > 1]
    return list({each.name: each for each in dates}.values())  # the index may repeat a column


def _is_clock_astray(column: pd.Series) -> bool:
    """Evenly spaced values that go back: each met once, as if shuffled, or years, as in a panel."""
    values = np.unique(column.dropna())
    if column.dtype.kind == "m" or len(values) < 2 or column.dropna().is_monotonic_increasing:
        return False
    steps = np.diff(values)
    once = len(values) == len(column) > 3
    return np.allclose(steps, steps[0], atol=0) and (once or 1700 <= values[0] < values[-1] <= 2200)
