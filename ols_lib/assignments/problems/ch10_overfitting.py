"""Chapter 10: Overfitting and regularisation."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    leverages,
    regress,
    show,
    standardised,
)


def wine_spectra(dice: Dice) -> Problem:
    first = dice.rising(0.2, 0.9, 8, 3)
    second = dice.noisy(0.1 + 0.8 * first, 0.02, 3)
    sugar = dice.noisy(dice.number(5, 14) * (first + second), 0.4, 1)
    penalty = dice.number(1, 6, 1)
    Z = np.column_stack([standardised(first), standardised(second)])
    b = np.linalg.solve(Z.T @ Z + penalty * np.eye(2), Z.T @ sugar)
    of_mse = np.linalg.solve(Z.T @ Z + 8 * penalty * np.eye(2), Z.T @ sugar)
    s = np.linalg.svd(Z, compute_uv=False)
    return Problem(
        "Sugar from a spectrum",
        "A laboratory predicts the sugar in a wine, in g/L, from its absorbance at two "
        "wavelengths, which are nearly collinear. Standardise both features, with n as the "
        "divisor in the standard deviation, to make the 8 × 2 matrix Z. Ridge regression "
        f"minimises SSE + λ(b₁² + b₂²), with λ = {penalty} and no penalty on the intercept.",
        {"first": first, "second": second, "sugar": sugar},
        [
            Part(
                "What is b₁, the ridge slope of the first standardised feature?",
                b[0],
                f"ZᵀZ has the rows {show(Z.T @ Z)}, and Zᵀy = {show(Z.T @ sugar)}. "
                f"(ZᵀZ + λI)b = Zᵀy gives b = {show(b)}.",
                ("adding the penalty to the MSE", of_mse[0]),
                others=[np.linalg.solve(Z.T @ Z, Z.T @ sugar)[0]],
            ),
            Part(
                "What is the filter factor of the direction with the smaller singular value of Z?",
                s[1] ** 2 / (s[1] ** 2 + penalty),
                f"The singular values are {show(s)}, and the factor is s² / (s² + λ).",
                ("not squaring the singular value", s[1] / (s[1] + penalty)),
            ),
        ],
    )


def fuel_use(dice: Dice) -> Problem:
    speed = dice.rising(40, 130, 9)
    fuel = dice.noisy(5 + dice.number(6, 12) * ((speed - 65) / 100) ** 2, 0.25, 2)

    def part(name: str, *features: np.ndarray) -> Part:
        e = regress(fuel, *features).residuals
        left_out = e / (1 - leverages(design(*features)))
        return Part(
            f"What is the leave-one-out RMSE of the {name}?",
            np.sqrt(np.mean(left_out**2)),
            f"The leave-one-out residuals e / (1 − h) are {show(left_out)}. Take the root of "
            "their mean square.",
            ("giving the training error", np.sqrt(np.mean(e**2))),
        )

    return Problem(
        "A line or a parabola?",
        "A van is driven at nine steady speeds, in km/h, and its fuel use is measured, in litres "
        "per 100 km. Two models predict the fuel, each with an intercept: a line in the speed, "
        "and a parabola, which has the speed and its square. A model's leave-one-out RMSE is the "
        "root of the mean of its nine squared leave-one-out residuals.",
        {"speed": speed, "fuel": fuel},
        [part("line", speed), part("parabola", speed, speed**2)],
    )


PROBLEMS = {"10.1": wine_spectra, "10.2": fuel_use}
