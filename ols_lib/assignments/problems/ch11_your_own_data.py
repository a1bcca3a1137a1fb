"""Chapter 11: Your own data."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def pay_survey(dice: Dice) -> Problem:
    years = dice.numbers(1, 25, 16)
    sector = np.tile(["private", "public"], 8)
    private = (sector == "private").astype(float)
    growth, premium = dice.number(0.015, 0.04, 3), dice.number(0.12, 0.35, 2)
    pay = np.exp(dice.noisy(2.7 + growth * years + premium * private, 0.06, 6)).round(2)
    years[dice.rising(0, 15, 2).astype(int)] = np.nan
    whole = ~np.isnan(years)
    b = regress(np.log(pay[whole]), years[whole], private[whole]).coef
    return Problem(
        "A survey of pay",
        "A union asks sixteen engineers for their years of experience, their sector and their "
        "hourly pay, in euros. Fit the natural logarithm of the pay to the years and the sector, "
        "with an intercept and no interaction. Leave out the rows that have a gap.",
        {"years": years, "sector": sector, "pay": pay},
        [
            Part(
                "What is the coefficient of the years?",
                b[1],
                f"On the {whole.sum()} whole rows, with a dummy for private, b = {show(b)}.",
                (
                    "reading the gaps as zeros",
                    regress(np.log(pay), np.nan_to_num(years), private).coef[1],
                ),
                others=[regress(np.log(pay[whole]), years[whole]).coef[1]],
            ),
            Part(
                "At equal experience, by what percentage is the predicted pay higher in the "
                "private sector than in the public? Give the exact figure, and not the "
                "approximation for small coefficients.",
                100 * np.expm1(b[2]),
                f"The dummy's coefficient is {show(b[2])}, so 100 × (exp({show(b[2])}) − 1).",
                ("reading the coefficient as a percentage", 100 * b[2]),
                "%",
            ),
        ],
    )


def dairy_herd(dice: Dice) -> Problem:
    code = np.tile([1, 2, 3], 5)
    feed = dice.numbers(14, 26, 15, 1)
    by_breed = np.array([0, dice.number(5, 10), -dice.number(2, 6)])
    milk = dice.noisy(6 + 0.9 * feed + by_breed[code - 1], 1, 1)
    milk[int(dice.number(0, 14))] = -999
    new = dice.number(22, 26, 1)
    known = milk != -999
    y, x, breed = milk[known], feed[known], code[known]
    b = regress(y, x, breed == 2, breed == 3).coef
    as_number = regress(y, x, breed).coef
    alone = regress(y[breed == 2], x[breed == 2]).coef
    return Problem(
        "Three breeds of cow",
        "A farm's software records each cow's breed as 1 for Ayrshire, 2 for Holstein and 3 for "
        "Jersey, with her daily feed, in kg, and milk, in litres. It writes -999.0 when the milk "
        "was not measured. Fit the milk to the feed and the breed, with an intercept and no "
        "interaction, on the cows that were measured.",
        {"breed": code, "feed": feed, "milk": milk},
        [
            Part(
                "With Holstein as the baseline, what is the coefficient of Jersey?",
                b[3] - b[2],
                f"With Ayrshire as the baseline, b = {show(b)} for the intercept, the feed, "
                "Holstein and Jersey. Take Holstein's from Jersey's.",
                ("keeping Ayrshire as the baseline", b[3]),
                "litres",
            ),
            Part(
                f"How much milk is predicted for a Holstein that eats {new} kg a day?",
                b[0] + b[1] * new + b[2],
                f"{show(b[0])} + {show(b[1])} × {new} + {show(b[2])}.",
                ("treating the breed's code as a number", float(as_number @ [1, new, 2])),
                "litres",
                others=[*(np.array([alone, regress(y, x).coef]) @ [1, new]), y[breed == 2].mean()],
            ),
        ],
    )


PROBLEMS = {"11.1": pay_survey, "11.2": dairy_herd}
