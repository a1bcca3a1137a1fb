"""Chapter 10: Overfitting and regularisation."""

import numpy as np

from ols_lib.exercises.checker import WIDE, Exercise, least_squares, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _hat(A: Array) -> Array:
    return A @ np.linalg.pinv(A)


def _loo_mse(A: Array, y: Array) -> float:
    return float(np.mean((residuals(A, y) / (1 - np.diag(_hat(A)))) ** 2))


def _ridge(A: Array, y: Array, penalties: Array) -> Array:
    return least_squares(A.T @ A + np.diag(penalties), A.T @ y)


def _slopes_only(A: Array) -> Array:
    return np.append(0.0, np.ones(A.shape[1] - 1))


EXERCISES = {
    "ridge": Exercise(
        lambda s: (s.A, s.y, s.w[0]),
        lambda A, y, penalty: _ridge(A, y, penalty * _slopes_only(A)),
        {
            "The intercept should not be penalised.": (
                lambda A, y, penalty: _ridge(A, y, np.full(A.shape[1], penalty))
            ),
            "The penalty has no effect.": lambda A, y, penalty: least_squares(A, y),
        },
        unusual=[(WIDE.A, WIDE.y, 0.5)],
    ),
    "loo_mse": Exercise(
        lambda s: (s.A, s.y),
        _loo_mse,
        {
            "That is the RMSE. Leave out the root.": lambda A, y: np.sqrt(_loo_mse(A, y)),
            "That is the training error.": lambda A, y: np.mean(residuals(A, y) ** 2),
            "Divide by 1 - h before squaring.": (
                lambda A, y: np.mean(residuals(A, y) ** 2 / (1 - np.diag(_hat(A))))
            ),
        },
    ),
    "best_shrinkage": Number(0.8, {"The true value must be squared.": 2 / 3}, places=2),
    "office_rmse": Number(
        1.654,
        {"That is the training RMSE.": 1.478, "Take the root.": 2.735},
        places=2,
        label="the office's RMSE",
    ),
    "consultant_rmse": Number(
        1.733,
        {"That is the training RMSE.": 1.231, "Take the root.": 3.002},
        places=2,
        label="the consultant's RMSE",
    ),
    "model_bias": Number(
        -3, {"It is the mean prediction less the truth.": 3}, label="(a) the bias"
    ),
    "model_variance": Number(
        2,
        {
            "The three are all the cases there are, so divide by 3.": 3,
            "Measure from their own mean, not from the truth.": 11,
        },
        label="(b) the variance",
    ),
    "expected_miss": Number(
        15,
        {"Add the variance of the new noise.": 11, "Square the noise's standard deviation.": 13},
        label="(c) the expected squared miss",
    ),
    "second_training": Number(
        4, {"Divide the SSE by the number of rows.": 16}, label="(a) the training MSE"
    ),
    "first_left_out": Number(
        16,
        {"Divide each residual by 1 - h before you square it.": 12},
        label="(b) the first leave-one-out MSE",
    ),
    "second_left_out": Number(
        64,
        {"Divide each residual by 1 - h before you square it.": 16},
        label="(c) the second leave-one-out MSE",
    ),
    "ridge_slope": Number(1, {"That is least squares.": 2.2}, label="(a) the slope"),
    "ridge_intercept": Number(
        2.5,
        {"The line still passes through the two means.": 0.7},
        places=1,
        label="(b) the intercept",
    ),
    "halving_penalty": Number(
        5, {"That is the new denominator. Take off Sxx.": 10}, label="(c) the penalty"
    ),
}
