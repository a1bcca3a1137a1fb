"""Chapter 3: Differentiating the sum with sympy."""

import numpy as np

from ols_lib.assignments.problem import Dice, Part, Problem, design, regress, show, wrong_lines


def loaded_spring(dice: Dice) -> Problem:
    load = dice.rising(1, 13, 6, 1)
    give = dice.number(2, 7, 1)
    length = dice.noisy(dice.number(10, 30) + give * load, 0.7 * give, 1)
    x, y = load - load.mean(), length - length.mean()
    k, wrong = x @ y / (x @ x), wrong_lines(length, load)
    return Problem(
        "A loaded spring",
        "A technician hangs six loads from a spring, in newtons, and measures its length, in mm. "
        "Fit the line ŷ = C + kx by least squares, with the load as x and the length as y.",
        {"load": load, "length": length},
        [
            Part(
                "What is the slope k?",
                k,
                f"k = Sxy / Sxx = {show(x @ y)} / {show(x @ x)}.",
                ("not measuring from the means", load @ length / (load @ load)),
                "mm/N",
                others=[*wrong[:, 1]],
            ),
            Part(
                "What is C, the fitted length with no load?",
                length.mean() - k * load.mean(),
                f"The line passes through the means: C = {show(length.mean())} − {show(k)} × "
                f"{show(load.mean())}.",
                ("adding k times the mean load", length.mean() + k * load.mean()),
                "mm",
                others=[*wrong[:, 0], length[0]],
            ),
        ],
        fits_story=bool(np.all(np.diff(length) > 0)),
    )


def barley_plots(dice: Dice) -> Problem:
    nitrogen = dice.rising(2, 16, 6, 1)
    water = dice.noisy(7 + 0.4 * nitrogen, 1.8, 1)
    crop = dice.noisy(2 + dice.number(0.1, 0.3, 2) * nitrogen + 0.3 * water, 0.06, 2)
    guess = [dice.number(1, 3, 1), dice.number(0.3, 0.6, 2), dice.number(0.3, 0.6, 2)]
    A = design(nitrogen, water)
    e, b = crop - A @ guess, regress(crop, nitrogen, water).coef
    return Problem(
        "Six plots of barley",
        "An agronomist models the harvest of a plot, in kg, by ŷ = C + k₁x₁ + k₂x₂, where x₁ is "
        "the nitrogen given, in g/m², and x₂ the water, in cm. S is the sum of squared errors "
        "over the six plots.",
        {"nitrogen": nitrogen, "water": water, "harvest": crop},
        [
            Part(
                f"What is the partial derivative ∂S/∂k₁ at (C, k₁, k₂) = {show(guess)}?",
                -2 * nitrogen @ e,
                f"The residuals there are {show(e)}, and ∂S/∂k₁ = −2 Σ x₁e.",
                ("losing the chain rule's minus sign", 2 * nitrogen @ e),
            ),
            Part(
                "What is k₁ at the point where all three partial derivatives are zero?",
                b[1],
                f"The normal equations have the rows {show(A.T @ A)} and the right-hand sides "
                f"{show(A.T @ crop)}. So (C, k₁, k₂) = {show(b)}.",
                ("fitting one feature at a time", regress(crop, nitrogen).coef[1]),
                others=[regress(crop, nitrogen, water, intercept=False).coef[0]],
            ),
        ],
    )


PROBLEMS = {"3.1": loaded_spring, "3.2": barley_plots}
