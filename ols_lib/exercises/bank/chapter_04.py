"""Chapter 4: The normal equation."""

import numpy as np

from ols_lib.exercises.checker import Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.solvers import design_matrix

NO_INTERCEPT = "There is no intercept: put a column of ones in front of X."

EXERCISES = {
    "fit_plane": Exercise(
        lambda s: (s.X, s.y),
        lambda X, y: least_squares(design_matrix(X), y),
        {NO_INTERCEPT: least_squares},
    ),
    "r_squared": Exercise(
        lambda s: (s.y, s.A @ least_squares(s.A, s.y)),
        lambda y, f: 1 - np.mean((y - f) ** 2) / y.var(),
        {
            "That is the share left unexplained.": lambda y, f: np.mean((y - f) ** 2) / y.var(),
            "Measure y from its mean, not from zero.": lambda y, f: 1 - (y - f) @ (y - f) / (y @ y),
        },
    ),
    "hat_entry": Number(
        0.2, {"That is A @ A.T. Divide by A.T @ A.": 1, "That is A.T @ A itself.": 5}, places=2
    ),
}
