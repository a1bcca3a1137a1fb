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
}
