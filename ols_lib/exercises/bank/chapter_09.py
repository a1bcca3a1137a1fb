"""Chapter 9: When the model is wrong: diagnostics."""

import numpy as np

import ols_lib as ols
from ols_lib.exercises.checker import Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _hat(A: Array) -> Array:
    return A @ np.linalg.pinv(A)


def _weighted(A: Array, y: Array, w: Array) -> Array:
    return ols.fit(A, y, intercept=False, weights=w).coef


EXERCISES = {
    "leverage": Exercise(
        lambda s: (s.A,),
        lambda A: np.diag(_hat(A)),
        {"That is the whole hat matrix. Return its diagonal.": _hat},
    ),
    "weighted_fit": Exercise(
        lambda s: (s.A, s.y, s.w),
        _weighted,
        {
            "Heavy rows pull too hard: one of weight 3 counts as 9 rows.": lambda A, y, w: (
                _weighted(A, y, w**2)
            ),
            "The weights are upside down.": lambda A, y, w: _weighted(A, y, 1 / w),
            "The weights are not used.": lambda A, y, w: least_squares(A, y),
        },
    ),
    "lone_leverage": Number(1, {"That is its residual.": 0}),
    "worst_day": Number(
        0.692,
        {"That is the largest leverage.": 0.412},
        places=2,
        label="the largest Cook's distance",
    ),
    "cooling_slope": Number(
        0.817,
        {"That is with every day.": 1.295, "That is the slope of air_flow.": 0.889},
        places=2,
        label="the slope without that day",
    ),
    "far_sxx": Number(22, {"Subtract the mean first.": 38}, label="(a) the sum of squares of x"),
    "far_leverage": Number(0.97727, {"Add 1/n.": 0.7273}, places=2, label="(b) the leverage"),
    "far_left_out": Number(
        4.4,
        {"Divide by 1 - h, not by h.": 0.102, "Keep the leverage as a fraction: 43/44.": 5},
        places=1,
        label="(c) the leave-one-out residual",
    ),
    "third_weight": Number(
        0.25,
        {"Weights go by the variance.": 0.5, "A noisy reading gets less weight.": 4},
        places=2,
        label="(a) the weight",
    ),
    "weighted_constant": Number(
        22.3333,
        {"Divide by the sum of the weights.": 16.75, "That is the plain mean.": 24},
        places=1,
        label="(b) the constant",
    ),
    "pagan_statistic": Number(
        9,
        {"Multiply by the number of rows, not by the degrees of freedom.": 8.7},
        label="(a) the statistic",
    ),
    "quandt_variance": Number(
        2,
        {"Divide by the degrees of freedom, n - p.": 1.818},
        label="(b) the variance of the noise",
    ),
    "quandt_ratio": Number(5, {"Put the large firms on top.": 0.2}, label="(c) the ratio"),
    "chow_saving": Number(
        60, {"Take off both groups' SSEs.": 170}, label="(a) the fall in the SSE"
    ),
    "chow_f": Number(
        6,
        {
            "Divide the fall by the number of extra coefficients.": 12,
            "The split model has 2p coefficients.": 6.3,
        },
        label="(b) the F statistic",
    ),
    "rooms_inflation": Number(
        2, {"That is the VIF, which is for the variance.": 4}, label="(d) the factor"
    ),
}
