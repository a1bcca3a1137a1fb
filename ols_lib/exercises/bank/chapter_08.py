"""Chapter 8: How sure are we? Statistical inference."""

import numpy as np

import ols_lib as ols
from ols_lib.exercises.checker import Exercise
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _se(A: Array, y: Array) -> Array:
    return ols.fit(A, y, intercept=False).se


def _new_row_se(A: Array, y: Array, a: Array, own_noise: float) -> float:
    spread = own_noise + a @ np.linalg.solve(A.T @ A, a)
    return float(ols.fit(A, y, intercept=False).residual_sd * np.sqrt(spread))


EXERCISES = {
    "standard_errors": Exercise(
        lambda s: (s.A, s.y),
        _se,
        {
            "Those are variances. Take their roots.": lambda A, y: _se(A, y) ** 2,
            "Divide the SSE by its degrees of freedom, n - p, not by n.": (
                lambda A, y: _se(A, y) * np.sqrt(1 - A.shape[1] / len(y))
            ),
        },
    ),
    "prediction_se": Exercise(
        lambda s: (s.A, s.y, np.append(1, s.b[1:])),
        lambda A, y, a: _new_row_se(A, y, a, 1),
        {
            "The new row's own noise is missing.": lambda A, y, a: _new_row_se(A, y, a, 0),
            "That is the variance. Take its root.": lambda A, y, a: _new_row_se(A, y, a, 1) ** 2,
        },
    ),
    "rows_to_halve": Number(4, {"The standard error falls with the root of the sum.": 2}),
    "warmest_december": Number(
        25.138,
        {
            "That is for their mean. One December needs a prediction interval.": 24.253,
            "That is the forecast itself. Give the upper end of its interval.": 24.008,
        },
        places=2,
        label="the upper end of the interval",
    ),
    "carry_over": Number(
        -1.011,
        {"That tests a slope of 0.": 13.137, "Take the estimate minus 1, in that order.": 1.011},
        places=2,
        label="the t statistic",
    ),
}
