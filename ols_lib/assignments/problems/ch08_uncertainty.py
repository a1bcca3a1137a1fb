"""Chapter 8: How sure are we? Statistical inference."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def blood_pressure(dice: Dice) -> Problem:
    dose = dice.rising(5, 50, 9)
    fall = dice.noisy(6 + dice.number(0.3, 0.6, 2) * dose, dice.number(1, 2.5, 1), 1)
    fit = regress(fall, dose)
    se, half = fit.se[1], np.ptp(fit.conf_int()[1]) / 2
    return Problem(
        "A dose and its response",
        "Nine patients are given different doses of a drug, in mg, and the fall in their blood "
        "pressure is recorded, in mmHg. Fit a line with an intercept, to predict the fall. Take "
        "the errors to be independent and normal, with one unknown variance.",
        {"dose": dose, "fall": fall},
        [
            Part(
                "What is the standard error of the slope?",
                se,
                f"The error variance is SSE / (n − p) = {show(fit.sse)} / 7. Divide it by "
                f"Sxx = {show(9 * dose.var())}, and take the root.",
                ("dividing the SSE by n", se * np.sqrt(7 / 9)),
            ),
            Part(
                "What is half the width of the 95% confidence interval for the slope?",
                half,
                f"t × {show(se)}, where t = {show(half / se)} for 7 degrees of freedom.",
                ("using the normal distribution's 1.96", 1.96 * se),
            ),
        ],
    )


def timber(dice: Dice) -> Problem:
    girth, height = dice.rising(70, 160, 12), dice.numbers(18, 28, 12, 1)
    volume = dice.noisy(12 * girth + 40 * height - 1200, dice.number(25, 60))
    new = [dice.number(90, 140), dice.number(20, 26, 1)]
    fit = regress(volume, girth, height)
    band = np.ptp(fit.predict_interval([new])) / 2
    of_mean = np.ptp(fit.predict_interval([new], kind="confidence")) / 2
    variance = fit.residual_sd**2 + np.array([1, *new]) @ fit.cov @ [1, *new]
    return Problem(
        "The timber in a tree",
        "A forester has felled twelve pines. She fits their volume, in litres, to their girth, in "
        "cm, and their height, in m, with an intercept. Take the errors to be independent and "
        "normal, with one unknown variance.",
        {"girth": girth, "height": height, "volume": volume},
        [
            Part(
                "What is the residual standard deviation?",
                fit.residual_sd,
                f"b = {show(fit.coef)}. Take the root of SSE / (n − p) = {show(fit.sse)} / 9.",
                ("dividing the SSE by n", np.sqrt(fit.sse / 12)),
                "litres",
            ),
            Part(
                f"A standing pine has a girth of {new[0]} cm and a height of {new[1]} m. She wants "
                "a 95% interval for the volume of this one tree. What is half its width?",
                band,
                f"The variance in predicting one new row is {show(variance)}. Multiply its root "
                f"by t = {show(band / np.sqrt(variance))}, for 9 degrees of freedom.",
                ("giving the confidence interval for the mean", of_mean),
                "litres",
            ),
        ],
    )


PROBLEMS = {"8.1": blood_pressure, "8.2": timber}
