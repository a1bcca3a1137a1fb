"""Chapter 15: Curves."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def lactate_threshold(dice: Dice) -> Problem:
    speed, knot = dice.rising(8, 18, 10, 1), dice.number(12, 14.5, 1)
    hinge = np.maximum(speed - knot, 0)
    lactate = dice.noisy(0.15 * speed + dice.number(0.8, 1.8, 1) * hinge, 0.15, 2)
    easy = dice.number(9, 11, 1)
    b = regress(lactate, speed, hinge).coef
    return Problem(
        "A runner's threshold",
        "A physiologist measures a runner's blood lactate, in mmol/L, at ten speeds, in km/h. It "
        "rises slowly at first, and then fast. Fit a piecewise linear curve with no jump: an "
        f"intercept, the speed, and one hinge with its knot at {knot} km/h.",
        {"speed": speed, "lactate": lactate},
        [
            Part(
                "What is the slope of the curve to the right of the knot?",
                b[1] + b[2],
                f"b = {show(b)}. The hinge's coefficient is the change of slope, so add it to the "
                "speed's.",
                ("giving the hinge's coefficient", b[2]),
                others=[regress(lactate[hinge > 0], speed[hinge > 0]).coef[1]],
            ),
            Part(
                f"What lactate does the curve predict at {easy} km/h?",
                b[0] + b[1] * easy,
                f"The hinge is zero there, so {show(b[0])} + {show(b[1])} × {easy}.",
                ("letting the hinge go negative", float(b @ [1, easy, easy - knot])),
                "mmol/L",
            ),
        ],
    )


def harbour_tide(dice: Dice) -> Problem:
    def wave(hour: np.ndarray, period: float = 12.42) -> list[np.ndarray]:
        return [np.cos(2 * np.pi * hour / period), np.sin(2 * np.pi * hour / period)]

    hour = dice.rising(0, 24, 12, 1)
    tide = dice.number(0.8, 2.6, 2) * wave(hour - dice.number(0, 12, 1))[0]
    depth = dice.noisy(dice.number(4, 8, 1) + tide, 0.1, 2)
    later = dice.number(26, 36, 1)
    b = regress(depth, *wave(hour)).coef
    cosine_only = regress(depth, wave(hour)[0]).coef
    row = np.hstack([1, *wave(np.array([later]))])
    return Problem(
        "The tide in a harbour",
        "A harbour master reads the depth of the water, in m, at twelve times, in hours after "
        "midnight. Fit an intercept and one wave, of unknown amplitude and phase, with the tide's "
        "period of T = 12.42 hours. Use no higher harmonics and no trend.",
        {"hour": hour, "depth": depth},
        [
            Part(
                "What is the wave's amplitude, the height of its crest above the fitted intercept?",
                np.hypot(b[1], b[2]),
                f"With the columns 1, cos(2πx/T) and sin(2πx/T), b = {show(b)}. Take the root of "
                "b₁² + b₂².",
                ("adding the sizes of the two coefficients", abs(b[1]) + abs(b[2])),
                "m",
            ),
            Part(
                f"What depth is predicted at hour {later}, on the next day?",
                float(b @ row),
                f"The new row is {show(row)}. Take its dot product with b.",
                ("fitting the cosine alone", float(cosine_only @ row[:2])),
                "m",
            ),
        ],
    )


PROBLEMS = {"15.1": lactate_threshold, "15.2": harbour_tide}
