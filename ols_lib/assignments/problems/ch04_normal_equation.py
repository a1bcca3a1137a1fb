"""Chapter 4: The normal equation."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    regress,
    show,
)


def rents(dice: Dice) -> Problem:
    area, km = dice.numbers(30, 110, 10), dice.stream.permutation(dice.rising(0.5, 12, 10, 1))
    rent = dice.noisy(850 + dice.number(8, 13, 1) * area - dice.number(40, 65) * km, 130)
    fit = regress(rent, area, km)
    total = np.sum((rent - rent.mean()) ** 2)
    return Problem(
        "Ten flats to let",
        "A letting agent has the floor area of ten flats, in m², their distance from the centre, "
        "in km, and their monthly rent, in euros. Fit the rent to the area and the distance by "
        "least squares, with an intercept.",
        {"area": area, "distance": km, "rent": rent},
        [
            Part(
                "What is the coefficient of the distance?",
                fit.coef[2],
                f"Aᵀy = {show(design(area, km).T @ rent)}, and AᵀAb = Aᵀy gives "
                f"b = {show(fit.coef)}.",
                ("forgetting the column of ones", regress(rent, area, km, intercept=False).coef[1]),
            ),
            Part(
                "What is R², as a number between 0 and 1?",
                fit.r_squared,
                f"R² = 1 − SSE / total sum of squares = 1 − {show(fit.sse)} / {show(total)}.",
                ("not measuring y from its mean", 1 - fit.sse / (rent @ rent)),
                others=[fit.adj_r_squared, np.sqrt(fit.r_squared)],
            ),
        ],
    )


def cricket_chirps(dice: Dice) -> Problem:
    warmth = dice.rising(12, 30, 6, 1)
    chirps = dice.noisy(dice.number(5, 8, 1) * warmth - 25, 8)
    slip = dice.number(11, 39)
    A = design(warmth)
    H = A @ np.linalg.pinv(A)
    fitted = H @ chirps
    return Problem(
        "Chirping crickets",
        "An ecologist counts a cricket's chirps in a minute on six evenings, and notes the "
        "temperature in °C. She fits a line, with an intercept, to predict the chirps. Its fitted "
        "values are the projection ŷ = Hy.",
        {"temperature": warmth, "chirps": chirps},
        [
            Part(
                "What is the explained sum of squares?",
                np.sum((fitted - chirps.mean()) ** 2),
                f"ŷ = {show(fitted)}. Add up its squared distances from the mean, "
                f"{show(chirps.mean())}.",
                ("giving the total sum of squares", np.sum((chirps - chirps.mean()) ** 2)),
            ),
            Part(
                f"Suppose that the count in the first row were {slip} higher, and she fitted "
                "again. By how much would the fitted value of the second row rise?",
                slip * H[1, 0],
                f"ŷ is linear in y, so it rises by {slip} × H₂₁, and H₂₁ = {show(H[1, 0])}.",
                ("taking the diagonal entry of H", slip * H[0, 0]),
            ),
        ],
    )


PROBLEMS = {"4.1": rents, "4.2": cricket_chirps}
