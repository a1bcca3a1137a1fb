"""The model frame: whatever the caller passed, as checked numbers.

Gaps, categories, labels and zero weights are settled here, once, for every function that takes
data. What follows knows nothing of formulas or pandas.
"""

from dataclasses import dataclass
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
    """`design`, `y`, `weights` and `groups` are of the counted rows: no gaps, and some weight."""

    source: Source
    selection: Selection
    rows: Rows
    places: Any  # an index for the counted rows among the caller's
    encoding: Encoding
    design: Design
    groups: Positions | None  # numbered from 0
    idle: Design | None  # the rows of weight zero

    @property
    def y(self) -> Array:
        return self.rows.y[self.rows.counted]

    @property
    def weights(self) -> Array | None:
        return self.rows.counted_weights

    @property
    def log_weights(self) -> float | None:
        return None if self.weights is None else float(np.log(self.weights).sum())

    def disorder(self) -> Any:
        """An `order.Disorder`, if the rows seem not to run forward in time. It needs pandas."""
        from ols_lib.models.frame.order import disorder

        return disorder(self.source.X, self.places, self.encoding.response)


def source_of(X: Any, y: Any, intercept: bool = True, data: Any = None) -> Source:
    """From `X, y`, from `formula, table`, or from `formula, data=table`."""
    inputs.choice(intercept, "intercept", (True, False))
    if (y is None) == (data is None) or (data is not None and not isinstance(X, str)):
        raise InputError("Pass X and y, or a formula and one table, as in 'y ~ x', data=table.")
    if isinstance(X, str):
        from ols_lib.models.frame.formula_table import Table

        return Table.of(X, y if data is None else data, intercept)
    return Arrays({"X": X, "y": y}, intercept, inputs.matrix(X, finite=False))


def model_frame(
    source: Source,
    weights: Any = None,
    groups: tuple[str, Any] = ("groups", None),
    encoding: Encoding | None = None,
    sigma: Any = None,
) -> Frame:
    """`groups` is an argument's name and its value. A later chunk passes the first's encoding.

    The caller must call the source's `check`, unless it has other proof that the design is finite.
    """
    if sigma is not None and np.ndim(sigma) == 0 and not isinstance(sigma, str):
        sigma = np.full(len(source.X), sigma)
    extras = {"weights": weights, "sigma": sigma, groups[0]: groups[1]}
    named = [value for value in extras.values() if isinstance(value, str)]
    extras = {argument: _column(source, argument, value) for argument, value in extras.items()}
    inputs.same_rows(**source.given, **extras)

    selection = source.selection(named)
    if selection.dropped == selection.total:
        raise NoRows(" ".join(["Every row has a gap.", *selection.notes]), selection)
    places: Any = np.flatnonzero(selection.used) if selection.dropped else slice(None)
    weights, sigma, labels = (_among(values, places) for values in extras.values())
    weights = inputs.weights_or_sigma(weights, sigma, selection.total, all_zero=True)
    numbers = None if labels is None else inputs.groups(labels, groups[0])

    if weights is None or weights.all():
        (encoding, design, y), idle = source.encode(places, encoding), None
    elif weights.any():
        counted, every = weights > 0, np.flatnonzero(selection.used)
        places, y = every[counted], np.empty(len(weights))
        encoding, design, y[counted] = source.encode(places, encoding)
        _, idle, y[~counted] = source.encode_idle(every[~counted], encoding)
        if numbers is not None:
            numbers = np.unique(numbers[counted], return_inverse=True)[1]
    else:
        raise NoRows("All weights are zero, so there are no rows to fit.", selection)
    return Frame(source, selection, Rows(y, weights), places, encoding, design, numbers, idle)


def _column(source: Source, argument: str, value: Any) -> Any:
    """The value itself or, given a name, that column."""
    names = getattr(source.X, "columns", ())
    few = isinstance(value, list | tuple) and 0 < len(value) != len(source.X)
    if few and all(isinstance(each, str) and each in names for each in value):
        raise InputError(
            f"{argument}= takes one grouping, and not a list of them. Pass one, as "
            f"{argument}={value[0]!r}. If one lies inside another, choose the outer."
        )
    return source.column(argument, value) if isinstance(value, str) else value


def _among(values: Any, places: Any) -> Any:
    """The values of the selected rows, with an index that lets a message point at the right one."""
    if values is None or isinstance(places, slice):
        return values
    import pandas as pd

    if not inputs.is_pandas(values):
        values = pd.DataFrame(values).squeeze(axis=1).rename(None)
    return values.iloc[places]
