"""A probability primer."""

import numpy as np

from ols_lib.exercises.checker import Exercise
from ols_lib.exercises.number_checker import Number

EXERCISES = {
    "variance_of_difference": Number(
        25,
        {
            "Variances add, even for a difference.": 7,
            "That is the standard deviation. Square it.": 5,
            "Square the standard deviations first.": 1,
        },
    ),
    "expected_square": Number(13, {"That is the square of the mean. Add the variance.": 9}),
    "covariance_of": Exercise(
        lambda s: (s.X[::4], s.X.T @ s.X),
        lambda M, covariance: M @ covariance @ M.T,
        {
            "M must appear twice, once on each side.": lambda M, covariance: M @ covariance,
            "Those are the variances alone. Return the whole matrix.": (
                lambda M, covariance: np.diag(M @ covariance @ M.T)
            ),
        },
    ),
}
