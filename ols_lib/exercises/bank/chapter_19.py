"""Chapter 19: Constraints and inverse problems."""

import numpy as np

from ols_lib import solvers
from ols_lib.exercises.checker import TALL, WIDE, Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _stacked(A: Array, y: Array, D: Array, d: Array, factor: float) -> Array:
    return least_squares(np.vstack([A, factor * D]), np.append(y, factor * d))


def _truncated(A: Array, y: Array, kept: slice, power: int = -1) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt[kept].T @ (U[:, kept].T @ y * s[kept] ** power)


def _rescaled(A: Array, y: Array, total: float) -> Array:
    free = least_squares(A, y)
    return free * total / free.sum()


def _shifted(A: Array, y: Array, total: float) -> Array:
    free = least_squares(A, y)
    return free + (total - free.sum()) / len(free)


def _heavy_row(A: Array, y: Array, total: float) -> Array:
    return _stacked(A, y, np.ones(A.shape[1]), np.array([total]), 1e7)


EXERCISES = {
    "adjusted_variance": Number(
        6,
        {
            "That is the variance before the adjustment.": 9,
            "The excess contains this angle's own error, so they are not independent.": 12,
            "The other two angles bring some error too.": 4,
        },
    ),
    "two_aims": Exercise(
        lambda s: (s.A, s.y, s.A[::3] - s.b, s.z[::3], s.w[2]),
        lambda A, y, D, d, penalty: _stacked(A, y, D, d, np.sqrt(penalty)),
        {
            "The new rows get squared, so multiply them by the root of the penalty.": _stacked,
            "The new rows should aim at d, and not at zero.": (
                lambda A, y, D, d, penalty: _stacked(A, y, D, 0 * d, np.sqrt(penalty))
            ),
            "Multiply d by the same factor as D.": (
                lambda A, y, D, d, penalty: _stacked(A, y, np.sqrt(penalty) * D, d, 1)
            ),
        },
        unusual=[(WIDE.X, WIDE.y, np.eye(5), WIDE.b[1:], 0.3)],
    ),
    "fixed_total": Exercise(
        lambda s: (s.A, s.y, s.z[0]),
        lambda A, y, total: solvers.constrained(A, y, np.ones(A.shape[1]), total),
        {
            "These have the right total, but others with that total have a lower SSE.": _rescaled,
            "Equal corrections are best when A is the identity, but not for every A.": _shifted,
            "That is the fit with no constraint.": lambda A, y, _: least_squares(A, y),
            "When A and y hold very large numbers, these miss the total. A heavy row is then not "
            "heavy enough, and lstsq takes the constraint for rounding error. Give the KKT "
            "equations to np.linalg.solve.": _heavy_row,
        },
        unusual=[(TALL.X, TALL.y, 1.0), (1e18 * TALL.X, 1e18 * TALL.y, 2.0)],
    ),
    "truncated_svd": Exercise(
        lambda s: (s.A, s.y, s.count(len(s.b))),
        lambda A, y, count: _truncated(A, y, slice(count)),
        {
            "That keeps every singular value.": lambda A, y, _: least_squares(A, y),
            "Keep the largest singular values, which come first.": (
                lambda A, y, count: _truncated(A, y, slice(-count, None))
            ),
            "Divide by the singular values.": lambda A, y, count: _truncated(A, y, slice(count), 1),
        },
        unusual=[(WIDE.X, WIDE.y, 2), *((TALL.X, TALL.y, count) for count in (1, 2, 3))],
    ),
    "hils_first": Number(
        49.857,
        {
            "That is the angle as measured. Adjust it.": 49.804,
            "That gives every angle the same weight.": 49.923,
            "Multiply the rows by the roots of the counts.": 49.821,
            "The two parts must add up to the first angle too.": 49.806,
        },
        places=3,
        label="the seconds of the first angle",
    ),
    "hils_second": Number(
        8.551,
        {
            "That is the angle as measured. Adjust it.": 8.568,
            "That gives every angle the same weight.": 8.521,
            "Multiply the rows by the roots of the counts.": 8.5736,
            "The two parts must add up to the first angle too.": 8.582,
        },
        places=3,
        label="the seconds of the second angle",
    ),
    "first_adjusted": Number(
        78, {"Share the excess among all four.": 72}, label="(a) the first angle"
    ),
    "adjusted_sse": Number(16, {"Square each correction, and then add.": 64}, label="(b) the SSE"),
    "field_multiplier": Number(
        4, {"The gradient of a square has a factor of 2.": 2}, label="(c) the multiplier"
    ),
    "stacked_rows": Number(3, {"The wish is a row too.": 2}, label="(a) the rows"),
    "smoothed_pixel": Number(
        14, {"That is for a rule, not a wish.": 16}, label="(b) the first pixel"
    ),
    "hardened_pixel": Number(
        16, {"The wish is about their difference, not their size.": 0}, label="(c) the limit"
    ),
    "second_wave_noise": Number(
        5, {"Divide by the singular value.": 0.05}, label="(a) the standard deviation"
    ),
    "third_wave_noise": Number(
        500, {"Divide by the singular value.": 0.0005}, label="(b) the standard deviation"
    ),
    "waves_kept": Number(
        2,
        {"For the third, the noise is far larger than the wave.": 3},
        label="(c) the number of waves",
    ),
}
