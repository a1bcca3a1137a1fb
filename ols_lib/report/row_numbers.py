"""Tables whose rows go by the spreadsheet's own numbers."""

import pandas as pd

import ols_lib as ols


def numbered(table: pd.DataFrame) -> pd.DataFrame:
    """Index a table fresh from `read_table` by its rows' numbers in the file.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets, report
    >>> report.numbered(ols.read_table(datasets.path("penguins"))).index[:3].tolist()
    [2, 3, 4]
    """
    if (numbers := getattr(table.index, "rows_in_file", None)) is None:
        raise ols.InputError("Pass the table straight from ols.read_table, before any other step.")
    name = "row" if "row" not in table else "spreadsheet row"
    return table.set_axis(pd.Index(numbers, name=name))


def influential(fit: ols.Fit, table: pd.DataFrame, count: int = 3) -> pd.DataFrame:
    """The rows of largest Cook's distance, with their scores in front.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets, report
    >>> homes = datasets.engel()
    >>> report.influential(ols.fit("food ~ income", homes), homes, 1).index.tolist()
    [137]
    """
    found, used = ols.influence(fit, table), table[fit.used]
    columns = {"Cook": found.cooks_distance, "studentised": found.studentised}
    scores = pd.DataFrame(columns, used.index).dropna(subset="Cook").nlargest(count, "Cook")
    return pd.concat([scores.round(2), used.loc[scores.index]], axis=1)
