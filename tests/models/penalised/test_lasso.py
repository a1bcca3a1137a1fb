from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import Lasso

import ols_lib as ols
from ols_lib.models.penalised import active_set

SHARES = np.array([0.9, 0.3, 1e-2, 1e-4, 1e-8, 1e-13, 1e-30, 0])  # of the penalty that zeroes all


def polynomial(rng, degree):
    return rng.uniform(1, 10, (40, 1)) ** np.arange(1, degree + 1)


def dummies(rng):
    return np.hstack([np.eye(k)[rng.integers(k, size=40)] for k in (2, 4, 6)])


def with_relations(rng, gap):
    """Most columns stand apart. One more repeats the first, and one is the sum of two."""
    X = rng.normal(size=(40, 14))
    extra = np.column_stack([X[:, 0], X[:, 1] + X[:, 2]])
    return np.hstack([X, extra + gap * rng.normal(size=(40, 2))])


DESIGNS = {
    "plain": lambda rng: rng.normal(size=(40, 8)),
    "correlated": lambda rng: rng.normal(size=(40, 1)) + 1e-4 * rng.normal(size=(40, 12)),
    "duplicated": lambda rng: np.tile(rng.normal(size=(40, 4)), 3) * np.repeat([1, 1, -3], 4),
    "nearly duplicated": lambda rng: (
        np.tile(rng.normal(size=(40, 4)), 2) + 1e-9 * rng.normal(size=(40, 8))
    ),
    "a few dependent": partial(with_relations, gap=0),
    "a few nearly dependent": partial(with_relations, gap=1e-9),
    "constant": lambda rng: rng.normal(size=(40, 5)) * [1, 0, 1, 0, 0] + [0, 0.1, 0, 0, 7],
    "wide": lambda rng: rng.normal(size=(15, 60)),
    "wide, with ties": lambda rng: rng.integers(2, size=(8, 60)).astype(float),
    "square": lambda rng: rng.normal(size=(12, 12)),
    "low rank": lambda rng: rng.normal(size=(40, 3)) @ rng.normal(size=(3, 10)),
    "dummies": dummies,
    "polynomial": partial(polynomial, degree=8),
    "high polynomial": partial(polynomial, degree=20),
    "units": lambda rng: rng.normal(size=(40, 7)) * 10.0 ** np.arange(-18, 19, 6),
    "wide units": lambda rng: rng.normal(size=(10, 30)) * 10.0 ** rng.integers(-9, 9, 30),
}


def example(design, seed=0):
    rng = np.random.default_rng(seed)
    X = DESIGNS[design](rng)
    y = X[:, :3] @ (rng.normal(size=3) / abs(X[:, :3]).max(axis=0, initial=1e-99))
    return X, y + 0.3 * rng.normal(size=len(X))


def assert_optimal(X, y, intercept, standardise):
    Z, centred = (X - X.mean(axis=0), y - y.mean()) if intercept else (X, y)
    lengths = np.linalg.norm(Z, axis=0)
    varies = lengths > 1e-12 * np.linalg.norm(X, axis=0)
    Z, lengths = Z[:, varies], lengths[varies]
    scale = lengths / np.sqrt(len(y)) if standardise else 1
    penalties = SHARES * 2 * abs(centred @ Z / scale).max()
    options = {"intercept": intercept, "standardise": standardise}
    alone = [ols.lasso(X, y, penalty, **options) for penalty in penalties]
    for fit in alone + ols.lasso_path(X, y, penalties, **options):
        assert not fit.coef[intercept:][~varies].any()
        b, charge = fit.coef[intercept:][varies], fit.penalty / 2 * scale
        pull = (centred - Z @ b) @ Z
        gap = np.where(b, abs(pull - charge * np.sign(b)), abs(pull) - charge) / lengths
        assert gap.max() <= 1e-11 * np.linalg.norm(y) + 1e-13 * abs(b) @ lengths
        assert np.count_nonzero(b) <= np.linalg.matrix_rank(Z / lengths)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("design", DESIGNS)
def test_the_optimality_conditions_hold(design, intercept, standardise):
    for seed in range(3):
        assert_optimal(*example(design, seed), intercept, standardise)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("design", ["plain", "wide"])
def test_matches_scikit_learn_and_has_its_zeros(design, intercept, standardise, weighted):
    X, y = example(design)
    w = np.linspace(1, 3, len(y)) if weighted else np.ones(len(y))
    Z = X - intercept * np.average(X, axis=0, weights=w)
    scale = np.sqrt(np.average(Z**2, axis=0, weights=w)) if standardise else 1
    options = {"intercept": intercept, "standardise": standardise}
    penalties = [1, 1000, 0.2, 5, 1]
    path = ols.lasso_path(X, y, penalties, weights=w if weighted else None, **options)
    assert [fit.penalty for fit in path] == penalties
    for fit in path:
        theirs = Lasso(fit.penalty / 2 / w.sum(), fit_intercept=intercept, tol=1e-13)
        theirs.set_params(max_iter=10**6).fit(X / scale, y, w)
        assert_allclose(fit.coef[intercept:], theirs.coef_ / scale, rtol=1e-6)
        assert_allclose(fit.predict(X), theirs.predict(X / scale), atol=1e-8)


