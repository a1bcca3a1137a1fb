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
    "four_points_sse": Number(
        1.8, {"Square the residuals before you add them.": 0}, places=1, label="(a) the SSE"
    ),
    "four_points_variance": Number(
        0.9,
        {"Divide by n - p, not by n.": 0.45, "The intercept counts as a coefficient too.": 0.6},
        places=2,
        label="(b) the estimate of the variance",
    ),
    "four_points_se": Number(
        0.42426,
        {"That is the variance. Take its root.": 0.18, "Measure x from its mean.": 0.2535},
        places=2,
        label="(c) the standard error",
    ),
    "plots_df": Number(
        10, {"The intercept is a coefficient too.": 11}, label="(a) the degrees of freedom"
    ),
    "plots_t": Number(
        2.5, {"Divide the slope by its standard error.": 0.4}, places=1, label="(b) the t statistic"
    ),
    "plots_low": Number(
        0.326,
        {"With so few rows, use t* and not 1.96.": 0.648},
        places=1,
        label="(c) the lower end",
    ),
    "study_estimate": Number(
        3, {"The estimate is the middle of the interval.": 4}, label="(a) the estimate"
    ),
    "study_se": Number(
        2, {"That is half the width. Divide it by t*.": 4}, label="(b) the standard error"
    ),
    "study_t": Number(
        1.5,
        {"Divide by the standard error, not by half the width.": 0.75},
        places=1,
        label="(c) the t statistic",
    ),
    "land_prediction": Number(31, {"Add the intercept.": 21}, label="(a) the prediction"),
    "land_h": Number(0.25, {"Add 1/n.": 0.1667}, places=2, label="(b) the value of h"),
    "land_reach": Number(
        4.986,
        {"That is for the mean. One new value has its own noise too.": 2.23},
        places=1,
        label="(c) half the width",
    ),
    "nested_df": Number(20, {"Count the intercept too.": 21}, label="(a) the degrees of freedom"),
    "nested_f": Number(
        3, {"Divide the fall by the number of added features.": 6}, label="(b) the value of F"
    ),
    "nested_adjusted": Number(
        0.5, {"That is the plain R-squared.": 0.5652}, places=2, label="(c) the adjusted R-squared"
    ),
}
