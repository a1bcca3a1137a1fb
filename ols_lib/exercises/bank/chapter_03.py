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
    "revision_sxx": Number(5, {"Measure x from its mean.": 14}, label="(a) the value of Sxx"),
    "revision_slope": Number(
        2.2,
        {"Divide Sxy by Sxx, in that order.": 0.4545, "That is Sxy.": 11},
        places=1,
        label="(b) the slope",
    ),
    "revision_intercept": Number(
        0.7, {"Subtract k times the mean of x.": 7.3}, places=1, label="(c) the intercept"
    ),
    "totals_side": Number(
        46, {"The second equation has x times y on its right.": 20}, label="(a) the right-hand side"
    ),
    "totals_slope": Number(
        1.5, {"That line has no intercept.": 2.3}, places=1, label="(b) the slope"
    ),
    "totals_intercept": Number(2, {"That is the mean of y.": 5}, label="(c) the intercept"),
    "trial_sse": Number(9, {"Square the residuals.": 3}, label="(a) the SSE"),
    "trial_by_intercept": Number(
        -6,
        {"The chain rule brings a minus sign.": 6, "The chain rule brings a factor of 2.": -3},
        label="(b) the derivative by C",
    ),
    "trial_by_slope": Number(
        -12, {"The chain rule brings a minus sign.": 12}, label="(c) the derivative by k"
    ),
}
