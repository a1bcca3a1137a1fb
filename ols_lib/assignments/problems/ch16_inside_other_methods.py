"""Chapter 16: Least squares inside other methods."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def faulty_gauge(dice: Dice) -> Problem:
    rain = dice.rising(5, 50, 8)
    flow = dice.noisy(3 + dice.number(0.4, 0.9, 2) * rain, 1, 1)
    flow[6] = round(flow[6] + dice.number(15, 35, 1), 1)
    delta = dice.number(2, 4, 1)
    start = regress(flow, rain)
    weights = delta / np.maximum(np.abs(start.residuals), delta)
    b = regress(flow, rain, weights=weights).coef
    return Problem(
        "A branch in the flow gauge",
        "A hydrologist fits a line, with an intercept, to predict a stream's peak flow, in m³/s, "
        "from a storm's rain, in mm. In one storm a branch jammed the gauge, so she uses Huber's "
        f"loss, with δ = {delta} m³/s. She starts from ordinary least squares, and computes "
        "Huber's weights from its residuals as they are, unscaled.",
        {"rain": rain, "flow": flow},
        [
            Part(
                "What is the smallest of those weights?",
                weights.min(),
                f"The residuals are {show(start.residuals)}, and w = min(1, δ / |e|).",
                ("squaring the ratio", weights.min() ** 2),
            ),
            Part(
                "She fits once more, by weighted least squares with those weights, and stops. "
                "What is the slope of that fit?",
                b[1],
                f"The weights are {show(weights)}, and AᵀWAb = AᵀWy gives b = {show(b)}.",
                (
                    "multiplying the rows by the weights, and not by their roots",
                    regress(flow, rain, weights=weights**2).coef[1],
                ),
                others=[start.coef[1], regress(flow, rain, weights=np.sqrt(weights)).coef[1]],
            ),
        ],
    )


def gene_lasso(dice: Dice) -> Problem:
    activity = dice.rising(1, 9, 8, 1)
    growth = dice.noisy(20 + dice.number(1, 3, 1) * activity, 1.5, 1)
    x = activity - activity.mean()
    dot = x @ growth
    penalty = round(dice.number(0.4, 0.9, 2) * dot)
    return Problem(
        "Does the gene stay in?",
        "A biologist predicts the growth of eight seedlings, in mm, from one gene's activity, x, "
        "by ŷ = C + kx. She uses the lasso, which minimises SSE + λ|k|, with no penalty on the "
        "intercept. She centres x, and does not scale it.",
        {"activity": activity, "growth": growth},
        [
            Part(
                f"What is k when λ = {penalty}?",
                (dot - penalty / 2) / (x @ x),
                f"With x centred, k = (xᵀy − λ/2) / xᵀx = ({show(dot)} − {show(penalty / 2)}) / "
                f"{show(x @ x)}.",
                ("taking off λ, and not λ/2", (dot - penalty) / (x @ x)),
            ),
            Part(
                "What is the smallest λ at which k is exactly zero?",
                2 * dot,
                f"λ/2 must reach xᵀy = {show(dot)}.",
                ("forgetting the factor of 2", dot),
            ),
        ],
    )


PROBLEMS = {"16.1": faulty_gauge, "16.2": gene_lasso}
