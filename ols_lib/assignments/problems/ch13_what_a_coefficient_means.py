"""Chapter 13: What a coefficient means."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def coffee_and_age(dice: Dice) -> Problem:
    age = dice.stream.permutation(dice.rising(25, 70, 12))
    cups = dice.noisy(0.5 + age / 12, 0.6, 1)
    pressure = dice.noisy(90 + dice.number(0.4, 0.8, 2) * age + dice.number(2.5, 4, 1) * cups, 1)
    _, k1, k2 = regress(pressure, cups, age).coef
    short, g = regress(pressure, cups).coef[1], regress(age, cups).coef[1]
    cups_left, pressure_left = regress(cups, age).residuals, regress(pressure, age).residuals
    return Problem(
        "Coffee and blood pressure",
        "A clinic records twelve people's daily cups of coffee, their age, and their blood "
        "pressure, in mmHg. The older ones drink more coffee. Every fit here has an intercept, "
        "and the pressure is the response.",
        {"cups": cups, "age": age, "pressure": pressure},
        [
            Part(
                "What is the slope of the cups, controlling for age?",
                k1,
                "Partial age out of both. The residuals' dot product is "
                f"{show(cups_left @ pressure_left)}, and the cups' sum of squares is "
                f"{show(cups_left @ cups_left)}. Divide.",
                ("not controlling for age", short),
            ),
            Part(
                "How much does omitting age add to the slope of the cups? Give the slope without "
                "age minus the slope with it.",
                k2 * g,
                f"k₂g, where age has the coefficient k₂ = {show(k2)}, and its slope on the cups "
                f"is g = {show(g)}.",
                ("finding g from the cups' slope on age", k2 * regress(cups, age).coef[1]),
            ),
        ],
    )


def two_tests(dice: Dice) -> Problem:
    ability = dice.rising(35, 75, 12)
    autumn, spring = dice.noisy(ability, 6), dice.noisy(ability + dice.number(-5, 5), 6)
    score = dice.number(72, 85)
    forward, back = regress(spring, autumn).coef, regress(autumn, spring).coef
    r = np.corrcoef(autumn, spring)[0, 1]
    return Problem(
        "A test taken twice",
        "Twelve pupils take a reading test in the autumn, and another in the spring.",
        {"autumn": autumn, "spring": spring},
        [
            Part(
                "Turn both columns into z-scores. What is the least-squares slope of the spring's "
                "z-score on the autumn's?",
                r,
                f"It is the correlation: the raw slope, {show(forward[1])}, times the ratio of "
                f"the standard deviations, {show(autumn.std())} / {show(spring.std())}.",
                ("giving the slope of the raw scores", forward[1]),
            ),
            Part(
                f"Another pupil missed the autumn test, and scored {score} in the spring. What is "
                "the least-squares prediction of her autumn score, from a line with an intercept?",
                back[0] + back[1] * score,
                f"Regress the autumn on the spring: (C, k) = {show(back)}.",
                ("solving the other line backwards", (score - forward[0]) / forward[1]),
                others=[forward[0] + forward[1] * score, score],
            ),
        ],
    )


PROBLEMS = {"13.1": coffee_and_age, "13.2": two_tests}
