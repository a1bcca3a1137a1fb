"""Chapter 1: Linear regression and the hyperplane."""

import numpy as np

from ols_lib.exercises.checker import WIDE, Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.solvers import design_matrix

NO_INTERCEPT = "There is no intercept: put a column of ones in front of X."

EXERCISES = {
    "predict": Exercise(
        lambda s: (s.X, s.b[0], s.b[1:]),
        lambda X, C, k: C + X @ k,
        {
            "The intercept C is missing.": lambda X, C, k: X @ k,
            "C is added once for each feature. Add it once.": lambda X, C, k: (C + X * k).sum(1),
            "X * k has the products, but each row's need adding up.": lambda X, C, k: C + X * k,
        },
        unusual=[(WIDE.X, WIDE.b[0], WIDE.b[1:])],
    ),
    "plane_through": Exercise(
        lambda s: (s.X[: len(s.b)], s.y[: len(s.b)]),
        lambda X, y: np.linalg.solve(design_matrix(X), y),
        {
            NO_INTERCEPT: least_squares,
            "C should come first.": lambda X, y: np.roll(least_squares(design_matrix(X), y), -1),
        },
    ),
    "one_residual": Number(
        -1, {"A residual is the measurement minus the prediction.": 1, "That is the prediction.": 3}
    ),
    "rent_prediction": Number(
        580,
        {"Add the intercept.": 380, "The second slope is negative.": 820},
        label="(a) the prediction",
    ),
    "rent_residual": Number(
        -30, {"A residual is the measurement minus the prediction.": 30}, label="(b) the residual"
    ),
    "rent_change": Number(20, {"The extra kilometre counts too.": 50}, label="(c) the difference"),
    "candle_slope": Number(
        -2,
        {
            "The candle gets shorter, so the slope is negative.": 2,
            "The two points are 3 hours apart.": -1.5,
        },
        label="(a) the slope",
    ),
    "candle_intercept": Number(
        20,
        {"Go back one hour from the first point. The candle was taller then.": 16},
        label="(b) the intercept",
    ),
    "candle_residual": Number(
        1, {"A residual is the measurement minus the prediction.": -1}, label="(c) the residual"
    ),
    "fuel_coefficients": Number(
        4,
        {"The intercept is a coefficient too, and the square has its own.": 3},
        label="(a) the number of coefficients",
    ),
    "fuel_entries": Number(
        40, {"Count the column of ones too.": 30}, label="(b) the number of entries"
    ),
    "fuel_row": Number(15, {"The row starts with a 1.": 14}, label="(c) the sum of the row"),
}
