"""Chapter 16: Least squares inside other methods."""

import numpy as np

from ols_lib.exercises.checker import TALL, Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _reweighted(A: Array, y: Array, b: Array, delta: float, power: float = 0.5) -> Array:
    """Each row is multiplied by its Huber weight to this `power`."""
    factor = (delta / np.maximum(abs(y - A @ b), delta)) ** power
    return least_squares(A * factor[:, None], y * factor)


EXERCISES = {
    "huber_round": Exercise(
        lambda s: (s.A, s.y, least_squares(s.A, s.y) + s.b / 100, s.w[0] / 4),
        _reweighted,
        {
            "That is ordinary least squares. Weight the rows.": (
                lambda A, y, b, delta: least_squares(A, y)
            ),
            "Multiply each row by the root of its weight, since the fit squares it.": (
                lambda A, y, b, delta: _reweighted(A, y, b, delta, power=1)
            ),
            "No weight may be more than 1.": lambda A, y, b, delta: _reweighted(A, y, b, 1e-9),
        },
    ),
    "huber_weight": Number(
        0.25,
        {
            "That is the weight's reciprocal.": 4,
            "Do not square.": 1 / 16,
            "A weight is never negative. Use the residual's size.": -0.25,
        },
        places=2,
    ),
    "new_chance": Number(
        3 / 7,
        {"It is the odds that triple, not the probability.": 0.6, "Those are the odds.": 0.75},
        places=2,
    ),
    "lasso_slope": Exercise(
        lambda s: (s.x, s.y, 10 * s.w[0]),
        lambda x, y, penalty: (x @ y - np.clip(x @ y, -penalty / 2, penalty / 2)) / (x @ x),
        {
            "That is ridge, which never reaches zero.": (
                lambda x, y, penalty: x @ y / (x @ x + penalty)
            ),
            "A small dot product must stop at zero, and not pass through it.": (
                lambda x, y, penalty: (x @ y - np.sign(x @ y) * penalty / 2) / (x @ x)
            ),
            "Threshold at half the penalty, since the SSE's derivative has a 2.": (
                lambda x, y, penalty: (x @ y - np.clip(x @ y, -penalty, penalty)) / (x @ x)
            ),
        },
        unusual=[  # each sign, with a penalty that stops the slope at zero and one that does not
            (TALL.x, sign * TALL.y, np.round(share * abs(TALL.x @ TALL.y)))
            for sign in (1, -1)
            for share in (1.5, 3)
        ],
    ),
    "visit_odds_ratio": Number(
        0.348,
        {
            "That is the ratio of the probabilities, and not of the odds.": 0.7096,
            "That is the coefficient. Take its exponential.": -1.056,
            "That compares free care with paying. Turn it over.": 2.876,
        },
        places=3,
        label="the odds ratio",
    ),
    "visit_probability": Number(
        0.5548,
        {"Those are the odds.": 1.246, "That is the logit.": 0.22, "That is for free care.": 0.782},
        places=2,
        label="the probability for those who pay",
    ),
    "loan_odds": Number(9, {"Each year multiplies the odds.": 6}, label="(a) the odds"),
    "loan_probability": Number(
        0.9, {"Divide the odds by 1 plus the odds.": 0.111}, places=2, label="(b) the probability"
    ),
    "loan_loss": Number(
        2.302585,
        {"That is the loss for a yes.": 0.105, "Use the natural logarithm.": 1},
        places=2,
        label="(c) the cross-entropy",
    ),
    "loan_weight": Number(
        0.09,
        {"Multiply the probability by 1 less the probability.": 0.1},
        places=2,
        label="(d) the weight",
    ),
    "lasso_first": Number(
        2.5, {"Take off only half of the penalty.": 2}, places=1, label="(a) the first slope"
    ),
    "lasso_second": Number(
        -0.7,
        {"Move towards zero.": -1.7, "Keep the sign.": 0.7},
        places=1,
        label="(b) the second slope",
    ),
    "lasso_empty": Number(
        60, {"The threshold is half of the penalty.": 30}, label="(d) the penalty"
    ),
    "unit_value": Number(2, {"The hinge is of minus x.": 0}, label="(a) the unit's value"),
    "unit_coefficient": Number(
        3, {"Take off the intercept first.": 3.333}, label="(b) the coefficient"
    ),
    "network_prediction": Number(
        3, {"Only the second unit is on there.": -2}, label="(c) the prediction"
    ),
}
