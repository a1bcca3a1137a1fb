"""Ridge's coefficients and leave-one-out errors, for many penalties at once.

A row's leave-one-out residual is its residual over 1 - leverage, so long as the penalty stays the
same. But standardising makes each slope's penalty depend on its column's variance, which changes
when a row is left out. So that shortcut is corrected, and the rows still in doubt are refitted.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Design, row_lengths
from ols_lib.models.fitting import solve
from ols_lib.models.inference.hat import Hat, leverages
from ols_lib.models.penalised.columns import Centred, Problem

LOPSIDED = 1e4  # a ratio of the columns' lengths beyond which one SVD would slight the short ones
FEW = 30  # so few rows are all refitted
SLIGHT = 1e-3  # a row that changes no column's variance by this share needs no correction
DOUBT = 5e-3  # the share of the leave-one-out error that may stay in doubt, at the very worst


@dataclass(frozen=True)
class Path:
    """Each array has a row for each penalty. The slopes are those of the scaled columns."""

    slopes: Array
    residuals: Array
    room: Array  # 1 - leverage
    svd: Any = None


def ridge_fits(problem: Problem, penalties: Array) -> tuple[Array, Array]:
    """The coefficients and the leave-one-out mean squared error, for each penalty."""
    columns, n = Centred.of(problem), len(problem.y)
    path = _path(columns, problem.weights, penalties)
    misses = path.residuals / np.where(path.room > 0, path.room, np.nan)
    if problem.standardise and penalties.any() and n > 1:
        if n <= FEW:
            to_refit = np.arange(n)
        else:
            misses, doubts = _corrected(misses, path, columns, problem, penalties)
            to_refit = _most_doubtful(misses, doubts)
        for row in to_refit:
            others = problem.take(np.arange(n) != row)
            rest = Centred.of(others)
            coefs = rest.coefficients(_path(rest, others.weights, penalties).slopes / rest.scale)
            misses[penalties > 0, row] = problem.misses([row], coefs)[penalties > 0, 0]
    return columns.coefficients(path.slopes / columns.scale), np.mean(misses**2, axis=1)


def _path(columns: Centred, weights: Array, penalties: Array) -> Path:
    X, y, sizes = columns.scaled(), columns.M[:, -1], columns.sizes
    noise = columns.noise / columns.scale
    # The intercept's column at length one, or no column. X is orthogonal to it.
    ones = np.sqrt(weights / weights.sum())[:, None][:, : int(columns.intercept)]
    if sizes.max(initial=0) <= LOPSIDED * sizes.min(initial=np.inf):
        return _by_svd(ones, X, y, penalties, noise)
    if X.shape[1] <= len(X):
        return _by_extra_rows(ones, X, y, penalties)

    # The slopes lie in the span of the n rows. Turning to a basis of it leaves an n × n problem.
    from scipy.linalg import qr  # slow to import

    order = np.argsort(-row_lengths(X.T))  # longest first, so that the short keep their digits
    Q, R, pivots = qr(X.T[order], mode="economic", pivoting=True)
    real = abs(R.diagonal()) > row_lengths(Q.T * noise[order])
    small = _by_extra_rows(ones, R[real].T[np.argsort(pivots)], y, penalties)
    return Path(small.slopes @ Q[np.argsort(order)][:, real].T, small.residuals, small.room)


def _by_svd(ones: Array, X: Array, y: Array, penalties: Array, noise: Array) -> Path:
    U, s, Vt = _svd(X, centred=ones.shape[1])
    real = s > row_lengths(Vt * noise) + 1e-15 * s.max(initial=0)
    U, s, Vt = U[:, real], s[real], Vt[real]
    Q, condition = np.hstack([ones, U]), s[0] / s[-1] if len(s) else 1.0
    along, room = U.T @ y, leverages(Q.__getitem__, X, condition)[1]
    unpenalised = np.where(room > 0, y - U @ along, 0)  # the residuals
    # Each direction gives back this share of its fit, and of its leverage.
    shares = penalties[:, None] / (s**2 + penalties[:, None])
    slopes = (along * s / (s**2 + penalties[:, None])) @ Vt
    return Path(slopes, unpenalised + (shares * along) @ U.T, room + shares @ U.T**2, (U, s, Vt))


def _svd(X: Array, centred: int) -> Any:
    """A wide X's comes sooner from the n × n matrix XXᵀ, where squaring loses few digits."""
    if X.shape[1] > 2 * len(X) > 2 and 1e-100 < abs(X).max() < 1e100:
        squares, U = np.linalg.eigh(X @ X.T)
        squares, U = squares[centred:][::-1], U[:, centred:][:, ::-1]  # centring empties one
        if squares[-1] > 1e-5 * squares[0]:
            return U, np.sqrt(squares), (U / np.sqrt(squares)).T @ X
    return np.linalg.svd(X, full_matrices=False)


def _by_extra_rows(ones: Array, X: Array, y: Array, penalties: Array) -> Path:
    """Ridge is least squares with a row for each slope that asks it to be zero, in any units."""
    (n, m), first, steps = X.shape, ones.shape[1], []
    for penalty in penalties:
        extra = np.sqrt(penalty) * np.eye(m, first + m, first)
        design = Design(np.vstack([np.hstack([ones, X]), extra]), False)
        solution, residuals = solve(design, np.pad(y, (0, m)), None)
        room = Hat(design, None, solution).leverages()[1]
        steps.append((solution.coef[first:], residuals[:n], room[:n]))
    return Path(*map(np.array, zip(*steps, strict=True)))


def _corrected(
    misses: Array, path: Path, columns: Centred, problem: Problem, penalties: Array
) -> tuple[Array, Array]:
    """The shortcut's residuals, corrected to first order, and an estimate of what that leaves."""
    total = problem.weights.sum()
    others = np.maximum(total - problem.weights, 1e-16 * total)[:, None]  # the other rows' weight
    own = columns.scaled() ** 2 / (others if columns.intercept else total)
    # The share of each column's variance, and so of its penalty, that goes with each row.
    relief = 1 - (1 - own) * total / others
    # A dummy for this row alone has no slope without it, whatever its penalty.
    relief[:, np.count_nonzero(problem.design.X, axis=0) == 1] = 0
    rows = np.flatnonzero(abs(relief).max(axis=1, initial=0) > SLIGHT)
    relief = relief[rows]
    beyond = abs(relief) / np.maximum(1 - relief, 1e-30)  # the rest of a geometric series

    (U, s, Vt), misses, doubts = path.svd, misses.copy(), np.zeros_like(misses)
    for k in np.flatnonzero(penalties):
        pulls = (U[rows] * s / (s**2 + penalties[k])) @ Vt  # of each row's y on the slopes
        without = path.slopes[k] - pulls * misses[k, rows, None]
        changes = pulls * relief * without * (penalties[k] / path.room[k, rows, None])
        misses[k, rows] -= changes.sum(axis=1)
        doubts[k, rows] = np.einsum("ij,ij->i", abs(changes), beyond)
    return misses, doubts


def _most_doubtful(misses: Array, doubts: Array) -> Any:
    """The fewest rows to refit, so that little doubt is left in any penalty's sum of squares."""
    at_stake = doubts * (2 * abs(misses) + doubts)
    least = np.sum(np.maximum(abs(misses) - doubts, 0) ** 2, axis=1, keepdims=True)
    shares = np.nan_to_num(at_stake / np.maximum(least, 1e-300))
    order = np.argsort(shares.max(axis=0))
    return order[np.cumsum(shares[:, order], axis=1).max(axis=0) > DOUBT]
