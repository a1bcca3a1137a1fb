"""Every checker refuses an answer that ignores an argument, or assumes something about it."""

from inspect import signature

import numpy as np
import pytest

from ols_lib.exercises import check
from ols_lib.exercises.bank import CODED

ARGUMENTS = [(name, place) for name in CODED for place in range(len(CODED[name].trials()[0]))]
each_argument = pytest.mark.parametrize(("name", "place"), ARGUMENTS)


def changing(name, place, change):
    """The right answer, but for its argument at `place`, which is `change(all the arguments)`."""
    return lambda *given: CODED[name].right(*given[:place], change(given), *given[place + 1 :])


def is_numeric(value):
    return np.asarray(value).dtype.kind in "if"


@each_argument
def test_an_argument_may_not_be_fixed(name, place):
    for trial in CODED[name].trials():
        assert not check(name, changing(name, place, lambda _, fixed=trial[place]: fixed))


@each_argument
def test_an_argument_does_not_follow_from_the_shapes(name, place):
    """As when an answer ignores `count`, and always drops one singular value."""
    seen = {}

    def remembered(given):
        return seen.setdefault(tuple(map(np.shape, given)), given[place])

    assert not check(name, changing(name, place, remembered))


# What an answer may assume of an argument: when that applies, and what it then takes the value for.
ASSUMPTIONS = {
    "positive": (is_numeric, np.abs),
    "small": (
        lambda value: np.ndim(value) and is_numeric(value),
        lambda value: np.clip(value, -10, 10),
    ),
    "whole": (lambda value: np.asarray(value).dtype.kind == "f", np.round),
    "sorted": (np.ndim, lambda value: np.sort(value, axis=0)),
    "few rows": (np.ndim, lambda value: value[:5]),
    "few columns": (lambda value: np.ndim(value) == 2, lambda value: value[:, :5]),
}
# What the exercise itself promises, or what makes no difference to the answer.
FAIR = {
    "positive": {
        *("step rate", "weighted_fit w", "ridge penalty", "merge_means n1", "merge_means n2"),
        *("effective_df penalties", "season period", "huber_round delta", "lasso_slope penalty"),
        *("forecast steps", "newey_west_se L", "chi_square sigma", "two_aims penalty"),
        "truncated_svd count",
    },
    "small": {"add_row inverse"},
    "sorted": {"best_intercept x", "best_intercept y", "variance x"},
    "few rows": {"growth_step b", "clock_dilution place"},
    "few columns": {"clock_dilution beacons"},
}


@pytest.mark.parametrize("assumption", ASSUMPTIONS)
def test_nothing_is_assumed_of_an_argument(assumption):
    applies, assume = ASSUMPTIONS[assumption]
    accepted = set()
    for name, place in ARGUMENTS:
        answer = changing(name, place, lambda given, place=place: assume(given[place]))
        if applies(CODED[name].trials()[0][place]) and check(name, answer):
            accepted.add(f"{name} {list(signature(CODED[name].right).parameters)[place]}")
    assert accepted == FAIR.get(assumption, set())


# In these, the answer is as well defined when the first argument has more columns than rows.
ANY_SHAPE = ["predict", "pinv", "step", "stable_rate", "ridge", "merge", "effective_df"]
ANY_SHAPE += ["two_aims", "truncated_svd", "covariance_of"]
# And in these the matrix need not start with the ones.
ANY_COLUMNS = ["pinv", "stable_rate", "scaled_condition", "orthonormalise", "effective_df"]
ANY_COLUMNS += ["chi_square", "two_aims", "fixed_total", "truncated_svd"]


@pytest.mark.parametrize("name", ANY_SHAPE)
def test_a_matrix_may_be_wide(name):
    assert not check(name, changing(name, 0, lambda given: given[0][:, : len(given[0])]))


@pytest.mark.parametrize("name", ANY_COLUMNS)
def test_a_matrix_may_lack_the_ones(name):
    def with_ones(given):
        return np.column_stack([np.ones(len(given[0])), given[0][:, 1:]])

    assert not check(name, changing(name, 0, with_ones))


@pytest.mark.parametrize("labels", [range(4), range(3000), range(-10, 30_000)], ids=str)
def test_clusters_may_have_any_labels(labels):
    def clustered_se(A, y, groups):
        parts = np.linalg.pinv(A) * (y - A @ np.linalg.lstsq(A, y)[0])
        totals = [parts[:, groups == g].sum(axis=1) for g in set(groups.tolist()) & set(labels)]
        return np.sqrt(np.sum(np.square(totals), axis=0))

    assert not check("clustered_se", clustered_se)


@pytest.mark.parametrize("weight", 10.0 ** np.arange(2, 24))
def test_no_heavy_row_passes_for_a_constraint(weight):
    def fixed_total(A, y, total):
        heavy = np.vstack([np.full(A.shape[1], weight), A])
        return np.linalg.lstsq(heavy, np.append(weight * total, y))[0]

    assert not check("fixed_total", fixed_total)


def test_an_error_on_a_later_trial_shows_that_trial():
    def pinv(A):
        U, s, Vt = np.linalg.svd(A)
        inverted = np.divide(1, s, out=np.zeros(len(s)), where=s > 1e-12 * s[0])
        return Vt.T * inverted @ U[:, : len(s)].T  # wrong unless A is tall

    verdict = check("pinv", pinv)
    assert "raised ValueError" in verdict.message and "That input was\nA = [[" in verdict.message


def with_multiplier(A, y, total):
    free, direction = np.linalg.solve(A.T @ A, np.column_stack([A.T @ y, np.ones(len(A.T))])).T
    return free + direction * (total - free.sum()) / direction.sum()


def by_substitution(A, y, total):
    rest = np.linalg.lstsq(A[:, 1:] - A[:, :1], y - total * A[:, 0])[0]
    return np.append(total - rest.sum(), rest)


def by_the_normal_equation(A):
    return np.diag(A @ np.linalg.inv(A.T @ A) @ A.T)


def by_inverting(A, y, total):
    ones = np.ones((1, len(A.T)))
    kkt = np.block([[A.T @ A, ones.T], [ones, 0]])
    return (np.linalg.inv(kkt) @ np.append(A.T @ y, total))[:-1]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("fixed_total", with_multiplier),
        ("fixed_total", by_substitution),
        ("fixed_total", by_inverting),
        ("leverage", by_the_normal_equation),
        ("stable_rate", lambda A: len(A) / np.linalg.eigvalsh(A.T @ A).max()),
        ("merge", lambda R1, R2: np.linalg.cholesky(R1.T @ R1 + R2.T @ R2).T),
        ("variance", lambda x: np.mean((x - x[0]) ** 2) - np.mean(x - x[0]) ** 2),
    ],
)
def test_another_right_method_is_accepted(name, answer):
    assert check(name, answer)
