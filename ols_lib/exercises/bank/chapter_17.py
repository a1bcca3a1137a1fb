"""Chapter 17: Time series."""

import numpy as np

from ols_lib.exercises.checker import Exercise, residuals
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _forecast(b: Array, past: Array, steps: int, order: int = -1) -> Array:
    values = list(past)
    for _ in range(steps):
        values.append(b[0] + b[1:] @ values[1 - len(b) :][::order])
    return np.array(values[len(past) :])


def _bartlett(n: int, width: int) -> Array:
    apart = abs(np.arange(n)[:, None] - np.arange(n))
    return np.asarray(np.maximum(1 - apart / width, 0))


def _sandwich_se(A: Array, y: Array, K: Array) -> Array:
    contributions = np.linalg.pinv(A) * residuals(A, y)
    return np.asarray(np.sqrt(np.diag(contributions @ K @ contributions.T)))


EXERCISES = {
    "long_run_level": Number(
        50,
        {
            "Both lags take the same value, so both slopes count.": -37.5,
            "That is the intercept.": 15,
        },
    ),
    "three_steps_sd": Number(
        7.16,
        {
            "That is a random walk's. Here the earlier shocks have faded.": 8.66,
            "Add the variances, and not the standard deviations.": 12.2,
            "That is the variance. Take its root.": 51.24,
            "Square each weight.": 7.81,
            "That is for a year ahead. Give the one for three days.": 8.33,
            "That counts four shocks, and only three are still to come.": 7.60,
        },
        places=2,
    ),
    "forecast": Exercise(
        lambda s: (np.append(s.b[0], s.b[1:] / 10), s.y, s.count(12)),
        _forecast,
        {
            "b[1] goes with the latest value, not the oldest.": (
                lambda b, past, steps: _forecast(b, past, steps, order=1)
            ),
            "Each forecast must join the past, for the next one to use.": (
                lambda b, past, steps: _forecast(b, past, 1).repeat(steps)
            ),
            "Return only the new values, without the past.": (
                lambda b, past, steps: np.append(past, _forecast(b, past, steps))
            ),
        },
    ),
    "newey_west_se": Exercise(
        lambda s: (s.A, s.y, s.count(len(s.y) // 2)),
        lambda A, y, L: _sandwich_se(A, y, _bartlett(len(y), L + 1)),
        {
            "Those are variances. Take their roots.": (
                lambda A, y, L: _sandwich_se(A, y, _bartlett(len(y), L + 1)) ** 2
            ),
            "The weights divide by L + 1, so that lag L still counts.": (
                lambda A, y, L: _sandwich_se(A, y, _bartlett(len(y), L))
            ),
            "Each pair of different rows counts twice, once in each order.": (
                lambda A, y, L: _sandwich_se(A, y, np.triu(_bartlett(len(y), L + 1)))
            ),
            "That is HC0. Add the pairs of rows that are 1 to L apart.": (
                lambda A, y, L: _sandwich_se(A, y, np.eye(len(y)))
            ),
        },
    ),
    "nile_trend_se": Number(
        0.696,
        {"That is the classical standard error. Pass lags=4.": 0.522},
        places=2,
        label="the standard error of the trend",
    ),
    "nile_trend_after_step": Number(
        0.716,
        {
            "That is the slope without the dummy.": -2.714,
            "That is the size of the step.": -283.6,
            "The dummy should be 1 in 1899 too.": 0.512,
        },
        places=2,
        label="the trend with the dummy in the model",
    ),
    "first_autocorrelation": Number(
        0.61111,
        {"Divide by the sum of the squares.": 11},
        places=2,
        label="(a) the autocorrelation",
    ),
    "watson_by_rule": Number(
        0.77778, {"Take off twice r1.": 1.389}, places=2, label="(b) the statistic"
    ),
    "runs_newey_west": Number(
        0.89753,
        {
            "That is the robust one. Add the neighbours' products.": 0.7071,
            "The neighbours have the weight of a half.": 1.054,
        },
        places=2,
        label="(c) the standard error",
    ),
    "river_tomorrow": Number(60, {"Add the intercept.": 40}, label="(a) tomorrow's level"),
    "river_day_after": Number(
        50, {"Feed in tomorrow's forecast.": 60}, label="(b) the level in two days"
    ),
    "river_variance": Number(
        20,
        {"Square the share that survives.": 24, "There are two unknown shocks.": 16},
        label="(c) the variance",
    ),
    "summer_forecast": Number(
        86,
        {"The coming summer is t = 10.": 84, "The lag is the winter just past.": 94},
        label="(a) the summer's forecast",
    ),
    "winter_forecast": Number(
        71, {"Feed in the summer's forecast.": 58}, label="(b) the winter's forecast"
    ),
    "naive_rmse": Number(7, {"Take the square root.": 49}, label="(c) the naive RMSE"),
}
