"""Ridge regression and the lasso, for one penalty or many."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Design, Moments, row_lengths
from ols_lib.models.estimates import Result
from ols_lib.models.fitting import solve
from ols_lib.models.frame.build import model_frame, source_of
from ols_lib.models.frame.sources import Source
from ols_lib.models.inference.hat import Hat, leverages
from ols_lib.models.record import Origin

Step = tuple[Array, Array, Array]  # one penalty's slopes, residuals, and 1 - leverage

LOPSIDED = 1e4  # a ratio of the columns' lengths beyond which one SVD would slight the short ones


@dataclass(frozen=True, repr=False)
class Ridge(Result):
    """A ridge fit. It has no standard errors, because the penalty biases it on purpose.

    Attributes
    ----------
    coef
        The coefficients in the data's own units, with the intercept first.
    names
        The name of each coefficient.
    penalty
        The penalty that was used.
    loo_mse
        The leave-one-out mean squared error, with the scaling held fixed. It is weighted if the
        fit is, and NaN if a row has leverage 1.

    Examples
    --------
    >>> import ols_lib as ols
    >>> round(ols.ridge([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6], penalty=1).loo_mse, 3)
    1.315
    """

    coef: Array
    names: tuple[str, ...]
    penalty: float
    loo_mse: float
    record: Origin = field(repr=False)

    def predict(self, X: Any) -> Array:
        """Predict y for new rows. Columns are matched by name.

        Examples
        --------
        >>> import ols_lib as ols
        >>> ols.ridge([1, 2, 3], [2, 4, 6], penalty=3).predict([4])
        array([6.])
        """
        return self.record.encoding.new_rows(X).dense() @ self.coef

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        call = f"{type(self).__name__}({', '.join(shown)})"
        return "\n".join([call, *self.record.selection.notes])


@dataclass(frozen=True, repr=False)
class Lasso(Ridge):
    """A lasso fit, with the attributes and methods of a `Ridge`.

    Its `loo_mse` is always NaN, because the lasso has no exact shortcut for it. Use
    `cross_validate` to choose a penalty.

    Examples
    --------
    >>> import ols_lib as ols
    >>> ols.lasso([1, 2, 3], [2, 4, 6], penalty=100)
    Lasso(coef=array([4., 0.]), names=('intercept', 'x1'), penalty=100.0)
    """

    loo_mse: float = field(repr=False)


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

    The intercept is not penalised.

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
    """
    penalties = [inputs.non_negative(penalty, "penalty")]
    return ridge_path(
        X, y, penalties, data=data, intercept=intercept, weights=weights, standardise=standardise
    )[0]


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
    grid = _grid(penalties)
    columns = _centred(source_of(X, y, intercept, data), weights, standardise)
    M, scale, root = columns.M, columns.scale, columns.root_weights
    X, sizes = M[:, :-1] / scale, (columns.lengths[:-1] / scale)[np.isfinite(scale)]
    lopsided = sizes.max(initial=0) > LOPSIDED * sizes.min(initial=np.inf)
    ones = (root / row_lengths(root))[:, None] if columns.intercept else np.empty((len(M), 0))
    if lopsided:
        path = _by_extra_rows(ones, X, M[:, -1], grid)
    else:
        path = _by_svd(ones, X, M[:, -1], grid, columns.noise / scale)

    fits, record = [], columns.record
    for penalty, (slopes, residuals, room) in zip(grid, path, strict=True):
        coef = columns.coefficients(slopes / scale)
        loo_mse = float(np.mean((residuals / np.where(room > 0, room, np.nan)) ** 2))
        fits.append(Ridge(coef, record.encoding.names, float(penalty), loo_mse, record))
    return fits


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

    Some slopes come out as exactly zero. The arguments are `ridge`'s, and so is the result, but
    its `loo_mse` is NaN: use `cross_validate` to choose a penalty. scikit-learn's `alpha` is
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
    penalties = [inputs.non_negative(penalty, "penalty")]
    return lasso_path(
        X, y, penalties, data=data, intercept=intercept, weights=weights, standardise=standardise
    )[0]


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
    from ols_lib.models.penalised.active_set import (
        minimise,  # it needs SciPy, which is slow to import
    )

    grid = _grid(penalties)
    columns = _centred(source_of(X, y, intercept, data), weights, standardise)
    falling, varies = np.argsort(-grid), np.isfinite(columns.scale)
    slopes = np.zeros((len(grid), len(varies)))
    if varies.any() and (unit := columns.lengths[-1]):
        M = columns.M if varies.all() else columns.M[:, np.append(varies, True)]
        lengths = columns.lengths[:-1][varies]
        M /= np.append(lengths, unit)
        with np.errstate(over="ignore"):  # an infinite charge keeps its slope at zero
            charges = np.outer(grid[falling] / 2 / unit, columns.scale[varies] / lengths)
        found = minimise(M, charges, columns.noise[varies] / lengths)
        slopes[np.ix_(falling, varies)] = found * unit / lengths
    record, names = columns.record, columns.record.encoding.names
    return [
        Lasso(columns.coefficients(row), names, float(penalty), np.nan, record)
        for penalty, row in zip(grid, slopes, strict=True)
    ]


