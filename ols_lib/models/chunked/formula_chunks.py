"""A formula over a table that arrives in chunks."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ols_lib.errors import InputError
from ols_lib.models.frame import formula_columns as columns
from ols_lib.models.frame.build import Frame, model_frame
from ols_lib.models.frame.formula_table import Table
from ols_lib.models.frame.formula_terms import UnusableRows
from ols_lib.models.frame.rows import NoRows


@dataclass
class Tables:
    """Encodes each chunk as the first one that had a row to fit."""

    formula: str
    intercept: bool
    weights: str | None
    encoding: Any = None
    first: Table | None = None  # with only its last row, to try the later chunks beside

    def frame(self, chunk: Any) -> Frame:
        if isinstance(chunk, pd.DataFrame) and not len(chunk):
            raise NoRows("The chunk is empty.")
        if not isinstance(self.formula, str) or not isinstance(self.weights, str | None):
            raise InputError("formula must be text, and weights the name of a column.")
        table = columns.as_table(chunk)
        reading = self.first or Table.of(self.formula, table, self.intercept)
        source = replace(reading, given={"table": table}, whole=False)
        try:
            frame = model_frame(source, self.weights, encoding=self.encoding)
        except UnusableRows as error:
            raise InputError(
                f"{error} The first chunk settles the categories. To declare them all, read the "
                "column with dtype={name: pd.CategoricalDtype([...])}."
            ) from None
        rows, self.encoding = table.iloc[frame.places], frame.encoding
        self.first = self.first or replace(source, given={"table": rows.iloc[-1:].copy()})
        # A running total or a rank gives the same row two values, before and after the others.
        self.encoding.require_by_row(pd.concat([self.first.X, rows, self.first.X]))
        return frame
