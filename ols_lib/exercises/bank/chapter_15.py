"""Chapter 15: Curves."""

import numpy as np

from ols_lib.exercises.checker import TALL, WIDE, Exercise, Function, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array
from ols_lib.solvers import design_matrix


def _freedom(A: Array, penalties: Array) -> float:
    return float(np.trace(np.linalg.solve(A.T @ A + np.diag(penalties), A.T @ A)))


def _wave(angle: Array, y: Array, *shapes: Function) -> Array:
    A = design_matrix(np.column_stack([shape(angle) for shape in shapes]))
    return y - residuals(A, y)


EXERCISES = {
    "last_slope": Number(
        -0.5,
        {
            "A hinge's coefficient is a change of slope.": 0.5,
            "Both hinges are on.": -1,
            "That is only the change of slope at the last knot.": -1.5,
        },
        places=1,
    ),
    "hinge_columns": Exercise(
        lambda s: (s.x, s.b),
        lambda x, knots: np.maximum(x[:, None] - knots, 0),
        {
            "A hinge is zero to the left of its knot.": lambda x, knots: x[:, None] - knots,
            "Those columns jump at the knot. Subtract it from x.": (
                lambda x, knots: x[:, None] * (x[:, None] > knots)
            ),
        },
    ),
    "effective_df": Exercise(
        lambda s: (s.A, np.append(0, 10 * abs(s.b[1:]))),
        _freedom,
        {
            "That counts the columns. The penalties have no effect.": lambda A, _: A.shape[1],
            "That is what is left for the residuals.": lambda A, p: len(A) - _freedom(A, p),
            "That adds the penalties to every row. np.diag puts them on the diagonal.": (
                lambda A, p: np.trace(np.linalg.solve(A.T @ A + p, A.T @ A))
            ),
        },
        unusual=[(WIDE.A, 10 * abs(WIDE.b)), (TALL.X, TALL.w[:3])],
    ),
    "season": Exercise(
        lambda s: (s.x, s.y, 6 + s.w[0]),
        lambda t, y, period: _wave(2 * np.pi * t / period, y, np.cos, np.sin),
        {
            "This wave must pass its mean level at t = 0. Let the fit choose when it peaks.": (
                lambda t, y, period: _wave(2 * np.pi * t / period, y, np.sin)
            ),
            "A cosine alone must peak at t = 0. Let the fit choose when it peaks.": (
                lambda t, y, period: _wave(2 * np.pi * t / period, y, np.cos)
            ),
            "A full turn is 2 * pi.": lambda t, y, period: _wave(t / period, y, np.cos, np.sin),
        },
    ),
    "wave_height": Number(5, {"The two waves peak at different times.": 7, "Take the root.": 25}),
    "sea_amplitude": Number(
        2.77,
        {
            "That is from trough to peak. Halve it.": 5.54,
            "Add the squares, and take the root.": 3.78,
        },
        places=2,
        label="the amplitude",
    ),
    "sea_peak": Number(
        2.01,
        {
            "That is the phase in radians. Turn it into months.": 1.05,
            "The sine's coefficient comes first in arctan2.": 0.99,
            "January is month 0.": 3.01,
        },
        places=2,
        label="the month number of the peak",
    ),
    "height_at_two": Number(
        90, {"A hinge is zero until its knot is passed.": 174}, label="(a) the height at 2"
    ),
    "height_at_ten": Number(
        138,
        {"The second hinge is still zero.": 174, "The first hinge is x - 2, not x.": 110},
        label="(b) the height at 10",
    ),
    "growth_at_ten": Number(6, {"That is the change of slope.": -14}, label="(c) the growth at 10"),
    "first_second_difference": Number(
        2, {"That is a first difference.": 1}, label="(a) the second difference"
    ),
    "penalised_loss": Number(
        15,
        {"Multiply the penalty by lambda.": 27, "Add the SSE.": 12},
        label="(b) the penalised loss",
    ),
    "tying_penalty": Number(
        0.25, {"Divide the gap in SSE by the sum of squares.": 4}, places=2, label="(d) the penalty"
    ),
    "greatest_depth": Number(
        9, {"That is the amplitude. Add the mean level.": 2}, label="(a) the greatest depth"
    ),
    "high_water": Number(
        3, {"The sine peaks a quarter of a turn after the start.": 6}, label="(b) the hour"
    ),
    "tide_coefficients": Number(
        8, {"Each harmonic has two columns.": 6}, label="(c) the number of coefficients"
    ),
}
