"""Every problem, over many seeds, against a calculation from what the student is given."""

import re
from collections import Counter
from functools import cache
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ols_lib.assignments.key import Answer
from ols_lib.assignments.problem import DIGITS, Dice, Part, Problem
from ols_lib.assignments.problems import PROBLEMS, chapter_of, draw
from tests.assignments.stories import STORIES
from tests.assignments.student import solve

SEEDS = 25
STORY_SEEDS = 100
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@cache
def versions(number):
    return [draw(f"secret {i}".encode(), "ann", number) for i in range(SEEDS)]


def test_every_chapter_has_two_problems():
    counts = Counter(map(chapter_of, PROBLEMS))
    assert list(counts) == list(range(1, 20))
    assert min(counts.values()) >= 2


@pytest.mark.parametrize("number", PROBLEMS)
def test_the_key_is_right_rounding_passes_and_the_slip_fails(number):
    for problem in versions(number):
        printed = "\n".join(map(",".join, [problem.table, *problem.rows()]))
        words = " ".join([problem.story, *(part.question for part in problem.parts)])
        pairs = solve(number, pd.read_csv(StringIO(printed)), words)
        for part, pair in zip(problem.parts, pairs, strict=True):
            (right, wrong), answer = map(float, pair), Answer.of(part)
            assert (answer.value, answer.slip_value) == pytest.approx((right, wrong), rel=1e-5)
            assert abs(float(f"{right:.{DIGITS}g}") - answer.value) < answer.tolerance / 5
            assert abs(float(f"{wrong:.{DIGITS}g}") - answer.value) > 2 * answer.tolerance


def slope_and_intercept_of_x_on_y(x, y):
    k, C = np.polyfit(y, x, 1)
    return 1 / k, -C / k


def holsteins_alone(t, words):
    cows = t[(t.breed == 2) & (t.milk > 0)]
    feed = float(re.search(r"eats (\S+) kg", words)[1])
    return np.polyval(np.polyfit(cows.feed, cows.milk, 1), feed)


def lead_from_signal(t, words):
    reading = float(re.search(r"then gives (\S+)\. ", words)[1])
    return np.polyval(np.polyfit(t.signal, t.lead, 1), reading)


def changes_through_the_origin(t, _):
    x, y = np.diff(t.crude), np.diff(t.petrol)
    return x @ y / (x @ x)


@pytest.mark.parametrize(
    ("label", "method"),
    [
        ("3.1a", lambda t, _: np.ptp(t.length) / np.ptp(t.load)),
        ("3.1a", lambda t, _: slope_and_intercept_of_x_on_y(t.load, t.length)[0]),
        ("3.1b", lambda t, _: slope_and_intercept_of_x_on_y(t.load, t.length)[1]),
        ("8.1b", lambda t, _: stats.t.ppf(0.975, 8) * stats.linregress(t.dose, t.fall).stderr),
        ("11.2b", holsteins_alone),
        ("17.1b", changes_through_the_origin),
        ("18.2a", lead_from_signal),
    ],
)
def test_other_wrong_methods_fail_too(label, method):
    for problem in versions(label[:-1]):
        part = problem.lettered()[label[-1]]
        wrong = method(pd.DataFrame(problem.table), f"{problem.story} {part.question}")
        assert abs(wrong - part.value) > 2 * part.tolerance


@pytest.mark.parametrize("number", PROBLEMS)
def test_a_neighbours_answer_is_seldom_right(number):
    values = np.array([[part.value for part in p.parts] for p in versions(number)])
    tolerances = np.array([[part.tolerance for part in p.parts] for p in versions(number)])
    accepted = np.abs(values[:, None] - values) <= tolerances
    assert accepted[~np.eye(SEEDS, dtype=bool)].mean(axis=0).max() < 0.1


@pytest.mark.parametrize("number", PROBLEMS)
def test_no_float_is_printed_raw(number):
    for problem in versions(number):
        words = [problem.story, *(part.question + part.working for part in problem.parts)]
        assert not re.search(r"\.\d{12}|np\.|\bnan\b|\binf\b", " ".join(words))


@pytest.mark.parametrize("number", PROBLEMS)
def test_the_numbers_bear_out_the_story(number):
    for seed in range(STORY_SEEDS):
        problem = draw(f"secret {seed}".encode(), "bob", number)
        claims = STORIES[number](pd.DataFrame(problem.table), *problem.parts)
        assert all(claims), f"seed {seed}"


def test_the_code_for_a_gap_is_quoted_as_it_is_printed():
    problem = versions("11.2")[0]
    code = re.search(r"writes (\S+) when", problem.story)[1]
    assert code in [milk for _, _, milk in problem.rows()]


def test_chi_square_is_asked_for_only_in_the_chapter_that_teaches_it():
    assert {chapter_of(number) for number in PROBLEMS if "χ" in repr(versions(number)[0])} == {18}


def test_a_students_numbers_stay_the_same_from_release_to_release():
    assert draw(b"secret", "ann", "2.2").rows()[:2] == [("51.6",), ("105.1",)]


def test_an_unfair_draw_is_drawn_again(monkeypatch):
    def coin(dice: Dice):
        return Problem("", "", {}, [Part("", 1.0, "", ("", 1.001 + dice.number(0, 0.55)))])

    monkeypatch.setitem(PROBLEMS, "1.1", coin)
    assert {draw(b"", str(i), "1.1").parts[0].slip[1] for i in range(9)} == {1.001 + 1}


def test_a_table_that_is_not_rounded_cannot_be_printed():
    with pytest.raises(ValueError, match="must round"):
        Problem("", "", {"x": [1 / 3]}, []).rows()
