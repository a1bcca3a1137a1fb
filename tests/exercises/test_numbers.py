"""Answers that are one number, in a notebook."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from ols_lib.exercises import check
from ols_lib.exercises.bank import NUMBERS
from tests.book.notebooks import NOTEBOOKS, cells
from tests.exercises.number_cases import CASES, RIGHT


@pytest.mark.parametrize(("number", "text", "message"), CASES, ids=[ascii(c[1]) for c in CASES])
def test_a_typed_number(number, text, message):
    verdict = number.judge(text)
    assert (verdict.message, verdict.correct) == (message, message == RIGHT)


@pytest.mark.parametrize(
    "value", [0.25, np.float32(0.25), np.array(0.25), Fraction(1, 4), Decimal("0.25")], ids=repr
)
def test_a_computed_number(value):
    assert check("huber_weight", value)


@pytest.mark.parametrize("name", NUMBERS)
def test_as_many_digits_as_a_close_answer_is_told_to_give_are_enough(name):
    number = NUMBERS[name]
    told = check(name, number.right + 1.01 * number.within).message
    told = told.partition("right to ")[2].partition(".")[0]
    if "decimal" in told:
        assert check(name, round(number.right, int(told.split()[0])))
    elif told:
        unit = int(told.split()[-1].replace(",", "").replace("number", "1"))
        assert check(name, unit * round(number.right / unit))
    assert not check(name, number.right + 1.01 * number.within)


def test_the_boxes_of_one_exercise_each_say_what_they_are_for():
    book = "\n".join(cell.source for path in NOTEBOOKS for cell in cells(path))
    for exercise in book.split("### Exercise ")[1:]:
        names = set(re.findall(r'^check\("(\w+)"', exercise, re.M)) & set(NUMBERS)
        labels = {NUMBERS[name].for_page()["label"] for name in names} - {""}
        assert len(names) < 2 or len(labels) == len(names), names
