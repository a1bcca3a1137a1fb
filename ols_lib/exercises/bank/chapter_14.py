"""Chapter 14: Rows that are not independent."""

import numpy as np

from ols_lib.exercises.checker import TALL, Exercise, Sample, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _groups(s: Sample) -> tuple[Array, Array, Array]:
    """The labels are not 0, 1, 2 and so on."""
    return s.A, s.y, s.labels(s.count(9) * np.array([12, 5, 101, -1, 1, 40, 7, 33, 2020]))


def _sandwich(A: Array, y: Array, related: Array) -> Array:
    pulls = np.linalg.pinv(A) * residuals(A, y)
    return np.diag(pulls @ related @ pulls.T)


EXERCISES = {
    "effective_rows": Number(
        125,
        {
            "That is how many times the variance grows.": 4,
            "A row has one partner fewer than its group has rows.": 500 / 4.125,
            "That is the number of classes. A class is worth more than one pupil.": 20,
            "n / G is the size of a class, and not the number of classes.": 500 / 3.375,
        },
    ),
    "clustered_se": Exercise(
        _groups,
        lambda A, y, groups: np.sqrt(_sandwich(A, y, groups[:, None] == groups)),
        {
            "Those are variances. Take their roots.": (
                lambda A, y, groups: _sandwich(A, y, groups[:, None] == groups)
            ),
            "That is HC0. Add up each cluster's contributions before you square them.": (
                lambda A, y, groups: np.sqrt(_sandwich(A, y, np.eye(len(y))))
            ),
        },
        unusual=[(TALL.A, TALL.y, TALL.labels(["north", "east", "west"]))],
    ),
    "uncounted_means": Number(
        0.314,
        {
            "The variance is multiplied by that ratio. The standard error takes its root.": 0.444,
            "Fewer degrees of freedom make the standard error larger.": 0.157,
            "The slope uses up a degree of freedom too.": 0.272,
        },
        places=3,
    ),
    "father_se": Number(
        0.0372,
        {
            "That is the classical standard error. Children come in families.": 0.0287,
            "That is the clustered sandwich. Use errors='HC3' for the jackknife.": 0.0364,
        },
        places=4,
        label="the standard error of the father's slope",
    ),
    "brother_gap": Number(
        5.211,
        {
            "That compares all the sons with all the daughters. Add the families.": 5.130,
            "The family was read as a number. Use C(family) for its dummies.": 5.200,
            "Brothers are the taller.": -5.211,
        },
        places=3,
        label="a brother's lead over his sister",
    ),
    "mean_multiplier": Number(
        0.05, {"Count the pupils, not the classes.": 0.25}, places=2, label="(a) the multiplier"
    ),
    "classes_clustered": Number(
        3.16228, {"Take the square root.": 10}, places=2, label="(b) the clustered standard error"
    ),
    "mean_without": Number(
        47.33333, {"Only 15 pupils are left.": 48}, places=2, label="(c) the mean without it"
    ),
    "classes_jackknife": Number(
        3.65148,
        {"Multiply the sum by (G - 1)/G first.": 4.2164},
        places=2,
        label="(d) the jackknife's standard error",
    ),
    "runners_squares": Number(
        10, {"Subtract each runner's own mean.": 34}, label="(a) the sum of squares"
    ),
    "runners_slope": Number(
        1.1,
        {"That is the mean of their own slopes. Pool the sums.": 1.625},
        places=1,
        label="(b) the slope",
    ),
    "runners_df": Number(
        3, {"Each runner's mean costs one.": 4}, label="(c) the degrees of freedom"
    ),
    "panel_r_squared": Number(
        0.92, {"That is with the fixed effects alone.": 0.9}, places=2, label="(a) the ordinary R²"
    ),
    "panel_within": Number(
        0.2, {"Divide by what the fixed effects leave.": 0.02}, places=2, label="(b) the within R²"
    ),
    "panel_df": Number(
        798, {"Count the firms' means too.": 997}, label="(c) the degrees of freedom"
    ),
}