@pytest.mark.parametrize("design", ["plain", "correlated", "polynomial", "units"])
def test_zero_penalty_is_least_squares(design):
    X, y = example(design)
    assert_allclose(ols.lasso(X, y, 0, standardise=False).coef, ols.fit(X, y).coef, rtol=1e-6)


@pytest.mark.parametrize("gap", [1e-3, 3e-4, 3e-5, 1e-6])
def test_one_close_pair_among_many_columns_keeps_its_digits(gap):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2000, 100)), rng.normal(size=2000)
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    assert_allclose(ols.lasso(X, y, 0).coef, ols.fit(X, y).coef, rtol=1e-7, atol=1e-9)


def test_a_tiny_penalty_on_wide_data_is_the_exact_fit_of_least_l1_norm():
    X, y = example("wide")
    parts = linprog(np.ones(120), A_eq=np.hstack([X, -X]), b_eq=y).x
    fit = ols.lasso(X, y, 1e-14, intercept=False, standardise=False)
    assert_allclose(fit.coef, parts[:60] - parts[60:], atol=1e-9)


@pytest.mark.parametrize("penalty", [0, 1e-12, 1])
def test_rounding_in_a_repeated_column_is_not_fitted(penalty):
    X, y = example("plain")
    x = X[:, 0]
    slope = ols.lasso(x, y, penalty).coef[1]
    for copies in ([x + 1e6, x], [x, x + 1e6], [x, x, x]):
        slopes = ols.lasso(np.column_stack(copies), y, penalty).coef[1:]
        assert_allclose(slopes[slopes != 0], [slope])


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units(unit):
    X, y = example("plain")
    slopes = ols.lasso(X, y, 5, standardise=False).coef[1:]
    assert_allclose(ols.lasso(X * unit, y, 5 * unit, standardise=False).coef[1:] * unit, slopes)
    assert_allclose(ols.lasso(X, y * unit, 5 * unit, standardise=False).coef[1:] / unit, slopes)
    assert not ols.lasso(X * 1e-200, y, 1e200, standardise=False).coef[1:].any()


def test_nothing_to_fit():
    assert_array_equal(ols.lasso([1, 2, 3], [5, 5, 5], 0).coef, [5, 0])
    assert_array_equal(ols.lasso([4, 4, 4], [1, 2, 3], 0).coef, [2, 0])
    assert_array_equal(ols.lasso([[1, 2]], [3], 1).coef, [3, 0, 0])
    assert_array_equal(ols.lasso([1, 2, 3], [2, 4, 6], 8, standardise=False).coef, [4, 0])
    assert_array_equal(ols.lasso("y ~ 1", {"y": [1, 2, 3]}, 1).coef, [2])


def test_the_result_names_its_rows_and_columns_and_the_data_is_left_alone():
    table = pd.DataFrame({"x": [1, 2, 3, 4, None, 6], "g": list("abbaab"), "y": [1, 3, 2, 5, 4, 6]})
    fit = ols.lasso("y ~ x + g", table, 1)
    assert isinstance(fit, ols.Lasso) and not isinstance(fit, ols.Ridge)
    assert fit.names == ols.ridge("y ~ x + g", table, 1).names
    assert repr(fit).startswith("Lasso(") and "Dropped 1 of 6 rows" in repr(fit)
    X, y = example("plain")
    ols.lasso(X, y, 1, intercept=False)
    assert_array_equal(np.column_stack([X, y]), np.column_stack(example("plain")))


def test_cross_validation_with_a_formula_and_weights():
    (X, y), w = example("plain"), np.linspace(1, 3, 40)
    table, model = {"a": X[:, 0], "b": X[:, 1], "y": y, "w": w}, partial(ols.lasso, penalty=3)
    expected = []
    for train, test in ols.k_fold(40):
        errors = y[test] - model(X[train, :2], y[train], weights=w[train]).predict(X[test, :2])
        expected.append(np.mean(w[test] * errors**2))
    assert_allclose(ols.cross_validate("y ~ a + b", table, model, weights="w"), expected)


@pytest.mark.parametrize("factor", [0, 1 + 1e-7, np.nan])
def test_a_wrong_answer_is_refused(monkeypatch, factor):
    solve = active_set._Search.solve
    monkeypatch.setattr(active_set._Search, "solve", lambda *given: factor * solve(*given))
    with pytest.raises(ols.InputError, match="Raise the penalty"):
        ols.lasso(*example("plain"), 1)


@pytest.mark.parametrize("penalty", [-1, np.nan, np.inf, "1"])
def test_bad_penalty(penalty):
    with pytest.raises(ols.InputError, match="penalty"):
        ols.lasso([1, 2], [1, 2], penalty)
    with pytest.raises(ols.InputError, match="penalties"):
        ols.lasso_path([1, 2], [1, 2], [1, penalty])
