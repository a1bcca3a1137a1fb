import re

import numpy as np
import pytest

from ols_lib import InputError
from ols_lib.exercises import check
from ols_lib.exercises.bank import CODED, JUDGES
from tests.book.notebooks import NOTEBOOKS, cells

each_exercise = pytest.mark.parametrize("name", CODED)
SLIPS = [(name, message) for name, exercise in CODED.items() for message in exercise.slips]


def test_the_book_sets_every_exercise():
    code = "".join(c.source for path in NOTEBOOKS for c in cells(path) if c.cell_type == "code")
    assert sorted(re.findall(r'check\("(\w+)"', code)) == sorted(JUDGES)


@pytest.mark.parametrize(("name", "message"), SLIPS)
def test_a_usual_slip_is_named(name, message):
    verdict = check(name, CODED[name].slips[message])
    assert not verdict
    assert message in repr(verdict)


@each_exercise
def test_a_nearly_right_answer_is_rejected(name):
    right = CODED[name].right
    assert check(name, right)
    assert not check(name, lambda *arguments: 1.001 * right(*arguments))
    assert not check(name, lambda *arguments: np.nan * right(*arguments))
    assert "factor of 2" in repr(check(name, lambda *arguments: right(*arguments) / 2))
    assert "shape" in repr(check(name, lambda *arguments: [right(*arguments)] * 2))


@pytest.mark.parametrize("name", ["predict", "fit_plane", "leverage", "rmse"])
def test_a_right_answer_may_be_a_column(name):
    assert check(name, lambda *arguments: np.reshape(CODED[name].right(*arguments), (-1, 1)))


@pytest.mark.parametrize("cutoff", [1e-15, 1e-12, 1e-6])
def test_only_a_relative_cut_off_makes_a_pseudoinverse(cutoff):
    def absolute(A):
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        return Vt[s > cutoff].T / s[s > cutoff] @ U[:, s > cutoff].T

    assert not check("pinv", absolute)


@pytest.mark.parametrize("cutoff", [1e-10, 1e-6, 1e-2])
def test_a_pseudoinverse_keeps_a_small_singular_value(cutoff):
    assert "too high" in repr(check("pinv", lambda A: np.linalg.pinv(A, cutoff)))
    assert check("pinv", lambda A: np.linalg.pinv(A, 1e-12))
    assert check("pinv", lambda A: np.linalg.pinv(A.T, 1e-12).T)  # with other rounding errors


def test_a_fall_keeps_its_sign():
    assert not check("percent_change", lambda k: abs(100 * np.expm1(k)))
    assert not check("percent_change", lambda k: 100 * np.expm1(abs(k)))


def test_the_fallback_message_names_the_arguments():
    def predict(table, intercept, slopes):
        return table @ slopes + intercept**2

    assert re.search(
        r"table = \[\[.*\n {9}\[(?s:.*)\nintercept = \d", repr(check("predict", predict))
    )
    assert "X of shape (6, 2), C of shape ()" in repr(check("predict", lambda *given: [1, 2]))
    assert "x = " in repr(check("variance", np.std))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda X, C, k: None, "Not attempted"),
        (lambda X, C, k: print(C + X @ k), "prints, but returns nothing"),
        (lambda X, C, k: 1 / 0, "raised ZeroDivisionError"),
        (lambda X: X, "raised TypeError"),
        (lambda X, C, k: "five", "Return a number"),
        (3.5, "Pass the function itself"),
    ],
)
def test_an_unfinished_answer_raises_nothing(answer, message):
    verdict = check("predict", answer)
    assert not verdict
    assert message in repr(verdict)


def test_an_answer_may_change_its_arguments():
    def predict(X, C, k):
        X *= k
        return C + X.sum(axis=1)

    assert check("predict", predict)


def test_every_message_prints_on_any_console():
    judges = [judge for name, judge in JUDGES.items() if name != "my_fit"]
    assert [message for judge in judges for message in judge.slips if not message.isascii()] == []


def test_an_unknown_exercise_is_refused():
    with pytest.raises(InputError, match="predict"):
        check("perdict", print)
