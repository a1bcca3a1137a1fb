"""Chapter 12: Bigger than memory."""

from typing import Any

import numpy as np

from ols_lib.exercises.checker import TALL, Exercise, Sample, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _triangle(M: Array) -> Array:
    return np.linalg.qr(M).R


def _two_factors(s: Sample) -> tuple[Array, Array]:
    return _triangle(np.column_stack([s.A, s.y])), _triangle(np.column_stack([s.A**2, s.z]))


def _positive_diagonal(R: Array) -> Array:
    """A row of a triangular factor may have either sign."""
    return R * np.where(np.diag(R) < 0, -1, 1)[:, None] if R.ndim == 2 and len(R) == len(R.T) else R


def _next_row(s: Sample) -> tuple[Any, ...]:
    A, y = s.A[1:], s.y[1:]
    return least_squares(A, y), np.linalg.inv(A.T @ A), s.A[0], s.y[0]


EXERCISES = {
    "merge": Exercise(
        _two_factors,
        lambda R1, R2: _triangle(np.vstack([R1, R2])),
        {
            "It is R.T @ R that adds up, not R.": lambda R1, R2: R1 + R2,
            "The stack needs factoring, or it keeps growing.": lambda R1, R2: np.vstack([R1, R2]),
        },
        _positive_diagonal,
        unusual=[(_triangle(TALL.A[:3]), _triangle(TALL.A[3:5]))],  # chunks with few rows
    ),
    "merge_means": Exercise(
        lambda s: (len(s.y), s.y[0], s.count(20), s.z[0]),
        lambda n1, mean1, n2, mean2: (n1 * mean1 + n2 * mean2) / (n1 + n2),
        {"The larger chunk should count for more.": lambda n1, a, n2, b: (a + b) / 2},
    ),
    "triangle_r_squared": Number(
        0.9,
        {
            "The first entry belongs to the mean: leave it out.": 25 / 26,
            "Square the entries.": 0.75,
        },
        places=2,
    ),
    "add_row": Exercise(
        _next_row,
        lambda b, inverse, a, y: b + inverse @ a * (y - a @ b) / (1 + a @ inverse @ a),
        {
            "That is the change. Add it to b.": (
                lambda b, inverse, a, y: inverse @ a * (y - a @ b) / (1 + a @ inverse @ a)
            ),
            "The step is too long: the inverse is from before the new row.": (
                lambda b, inverse, a, y: b + inverse @ a * (y - a @ b)
            ),
        },
    ),
    "yearly_rise": Number(
        1.343,
        {"That averages the chunks' own slopes.": 1.248, "That is the first chunk alone.": 0.718},
        places=3,
        label="the yearly rise",
    ),
    "last_chunk": Number(
        2.194,
        {"A residual is the measurement minus the prediction.": -2.194},
        places=2,
        label="the last chunk's mean residual",
    ),
    "chunk_squares": Number(
        13, {"Square each value, and then add.": 25}, label="(a) the second chunk's sum of squares"
    ),
    "chunked_slope": Number(
        2.2, {"That is the mean of the chunks' own slopes.": 3}, places=1, label="(b) the slope"
    ),
    "mean_of_slopes": Number(
        3, {"That is the slope of all the rows.": 2.2}, label="(c) the mean slope"
    ),
    "triangle_slope": Number(3, {"Use the middle row.": 3.5}, label="(a) the slope"),
    "triangle_intercept": Number(
        1, {"Take off the slope's part first.": 7}, label="(b) the intercept"
    ),
    "triangle_sse": Number(49, {"The corner is its root.": 7}, label="(c) the SSE"),
    "triangle_rows": Number(
        100, {"That is the norm of the column of ones.": 10}, label="(d) the number of rows"
    ),
    "factor_rows": Number(
        10,
        {"Count the ones and the response too.": 8, "Count the response too.": 9},
        label="(a) the rows of the factor",
    ),
    "factor_bytes": Number(800, {"That is the number of entries.": 100}, label="(b) the bytes"),
    "merge_rounds": Number(
        6, {"That is the number of merges. Many happen at once.": 63}, label="(c) the rounds"
    ),
}
