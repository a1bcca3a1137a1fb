"""A level for each firm or person, without dummy columns.

By the Frisch-Waugh-Lovell theorem, taking each level's mean out of every column leaves the slopes
and the residuals that the dummies would give.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array, Mask, Positions
from ols_lib.models.engine.interface import Design, ratio, row_lengths
from ols_lib.models.frame.build import Frame
from ols_lib.models.frame.encoding import Encoding, Levels


@dataclass(frozen=True)
class Absorbed(Encoding):
    """Another encoding's columns, less their means in each row's level. It has no intercept."""

    inner: Encoding
    levels: Levels = field(kw_only=True)
    column: str | None  # where new rows have their labels
    labels: pd.Index  # of the levels
    means: Array  # of the features, with a row for each level
    response: str
    intercept: bool = False

    @property
    def features(self) -> tuple[str, ...]:
        return self.inner.names[self.inner.intercept :]

    @property
    def variables(self) -> dict[str, bool]:
        return self.inner.variables

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        return dict(list(self.inner.terms.items())[self.inner.intercept :])

    @property
    def notes(self) -> tuple[str, ...]:
        return (f"Absorbed {len(self.labels):,} levels of {self.levels.name!r}.", *self.inner.notes)

    def new_rows(self, X: Any) -> Design:
        level, design = self.levels_of(X), self.inner.new_rows(X)
        if count := np.sum(level < 0):
            warn(
                f"{count} of the {len(level)} prediction(s) are NaN, because the fit has no level "
                f"for their {self.column!r}. The first is row {level.argmin()}, counting from 0."
            )
        return self.within(design, level)

    def fitted_design(self, X: Any, used: Mask, counted: Any) -> Design:
        return self.within(self.inner.fitted_design(X, used, counted), self.levels.of_rows)

    def response_in(self, X: Any) -> Array | None:
        return self.inner.response_in(X)

    def level_at(self, X: Any) -> tuple[Array, Array]:
        level = self.levels_of(X)
        return self.levels.y[level], 1 / self.levels.totals[level]

    def levels_of(self, X: Any) -> Positions:
        if self.column not in getattr(X, "keys", tuple)():
            raise InputError(
                "This fit has a level for each label in absorb=, so new rows need their labels. "
                "Pass a table with that column, under the name that it had in the fit."
            )
        return self.labels.get_indexer(np.atleast_1d(X[self.column]))

    def within(self, design: Design, level: Positions) -> Design:
        """A row whose level is -1, for unknown, is NaN."""
        X = design.X - self.means[level]
        X[abs(X) < 2.0**-50 * abs(design.X)] = 0  # only rounding is left
        X[level < 0] = np.nan
        return Design(X, False)


def absorb(frame: Frame) -> Frame:
    """The same frame with each level's weighted mean taken out of the features."""
    frame.source.check()
    given, X = frame.labels["absorb"], frame.design.X
    if not X.shape[1]:
        raise InputError("absorb= leaves nothing to fit. For each level's mean, use a groupby.")
    of_rows, weights = frame.numbered("absorb"), frame.weights
    weights = np.ones(len(X)) if weights is None else weights
    totals = np.bincount(of_rows, weights).astype(float)
    first = np.unique(of_rows, return_index=True)[1]

    def means(column: Array) -> Array:
        """Counted from each level's first row, so a column that stays put comes out as zeros."""
        start = column[first]
        return start + np.bincount(of_rows, weights * (column - start[of_rows])) / totals

    column = (inputs.labels(given) or [None])[0]
    every = np.ravel(np.asarray(given, dtype=None if hasattr(given, "shape") else object))
    labels = pd.Index(every[frame.rows.counted][first])
    levels = Levels(column or "absorb", of_rows, totals, means(frame.y))
    centres = np.column_stack([means(feature) for feature in X.T])
    response = frame.encoding.response
    encoding = Absorbed(frame.encoding, column, labels, centres, response, levels=levels)

    # What is left of a column still carries the rounding of the larger numbers that it came from.
    design = encoding.within(frame.design, of_rows)
    stored = 2.0**-50 + (0 if frame.design.precision is None else frame.design.precision)
    precision = stored * ratio(row_lengths(X.T), row_lengths(design.X.T))
    varies = precision < 0.25
    design = Design(design.X * varies, False, precision=np.where(varies, precision, 0))
    level, idle = frame.rows.spread(of_rows).astype(int), frame.idle
    if idle:
        level[~frame.rows.counted] = labels.get_indexer(every[~frame.rows.counted])
        idle = encoding.within(idle, level[~frame.rows.counted])
    return replace(frame, encoding=encoding, design=design, idle=idle, offset=levels.y[level])
