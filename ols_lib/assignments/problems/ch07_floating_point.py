"""Chapter 7: Floating point and QR."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    show,
)


def cable_sag(dice: Dice) -> Problem:
    warmth = dice.rising(0, dice.number(25, 45), 5)
    sag = dice.noisy(80 + dice.number(0.8, 2, 1) * warmth, 2, 1)
    left = warmth - warmth.mean()
    length = float(np.linalg.norm(left))
    return Problem(
        "A sagging power line",
        "An engineer fits the sag of a power line, y, in cm, to the temperature in °C. The design "
        "matrix A is a column of ones and then the temperatures. Factor it as A = QR by "
        "Gram–Schmidt, so that Q is 5 × 2 and the diagonal of R is positive.",
        {"temperature": warmth, "sag": sag},
        [
            Part(
                "What is R₂₂, the last entry on the diagonal of R?",
                length,
                f"Without its projection on Q₁, the second column is {show(left)}. Take its norm.",
                ("not taking away the projection", float(np.linalg.norm(warmth))),
            ),
            Part(
                "What is the second entry of Qᵀy?",
                left @ sag / length,
                f"Q₂ = {show(left / length)}. Take its dot product with y.",
                ("not scaling the column to length 1", left @ sag),
            ),
        ],
    )


def railway_levels(dice: Dice) -> Problem:
    start = round(10 ** dice.number(3, 4.3, 4))  # any further, and over 16 digits would go
    place = dice.rising(start, start + dice.number(30, 120), 6)
    raw, centred = np.linalg.cond(design(place)), np.linalg.cond(design(place - place.mean()))
    return Problem(
        "Far along the railway",
        "A surveyor will fit a line to the height of a rail at six places. Each place is given in "
        "metres from the terminus, which is a long way off. The design matrix A is a column of "
        "ones and then the places. You will not need the heights.",
        {"place": place},
        [
            Part(
                "By chapter 7's rule of thumb, how many digits does the normal equation lose with "
                "A as it stands, unscaled? Do not round to a whole number.",
                2 * np.log10(raw),
                f"A has κ = {show(raw)}, and the normal equation loses log₁₀(κ²) digits.",
                ("using κ, as for QR", np.log10(raw)),
            ),
            Part(
                "Subtract the mean from the places, and do not scale them. What is the condition "
                "number κ of the design matrix now?",
                centred,
                "The columns are now orthogonal, so the singular values are their norms, "
                f"{show(np.linalg.norm(place - place.mean()))} and √6.",
                ("giving the condition number of AᵀA", centred**2),
            ),
        ],
    )


PROBLEMS = {"7.1": cable_sag, "7.2": railway_levels}
