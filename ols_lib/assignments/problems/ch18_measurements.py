"""Chapter 18: Measurements."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
    wrong_lines,
)


def copper_coil(dice: Dice) -> Problem:
    warmth, sigma = dice.rising(10, 90, 7), dice.numbers(0.1, 0.6, 7, 2)
    ohms = dice.noisy(dice.number(40, 120) * (1 + 0.004 * warmth), sigma, 2)
    fit, rescaled = regress(ohms, warmth, sigma=sigma), regress(ohms, warmth, weights=sigma**-2)
    pulls = fit.residuals / sigma
    return Problem(
        "A copper coil",
        "A student measures a coil's resistance, in ohms, at seven temperatures, in °C. Each "
        "resistance has a known standard deviation, sigma, and the temperatures are exact. Fit a "
        "line with an intercept, by minimising χ².",
        {"temperature": warmth, "resistance": ohms, "sigma": sigma},
        [
            Part(
                "What is χ² at its minimum?",
                pulls @ pulls,
                f"With the weights 1/σ², b = {show(fit.coef)}. The residuals over their σ are "
                f"{show(pulls)}. Add up their squares.",
                ("giving χ² per degree of freedom", pulls @ pulls / 5),
                others=[np.sum((regress(ohms, warmth).residuals / sigma) ** 2)],
            ),
            Part(
                "Trusting the error bars as they are given, what is the intercept's standard "
                "error?",
                fit.se[0],
                f"The covariance matrix (AᵀWA)⁻¹ has the diagonal {show(fit.se**2)}. It is not "
                "rescaled.",
                ("rescaling the errors by the residuals", rescaled.se[0]),
                "ohms",
            ),
        ],
    )


def lead_in_water(dice: Dice) -> Problem:
    lead = dice.rising(0, 60, 7)
    gain = dice.number(3, 8, 1)
    signal = dice.noisy(dice.number(15, 40) + gain * lead, 2.5 * gain, 1)
    reading = dice.number(signal[1], signal[2], 1)
    fit = regress(signal, lead)
    C, k = fit.coef
    found, wrong = (reading - C) / k, wrong_lines(signal, lead)
    of_line = np.array([1, found]) @ fit.cov @ [1, found]
    return Problem(
        "Lead in tap water",
        "A chemist calibrates a spectrometer with seven standards, whose lead is known exactly, "
        "in µg/L. She fits a line with an intercept, to predict the signal, and estimates the "
        f"noise from its residuals. One reading of a sample of tap water then gives {reading}. "
        "That reading is as noisy as the standards' readings, and independent of them.",
        {"lead": lead, "signal": signal},
        [
            Part(
                "Read the line backwards. How much lead is in the tap water?",
                found,
                f"(y − C) / k, with (C, k) = {show(fit.coef)}.",
                ("leaving out the intercept", reading / k),
                "µg/L",
                others=[*((reading - wrong[:, 0]) / wrong[:, 1]), np.interp(reading, signal, lead)],
            ),
            Part(
                "By propagating the errors to first order, what is the standard error of the lead "
                "in the tap water?",
                np.sqrt(fit.residual_sd**2 + of_line) / k,
                f"The reading has the variance {show(fit.residual_sd**2)}, and the line there has "
                f"{show(of_line)}. Divide the root of their sum by k.",
                ("leaving out the new reading's own noise", np.sqrt(of_line) / k),
                "µg/L",
            ),
        ],
        fits_story=bool(np.all(np.diff(signal) > 0)) and found > lead[0],
    )


def enzyme(dice: Dice) -> Problem:
    x = dice.rising(0.6, 12, 7, 1)
    top, half = dice.number(60, 180), dice.number(1.5, 4, 1)
    rate = dice.noisy(top * x / (half + x), 1.5, 1)
    b0, b1 = round(0.85 * top), round(0.6 * half, 1)
    J = np.column_stack([x / (b1 + x), -b0 * x / (b1 + x) ** 2])
    e = rate - b0 * x / (b1 + x)
    d = np.linalg.lstsq(J, e)[0]
    C, k = regress(1 / rate, 1 / x).coef
    return Problem(
        "An enzyme's top speed",
        "A biochemist measures the rate of a reaction, y, in µmol/min, at seven concentrations, "
        "x, in mmol/L. The rates are equally precise. Her model is ŷ = b₀x / (b₁ + x).",
        {"concentration": x, "rate": rate},
        [
            Part(
                f"Start from b₀ = {b0} and b₁ = {b1}, and take one full Gauss–Newton step, with no "
                "damping. What is the new b₁?",
                b1 + d[1],
                f"J has the columns x / (b₁ + x) and −b₀x / (b₁ + x)², and e = {show(e)}. "
                f"JᵀJd = Jᵀe gives d = {show(d)}.",
                ("losing the minus sign in the derivative", b1 - d[1]),
                "mmol/L",
            ),
            Part(
                "An old manual straightens the curve instead, and fits a line to 1/y against 1/x "
                "by ordinary least squares. What b₀ does that line imply?",
                1 / C,
                f"1/y = 1/b₀ + (b₁/b₀)(1/x). The line has the intercept {show(C)} and the slope "
                f"{show(k)}.",
                ("inverting the slope", 1 / k),
                "µmol/min",
            ),
        ],
    )


PROBLEMS = {"18.1": copper_coil, "18.2": lead_in_water, "18.3": enzyme}
