"""Chapter 6: Gradient descent against the closed form."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    show,
    standardised,
)


def battery_descent(dice: Dice) -> Problem:
    hours = dice.rising(0.5, 5.5, 5, 1)
    used = dice.noisy(3 + dice.number(7, 15, 1) * hours, 0.7)
    rate = dice.number(0.015, 0.035, 3)
    A = design(hours)
    start_gradient = -2 * A.T @ used / 5
    first = -rate * start_gradient
    next_gradient = 2 * A.T @ (A @ first - used) / 5
    return Problem(
        "Training a battery gauge",
        "A phone learns ŷ = C + kx, where x is the hours of video played and y the percentage of "
        "the battery used. It runs plain gradient descent on the MSE of these five rows, with x "
        f"unscaled. It starts from C = k = 0, and its learning rate is η = {rate}.",
        {"hours": hours, "used": used},
        [
            Part(
                "What is k after one step?",
                first[1],
                f"The gradient 2Aᵀ(Ab − y)/n is {show(start_gradient)}, so b = {show(first)}.",
                ("descending on the SSE", 5 * first[1]),
            ),
            Part(
                "What is k after two steps?",
                first[1] - rate * next_gradient[1],
                f"At b = {show(first)} the gradient is {show(next_gradient)}. Take away η times "
                "that.",
                ("using the first gradient again", 2 * first[1]),
            ),
        ],
    )


def used_cars(dice: Dice) -> Problem:
    age = dice.rising(1, 13, 8, 1)
    driven = dice.noisy(3 + dice.number(0.8, 1.6, 1) * age, 0.8, 1)
    s = np.linalg.svd(design(age, driven), compute_uv=False)
    z = np.linalg.svd(design(standardised(age), standardised(driven)), compute_uv=False)
    return Problem(
        "How fast can descent go?",
        "A dealer will fit the prices of eight used cars by gradient descent. The features are "
        "the age, in years, and the distance driven, in units of 10,000 km. The design matrix A is "
        "a column of ones and these two. You will not need the prices.",
        {"age": age, "driven": driven},
        [
            Part(
                "With the features as they are, below what learning rate is descent on the MSE "
                "stable?",
                8 / s[0] ** 2,
                f"The singular values are {show(s)}, and the limit is n / s₁², with n = 8.",
                ("taking the limit for the SSE", 1 / s[0] ** 2),
            ),
            Part(
                "Standardise both features, with n as the divisor in the standard deviation, and "
                "keep the column of ones. What is the condition number κ of that design matrix?",
                z[0] / z[2],
                f"Its singular values are {show(z)}. Divide the largest by the smallest.",
                ("giving the condition number of AᵀA", (z[0] / z[2]) ** 2),
            ),
        ],
    )


PROBLEMS = {"6.1": battery_descent, "6.2": used_cars}
