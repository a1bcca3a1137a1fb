"""Chapter 5: Collinearity and the pseudoinverse."""

import numpy as np

from ols_lib.exercises.checker import TALL, WIDE, Exercise
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _dependent(A: Array) -> Array:
    return np.column_stack([A, 0.3 * A[:, -1]])


def _invert_above(A: Array, cutoff: float) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt.T / np.where(s > cutoff, s, np.inf) @ U.T


EXERCISES = {
    "shared_coefficient": Number(0.5, {"That is the sum of the two coefficients.": 1}, places=2),
    "pinv": Exercise(
        lambda s: (s.A if len(s.y) % 2 else _dependent(s.A),),
        lambda A: np.linalg.pinv(A, 1e-12),
        {
            "A singular value that is only rounding error got inverted.": lambda A: _invert_above(
                A, 0
            ),
            "Make the cut-off a share of the largest singular value.": lambda A: _invert_above(
                A, 1e-11
            ),
            "The cut-off is too high: a small singular value that is real got dropped.": (
                lambda A: np.linalg.pinv(A, 1e-6)
            ),
        },
        unusual=[
            (WIDE.X,),
            (_dependent(TALL.X).T,),
            (TALL.X * [1, 1, 1e-11],),  # a small singular value that must be kept
            (1e-20 * TALL.X,),  # units that defeat any fixed cut-off
            (1e20 * _dependent(TALL.X),),
        ],
    ),
    "shortest": Exercise(
        lambda s: (s.y, s.z),
        lambda b, v: b - (b @ v) / (v @ v) * v,
        {
            "v does not have norm 1: divide by v @ v.": lambda b, v: b - (b @ v) * v,
            "That is the projection onto v. Take it off b.": lambda b, v: (b @ v) / (v @ v) * v,
        },
    ),
    "shop_columns": Number(
        6, {"The intercept has a column too.": 5}, label="(a) the number of columns"
    ),
    "shop_rank": Number(5, {"The four dummies add up to another column.": 6}, label="(b) the rank"),
    "amount_of_v1": Number(3, {"Divide by the singular value.": 48}, label="(a) the amount of v1"),
    "shortest_norm": Number(
        5,
        {"Orthogonal parts add as squares.": 7, "Take the square root.": 25},
        label="(b) the norm",
    ),
    "shortest_sse": Number(
        25,
        {"Square what cannot be fitted.": 5, "The part along u3 cannot be fitted.": 0},
        label="(c) the SSE",
    ),
    "yards_total": Number(
        20, {"The predictions stay as they were.": 60}, label="(a) the combination"
    ),
    "yards_share": Number(
        2,
        {"That is the slope of the feet.": 6, "The shares are not equal.": 5},
        label="(b) the slope of the yards",
    ),
}
