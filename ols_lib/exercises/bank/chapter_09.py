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
}
