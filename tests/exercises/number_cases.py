"""Numbers as people type them. The notebook's checker and the page's are both held to these."""

from ols_lib.exercises.bank import NUMBERS
from ols_lib.exercises.number_checker import Number

RIGHT, BLANK = "Correct.", "Not attempted yet: there is no number."
UNREADABLE = "Not yet. Give one number, such as 2.5 or 5/2, with no units."
OTHER = "Not yet. That is not the number. The hint may help."


def close(precision):
    advice = "Keep more digits or, if you did, check your method."
    return f"Not yet. That is close, but it must be right to {precision}. {advice}"


def exactly(value):
    return Number(value, {})


TABLE = [
    (NUMBERS["new_chance"], RIGHT, ["43%", "42,9 %", "43％", "3/7", " 3 / 7 ", ".43", "0,43"]),
    (NUMBERS["new_chance"], close("2 decimal places"), ["0.4", "0.42", "40%", "0.436"]),
    (NUMBERS["new_chance"], "Not yet. Those are the odds.", ["¾", "75%"]),
    (NUMBERS["new_chance"], OTHER, ["43", "0.43%", "0.5", "-0.43", "1e999"]),
    (NUMBERS["huber_weight"], RIGHT, ["¼", "1⁄4", "25%", "2.5e-1", "2.5×10⁻¹", "0.5/2", "+¼"]),
    (NUMBERS["last_slope"], RIGHT, ["–0.5", "−0,5", "—.5", "‑0.5", "- 1/2", "–½", "\u200e-0.5"]),
    (NUMBERS["kappa_in_millimetres"], RIGHT, ["10^3", "10**3", "10³", "10^{3}", "1 x 10^(3)"]),
    (NUMBERS["kappa_in_millimetres"], RIGHT, ["1,000.0", "1,000", "1.000,0", "1'000", "1E+03"]),
    (NUMBERS["kappa_in_millimetres"], RIGHT, ["1 000", "1\u00a0000", "1\u202f000,0", "1000."]),
    (NUMBERS["kappa_in_millimetres"], "Not yet. That is its square.", ["1,000,000", "10^6"]),
    (NUMBERS["kappa_in_millimetres"], OTHER, ["1.000", "103", "10,00", "-10^3"]),
    (NUMBERS["group_mean"], RIGHT, ["4½", "4 ½", "4 1/2", "9/2", "４.５"]),
    (NUMBERS["slope_through_origin"], RIGHT, ["1.4", " 1,4 ", "7/5", "1,400"]),
    (NUMBERS["rows_to_halve"], OTHER, ["0,004", "0,4", "4%", "5"]),
    (NUMBERS["rows_to_halve"], BLANK, ["", " ", "\u00a0"]),
    (
        NUMBERS["rows_to_halve"],
        UNREADABLE,
        ["four", "4 rows", "4/0", "nan", "inf", ".", "-", "%"],
    ),
    (NUMBERS["rows_to_halve"], UNREADABLE, ["0 4", "2²", "2+2", "--4", "4.0.0", "8/2/1", "e4"]),
    (NUMBERS["against_gentoo"], close("the nearest whole number"), ["-920", "-900"]),
    (NUMBERS["reverse_slope"], close("2 decimal places"), ["0.2"]),
    (NUMBERS["digits_kept"], OTHER, ["7", "5"]),
    (exactly(5.5), OTHER, ["1 1/2", "1½"]),
    (exactly(125), RIGHT, ["1 000/8"]),
    (exactly(500), UNREADABLE, ["1/2×10^3"]),  # it could as well be 1/2000
    (Number(0.1249, {}, places=2), RIGHT, ["0.12", "0.125", "0.1249"]),
    (Number(0.0372, {}, places=4), close("4 decimal places"), ["0.04", "0.038"]),
    (Number(7.16, {}, places=1), close("1 decimal place"), ["7"]),
    (Number(12_345, {}, places=-2), close("the nearest 100"), ["12,000"]),
    (Number(0, {}), RIGHT, ["0", "-0.0", "0%"]),
    (Number(3, {}), OTHER, ["3.1"]),
    (Number(43, {}, in_percent=True), RIGHT, ["43%", "43"]),
    (Number(43, {}, in_percent=True), OTHER, ["0.43", "4300%"]),
]
CASES = [(number, text, message) for number, message, texts in TABLE for text in texts]
