"""The checker of the library project, tried on the model answer with one fault at a time."""

import numpy as np
import pytest

from ols_lib.exercises import check
from tests.book.notebooks import ROOT, cells, solution_code

ANSWER = solution_code(cells(ROOT / "book" / "project-library.ipynb")[-1])


def verdict(code):
    names = {"np": np, "check": print}
    exec(code, names)
    return repr(check("my_fit", names["my_fit"]))


def test_the_model_answer_passes():
    assert verdict(ANSWER).startswith("Correct")


def test_the_model_answer_refuses_timestamps_that_are_exactly_dependent():
    names, rng = {"np": np, "check": print}, np.random.default_rng(0)
    exec(ANSWER, names)
    for _ in range(20):
        start, duration = 1_700_000_000 + rng.integers(600, size=30), rng.integers(1, 60, 30)
        with pytest.raises(ValueError, match="combination"):
            names["my_fit"](np.column_stack([start, start + duration, duration]), rng.random(30))


@pytest.mark.parametrize(
    ("stage", "right", "faulty"),
    [
        (1, "self.level - self.centre @ self.slopes", "self.level"),
        (1, "as_columns(y).ravel()", "abs(as_columns(y).ravel())"),
        (3, "(n - m - 1)", "(n - 4)"),
        (2, "(as_columns(X) - self.centre)", "as_columns(X)"),
        (3, "(n - m - 1)", "n"),
        (4, "1 / n + np.sum(U**2", "np.sum(U**2"),
        (5, "X, y = as_columns(X),", "old = X; X = as_columns(X); old *= 2; X, y = X,"),
        (6, "as_columns(y).ravel()", "np.array(y)"),
        (7, "np.linalg.norm(Z, axis=0)", "np.ones(m)"),
        (8, "np.linalg.norm(Z, axis=0)", "np.linalg.norm(X, axis=0)"),
        (9, "1e-10", "1e-6"),
        (10, "1e-10", "0"),
        (10, '"One column is a combination of the others."', ""),
        (11, "not np.isfinite(values).all()", "False"),
    ],
)
def test_a_fault_is_caught_at_its_own_stage(stage, right, faulty):
    assert ANSWER.count(right) == 1
    assert f"Stage {stage} of" in verdict(ANSWER.replace(right, faulty))
