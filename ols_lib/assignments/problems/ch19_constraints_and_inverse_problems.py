"""Chapter 19: Constraints and inverse problems."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    show,
)


def levelling_loop(dice: Dice) -> Problem:
    sigma = dice.numbers(2, 9, 4, 1)
    rise = dice.numbers(-400, 400, 4)
    variance = sigma**2
    excess = round(dice.number(0.8, 2.4, 2) * np.sqrt(variance.sum()))  # what the sigmas allow
    rise[3] = excess - rise[:3].sum()
    corrections = -excess * variance / variance.sum()
    return Problem(
        "A surveyor's loop",
        "A surveyor measures the rise along each of four legs of a loop, in mm. The errors are "
        "independent, with the known standard deviations sigma. She ends where she began, so the "
        "true rises add up to zero, but hers do not. She adds a correction to each, so that "
        "they do. Find the corrections that minimise the sum of (correction / sigma)² over the "
        "four legs, subject to that constraint.",
        {"leg": np.arange(1, 5), "rise": rise, "sigma": sigma},
        [
            Part(
                "What is the correction to leg 1, its adjusted rise minus its measured one?",
                corrections[0],
                f"The rises add up to {excess}. A Lagrange multiplier shares that out in "
                f"proportion to σ², so the corrections are {show(corrections)}.",
                ("sharing the excess equally", -excess / 4),
                "mm",
            ),
            Part(
                "What is the sum of (correction / sigma)² at the constrained minimum?",
                excess**2 / variance.sum(),
                f"With the corrections in proportion to σ², it is {excess}² / "
                f"{show(variance.sum())}.",
                ("sharing the excess equally", np.sum((excess / 4) ** 2 / variance)),
            ),
        ],
    )


def blurred_barcode(dice: Dice) -> Problem:
    spill = dice.number(0.22, 0.26, 2)
    kept = round(1 - 2 * spill, 2)
    A = kept * np.eye(7) + spill * (np.eye(7, k=1) + np.eye(7, k=-1))
    sharp = dice.numbers(20, 60, 7)
    sharp[3] += dice.number(80, 180)
    y = dice.noisy(A @ sharp, 2, 1)
    penalty = dice.number(0.02, 0.09, 3)

    D = np.diff(np.eye(7), axis=0)

    def tikhonov(strength: float) -> np.ndarray:
        return np.linalg.solve(A.T @ A + strength * D.T @ D, A.T @ y)

    U, s, Vt = np.linalg.svd(A)
    truncated = Vt[:5].T @ (U[:, :5].T @ y / s[:5])
    return Problem(
        "A blurred scan",
        f"A scanner blurs a row of seven pixels, b. Each reading is {kept} times its own pixel, "
        f"plus {spill} times each neighbour, plus noise. Beyond the two ends there is no light. "
        "So the readings are y ≈ Ab, where A is 7 × 7 and has no column of ones.",
        {"pixel": np.arange(1, 8), "reading": y},
        [
            Part(
                "Sharpen the scan by Tikhonov regularisation: minimise ‖y − Ab‖² + λ‖Db‖², where "
                f"Db holds the six differences between neighbouring pixels, and λ = {penalty}. "
                "What is the brightness of pixel 4?",
                tikhonov(penalty)[3],
                f"Stack √λ D under A, and zeros under y. Then b = {show(tikhonov(penalty))}.",
                ("stacking λD, without the root", tikhonov(penalty**2)[3]),
            ),
            Part(
                "Sharpen the scan by the truncated SVD, keeping the five largest singular values "
                "of A. What is the brightness of pixel 4?",
                truncated[3],
                f"The singular values are {show(s)}. The first five give b = {show(truncated)}.",
                ("keeping all seven", tikhonov(0)[3]),
            ),
        ],
    )


PROBLEMS = {"19.1": levelling_loop, "19.2": blurred_barcode}
