"""Which rows steer a fit, and which columns crowd each other."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.interface import ratio, row_lengths
from ols_lib.models.result import Fit, require_fit


@dataclass(frozen=True)
class Influence:
    """The result of `influence`: one entry for each row of the fit's `residuals`.

    A row of leverage 1 has no residual to judge, so its other three entries are NaN. A row of
    weight zero gets zeros. The noise is estimated from the residuals even if `sigma` was given, so
    only the error bars' relative sizes count. For their absolute size, see `Fit.chi_square`.

    Attributes
    ----------
    leverage
        The diagonal of the hat matrix, from 0 to 1.
    standardised
        Each residual over its own estimated standard deviation (internally studentised).
    studentised
        The same, with the noise estimated from the other rows (externally studentised).
    cooks_distance
        How far the fitted values move when the row is left out.

    Examples
    --------
    >>> import ols_lib as ols
    >>> x = [1, 2, 3, 4, 10]
    >>> ols.influence(ols.fit(x, [1, 3, 2, 4, 0]), x).cooks_distance.argmax().item()
    4
    """

    leverage: Array
    standardised: Array
    studentised: Array
    cooks_distance: Array


def influence(fit: Fit, X: Any) -> Influence:
    """Leverage, studentised residuals and Cook's distance. X is the data that was fitted.

    Examples
    --------
    >>> import ols_lib as ols
    >>> x = [1, 2, 3, 4, 10]
    >>> ols.influence(ols.fit(x, [1, 3, 2, 4, 0]), x).leverage
    array([0.38, 0.28, 0.22, 0.2 , 0.92])
    """
    require_fit(fit)
    hat, (rows, e) = fit.record.hat(X), fit.record.kept()
    (h, room), df = hat.leverages(), fit.df_resid
    room[room == 0] = np.nan
    r = ratio(hat.weighted(e[rows.counted]), fit.residual_sd * np.sqrt(room))
    others = np.maximum(df - r**2, 0) / (df - 1) if df > 1 else np.nan
    each = (h, r, ratio(r, np.sqrt(others)), ratio(r**2 * h, room * fit.rank))
    return Influence(*map(rows.spread, each))


def vif(fit: Fit) -> Array:
    """Variance inflation factors, one for each coefficient.

    The intercept's is NaN and a dependent column's is infinite. They are uncentred if there is no
    intercept. With `absorb`, they are of the variation within the levels.

    Examples
    --------
    >>> import ols_lib as ols
    >>> X = [[1, 2], [2, 3], [3, 1], [4, 5], [5, 4]]
    >>> ols.vif(ols.fit(X, [1.5, 1.8, 3.2, 3.6, 5.1])).round(4)
    array([   nan, 1.5625, 1.5625])
    """
    require_fit(fit)
    solution = fit.record.solution
    factors = (row_lengths(solution.root) * solution.sizes(centred=True)) ** 2
    factors[solution.undetermined()] = np.inf
    factors[: int(solution.intercept)] = np.nan
    return factors
