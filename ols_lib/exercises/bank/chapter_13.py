"""Chapter 13: What a coefficient means."""

import numpy as np

from ols_lib.exercises.checker import Exercise, least_squares, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array
from ols_lib.solvers import design_matrix


def _slope(x: Array, y: Array) -> float:
    return float(least_squares(design_matrix(x), y)[1])


EXERCISES = {
    "correlation": Exercise(
        lambda s: (s.x, s.y),
        lambda x, y: np.corrcoef(x, y)[0, 1],
        {
            "That is the slope in the original units. Standardise both columns.": _slope,
            "That is R-squared, which has lost the sign.": lambda x, y: (
                np.corrcoef(x, y)[0, 1] ** 2
            ),
            "Subtract the means first.": lambda x, y: x @ y / np.sqrt((x @ x) * (y @ y)),
        },
    ),
    "held_fixed": Exercise(
        lambda s: (s.z, s.A, s.y),
        lambda x, others, y: least_squares(np.column_stack([x, others]), y)[0],
        {
            "That is the slope with nothing controlled for.": lambda x, others, y: _slope(x, y),
            "The slope is too near zero whenever x is related to the other columns.": (
                lambda x, others, y: _slope(x, residuals(others, y))
            ),
        },
    ),
    "short_slope": Number(
        -1,
        {
            "That is only the omitted-variable bias.": -3,
            "More sun goes with less rain: g is negative.": 5,
        },
    ),
    "reverse_slope": Number(
        0.18,
        {"The two lines are different lines.": 0.5, "The product is r squared, not r.": 0.3},
        places=2,
    ),
    "income_alone": Number(
        15.71,
        {"That is with party in the model.": 2.04, "That is for one step.": 1.57},
        places=1,
        in_percent=True,
        label="the rise with party left out",
    ),
    "through_party": Number(
        13.66,
        {"That is what remains, k1.": 2.04},
        places=1,
        in_percent=True,
        label="the part that goes through party",
    ),
}
