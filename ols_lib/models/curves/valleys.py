"""A quick look for the valleys of the sum of squares, from many starts.

Most models are linear in some coefficients, such as a height or a background. Those need no guess:
linear least squares gives them for any values of the others. That is variable projection.
"""

import numpy as np

from ols_lib.inputs import Array, Mask
from ols_lib.models.curves.guesses import Guesses
from ols_lib.models.curves.problem import Problem

ROUNDS = 8
PATIENCE = 2  # so many rounds in a row that find nothing lower end the search
FOLLOWED = 2  # of each batch of guesses, the best are followed downhill
STEPS = 20


def explore(problem: Problem, guesses: Guesses, best: Array) -> list[Array]:
    """Points at or near the bottom of valleys. The first is where `best` leads."""
    probes = np.vstack([best, guesses.from_data()[:30]]).clip(problem.low, problem.high)
    linear = _linear(problem, probes)
    if linear.all():
        return [_completed(problem, best, linear)[0]]
    found, idle = [_followed(problem, best, linear)], 0
    for _ in range(ROUNDS):
        before = problem.length(best)
        for batch in guesses.batches(best):
            trials = batch[(batch != best)[:, ~linear].any(axis=1)]
            scores = [np.linalg.norm(_completed(problem, b, linear)[1]) for b in trials]
            found += [_followed(problem, b, linear) for b in trials[np.argsort(scores)[:FOLLOWED]]]
        best = min([best, *found], key=problem.length)
        idle = 0 if problem.length(best) < 0.99 * before or before == np.inf else idle + 1
        if idle == PATIENCE:
            break
    # A width is often squared, and then its sign is lost on the way.
    return [*found, _followed(problem, np.copysign(best, guesses.start), linear)]


def _linear(problem: Problem, probes: Array) -> Mask:
    """Coefficients in which, all together, the model shows no bend at any of the probes."""

    def bends(b: Array, chosen: Mask) -> bool:
        here, half, none = (problem.f(np.where(chosen, share * b, b)) for share in (1, 0.5, 0))
        if not np.isfinite(here).all():
            return False
        size = abs(here).max() + abs(none).max()
        return not abs(here - 2 * half + none).max() <= 1e-10 * size < np.inf

    linear = np.zeros(probes.shape[1], dtype=bool)
    for each in np.eye(len(linear), dtype=bool):
        if not any(bends(b, linear | each) for b in probes):
            linear |= each
    return linear


def _completed(problem: Problem, b: Array, linear: Mask) -> tuple[Array, Array]:
    """b with the best values for its linear coefficients, and the residuals as shares of y."""
    size = abs(problem.y).max() or 1
    b = np.where(linear, 0, b.clip(problem.low, problem.high))
    base, free = problem.f(b), np.flatnonzero(linear)
    columns = np.array([problem.f(b + unit) - base for unit in np.eye(len(b))[free]])
    residuals = problem.y - base
    if not np.isfinite(residuals.sum() + columns.sum()):
        return b, np.full(len(base), 1e100)  # SciPy's search turns back from this, but not from NaN
    while len(free):
        scales = abs(columns).max(axis=1, initial=1e-150)
        wanted = np.linalg.lstsq(columns.T / scales, residuals)[0] / scales
        b[free] = wanted.clip(problem.low[free], problem.high[free])
        stopped = b[free] != wanted
        # Those that a bound has stopped stay there, and the others are found again.
        done = stopped if stopped.any() else ~stopped
        residuals = residuals - b[free[done]] @ columns[done]
        free, columns = free[~done], columns[~done]
    return b, residuals / size


def _followed(problem: Problem, b: Array, linear: Mask) -> Array:
    """Where some steps of Levenberg and Marquardt's method lead from b."""
    from scipy.optimize import leastsq

    def completed(others: Array) -> tuple[Array, Array]:
        whole = np.zeros(len(b))
        whole[~linear] = others
        return _completed(problem, whole, linear)

    first = b.clip(problem.low, problem.high)[~linear]
    evaluations = STEPS * (len(first) + 1)
    last = leastsq(lambda others: completed(others)[1], first, ftol=1e-7, maxfev=evaluations)[0]
    return completed(last)[0]
