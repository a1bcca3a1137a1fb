"""Tables whose rows go by the spreadsheet's own numbers."""

import numpy as np
import pandas as pd

import ols_lib as ols
from ols_lib import inputs


def numbered(table: pd.DataFrame) -> pd.DataFrame:
    """Index a table fresh from `read_table` by its rows' numbers in the file."""
    runs = (map(int, run.split(":")) for run in table.attrs[inputs.ROWS].split())
    numbers = np.concatenate([np.arange(*run) for run in runs])
    name = "row" if "row" not in table else "spreadsheet row"
    return table.set_axis(pd.Index(numbers, name=name))


def influential(fit: ols.Fit, table: pd.DataFrame, count: int = 3) -> pd.DataFrame:
    """The rows of largest Cook's distance, with their scores in front."""
    found, used = ols.influence(fit, table), table[fit.used]
    columns = {"Cook": found.cooks_distance, "studentised": found.studentised}
    scores = pd.DataFrame(columns, used.index).dropna(subset="Cook").nlargest(count, "Cook")
    return pd.concat([scores.round(2), used.loc[scores.index]], axis=1)
