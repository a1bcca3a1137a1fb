"""Chapter 17: Time series."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def fuel_prices(dice: Dice) -> Problem:
    crude_steps = dice.noisy(np.zeros(18), 2, 1)
    pump_steps = dice.noisy(dice.number(0.6, 1.1, 2) * crude_steps, 1, 1)
    crude, pump = (80 + crude_steps.cumsum()).round(1), (160 + pump_steps.cumsum()).round(1)
    levels, changes = regress(pump, crude), regress(np.diff(pump), np.diff(crude))
    jumps = float(np.sum(np.diff(levels.residuals) ** 2))
    return Problem(
        "Crude oil and the pump",
        "An economist has eighteen weeks of the price of crude oil, in dollars a barrel, and of "
        "petrol at the pump, in cents a litre. Both wander like random walks. Every fit here has "
        "an intercept, and petrol is the response.",
        {"week": np.arange(1, 19), "crude": crude, "petrol": pump},
        [
            Part(
                "Fit the price of petrol to the price of crude, as they stand. What is the "
                "Durbin–Watson statistic of that fit?",
                jumps / levels.sse,
                f"The squared changes of the residuals add up to {show(jumps)}. Divide by the "
                f"SSE, {show(levels.sse)}.",
                (
                    "using the prices in place of the residuals",
                    np.sum(np.diff(pump) ** 2) / (18 * pump.var()),
                ),
            ),
            Part(
                "Difference both series, and fit each week's change in petrol to the same week's "
                "change in crude. What is the slope?",
                changes.coef[1],
                f"The 17 changes give (C, k) = {show(changes.coef)}.",
                ("fitting the levels", levels.coef[1]),
                others=[regress(np.diff(pump), np.diff(crude), intercept=False).coef[0]],
            ),
        ],
        fits_story=jumps / levels.sse < 1,  # so short a random walk can pass for noise
    )


def reservoir(dice: Dice) -> Problem:
    # Twenty weeks show the memory surely only if they start far from the usual level.
    memory, levels = dice.number(0.7, 0.87, 2), [dice.number(120, 220)]
    for shock in dice.noisy(np.zeros(19), 8):
        levels.append(round(memory * levels[-1] + shock))
    y = np.array(levels)
    C, k = regress(y[1:], y[:-1]).coef
    one = C + k * y[-1]
    two = C + k * one
    return Problem(
        "The level of a reservoir",
        "A water company records a reservoir's level for twenty weeks after a flood, in cm above "
        "its usual mark. Fit an autoregression of order 1 by least squares: predict each week from "
        "the one before, with an intercept, on the 19 pairs.",
        {"week": np.arange(1, 21), "level": y},
        [
            Part(
                "What is the coefficient of the previous week's level?",
                k,
                f"Regress weeks 2 to 20 on weeks 1 to 19: (C, k) = {show([C, k])}.",
                ("predicting each week from the one after", regress(y[:-1], y[1:]).coef[1]),
                others=[regress(y[1:], y[:-1], intercept=False).coef[0]],
            ),
            Part(
                "What is the forecast for week 23?",
                C + k * two,
                f"Feed each forecast back in. Weeks 21 and 22 get {show(one)} and {show(two)}.",
                ("forecasting only one step", one),
                "cm",
                others=[two, C + k * (C + k * two)],
            ),
        ],
    )


PROBLEMS = {"17.1": fuel_prices, "17.2": reservoir}
