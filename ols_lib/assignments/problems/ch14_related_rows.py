"""Chapter 14: Rows that are not independent."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def village_wells(dice: Dice) -> Problem:
    village = np.repeat(list("ABCDEF"), 4)
    km = dice.noisy(np.repeat(dice.rising(1, 10, 6, 1), 4), 0.2, 1)
    shared = np.repeat(dice.noisy(np.zeros(6), 5, 3), 4)
    nitrate = dice.noisy(75 - dice.number(3, 5, 1) * km + shared, 1.5, 1)
    plain, Sxx = regress(nitrate, km), 24 * km.var()
    scores = ((km - km.mean()) * plain.residuals).reshape(6, 4).sum(axis=1)
    clustered = np.sqrt(6 / 5 * 23 / 22 * scores @ scores) / Sxx
    others = [village != name for name in "ABCDEF"]
    changes = np.array([regress(nitrate[k], km[k]).coef[1] for k in others]) - plain.coef[1]
    return Problem(
        "Wells in six villages",
        "A hydrologist measures the nitrate, in mg/L, in four wells in each of G = 6 villages. "
        "She fits a line, with an intercept, to predict it from a well's distance to a pig farm, "
        "in km. The wells of one village share their soil, so their errors are related.",
        {"village": village, "distance": km, "nitrate": nitrate},
        [
            Part(
                "What is the slope's standard error, clustered by village? Multiply the "
                "sandwich's variance by the usual correction, G/(G − 1) × (n − 1)/(n − p).",
                clustered,
                f"The villages' totals of the centred distance times e are {show(scores)}. Divide "
                f"their sum of squares by the square of Sxx = {show(Sxx)}, multiply by "
                "6/5 × 23/22, and take the root.",
                ("treating the wells as independent", plain.se[1]),
            ),
            Part(
                "What is the slope's jackknife standard error, over the villages? Measure each "
                "change from the slope of the whole table, and use the factor (G − 1)/G.",
                np.sqrt(5 / 6 * changes @ changes),
                f"Leaving out each village changes the slope by {show(changes)}. Take the root of "
                "5/6 of their sum of squares.",
                ("giving the plain clustered error", clustered),
            ),
        ],
        fits_story=clustered > plain.se[1],
    )


def cafe_prices(dice: Dice) -> Problem:
    cafe = np.repeat(list("ABCD"), 4)
    fashion = np.repeat(dice.rising(0, 2, 4, 2), 4)
    price = dice.noisy(2.5 + fashion, 0.3, 2)
    cups = dice.noisy(400 + 150 * fashion - dice.number(40, 80) * price, 8)
    fit = regress(cups, price, *(cafe == name for name in "BCD"))
    within = price - np.repeat(price.reshape(4, 4).mean(axis=1), 4)
    return Problem(
        "Four cafés try four prices",
        "Four cafés each try four prices for a coffee, in euros, and count the cups sold in a "
        "day. The fashionable ones both charge more and sell more. Fit the cups to the price, "
        "with a fixed effect for each café.",
        {"cafe": cafe, "price": price, "cups": cups},
        [
            Part(
                "What is the slope of the price?",
                fit.coef[1],
                "Take each café's means out of both columns. Then "
                f"Sxy / Sxx = {show(within @ cups)} / {show(within @ within)}.",
                ("pooling the cafés, with one intercept", regress(cups, price).coef[1]),
                others=[
                    np.mean([regress(cups[cafe == c], price[cafe == c]).coef[1] for c in "ABCD"])
                ],
            ),
            Part(
                "What is the slope's classical standard error, with no clustering?",
                fit.se[1],
                f"The SSE is {show(fit.sse)}, with 16 − 4 − 1 = 11 degrees of freedom. Divide the "
                f"error variance by Sxx = {show(within @ within)}, and take the root.",
                ("not counting the means that were taken out", fit.se[1] * np.sqrt(11 / 14)),
            ),
        ],
    )


PROBLEMS = {"14.1": village_wells, "14.2": cafe_prices}
