"""Chapter 1: Linear regression and the hyperplane."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    show,
)


def taxi_fares(dice: Dice) -> Problem:
    # The longest wait goes with the middle distance, so the three trips always fix a plane.
    km, wait = dice.rising(2, 17, 3, 1), dice.rising(1, 19, 3)[[1, 2, 0]]
    tariff = [dice.number(2, 6, 1), dice.number(1.1, 2.9, 1), dice.number(0.2, 0.9, 1)]
    fare = dice.noisy(design(km, wait) @ tariff, 0.2, 2)
    new_km, new_wait = dice.number(5, 14, 1), dice.number(3, 12)
    b = np.linalg.solve(design(km, wait), fare)
    metered = b[1] * new_km + b[2] * new_wait
    return Problem(
        "Three taxi receipts",
        "A taxi firm does not publish its tariff, but you have three receipts. Find the plane "
        "ŷ = C + k₁x₁ + k₂x₂ that passes through all three, where y is the fare in euros, x₁ the "
        "distance in km and x₂ the waiting time in minutes.",
        {"distance": km, "waiting": wait, "fare": fare},
        [
            Part(
                "What is k₁, the price of a kilometre?",
                b[1],
                f"Three equations in three unknowns give (C, k₁, k₂) = {show(b)}.",
                ("ignoring the waiting time", (fare[1] - fare[0]) / (km[1] - km[0])),
            ),
            Part(
                f"What fare does the plane predict for {new_km} km with {new_wait} minutes of "
                "waiting?",
                b[0] + metered,
                f"{show(b[0])} + {show(b[1])} × {new_km} + {show(b[2])} × {new_wait}.",
                ("leaving out the intercept", metered),
                "euros",
            ),
        ],
    )


def stopping_distances(dice: Dice) -> Problem:
    C, k1, k2 = dice.number(0.5, 2, 1), dice.number(0.15, 0.3, 2), dice.number(0.004, 0.008, 4)
    speed = dice.rising(30, 120, 5)
    predicted = C + k1 * speed + k2 * speed**2
    distance = dice.noisy(predicted, 1.2, 1)
    slow, fast = speed[1], speed[4]
    return Problem(
        "Stopping a car",
        f"A road engineer predicts a car's stopping distance, in metres, by ŷ = {C} + {k1}v + "
        f"{k2}v², where v is the speed in km/h. This is a linear model with the two features v "
        "and v². The table has five trials on a test track.",
        {"speed": speed, "distance": distance},
        [
            Part(
                f"What is the residual of the trial at {speed[3]:.0f} km/h, with its sign?",
                distance[3] - predicted[3],
                f"e = y − ŷ = {distance[3]} − {show(predicted[3])}.",
                ("taking ŷ − y", predicted[3] - distance[3]),
                "m",
            ),
            Part(
                f"By how much does the prediction grow from {slow:.0f} to {fast:.0f} km/h?",
                predicted[4] - predicted[1],
                f"The two predictions are {show(predicted[1])} and {show(predicted[4])}.",
                ("squaring the change in speed", k1 * (fast - slow) + k2 * (fast - slow) ** 2),
                "m",
            ),
        ],
    )


PROBLEMS = {"1.1": taxi_fares, "1.2": stopping_distances}
