"""Try a formula on rows that it was not fitted to."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import ols_lib as ols
from ols_lib.inputs import Array
from ols_lib.models.inference.typical_rows import TypicalRows
from ols_lib.report.clocks import clocks

Evidence = tuple[float, dict[str, Any]]  # a check's statistic, and the words for its sentence

NONE: Evidence = (0.0, {})
CHANCE = 0.005  # shared among the rows or columns that one check tries
LATER = "later rows from earlier ones"


@dataclass(frozen=True)
class Case:
    """`fit` is `ols.fit(formula, table, **errors)`. The rest is worked out once, when needed."""

    fit: ols.Fit
    formula: str
    table: pd.DataFrame
    errors: dict[str, Any]

    @property
    def has_noise(self) -> bool:
        return self.fit.df_resid > 2 and self.fit.r_squared < 1

    @cached_property
    def rows(self) -> pd.DataFrame:
        return self.table[self.fit.used]

    @cached_property
    def is_series(self) -> bool:
        """Whether the user says so, or a clock runs down the table."""
        timed = any(c.is_monotonic_increasing and c.is_unique for c in clocks(self.rows))
        return "lags" in self.errors or (timed and "cluster" not in self.errors)

    @cached_property
    def autocorrelation(self) -> float:
        """Of neighbouring residuals, as Durbin and Watson's statistic gives it."""
        return 1 - self.fit.durbin_watson / 2

    @cached_property
    def typical(self) -> TypicalRows:
        return TypicalRows.of(self.fit, self.table)

    @cached_property
    def influence(self) -> ols.Influence:
        return ols.influence(self.fit, self.table)

    @cached_property
    def misses(self) -> Array:
        return ols.leave_one_out(self.fit, self.table)

    @cached_property
    def trials(self) -> dict[str, tuple[float, float]]:
        """What was predicted, with the model's RMSE and the mean's. NaN if it cannot be."""
        fit, tried = self.fit, ~np.isnan(self.misses)
        if not tried.any():
            return {}
        mean_only = (fit.y - fit.y.mean()) * fit.n / (fit.n - 1)
        found = {"held-out rows": _roots(self.misses**2, mean_only**2)}
        runs = min(6, fit.n // (4 * max(fit.rank, 1)))  # the first must be long enough to fit
        if self.is_series and runs > 2:
            found[LATER] = self._scores(runs - 1, ordered=True)
        elif (labels := fit.record.covariance.clusters) is not None:
            folds = min(5, labels.max() + 1)
            found["whole clusters that it has not seen"] = self._scores(folds, groups=labels)
        return found

    def without(self, places: list[int]) -> "Case":
        """The same, less some of the fitted rows."""
        kept = ~np.isin(np.arange(len(self.table)), np.flatnonzero(self.fit.used)[places])
        errors: Any = {
            key: value if np.isscalar(value) else np.asarray(value)[kept]
            for key, value in self.errors.items()
        }
        table = self.table[kept]
        return replace(self, fit=ols.fit(self.formula, table, **errors), table=table, errors=errors)

    def _scores(self, folds: int, **options: Any) -> tuple[float, float]:
        options |= {"folds": int(folds), "progress": False}
        time = np.arange(self.fit.n) if options.get("ordered") else None
        with warnings.catch_warnings(action="ignore"), suppress(ols.InputError):
            ours = ols.cross_validate(self.formula, self.rows, time=time, **options)
            plain = ols.cross_validate(np.empty((self.fit.n, 0)), self.fit.y, **options)
            return _roots(ours, plain)
        return np.nan, np.nan


def _roots(ours: Array, plain: Array) -> tuple[float, float]:
    if not (tried := ~np.isnan(ours)).any():
        return np.nan, np.nan
    return np.sqrt(ours[tried].mean()), np.sqrt(plain[tried].mean())


def rehearsal(formula: str, table: pd.DataFrame, errors: dict[str, Any], kind: str) -> pd.DataFrame:
    """Up to eight rows, each predicted by a fit to all the others, with its 95% interval.

    `errors` holds the keywords for `fit`, and `kind` is as for `Fit.predict_interval`.

    Examples
    --------
    >>> from ols_lib import datasets, report
    >>> report.rehearsal("food ~ income", datasets.engel(), {}, "prediction").shape
    (8, 4)
    """
    found = {}
    with warnings.catch_warnings(action="ignore"):  # the main fit has given them all
        fit = ols.fit(formula, table, **errors)
        y = pd.Series(fit.y, table.index[fit.used])[ols.influence(fit, table).leverage < 1]
        for row, actual in y.sample(min(8, len(y)), random_state=0).sort_index().items():
            with suppress(ols.InputError):  # a term that uses the other rows cannot predict
                others, new = ols.fit(formula, table.drop(row), **errors), table.loc[[row]]
                found[row] = [
                    actual,
                    *others.predict(new),
                    *others.predict_interval(new, kind=kind)[0],
                ]
    columns = ["actual", "predicted", "low", "high"]
    return pd.DataFrame(list(found.values()), list(found), columns).rename_axis(table.index.name)
