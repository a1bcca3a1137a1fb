"""The model frame: whatever the caller passed, as checked numbers.

Gaps, categories, labels and zero weights are settled here, once, for every function that takes
data. What follows knows nothing of formulas or pandas.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame.encoding import Encoding
from ols_lib.models.frame.rows import NoRows, Rows, Selection
from ols_lib.models.frame.sources import Arrays, Source


@dataclass(frozen=True)
class Frame:
    """`design`, `y` and `weights` are of the counted rows: those with no gaps, and some weight."""

    source: Source
    selection: Selection
    rows: Rows
    places: Any  # an index for the counted rows among the caller's
    encoding: Encoding
    design: Design
    labels: dict[str, Any]  # of the selected rows, by the argument that gave them
    idle: Design | None  # the rows of weight zero
    offset: Array | None = None  # the part of each selected row's response that levels absorb

    @property
    def y(self) -> Array:
        return self.rows.y[self.rows.counted]

    @property
    def weights(self) -> Array | None:
        return self.rows.counted_weights

    @property
    def log_weights(self) -> float | None:
        return None if self.weights is None else float(np.log(self.weights).sum())

    def numbered(self, argument: str) -> Any:
        """The counted rows' labels as numbers from 0, or None if that argument was not given."""
        if argument not in self.labels:
            return None
        numbers = inputs.groups(self.labels[argument], argument)[self.rows.counted]
        return np.unique(numbers, return_inverse=True)[1] if self.idle else numbers

    def times(self, asker: str | None = None) -> Positions | None:
        """Each counted row's rank in time, if `time` is given or the table's dates show it.

        Failing that it is None, unless an argument asks: then the rows must be in order.
        """
        X, as_they_come = self.source.X, np.arange(len(self.y)) if asker else None
        if "time" not in self.labels and not inputs.is_pandas(X):
            return as_they_come
        from ols_lib.models.frame import order  # it needs pandas

        if "time" in self.labels:
            return order.ranks(self.labels["time"], self.rows.counted)
        columns = order.columns_of(X, self.encoding.response)
        if (dates := order.only_dates(columns, self.places)) is not None:
            return order.ranks(dates, slice(None))
        if asker:
            counted = [each.iloc[self.places] for each in columns]
            order.require_in_order(counted, X.index, bool(self.encoding.term_variables), asker)
        return as_they_come


def source_of(
    X: Any, y: Any, intercept: bool = True, data: Any = None, others: Iterable[Any] = ()
) -> Source:
    """From `X, y`, from `formula, table`, or from `formula, data=table`.

    `others` are the call's other arguments. A formula's dot leaves out a column that one names.
    """
    inputs.choice(intercept, "intercept", (True, False))
    if (y is None) == (data is None) or (data is not None and not isinstance(X, str)):
        raise InputError("Pass X and y, or a formula and one table, as in 'y ~ x', data=table.")
    if isinstance(X, str):
        from ols_lib.models.frame.formula_table import Table

        without = tuple(each for each in others if isinstance(each, str))
        return Table.of(X, y if data is None else data, intercept, without)
    for table in filter(inputs.is_pandas, (X, y)):
        from ols_lib.tables.doubts import refuse_text  # it needs pandas

        for _, column in table.items() if table.ndim == 2 else [(None, table)]:
            if column.dtype != "category" and any(isinstance(cell, str) for cell in column[:100]):
                refuse_text(column.dropna())  # which says more than that it is text
    return Arrays({"X": X, "y": y}, intercept, inputs.matrix(X, finite=False))


def model_frame(
    source: Source,
    weights: Any = None,
    encoding: Encoding | None = None,
    sigma: Any = None,
    **labels: Any,
) -> Frame:
    """`labels` are arguments such as `cluster`. A later chunk passes the first one's encoding.

    The caller must call the source's `check`, unless it has other proof that the design is finite.
    """
    extras = {"weights": weights, "sigma": sigma, **labels}
    named = [value for value in extras.values() if isinstance(value, str)]
    extras = for_each_row(source.X, len(source.X), extras)
    inputs.same_rows(**source.given, **extras)

    selection = source.selection(named)
    if selection.dropped == selection.total:
        raise NoRows(" ".join(["Every row has a gap.", *selection.notes]), selection)
    places: Any = np.flatnonzero(selection.used) if selection.dropped else slice(None)
    labels = {argument: _among(values, places) for argument, values in extras.items()}
    weights, sigma = labels.pop("weights", None), labels.pop("sigma", None)
    weights = inputs.weights_or_sigma(weights, sigma, selection.total, all_zero=True)

    if weights is None or weights.all():
        (encoding, design, y), idle = source.encode(places, encoding), None
    elif weights.any():
        counted, every = weights > 0, np.flatnonzero(selection.used)
        places, y = every[counted], np.empty(len(weights))
        encoding, design, y[counted] = source.encode(places, encoding)
        _, idle, y[~counted] = source.encode_idle(every[~counted], encoding)
    else:
        raise NoRows("All weights are zero, so there are no rows to fit.", selection)
    source.refuse_codes(places)
    return Frame(source, selection, Rows(y, weights), places, encoding, design, labels, idle)


def for_each_row(X: Any, n: int, arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments that were given, with a column in place of its name, or of a shared number."""
    has_names = hasattr(X, "columns") or isinstance(X, dict)
    columns, found = {str(name): name for name in X} if has_names else {}, {}
    for argument, value in arguments.items():
        few = isinstance(value, list | tuple) and 0 < len(value) != n
        if few and all(isinstance(each, str) and each in columns for each in value):
            raise InputError(
                f"{argument}= takes one grouping, and not a list of them. Pass one, as "
                f"{argument}={value[0]!r}. If one lies inside another, choose the outer."
                + (" Put the other in the formula, as C(year)." if argument == "absorb" else "")
            )
        if isinstance(value, str):
            if value not in columns:
                near = get_close_matches(value.lower(), columns, n=1)
                cure = f"Pass the column itself, as {argument}=table[{value!r}]."
                raise InputError(
                    f"{argument}={value!r} names a column, but the data has none of that name. "
                    + (f"Did you mean {near[0]!r}?" if near else cure)
                )
            value = X[columns[value]]
        if (
            argument in ("weights", "sigma", "sigma_x")
            and value is not None
            and np.ndim(value) == 0
        ):
            value = np.full(n, value)
        if value is not None:
            found[argument] = value
    return found


def _among(values: Any, places: Any) -> Any:
    """The values of the selected rows, with an index that lets a message point at the right one."""
    if isinstance(places, slice):
        return values
    import pandas as pd

    if not inputs.is_pandas(values):
        values = pd.DataFrame(values).squeeze(axis=1).rename(None)
    return values.iloc[places]
