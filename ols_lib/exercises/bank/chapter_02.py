"""Chapter 2: Why squares."""

import numpy as np

from ols_lib.exercises.checker import Exercise
from ols_lib.exercises.number_checker import Number

EXERCISES = {
    "second_rmse": Number(
        3,
        {"That is its MAE.": 1.5, "That is its MSE.": 9, "Divide by n before the root.": 6},
        places=2,
    ),
    "rmse": Exercise(
        lambda s: (s.y[:, None] if len(s.y) % 2 else s.y, s.z),
        lambda y, p: np.sqrt(np.mean((y.ravel() - p) ** 2)),
        {
            "It is right when y is flat, but not when y is a column.": (
                lambda y, p: np.sqrt(np.mean((y - p) ** 2))
            ),
            "That is the MSE. Take its root.": lambda y, p: np.mean((y.ravel() - p) ** 2),
            "Divide by n before taking the root.": lambda y, p: np.linalg.norm(y.ravel() - p),
        },
    ),
    "best_intercept": Exercise(
        lambda s: (s.x, s.y, s.b[1]),
        lambda x, y, k: np.mean(y - k * x),
        {
            "The median minimises absolute errors.": lambda x, y, k: np.median(y - k * x),
            "Take the slope's part, k * x, off y first.": lambda x, y, k: np.mean(y),
        },
    ),
    "best_constant": Number(3, {"That is the smallest SSE. Which C gives it?": 8}),
    "cakes_sse": Number(22, {"Square each residual before you add.": 4}, label="(a) the SSE"),
    "cakes_rmse": Number(
        2.3452,
        {"Divide by n before you take the root.": 4.6904, "That is the MSE. Take its root.": 5.5},
        places=2,
        label="(b) the RMSE",
    ),
    "cakes_mae": Number(2, {"Drop the signs before you add.": -0.5}, label="(c) the MAE"),
    "wages_mean": Number(
        40, {"That is the best for absolute values.": 24}, label="(a) the best C for squares"
    ),
    "wages_median": Number(
        24, {"That is the best for squares.": 40}, label="(b) the best C for absolute values"
    ),
    "wages_fall": Number(16, {"The change is shared among five people.": 80}, label="(c) the fall"),
    "lines_sse_a": Number(
        1.5, {"Square the residuals.": 2}, places=2, label="(a) the SSE of line A"
    ),
    "lines_sse_b": Number(
        2.25, {"Square the residuals.": 1.5}, places=2, label="(b) the SSE of line B"
    ),
    "lines_mae": Number(
        0.5,
        {"That is line A's.": 0.6667, "Divide by n.": 1.5},
        places=2,
        label="(c) the smaller MAE",
    ),
}
