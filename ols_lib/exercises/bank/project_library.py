"""The checker of the project in which the reader writes a small regression library."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import ols_lib as ols
from ols_lib.exercises.checker import Function, Sample, Verdict, returns_nothing, wrong
from ols_lib.inputs import Array

Faults = Iterator[str]


def _tables() -> Iterator[tuple[Array, Array]]:
    """Fresh copies, since the reader's code may change them."""
    for sample in (Sample.of(12, 3), Sample.of(20, 5, signed=True)):
        yield sample.X, sample.y


def _compare(name: str, got: Any, expected: Any) -> Faults:
    if np.shape(got) != np.shape(expected) or not np.allclose(got, expected, rtol=1e-6, atol=0):
        with np.printoptions(precision=7, suppress=False):
            yield f"{name} should be {expected}, but yours is {got}."


def _agrees(fit: Function, X: Any, y: Any, *names: str) -> Faults:
    ours, theirs = ols.fit(X, y), fit(X, y)
    for name in names or ("coef", "se"):
        yield from _compare(name, getattr(theirs, name), getattr(ours, name))


def _refuses(fit: Function, cases: dict[str, tuple[Array, Array]]) -> Faults:
    for name, case in cases.items():
        try:
            fit(*case)
        except ValueError as error:  # NumPy's LinAlgError is one too, but it explains nothing
            if isinstance(error, np.linalg.LinAlgError) or not str(error):
                yield f"With {name}, the error has no message of yours."
        else:
            yield f"With {name}, yours gave an answer."


def _predicts(fit: Function, X: Array, y: Array) -> Faults:
    new, ours = X[:4] + 1, ols.fit(X, y)
    return _compare("The result", fit(X, y).predict(new.copy()), ours.predict(new))


def _leaves_out(fit: Function, X: Array, y: Array) -> Faults:
    misses = ols.leave_one_out(ols.fit(X, y), X)
    return _compare("It", fit(X, y).loo_rmse, np.sqrt(np.mean(misses**2)))


def _keeps_data(fit: Function, X: Array, y: Array) -> Faults:
    given = X.copy(), y.copy()
    fit(*given)
    if not all(map(np.array_equal, (X, y), given)):
        yield "Look for a -= or a /=."


def _twins(X: Array, gap: float) -> Array:
    return np.column_stack([X[:, :2], 0.3 * X[:, 0] - X[:, 1] + gap * X[:, 2]])


def _refuses_ties(fit: Function, X: Array, y: Array) -> Faults:
    cases = {
        "a column made from two others": (_twins(X, 0), y),
        "a column that is all 0.1 (whose mean gets rounded)": (X[:, :3] * [1, 0, 1] + 0.1, y),
        "2 rows and 3 features": (X[:2, :3], y[:2]),
    }
    return _refuses(fit, cases)


def _refuses_bad_data(fit: Function, X: Array, y: Array) -> Faults:
    cases = {
        "NaN in y": (X, np.append(np.nan, y[1:])),
        "NaN in X": (np.where(X[2, 1] == X, np.nan, X), y),
        "fewer values in y than rows in X": (X, y[1:]),
    }
    return _refuses(fit, cases)


STAGES: dict[str, Callable[[Function, Array, Array], Faults]] = {
    "coef holds the intercept, then the slopes": lambda fit, X, y: _agrees(fit, X, y, "coef"),
    "predict works on new rows": _predicts,
    "r_squared and se are right": lambda fit, X, y: _agrees(fit, X, y, "r_squared", "se"),
    "loo_rmse is right": _leaves_out,
    "the caller's arrays are left as they were": _keeps_data,
    "X may be a flat list of whole numbers, and y a column": (
        lambda fit, X, y: _agrees(fit, (10 * X[:, 0]).astype(int).tolist(), y[:, None])
    ),
    "units do not matter, with one column multiplied by 1e-12 and another by 1e12": (
        lambda fit, X, y: _agrees(fit, X[:, :3] * [1e-12, 1, 1e12], y)
    ),
    "a column of whole numbers may have 1e12 added to it": (
        lambda fit, X, y: _agrees(fit, np.round(10 * X[:, :3]) + [0, 1e12, 0], y)
    ),
    "nearly dependent columns, with A's scaled condition number near 1e8, keep six digits": (
        lambda fit, X, y: _agrees(fit, _twins(X, 1e-7), y)
    ),
    "a table with no single answer raises a ValueError": _refuses_ties,
    "faulty data raises a ValueError": _refuses_bad_data,
}


class Library:
    """Tries the stages in order, and names the first that fails."""

    def judge(self, fit: Function) -> Verdict:
        if not callable(fit):
            return wrong("Pass the function itself, with no brackets after its name.")
        for number, (demand, faults) in enumerate(STAGES.items(), start=1):
            stage = f"Stage {number} of {len(STAGES)} asks that {demand}."
            try:
                with np.errstate(all="ignore"):
                    if number == 1 and fit(*next(_tables())) is None:
                        return returns_nothing(fit)
                    for X, y in _tables():
                        if fault := next(faults(fit, X, y), None):
                            return wrong(f"{stage} {fault}")
            except Exception as error:  # the reader's code may raise anything
                return wrong(f"{stage} Your code raised {type(error).__name__}: {error}", error)
        return Verdict(True, f"Correct on all {len(STAGES)} stages.")


EXERCISES = {"my_fit": Library()}
