"""`fit` and its relatives: make the model frame, solve, estimate the errors, wrap the result."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import CollinearityWarning, InputError, warn
from ols_lib.inputs import Array
from ols_lib.models.engine import accurate_residuals
from ols_lib.models.engine import exact_route as exact
from ols_lib.models.engine import fast_route as fast
from ols_lib.models.engine.interface import Design, Solution
from ols_lib.models.frame.build import Frame, model_frame, source_of
from ols_lib.models.frame.polynomial import in_powers
from ols_lib.models.frame.sources import Polynomial
from ols_lib.models.inference import covariance, dependence
from ols_lib.models.inference.hat import Hat
from ols_lib.models.record import Record
from ols_lib.models.result import Fit


def fit(
    X: Any,
    y: Any = None,
    intercept: bool = True,
    weights: Any = None,
    *,
    data: Any = None,
    sigma: Any = None,
    errors: str = "classical",
    cluster: Any = None,
    lags: int | None = None,
    time: Any = None,
    absorb: Any = None,
) -> Fit:
    """Fit y to the columns of X by least squares, as accurately as the data allows.

    A formula and a table can take the place of X and y, as `fit_formula` describes. `errors`,
    `cluster` and `lags` change the uncertainty, and not the coefficients. Pass at most one of
    them or `sigma`, except that `cluster` may go with `errors="HC1"` or `"HC3"`.

    Parameters
    ----------
    X
        The features, rows by columns or 1-D: a list, array, data frame or tensor.
    y
        The response, with shape (n,) or (n, 1).
    intercept
        Whether to add a constant term. Its coefficient comes first.
    weights
        Inverse variances, one a row. A row of weight zero has no say in the fit.
    data
        The table for a formula, if you would rather name it: `fit("y ~ x", data=table)`.
    sigma
        Known standard deviations of y: a number, one a row, or a column's name. The standard
        errors then come from these and not from the residuals, intervals use the normal
        distribution, and `chi_square` tests the fit.
    errors
        "classical" takes the rows to be independent, with equal variance. "HC0" to "HC3" allow
        each row its own variance, and "HC3" is the safest of them.
    cluster
        A label for each row, or a column's name. Rows with the same label may be related in any
        way. The errors come from leaving out each cluster in turn (the jackknife), with Hansen's
        scale, and each coefficient has its own degrees of freedom, in `df`. A coefficient that
        rests on one cluster gets no error. To match other programs, add `errors="HC1"` for Stata's
        and statsmodels' figure, or `"HC3"` for the plain jackknife. With G clusters both use G - 1
        degrees of freedom, and their intervals are too short if the clusters are few or unequal.
    lags
        For one series in time: Newey-West errors, with Bartlett weights, which allow rows up to
        so many apart to be related. Rows on either side of a dropped one count as neighbours.
    time
        A column's name, or a number or date for each row, by which `lags` and Durbin-Watson order
        the rows. Without it, a table's only column of dates is used. Failing that, `lags` needs a
        column that rises strictly. Arrays are taken to be in order. Results keep the rows' order.
    absorb
        A label for each row, or a column's name. Each label gets a level of its own, as if it had
        a dummy column, at almost no cost. The levels replace the intercept, and are not among the
        coefficients. With `cluster`, each level must lie inside one cluster.

    Raises
    ------
    InputError
        For gaps, infinities, text, unequal lengths, disagreeing indexes or negative weights.

    Warns
    -----
    CollinearityWarning
        If columns are dependent. The coefficients are then the minimum-norm solution.
    UserWarning
        If most rows are dropped, or a standard error cannot be measured.

    Examples
    --------
    >>> import ols_lib as ols
    >>> X = [[1, 2], [2, 3], [3, 1], [4, 5], [5, 4]]
    >>> ols.fit(X, [1.5, 1.8, 3.2, 3.6, 5.1]).coef
    array([ 0.5275 ,  0.99375, -0.15625])
    >>> from ols_lib import datasets
    >>> ols.fit("food ~ income", datasets.engel(), errors="HC3").conf_int()[1].round(3)
    array([0.354, 0.616])
    >>> line = ols.fit([1, 2, 3, 4], [1.1, 1.9, 3.2, 3.9], sigma=0.1)
    >>> line.se.round(4), round(line.chi_square, 2), round(line.chi_square_p_value, 3)
    (array([0.1225, 0.0447]), 6.3, 0.043)
    >>> firms = datasets.grunfeld()
    >>> pooled = ols.fit("invest ~ value + capital", firms, cluster="firm")
    >>> pooled.se[1:].round(4), pooled.df[1:].round(2)
    (array([0.0112, 0.1221]), array([1.51, 2.19]))
    >>> within = ols.fit("invest ~ value + capital", firms, absorb="firm")
    >>> within.coef.round(3), round(within.within_r_squared, 3)
    (array([0.11, 0.31]), 0.767)
    """
    covariance.require_one(errors, cluster, lags, sigma)
    source = source_of(X, y, intercept, data, others=(weights, sigma, absorb))
    frame = model_frame(source, weights, sigma=sigma, cluster=cluster, time=time, absorb=absorb)
    if absorb is not None:
        from ols_lib.models.frame import absorbed  # it needs pandas

        frame = absorbed.absorb(frame)
    return finish(_record(frame, errors, lags, sigma is not None))


def fit_formula(formula: str, table: Any = None, **keywords: Any) -> Fit:
    """Fit a formula such as "y ~ x + group" to a table, dropping rows with missing values.

    This is the same as `fit(formula, table)`, and the keywords are `fit`'s. Text columns are
    categories, as are true-or-false ones, and dates count in days. The result's `predict` takes a
    table, and encodes it with what was learnt from the fitted rows. The formula is evaluated as
    Python, so write it yourself. Headers and cells never are.

    Parameters
    ----------
    formula
        In formulaic's language: ``a:b`` and ``a*b`` for interactions, ``C(x)`` to make numbers
        categories, ``- 1`` for no intercept, ``.`` for all the other columns, and backticks round
        a name that holds spaces or punctuation. ``x^2``, ``1/x``, ``a/b``, ``log(x)``, ``sqrt(x)``
        and the whole left side are arithmetic. Put any other arithmetic in ``I(...)``, as in
        ``I(a - b)`` or ``I(date > '2020-01-01')``. For seasons there are ``C(date.dt.month)`` and
        ``waves(month, 12, 2)``, and for a curve ``natural_spline(year, knots=[...])``. A formula
        whose columns would take over 2 GB to fit is refused.
    table
        A data frame, or a dict of columns.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets
    >>> birds = datasets.penguins()
    >>> fit = ols.fit_formula("body_mass_g ~ flipper_length_mm + species + sex", birds)
    >>> fit.n, round(fit.r_squared, 6)
    (333, 0.866888)
    """
    if not isinstance(formula, str):
        raise InputError(f"formula must be text such as 'y ~ x', not {type(formula).__name__}.")
    return fit(formula, table, **keywords)


def fit_polynomial(
    x: Any,
    y: Any,
    degree: int,
    *,
    weights: Any = None,
    sigma: Any = None,
    errors: str = "classical",
    cluster: Any = None,
    lags: int | None = None,
    time: Any = None,
) -> Fit:
    """Fit a polynomial in x. The coefficients are those of 1, x, x², and so on.

    The result's `predict` takes values of x, not their powers. The keywords are `fit`'s.

    Examples
    --------
    >>> import ols_lib as ols
    >>> parabola = ols.fit_polynomial([0, 1, 2, 3], [1, 2, 5, 10], degree=2)
    >>> parabola.coef, parabola.predict([10])
    (array([1., 0., 1.]), array([101.]))
    """
    covariance.require_one(errors, cluster, lags, sigma)
    source = Polynomial({"x": x, "y": y}, degree)
    frame = model_frame(source, weights, sigma=sigma, cluster=cluster, time=time)
    record = _record(frame, errors, lags, sigma is not None)
    counted = inputs.vector(x, "x")[frame.places]
    solution = in_powers(record.solution, counted, frame.y, frame.weights)
    return finish(replace(record, solution=solution))


def solve(
    design: Design, y: Array, weights: Array | None, check: Callable[[], None] = lambda: None
) -> tuple[Solution, Array]:
    """Return the solution and the residuals. `check` must raise if X is not finite."""
    if answer := fast.solve(design, y, weights):
        return answer
    check()
    return exact.solve(design, y, weights)


def finish(record: Record) -> Fit:
    """Warn of what is doubtful, and put the same in the summary's notes."""
    relations = dependence.describe(record.solution, record.encoding, record.n)
    doubts = record.covariance.doubts
    record.selection.warn_beyond(0.5)
    if relations:
        warn(" ".join(relations), CollinearityWarning)
    for doubt in doubts:
        warn(doubt)
    return Fit(replace(record, notes=(*relations, *doubts, *record.covariance.notes)))


def _record(frame: Frame, errors: str, lags: int | None, known: bool) -> Record:
    rows, weights = frame.rows, frame.weights
    if frame.idle:
        frame.source.check()
    y = rows.y if frame.offset is None else rows.y - frame.offset
    solution, e = solve(frame.design, y[rows.counted], weights, frame.source.check)
    solution = frame.encoding.reported(solution)
    hat = Hat(frame.design, weights, solution, frame.encoding.levels)

    times = frame.times(None if lags is None else "lags=")
    is_series = times is not None and times.max() == len(times) - 1
    time_order = np.argsort(np.asarray(times)) if is_series else None
    spread = covariance.KNOWN
    if not known:
        spread = covariance.estimate(hat, e, errors, frame.numbered("cluster"), lags, time_order)

    residuals = rows.spread(e)
    if frame.idle:
        idle = rows.weights == 0
        residuals[idle] = accurate_residuals.misses(frame.idle, y[idle], solution)
    return Record(
        frame.encoding,
        frame.selection,
        len(e),
        rows,
        residuals,
        solution,
        spread,
        frame.log_weights,
        time_order=time_order,
    )
