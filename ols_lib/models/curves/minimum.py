"""Go to the very bottom of one valley with SciPy, and prove that it is a minimum."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models.curves.derivatives import EPS, first_steps, jacobian
from ols_lib.models.curves.problem import Problem
from ols_lib.models.engine.interface import row_lengths

EVALUATIONS = 300
DEPENDENT = 1e-8  # a smaller singular value of the scaled Jacobian may be its error alone


def descend(problem: Problem, b: Array, evaluations: int = EVALUATIONS) -> Array:
    """Each coefficient is measured by its effect on the curve. One that has none stays as it is."""
    from scipy.optimize import least_squares

    steps, size = first_steps(b), problem.length(b)
    effects = row_lengths(jacobian(problem.f, b, steps).T)
    live = np.isfinite(size / effects)
    if not (live.any() and size > 0):
        return b
    units = size / effects[live]

    def moved(u: Array) -> Array:
        there = b.copy()
        there[live] += units * (u - 1)
        return there.clip(problem.low, problem.high)

    low, high = (1 + (end - b)[live] / units for end in (problem.low, problem.high))
    found = least_squares(
        lambda u: (problem.f(moved(u)) - problem.y) / size,
        np.ones(len(units)),
        lambda u: jacobian(problem.f, moved(u), steps)[:, live] * units / size,
        bounds=(low - 1e-9, high + 1e-9),  # SciPy stays inside these, and so reaches the real ones
        x_scale="jac",
        xtol=1e-14,
        ftol=1e-15,
        gtol=None,
        max_nfev=evaluations,
    )
    return moved(found.x)


def minimum(problem: Problem, b: Array, names: Sequence[str]) -> Array:
    """The minimum that b leads to. If there is none, the error says why."""
    b = descend(problem, b)
    # The slope need not be zero at a bound or a corner, so only the other coefficients are tested.
    free = (problem.low < b) & (b < problem.high) & ~_at_a_corner(problem, b)
    if not free.any():
        return b

    def whole(part: Array) -> Array:
        there = b.copy()
        there[free] = part
        return there

    rest = replace(
        problem,
        f=lambda part: problem.f(whole(part)),
        low=problem.low[free],
        high=problem.high[free],
    )
    part = b[free] if free.all() else descend(rest, b[free])
    J = jacobian(rest.f, part, first_steps(part))
    lengths, free_names = row_lengths(J.T), np.array(names)[free]
    place = shown(names, whole(part))
    if not lengths.all():
        raise InputError(
            f"At {place}, changing {', '.join(free_names[lengths == 0])} has no effect, or makes "
            "the model NaN. Check that the model uses it, and start where the curve lies near the "
            "data. If it is running away, keep it in with bounds=."
        )
    _, s, Vt = np.linalg.svd(J / lengths, full_matrices=False)
    if s[-1] <= DEPENDENT:
        raise InputError(
            f"At {place}, the data cannot tell {', '.join(free_names[abs(Vt[-1]) > 0.01])} apart: "
            "a change in one can be undone by the rest. Fix one of them at a known value, or merge "
            "them into one. If the model should tell them apart, it needs a wider range of x."
        )
    rounding = EPS * float(row_lengths(rest.y) + abs(part) @ lengths)
    part, gain = _polished(rest, part, Vt.T / s / lengths[:, None], rounding)
    if not gain <= 1e-5 * rest.length(part) + 1e3 * rounding:
        raise InputError(
            f"The fit did not converge: it stopped at {place}, short of a minimum. Start from "
            "values whose curve lies near the data. If a coefficient is running away, or up to "
            "where the model gives NaN, keep it in with bounds=, or choose another model."
        )
    return whole(part)


def shown(names: Sequence[str], b: Array) -> str:
    return ", ".join(f"{name} = {value:.6g}" for name, value in zip(names, b, strict=True))


def _at_a_corner(problem: Problem, b: Array) -> Mask:
    """Where the residuals' length rises both ways like a V. A smooth valley is far flatter."""
    length = problem.length(b)
    nudge = 1e-6 * length
    steps = nudge / row_lengths(jacobian(problem.f, b, first_steps(b)).T)
    sides = [[problem.length(b + move), problem.length(b - move)] for move in np.diag(steps)]
    rises = np.array(sides) - length
    rounding = 10 * EPS * row_lengths(problem.y)
    return ((1e-4 * nudge + rounding < rises) & (rises < 10 * nudge)).all(axis=1)


def _polished(problem: Problem, b: Array, root: Array, rounding: float) -> tuple[Array, float]:
    """Near the bottom the SSE is too flat to guide a search, but its gradient still can.

    J @ root is orthonormal. Also returns how far one more Gauss-Newton step would move the curve.
    """
    best, least, steps = b, np.inf, first_steps(b)
    for _ in range(20):
        step = root.T @ (jacobian(problem.f, b, steps).T @ (problem.y - problem.f(b)))
        no_worse = problem.length(b) <= problem.length(best) * (1 + 1e-9) + rounding
        if not (row_lengths(step) < least and no_worse):
            break
        best, least = b, float(row_lengths(step))
        b = (b + root @ step).clip(problem.low, problem.high)
    return best, least