def _grid(penalties: Any) -> Array:
    grid = inputs.vector(penalties, "penalties")
    if grid.min() < 0:
        raise InputError(f"penalties must not be negative, but one is {grid.min()}.")
    return grid


@dataclass(frozen=True)
class _Columns:
    """The data as a penalty sees it."""

    record: Origin
    intercept: bool
    root_weights: Array
    M: Array  # a copy of [X, y], less `mean`, times `root_weights`
    mean: Array  # zeros without an intercept
    lengths: Array  # of M's columns
    noise: Array  # the length of each feature's rounding
    scale: Array  # the penalty falls on slope × scale; infinite for a constant feature

    def coefficients(self, slopes: Array) -> Array:
        if not self.intercept:
            return slopes
        return np.concatenate([[self.mean[-1] - self.mean[:-1] @ slopes], slopes])


def _centred(source: Source, weights: Any, standardise: bool) -> _Columns:
    frame = model_frame(source, weights)
    frame.source.check()
    frame.selection.warn_beyond(0.5)
    record = Origin(frame.encoding, frame.selection, len(frame.y), frame.rows)
    intercept = frame.encoding.intercept
    w = np.ones(len(frame.y)) if frame.weights is None else frame.weights
    M = np.column_stack([frame.design.X, frame.y])

    mean, root, total = np.zeros(M.shape[1]), np.sqrt(w), np.sqrt(w.sum())
    for _ in range(2 if intercept else 0):  # the second pass removes the first one's rounding
        shift = w @ M / w.sum()
        M -= shift
        mean += shift
    if frame.weights is not None:
        M *= root[:, None]
    lengths = np.sqrt(np.einsum("ij,ij->j", M, M))
    extreme = (lengths < 1e-140) | (lengths > 1e140)  # their squares may be out of range
    lengths[extreme] = row_lengths(M.T[extreme])
    level, spread = (mean, lengths) if intercept else (lengths / total, 0 * lengths)
    moments = Moments(total, np.append(1, level), np.append(0, spread))
    spreads, noise = lengths[:-1], moments.noise(frame.design.precision)[1:-1]
    scale = np.where(spreads > noise, spreads / total if standardise else 1.0, np.inf)
    return _Columns(record, intercept, root, M, mean, lengths, noise, scale)


def _by_svd(ones: Array, X: Array, y: Array, penalties: Array, noise: Array) -> Iterator[Step]:
    """`ones` is the intercept's column at length one, or no column. X is orthogonal to it."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    real = s > row_lengths(Vt * noise) + 1e-15 * s.max(initial=0)
    U, s, Vt = U[:, real], s[real], Vt[real]
    Q, condition = np.hstack([ones, U]), s[0] / s[-1] if len(s) else 1.0
    along, squares, room = U.T @ y, U**2, leverages(Q.__getitem__, X, condition)[1]
    for penalty in penalties:  # each direction gives back this share of its leverage
        gain, share = s / (s**2 + penalty), penalty / (s**2 + penalty)
        yield Vt.T @ (gain * along), y - U @ (s * gain * along), room + squares @ share


def _by_extra_rows(ones: Array, X: Array, y: Array, penalties: Array) -> Iterator[Step]:
    """Ridge is least squares with a row for each slope that asks it to be zero, in any units."""
    (n, m), first = X.shape, ones.shape[1]
    for penalty in penalties:
        extra = np.sqrt(penalty) * np.eye(m, first + m, first)
        design = Design(np.vstack([np.hstack([ones, X]), extra]), False)
        solution, residuals = solve(design, np.pad(y, (0, m)), None)
        yield solution.coef[first:], residuals[:n], Hat(design, None, solution).leverages()[1][:n]
