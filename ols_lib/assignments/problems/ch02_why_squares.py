"""Chapter 2: Why squares."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    show,
)


def wind_forecasts(dice: Dice) -> Problem:
    forecast = dice.numbers(40, 160, 7, 1)
    output = dice.noisy(forecast, dice.number(4, 12), 1)
    e = output - forecast
    return Problem(
        "A wind farm's forecasts",
        "A wind farm sells each day's energy in advance, from a forecast. The table has one "
        "week's forecasts and actual outputs, in MWh.",
        {"forecast": forecast, "output": output},
        [
            Part(
                "What is the root mean squared error (RMSE) of the forecasts?",
                np.sqrt(np.mean(e**2)),
                f"The residuals are {show(e)}. Divide their SSE, {show(e @ e)}, by 7, and take "
                "the root.",
                ("taking the root of the SSE", np.sqrt(e @ e)),
                "MWh",
            ),
            Part(
                "What is the mean absolute error (MAE) of the forecasts?",
                np.abs(e).mean(),
                f"The absolute residuals add up to {show(np.abs(e).sum())}. Divide by 7.",
                ("letting the signs cancel", abs(e.mean())),
                "MWh",
            ),
        ],
    )


def delivery_times(dice: Dice) -> Problem:
    minutes = dice.noisy(np.full(7, dice.number(20, 55)), 4, 1)
    minutes[int(dice.number(0, 6))] = dice.number(90, 160, 1)
    mean, median = float(minutes.mean()), float(np.median(minutes))
    return Problem(
        "One time for every delivery",
        "A bakery wants to quote a single delivery time, c, to all its customers. Here are the "
        "times of seven deliveries, in minutes. On one of them the van broke down.",
        {"minutes": minutes},
        [
            Part(
                "Which c makes the sum of the absolute errors smallest?",
                median,
                f"It is the median: the middle one of {show(np.sort(minutes))}.",
                ("taking the mean", mean),
                "minutes",
            ),
            Part(
                "What is the smallest sum of squared errors (SSE) that any c can reach?",
                np.sum((minutes - mean) ** 2),
                f"The best c is the mean, {show(mean)}. Add up the squared distances from it.",
                ("measuring from the median", np.sum((minutes - median) ** 2)),
            ),
        ],
    )


PROBLEMS = {"2.1": wind_forecasts, "2.2": delivery_times}
