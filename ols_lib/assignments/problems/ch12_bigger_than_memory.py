"""Chapter 12: Bigger than memory."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    design,
    show,
)


def smart_meters(dice: Dice) -> Problem:
    # The towns' lines differ only a little, or the line through them all could be anything.
    base, per_degree = dice.number(18, 40), dice.number(2.5, 5, 1)
    chunks = []
    for mean_cold in dice.rising(3, 18, 3):
        cold = dice.noisy(np.full(int(dice.number(200, 900)), mean_cold), 2, 1)
        own_base, own_rate = base + dice.number(-3, 3, 1), per_degree + dice.number(-0.4, 0.4, 2)
        gas = dice.noisy(own_base + own_rate * cold, 6, 1)
        chunks.append([len(cold), cold.sum(), gas.sum(), cold @ cold, cold @ gas])
    sums = np.round(chunks)

    def line(n: float, x: float, y: float, xx: float, xy: float) -> np.ndarray:
        return np.linalg.solve([[n, x], [x, xx]], [y, xy])

    total = sums.sum(axis=0)
    b, towns = line(*total), [line(*row) for row in sums]
    averaged, weighted = np.mean(towns, axis=0), np.average(towns, axis=0, weights=sums[:, 0])
    return Problem(
        "Totals from three towns",
        "A gas supplier fits ŷ = C + kx, where y is a home's daily use, in kWh, and x is how far "
        "the temperature fell below 18 °C. The meters' readings stay in their three towns. Each "
        "town sends only its number of rows, and its sums of x, y, x² and xy. Find the "
        "least-squares line of all the rows together.",
        dict(zip(["n", "sum_x", "sum_y", "sum_xx", "sum_xy"], sums.T, strict=True)),
        [
            Part(
                "What is the slope k?",
                b[1],
                f"The columns add up to {show(total)}. These are the entries of AᵀA and Aᵀy, and "
                f"the normal equation gives (C, k) = {show(b)}.",
                ("averaging the three towns' slopes", averaged[1]),
                others=[weighted[1]],
            ),
            Part(
                "What is the intercept C?",
                b[0],
                f"C = (Σy − kΣx) / n, with the totals, and k = {show(b[1])}.",
                ("averaging the three towns' intercepts", averaged[0]),
                others=[weighted[0]],
            ),
        ],
    )


def two_servers(dice: Dice) -> Problem:
    def factor(rows: np.ndarray) -> np.ndarray:
        R = np.linalg.qr(rows, mode="r")
        return R * np.sign(np.diag(R))[:, None]  # the signs would depend on the processor

    delay, per_megabyte = dice.number(20, 40), dice.number(3, 7, 1)
    triangles = []
    for mean_size in dice.rising(4, 16, 2):
        size = dice.noisy(np.full(int(dice.number(100, 400)), mean_size), 1.5, 1)
        time = dice.noisy(delay + dice.number(-4, 4, 1) + per_megabyte * size, 5, 1)
        triangles.append(factor(np.column_stack([design(size), time])).round(2))
    stack = np.vstack(triangles)
    R, added = factor(stack), triangles[0] + triangles[1]
    return Problem(
        "Two servers' logs",
        "Two servers log the size of each request, x, in MB, and its time, y, in ms. Each boils "
        "its own table, with the columns (ones, x, y), down to the 3 × 3 triangular factor R. The "
        "first three rows below are one server's R, and the last three are the other's. Find the "
        "least-squares line ŷ = C + kx for all the requests together.",
        {"ones": stack[:, 0], "x": stack[:, 1], "y": stack[:, 2]},
        [
            Part(
                "What is the slope k?",
                R[1, 2] / R[1, 1],
                f"Factor the stack again, and R has the rows {show(R)}. Then k = R₂₃ / R₂₂.",
                ("adding the two triangles", added[1, 2] / added[1, 1]),
                "ms/MB",
            ),
            Part(
                "What is the SSE of that line, over all the requests?",
                R[2, 2] ** 2,
                f"It is the square of the merged triangle's corner, {show(R[2, 2])}.",
                ("adding the SSEs of two separate fits", stack[2, 2] ** 2 + stack[5, 2] ** 2),
            ),
        ],
    )


PROBLEMS = {"12.1": smart_meters, "12.2": two_servers}
