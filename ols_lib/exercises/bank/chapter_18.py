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
    "labs_mean": Number(
        13.6,
        {"The weights go by the squares of the bars.": 14.286, "That is the plain mean.": 15},
        places=1,
        label="(a) the weighted mean",
    ),
    "labs_error": Number(2.4, {"Take the square root.": 5.76}, places=1, label="(b) its error"),
    "labs_chi_square": Number(
        4, {"Square each residual over its bar.": 2.8}, label="(c) chi-squared"
    ),
    "mass_percent": Number(
        4, {"That is the error in grams.": 2.56}, label="(a) the mass's error, in percent"
    ),
    "density_percent": Number(
        5,
        {"Add them in quadrature.": 7, "Multiply the side's relative error by its power.": 4.123},
        label="(b) the density's error, in percent",
    ),
    "density_error": Number(
        0.4,
        {"That is the relative error. Multiply by the density.": 0.05},
        places=1,
        label="(c) the density's error",
    ),
    "lead_amount": Number(6, {"Take off the intercept first.": 6.4}, label="(a) the amount"),
    "lead_error": Number(
        0.173205,
        {"Divide by the slope.": 0.866, "Add the line's own error.": 0.1414},
        places=2,
        label="(b) the standard error",
    ),
    "lead_limit": Number(
        0.6,
        {"That is in units of the reading. Divide by the slope.": 3},
        places=1,
        label="(c) the detection limit",
    ),
    "jacobian_entry": Number(-4, {"The derivative of 1/b is negative.": 4}, label="(a) the entry"),
    "after_newton": Number(
        0.7,
        {"That is the step. Add it to the guess.": -0.3, "Mind the Jacobian's sign.": 1.3},
        places=1,
        label="(b) the new guess",
    ),
    "both_bars": Number(0.5, {"Add in quadrature.": 0.7}, places=1, label="(c) the bar"),
}
