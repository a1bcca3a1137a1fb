"""The lasso, for one penalty or many."""

from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.inputs import Array
from ols_lib.models.engine.interface import row_lengths
from ols_lib.models.penalised.columns import Centred, Problem, read
from ols_lib.models.penalised.penalties import checked, for_lasso
from ols_lib.models.penalised.result import Lasso

FOLDS = 10


def lasso(
    X: Any,
    y: Any = None,
    penalty: float | None = None,
    *,
    data: Any = None,
    intercept: bool = True,
    weights: Any = None,
    standardise: bool = True,
) -> Lasso:
    """L1 regularisation: minimise SSE + penalty × the sum of the slopes' absolute values.

    Some slopes come out as exactly zero. The arguments are `ridge`'s. If you give no penalty, one
    is chosen by ten-fold cross-validation, and kept in `.penalty`. scikit-learn's `alpha` is
    penalty / 2n, where n is the number of rows, or their total weight.

    If columns are dependent, several sets of slopes may tie, with the same fitted values. This
    gives one that uses independent columns only, so one of two identical columns gets zero. The
    optimality conditions are checked, and `InputError` is raised if they do not hold.

    Examples
    --------
    >>> import ols_lib as ols
    >>> X, y = [[1, 1], [2, 0], [3, 1], [4, 0]], [2, 4, 7, 8]
    >>> ols.lasso(X, y, penalty=6, standardise=False).coef.round(6)
    array([1.5, 1.5, 0. ])
    """
    problem, record = read(X, y, data, intercept, weights, standardise)
    chosen_by = None
    if penalty is None:
        folds = min(FOLDS, record.n)
        penalty, chosen_by = _validated(problem, folds), f"{folds}-fold cross-validation"
    penalty = inputs.non_negative(penalty, "penalty")
    coef = _coefficients(problem, np.array([penalty]))[0]
    return Lasso(coef, record.encoding.names, penalty, record, chosen_by=chosen_by)


def lasso_path(
    X: Any,
    y: Any = None,
    penalties: Any = None,
    *,
    data: Any = None,
    intercept: bool = True,
    weights: Any = None,
    standardise: bool = True,
) -> list[Lasso]:
    """One `lasso` fit for each penalty, in the order given. It is faster than separate fits.

    Examples
    --------
    >>> import ols_lib as ols
    >>> path = ols.lasso_path([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6], [0, 10, 20])
    >>> [round(float(fit.coef[1]), 3) for fit in path]
    [0.886, 0.398, 0.0]
    """
    grid = checked(penalties)
    problem, record = read(X, y, data, intercept, weights, standardise)
    return [
        Lasso(coef, record.encoding.names, float(penalty), record)
        for coef, penalty in zip(_coefficients(problem, grid), grid, strict=True)
    ]


def _coefficients(problem: Problem, penalties: Array) -> Array:
    """A row of them for each penalty."""
    from ols_lib.models.penalised.active_set import minimise  # it needs SciPy, slow to import

    columns = Centred.of(problem)
    falling, varies = np.argsort(-penalties), columns.varies
    slopes = np.zeros((len(penalties), len(varies)))
    if varies.any() and (unit := columns.lengths[-1]):
        M = columns.M if varies.all() else columns.M[:, np.append(varies, True)]
        lengths = columns.lengths[:-1][varies]
        M /= np.append(lengths, unit)
        with np.errstate(over="ignore"):  # an infinite charge keeps its slope at zero
            charges = np.outer(penalties[falling] / 2 / unit, columns.scale[varies] / lengths)
        found = minimise(M, charges, columns.noise[varies] / lengths)
        slopes[np.ix_(falling, varies)] = found * unit / lengths
    return columns.coefficients(slopes)


def _validated(problem: Problem, folds: int) -> float:
    """The penalty that best predicts each fold from the others."""
    penalties, w = for_lasso(problem), problem.weights
    # Dealing the rows out in order of y makes the folds alike, and the table's order irrelevant.
    tie_breaker = row_lengths(Centred.of(problem).scaled())
    fold_of = np.argsort(np.lexsort([tie_breaker, problem.y])) % folds
    misses = []
    for fold in range(folds):
        train = fold_of != fold
        share = w[train].sum() / w.sum()  # fewer rows make a smaller SSE to set the penalty against
        coefs = _coefficients(problem.take(train), share * penalties)
        misses.append(problem.misses(~train, coefs))
    return float(penalties[row_lengths(np.hstack(misses)).argmin()])
