"""Ridge regression, for one penalty or many."""

from dataclasses import replace
from typing import Any

from ols_lib import inputs
from ols_lib.inputs import Array
from ols_lib.models.penalised.columns import Problem, read
from ols_lib.models.penalised.penalties import checked, for_ridge
from ols_lib.models.penalised.result import Ridge
from ols_lib.models.penalised.ridge_solver import ridge_fits
from ols_lib.models.record import Origin


def ridge(
    X: Any,
    y: Any = None,
    penalty: float | None = None,
    *,
    data: Any = None,
    intercept: bool = True,
    weights: Any = None,
    standardise: bool = True,
) -> Ridge:
    """L2 regularisation: minimise SSE + penalty × the sum of the squared slopes.

    The intercept is not penalised. If you give no penalty, the one with the least leave-one-out
    error is chosen, and kept in `.penalty`. That suits unrelated rows. For groups or a time series,
    compare penalties by `cross_validate`, with its `groups` or `ordered`.

    With `standardise`, the penalty falls on the slopes that the columns would have at standard
    deviation 1 (root mean square 1, without an intercept), so that units do not matter. The
    scaling is learnt from these rows alone. If columns are dependent, a penalty of zero gives the
    slopes of minimum norm in those same units.

    A formula and a table can take the place of X and y, with `fit_formula`'s rules. A category's
    dummies are penalised like any other columns, so the choice of its baseline matters.

    Examples
    --------
    >>> import ols_lib as ols
    >>> ols.ridge([1, 2, 3], [2, 4, 6], penalty=3).coef
    array([2., 1.])
    >>> round(ols.ridge([1, 2, 3, 4, 5, 6], [2, 1, 5, 3, 6, 4]).penalty, 1)
    3.4
    """
    problem, record = read(X, y, data, intercept, weights, standardise)
    if penalty is not None:
        return _fits(problem, record, checked([inputs.non_negative(penalty, "penalty")]))[0]
    best = min(_fits(problem, record, for_ridge(problem)), key=lambda fit: fit.loo_mse)
    return replace(best, chosen_by="leave-one-out cross-validation")


def ridge_path(
    X: Any,
    y: Any = None,
    penalties: Any = None,
    *,
    data: Any = None,
    intercept: bool = True,
    weights: Any = None,
    standardise: bool = True,
) -> list[Ridge]:
    """One `ridge` fit for each penalty, for little more than the price of one.

    Examples
    --------
    >>> import ols_lib as ols
    >>> path = ols.ridge_path([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6], [0, 1, 10])
    >>> [round(float(fit.coef[1]), 3) for fit in path]
    [0.886, 0.759, 0.332]
    """
    return _fits(*read(X, y, data, intercept, weights, standardise), checked(penalties))


def _fits(problem: Problem, record: Origin, penalties: Array) -> list[Ridge]:
    coefs, errors = ridge_fits(problem, penalties)
    return [
        Ridge(coef, record.encoding.names, float(penalty), record, float(loo_mse))
        for coef, penalty, loo_mse in zip(coefs, penalties, errors, strict=True)
    ]
