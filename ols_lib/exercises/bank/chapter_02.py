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
}
