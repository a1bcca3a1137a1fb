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
    "first_gradient": Number(
        -60,
        {"The gradient has a factor of 2.": -30, "The gradient is 2A'(Ab - y). Mind the sign.": 60},
        label="(a) the gradient",
    ),
    "after_two_steps": Number(
        1.08,
        {"That is after one step.": 0.6, "Work out the gradient afresh for the second step.": 1.2},
        places=2,
        label="(b) the slope after two steps",
    ),
    "step_factor": Number(
        0.8, {"That is the share that a step removes.": 0.2}, places=1, label="(c) the factor"
    ),
    "rate_limit": Number(
        0.01,
        {"Square the singular value.": 0.1, "The largest singular value sets the limit.": 1},
        places=2,
        label="(a) the limit",
    ),
    "flat_factor": Number(
        0.99,
        {"That is the steep direction.": 0, "Use half of the limit.": 0.98},
        places=2,
        label="(b) the flat factor",
    ),
    "steps_for_a_digit": Number(
        230,
        {
            "Round up, to be sure of a tenth.": 229,
            "Each step takes a share of what is left, not of the start.": 90,
        },
        label="(c) the number of steps",
    ),
    "feature_sd": Number(4, {"Take the square root.": 16}, label="(a) the standard deviation"),
    "standardised_value": Number(
        1.5, {"Subtract the mean first.": 3.25}, places=1, label="(b) the standardised value"
    ),
    "original_slope": Number(
        2, {"One unit of z is several units of x, so divide.": 32}, label="(c) the slope"
    ),
    "original_intercept": Number(
        6, {"That is the prediction at the mean of x, not at zero.": 20}, label="(d) the intercept"
    ),
    "best_plain_rate": Number(
        0.1, {"Square the singular values.": 0.25}, places=1, label="(a) the best rate"
    ),
    "best_plain_factor": Number(
        0.8, {"That is momentum's factor.": 0.5}, places=1, label="(b) the factor"
    ),
    "best_beta": Number(
        0.25, {"That is the square root of beta.": 0.5}, places=2, label="(c) the best beta"
    ),
}
