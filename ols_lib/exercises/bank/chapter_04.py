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
    "gram_corner": Number(
        14, {"That entry is x dotted with itself.": 6}, label="(a) the entry of the matrix"
    ),
    "right_side_second": Number(
        35, {"That is the first entry.": 16}, label="(b) the entry of the right-hand side"
    ),
    "normal_slope": Number(
        2.2,
        {"That is the line with no intercept.": 2.5, "That is the intercept.": 0.7},
        places=1,
        label="(c) the slope",
    ),
    "split_sse": Number(4, {"Square the residuals before you add.": 0}, label="(a) the SSE"),
    "split_total": Number(
        24,
        {"Measure y from its mean.": 124, "That is the explained sum.": 20},
        label="(b) the total sum of squares",
    ),
    "split_r_squared": Number(
        0.83333,
        {"That is the share that is left over.": 0.1667},
        places=2,
        label="(c) the explained share",
    ),
    "lost_sum": Number(1, {"All four add up to zero.": -1}, label="(a) the sum of the two"),
    "lost_last": Number(0, {"That is the third.": 1}, label="(b) the last residual"),
    "lost_sse": Number(6, {"Count the third residual too.": 5}, label="(c) the SSE"),
}
