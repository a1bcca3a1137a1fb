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
    "weighted_sum_mean": Number(
        15, {"The second is subtracted.": 25}, label="(a) the expected value"
    ),
    "weighted_sum_variance": Number(
        21,
        {"The covariance counts too.": 25, "The covariance is multiplied by 2 and by -1.": 29},
        label="(b) the variance",
    ),
    "weighted_sum_reach": Number(
        8.982,
        {"Use the standard deviation, and not the variance.": 41.16},
        places=1,
        label="(c) the distance",
    ),
    "spinner_mean": Number(
        2, {"Weight each value by its probability.": 2.6667}, label="(a) the expected value"
    ),
    "spinner_variance": Number(
        6, {"Measure the values from their mean.": 10}, label="(b) the variance"
    ),
    "spinner_sd_of_mean": Number(
        0.5,
        {"That is the variance. Take its root.": 0.25},
        places=1,
        label="(c) the standard deviation",
    ),
    "pair_correlation": Number(
        0.5,
        {"Divide by the standard deviations, not by the variances.": 0.0833},
        places=1,
        label="(a) the correlation",
    ),
    "pair_sum_variance": Number(
        19,
        {
            "They are correlated, so add twice the covariance.": 13,
            "The covariance counts twice.": 16,
        },
        label="(b) the variance of the sum",
    ),
    "pair_scaled_variance": Number(
        400,
        {
            "Multiplying by c multiplies a variance by c squared.": 40,
            "Adding a fixed number changes no variance.": 405,
        },
        label="(c) the variance",
    ),
}
