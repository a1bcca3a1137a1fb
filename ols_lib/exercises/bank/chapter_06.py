"""Chapter 6: Gradient descent against the closed form."""

import numpy as np

from ols_lib.exercises.checker import TALL, WIDE, Exercise
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _gradient(A: Array, y: Array, b: Array) -> Array:
    return 2 * A.T @ (A @ b - y) / len(y)


def _largest(A: Array) -> float:
    return float(np.linalg.norm(A, 2) ** 2)


EXERCISES = {
    "step": Exercise(
        lambda s: (s.A, s.y, s.b, s.w[0] / 200),
        lambda A, y, b, rate: b - rate * _gradient(A, y, b),
        {
            "The gradient has lost its factor of 2.": (
                lambda A, y, b, rate: b - rate * _gradient(A, y, b) / 2
            ),
            "That is the gradient of the SSE. Divide by n.": (
                lambda A, y, b, rate: b - rate * _gradient(A, y, b) * len(y)
            ),
            "That step goes uphill.": lambda A, y, b, rate: b + rate * _gradient(A, y, b),
        },
        unusual=[(WIDE.A, WIDE.y, WIDE.b, 0.001)],
    ),
    "stable_rate": Exercise(
        lambda s: (s.A,),
        lambda A: len(A) / _largest(A),
        {
            "That is the limit for the SSE, not the MSE.": lambda A: 1 / _largest(A),
            "Square the singular value.": lambda A: len(A) / np.sqrt(_largest(A)),
        },
        unusual=[(WIDE.A,), (TALL.X,)],
    ),
    "one_step_rate": Number(0.5, {"The gradient of the MSE has a factor of 2.": 1}, places=2),
    "kappa_in_millimetres": Number(
        1000, {"That is its square.": 1e6, "A condition number is never below 1.": 0.001}
    ),
}
