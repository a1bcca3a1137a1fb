"""Chapter 9: When the model is wrong: diagnostics."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    leverages,
    regress,
    show,
)


def flagship_shop(dice: Dice) -> Problem:
    floor = np.append(dice.rising(80, 300, 7), dice.number(380, 620))
    sales = dice.noisy(20 + 0.4 * floor, 6)
    sales[-1] = round(sales[-1] * dice.number(0.62, 0.78, 2))
    fit = regress(sales, floor)
    e, h = fit.residuals[-1], leverages(design(floor))[-1]
    scaled = e / (fit.residual_sd * np.sqrt(1 - h))
    return Problem(
        "The flagship shop",
        "A chain fits a line, with an intercept, to predict a shop's weekly sales, in thousands "
        "of euros, from its floor area, in m². The last row is its flagship, which is much larger "
        "than the rest.",
        {"floor": floor, "sales": sales},
        [
            Part(
                "What is the flagship's leverage?",
                h,
                f"h = 1/8 + ({floor[-1]:.0f} − {show(floor.mean())})² / {show(8 * floor.var())}.",
                ("leaving out the 1/n", h - 1 / 8),
            ),
            Part(
                "What is the flagship's leave-one-out residual, with its sign?",
                e / (1 - h),
                f"e / (1 − h), with e = {show(e)} and h = {show(h)}.",
                ("giving the ordinary residual", e),
            ),
            Part(
                "What is the flagship's Cook's distance?",
                scaled**2 * h / (2 * (1 - h)),
                f"The standardised residual is {show(scaled)}. Multiply its square by "
                "h / (p(1 − h)), with p = 2.",
                ("not counting the intercept in p", scaled**2 * h / (1 - h)),
            ),
        ],
    )


def fish_ponds(dice: Dice) -> Problem:
    feed, count = dice.rising(2, 12, 9, 1), dice.numbers(2, 40, 9)
    mass = dice.noisy(200 + dice.number(12, 30) * feed, 90 / np.sqrt(count))
    weighted = regress(mass, feed, weights=count)
    plain, robust = regress(mass, feed), regress(mass, feed, errors="HC3")
    return Problem(
        "Nine fish ponds",
        "A fish farm gives each pond a different daily feed, in kg. It nets some fish from each, "
        "and records how many and their mean mass, in g. Single fish vary equally in every pond, "
        "so the variance of a mean is inversely proportional to the number netted. The model is a "
        "line with an intercept, which predicts the mean mass from the feed.",
        {"feed": feed, "netted": count, "mass": mass},
        [
            Part(
                "What is the slope by weighted least squares, with the weights that these "
                "variances call for?",
                weighted.coef[1],
                f"Each weight is the number netted. AᵀWAb = AᵀWy gives b = {show(weighted.coef)}.",
                (
                    "multiplying the rows by the weights, and not by their roots",
                    regress(mass, feed, weights=count**2).coef[1],
                ),
                others=[plain.coef[1], regress(mass, feed, weights=np.sqrt(count)).coef[1]],
            ),
            Part(
                "For the ordinary fit, with no weights, what is the slope's HC3 standard error?",
                robust.se[1],
                "The leave-one-out residuals are "
                f"{show(plain.residuals / (1 - leverages(design(feed))))}. Their squares stand "
                "for the variances in A⁺ Var(ε) (A⁺)ᵀ.",
                ("giving the classical standard error", plain.se[1]),
                others=[regress(mass, feed, errors=kind).se[1] for kind in ("HC0", "HC1", "HC2")],
            ),
        ],
    )


PROBLEMS = {"9.1": flagship_shop, "9.2": fish_ponds}
