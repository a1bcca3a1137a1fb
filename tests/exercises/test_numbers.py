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

each_number = pytest.mark.parametrize("name", NUMBERS)


@pytest.mark.parametrize(("number", "text", "message"), CASES, ids=[ascii(c[1]) for c in CASES])
def test_a_typed_number(number, text, message):
    verdict = number.judge(text)
    assert (verdict.message, verdict.correct) == (message, message == RIGHT)


@pytest.mark.parametrize(
    "value", [0.25, np.float32(0.25), np.array(0.25), Fraction(1, 4), Decimal("0.25")], ids=repr
)
def test_a_computed_number(value):
    assert check("huber_weight", value)


@each_number
def test_only_the_digits_asked_for_are_accepted(name):
    number = NUMBERS[name]
    places = 3 if number.places is None else number.places
    rounded, unit = round(number.right, places), 10.0**-places
    assert check(name, f"{rounded:.{max(places, 0)}f}")
    assert check(name, f"{number.right:.{places + 2}f}")
    for units in [*range(-9, 0), -0.6, 0.6, *range(1, 10)]:
        assert not check(name, rounded + units * unit)


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("uncounted_means", 0.319, 0.314),
        ("visit_odds_ratio", 0.352, 0.348),
        ("three_steps_sd", 7.12, 7.16),
        ("visit_probability", 0.56, 0.55),
    ],
)
def test_a_near_miss_is_told_the_digits(name, wrong, right):
    assert check(name, right)
    assert "decimal places" in check(name, wrong).message


@each_number
def test_a_slip_is_named_when_rounded_as_asked(name):
    number = NUMBERS[name]
    for message, value in number.slips.items():
        typed = value if number.places is None else round(value, number.places)
        assert message in check(name, typed).message


@each_number
def test_the_stored_number_shows_which_way_to_round(name):
    """0.555 for two decimals could stand for 0.5548 or for 0.5552."""
    number = NUMBERS[name]
    if number.places is None:
        assert number.right == round(number.right), "give `places`, and ask for them in the text"
    else:
        assert number.right * 10**number.places % 1 != pytest.approx(0.5)


def questions():
    """Each box's name, and the last text above it."""
    for path in NOTEBOOKS:
        text = ""
        for cell in cells(path):
            if cell.cell_type == "markdown":
                text = cell.source
            elif (box := re.search(r'^check\("(\w+)"', cell.source, re.M)) and box[1] in NUMBERS:
                yield box[1], text


def test_each_question_asks_for_the_digits_that_its_box_wants():
    words = ["one", "two", "three", "four", "five", "six"]
    for name, text in questions():
        places = NUMBERS[name].places
        if places is not None:
            asked = f"{words[places - 1]} decimal" if places > 0 else "to the nearest"
            assert asked in text, name


def test_the_boxes_of_one_exercise_each_say_what_they_are_for():
    book = "\n".join(cell.source for path in NOTEBOOKS for cell in cells(path))
    for exercise in book.split("### Exercise ")[1:]:
        names = set(re.findall(r'^check\("(\w+)"', exercise, re.M)) & set(NUMBERS)
        labels = {NUMBERS[name].for_page()["label"] for name in names} - {""}
        assert len(names) < 2 or len(labels) == len(names), names
