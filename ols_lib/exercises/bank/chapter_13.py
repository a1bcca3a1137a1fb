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
    "exam_slope": Number(
        0.9,
        {"The response's standard deviation goes on top.": 0.4},
        places=1,
        label="(a) the slope",
    ),
    "exam_prediction": Number(42, {"Multiply the z-score by r.": 30}, label="(b) the prediction"),
    "shops_product": Number(
        6,
        {"Subtract each group's own mean, not the overall one.": -30},
        label="(a) the dot product",
    ),
    "shops_long": Number(
        1.5,
        {"Divide by the sum of the squared residuals of x.": 0.15},
        places=1,
        label="(b) the long slope",
    ),
    "shops_short": Number(
        -0.75, {"That is the bias alone.": -2.25}, places=2, label="(c) the short slope"
    ),
    "tape_factor": Number(
        0.75,
        {
            "Divide by the variance of what you measure.": 0.3333,
            "That is the share that is lost.": 0.25,
        },
        places=2,
        label="(a) the factor",
    ),
    "tape_slope": Number(1.5, {"Multiply by the factor.": 2.667}, places=1, label="(b) the slope"),
    "tape_repeated": Number(
        1.8,
        {"A mean of three has a third of the variance.": 1.5},
        places=1,
        label="(c) the new slope",
    ),
}
