"""Paper exercises whose answer is one number."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ols_lib.exercises.checker import Verdict, wrong


@dataclass(frozen=True)
class Number:
    right: float
    slips: Mapping[str, float]  # the message for each usual mistake, and the number that it gives
    within: float = 0.005

    def judge(self, answer: Any) -> Verdict:
        text = "" if answer is None else "".join(str(answer).split()).replace("−", "-")
        if not text:
            return Verdict(False, "Not attempted yet: there is no number.")
        try:  # a comma may mark decimals or thousands, and only one reading can be near
            forms = [text.replace(",", mark) for mark in (".", "")]
            readings = [float(Fraction(form) if "/" in form else form) for form in forms]
        except (ValueError, ArithmeticError):
            return wrong("Give one number, such as 2.5 or 5/2, with no units.")
        if len(text.partition(",")[2]) != 3:
            readings.pop()
        for message, value in {"": self.right, **self.slips}.items():
            if any(abs(reading - value) <= self.within for reading in readings):
                return wrong(message) if message else Verdict(True, "Correct.")
        return wrong("That is not the number. The hint may help.")


EXERCISES = {
    "one_residual": Number(
        -1, {"A residual is the measurement minus the prediction.": 1, "That is the prediction.": 3}
    ),
    "second_rmse": Number(
        3, {"That is its MAE.": 1.5, "That is its MSE.": 9, "Divide by n before the root.": 6}
    ),
    "best_constant": Number(3, {"That is the smallest SSE. Which C gives it?": 8}),
    "slope_through_origin": Number(
        1.4, {"That is the plain average of the slopes.": 2, "The weights are x², not x.": 5 / 3}
    ),
    "hat_entry": Number(0.2, {"That is AAᵀ. Divide by AᵀA.": 1, "That is AᵀA itself.": 5}),
    "shared_coefficient": Number(0.5, {"That is the sum of the two coefficients.": 1}),
    "one_step_rate": Number(0.5, {"The gradient of the MSE has a factor of 2.": 1}),
    "kappa_in_millimetres": Number(1000, {"That is κ².": 1e6, "κ is never below 1.": 0.001}),
    "digits_kept": Number(
        6, {"That is what QR keeps.": 11, "That is how many are lost.": 10}, within=0.5
    ),
    "rows_to_halve": Number(4, {"The standard error falls with the root of the sum.": 2}),
    "lone_leverage": Number(1, {"That is its residual.": 0}),
    "best_shrinkage": Number(0.8, {"The true value must be squared.": 2 / 3}),
    "against_gentoo": Number(
        -923.9,
        {"Chinstraps are the lighter.": 923.9, "That is the Adelies' coefficient.": -836.3},
        1.2,
    ),
    "triangle_r_squared": Number(
        0.9,
        {
            "The first entry belongs to the mean: leave it out.": 25 / 26,
            "Square the entries.": 0.75,
        },
    ),
}
