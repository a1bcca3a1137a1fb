"""Chapter 18: Measurements."""

import numpy as np

from ols_lib import solvers
from ols_lib.exercises.checker import TALL, Exercise, least_squares, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _chi_square(A: Array, y: Array, sigma: Array) -> float:
    return float(np.sum(residuals(A / sigma[:, None], y / sigma) ** 2))


def _growth_step(x: Array, y: Array, b: Array, inner: float) -> Array:
    """`inner` is the factor that the chain rule takes from b[0]."""
    grown = np.exp(b[1] * x)
    return least_squares(np.column_stack([grown, inner * x * grown]), y - b[0] * grown)


def _directions(beacons: Array, place: Array) -> Array:
    away = place - beacons
    return np.asarray(away / np.linalg.norm(away, axis=1, keepdims=True))


def _dilution(J: Array) -> float:
    """Of the position, whose two columns come last."""
    return float(np.linalg.norm(np.linalg.pinv(J)[-2:]))


EXERCISES = {
    "chi_square": Exercise(
        lambda s: (s.A, s.y, s.w / 4),
        _chi_square,
        {
            "The fit itself must use the error bars too.": (
                lambda A, y, sigma: np.sum((residuals(A, y) / sigma) ** 2)
            ),
            "That is the reduced chi-squared. Do not divide by the degrees of freedom.": (
                lambda A, y, sigma: _chi_square(A, y, sigma) / (len(y) - A.shape[1])
            ),
            "Divide each row by sigma, and not by its square.": (
                lambda A, y, sigma: _chi_square(A, y, sigma**2)
            ),
        },
        unusual=[(TALL.X, TALL.y, TALL.w)],
    ),
    "spring_error": Number(
        0.3,
        {
            "That is the variance. Take its root.": 0.09,
            "That is the load. Give the standard error there.": 4,
            "The covariance is missing.": 0.64,
            "The covariance counts twice.": 0.21**0.5,
        },
        places=2,
    ),
    "growth_step": Exercise(
        lambda s: (s.x, s.y, s.b[:2] / [1, 500]),
        lambda x, y, b: b + _growth_step(x, y, b, b[0]),
        {
            "That is the step. Add it to b.": lambda x, y, b: _growth_step(x, y, b, b[0]),
            "The derivative in b[1] has lost its factor b[0].": (
                lambda x, y, b: b + _growth_step(x, y, b, 1)
            ),
        },
    ),
    "clock_dilution": Exercise(
        lambda s: (np.column_stack([s.x, s.y]), s.b[:2] + 0.05),
        lambda beacons, place: _dilution(solvers.design_matrix(_directions(beacons, place))),
        {
            "That is for a perfect clock. Give its error a column.": (
                lambda beacons, place: _dilution(_directions(beacons, place))
            ),
            "Add the variances of the two coordinates only, and not the clock's.": (
                lambda beacons, place: np.linalg.norm(
                    np.linalg.pinv(solvers.design_matrix(_directions(beacons, place)))
                )
            ),
            "Each direction must be a unit vector.": (
                lambda beacons, place: _dilution(solvers.design_matrix(place - beacons))
            ),
        },
    ),
    "gravity_mean": Number(
        78.629,
        {
            "Weight each series by one over its variance.": 78.384,
            "That pools all the readings.": 78.889,
        },
        places=1,
        label="the weighted mean",
    ),
    "gravity_error": Number(
        1.028,
        {
            "That trusts the bars. Rescale it.": 0.59,
            "Multiply by the root of the reduced chi-squared.": 1.792,
        },
        places=2,
        label="its standard error",
    ),
}
