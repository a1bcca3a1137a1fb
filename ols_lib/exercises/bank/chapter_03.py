"""Chapter 3: Differentiating the sum with sympy."""

from ols_lib.exercises.checker import Exercise, least_squares
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array
from ols_lib.solvers import design_matrix


def _partials(x: Array, y: Array, C: float, k: float) -> Array:
    return -2 * design_matrix(x).T @ (y - C - k * x)


EXERCISES = {
    "line_from_sums": Exercise(
        lambda s: (s.x, s.y),
        lambda x, y: least_squares(design_matrix(x), y),
        {"Return C first, then k.": lambda x, y: least_squares(design_matrix(x), y)[::-1]},
    ),
    "partials": Exercise(
        lambda s: (s.x, s.y, *s.b[:2]),
        _partials,
        {
            "That is for the MSE. S is the sum.": lambda x, y, C, k: _partials(x, y, C, k) / len(y),
            "The residual has lost its intercept.": lambda x, y, C, k: _partials(x, y, 0, k),
        },
    ),
    "slope_through_origin": Number(
        1.4,
        {"That is the plain average of the slopes.": 2, "The weights are x squared, not x.": 5 / 3},
        places=2,
    ),
}
