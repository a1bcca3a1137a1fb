"""Second opinions on a fit's standard errors: the robust ones, and the bootstrap."""

from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array
from ols_lib.models.fitting import solve
from ols_lib.models.inference import covariance
from ols_lib.models.progress import bar
from ols_lib.models.result import Fit, require_fit


def robust_se(fit: Fit, X: Any, kind: str = "HC3") -> Array:
    """Standard errors that are robust to heteroscedasticity. X is the data that was fitted.

    `kind` is "HC0", "HC1", "HC2" or "HC3". A coefficient that rests on a row of leverage 1 gets
    NaN, with a warning. To have the intervals and tests follow, pass `errors=` to `fit` instead.

    Examples
    --------
    >>> import ols_lib as ols
    >>> x = [1, 2, 3, 4, 5, 6]
    >>> ols.robust_se(ols.fit(x, [1, 3, 2, 5, 4, 6]), x).round(3)
    array([0.807, 0.194])
    """
    inputs.choice(kind, "kind", covariance.ROBUST)
    require_fit(fit)
    hat, (rows, e) = fit.record.hat(X), fit.record.kept()
    found = covariance.estimate(hat, e[rows.counted], kind)
    for doubt in found.doubts:
        warn(doubt)
    return fit.record.determined(found.sd(hat.solution.root))


def bootstrap(
    fit: Fit, X: Any, resamples: int = 1000, *, seed: int | None = 0, progress: bool = True
) -> Array:
    """Refit to rows drawn with replacement, and return a row of coefficients for each resample.

    X is the data that was fitted. A coefficient that a resample cannot determine, because a rare
    category was not drawn for example, is NaN there: summarise with `np.nanpercentile`. For a fit
    with `cluster`, whole clusters are drawn. A coefficient that rests on one row or one cluster is
    NaN throughout, with a warning. A fit with `lags` is refused, and so is one with `absorb` and
    no `cluster`.

    Examples
    --------
    >>> import ols_lib as ols
    >>> x = [1, 2, 3, 4, 5, 6]
    >>> ols.bootstrap(ols.fit(x, [1, 3, 2, 5, 4, 6]), x, resamples=50, seed=1).shape
    (50, 2)
    """
    require_fit(fit)
    hat, record, rng = fit.record.hat(X), fit.record, inputs.generator(seed)
    if record.covariance.lags is not None:
        raise InputError("This fit's rows are in time order, which drawing rows would destroy.")
    (kept, e), clusters, levels = record.kept(), record.covariance.clusters, hat.levels
    if levels and clusters is None:
        raise InputError("Drawing rows would break up the levels. Fit with cluster= as well.")
    y = fit.y[kept.counted] - (levels.y[levels.of_rows] if levels else 0)
    draws = np.empty((inputs.whole_number(resamples, "resamples", 1), hat.design.width))
    for draw in bar(draws, progress, "resamples"):
        count = len(y) if clusters is None else clusters.max() + 1
        rows = rng.integers(count, size=count)
        if clusters is not None:
            rows = np.repeat(np.arange(len(y)), np.bincount(rows, minlength=count)[clusters])
        weights = None if hat.weights is None else hat.weights[rows]
        solution = record.encoding.reported(solve(hat.design.take(rows), y[rows], weights)[0])
        draw[:] = solution.coef
        draw[solution.undetermined()] = np.nan

    # Every resample that holds such a row or cluster fits it exactly, so they would all agree.
    robust = covariance.estimate(hat, e[kept.counted], "HC3", clusters)
    draws[:, np.isnan(robust.sd(hat.solution.root))] = np.nan
    for doubt in robust.doubts:
        warn(doubt)
    return draws
