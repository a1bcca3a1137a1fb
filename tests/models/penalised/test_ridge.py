from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import ols_lib as ols
from tests.reference import problem


@pytest.mark.parametrize("standardise", [False, True])
def test_matches_scikit_learn(pair, standardise):
    _, _, X, y, options = pair
    w, intercept, scale = options["weights"], options["intercept"], np.ones(3)
    if standardise:
        scale = StandardScaler().fit(X, sample_weight=w).scale_
        scale = scale if intercept else np.sqrt(np.average(X**2, axis=0, weights=w))
    for fit in ols.ridge_path(X, y, [0.1, 10, 1000], standardise=standardise, **options):
        theirs = Ridge(fit.penalty, fit_intercept=intercept, solver="svd").fit(X / scale, y, w)
        assert_allclose(fit.coef[-3:], theirs.coef_ / scale, rtol=1e-9)
        assert_allclose(fit.predict(X.iloc[:, ::-1]), theirs.predict(X / scale), rtol=1e-9)


@pytest.mark.parametrize("intercept", [False, True])
def test_leave_one_out_matches_refitting(intercept):
    (X, y), w = problem(0, 15, 4, offset=2), np.linspace(1, 3, 15)

    def model(X, y, weights):
        return ols.ridge(X, y, 2, intercept=intercept, weights=weights, standardise=False)

    refitted = ols.cross_validate(X, y, model, folds=15, weights=w).mean()
    assert model(X, y, w).loo_mse == pytest.approx(refitted, rel=1e-9)


def test_zero_penalty_is_the_shortest_solution():
    X, y = problem(1, 5, 9)
    fit = ols.ridge(X, y, 0, intercept=False, standardise=False)
    assert_allclose(fit.coef, np.linalg.pinv(X) @ y)
    assert np.isnan(fit.loo_mse)


def test_constant_and_repeated_columns():
    X, y = problem(2, 30, 1, offset=1e6)
    fit = ols.ridge(np.column_stack([X, np.full(30, 0.1), 3 * X]), y, 0)
    slope = ols.fit(X, y).coef[1]
    assert_allclose(fit.coef[1:], [slope / 2, 0, slope / 6], rtol=1e-8)


@pytest.mark.parametrize("penalty", [-1, np.nan, np.inf, "1"])
def test_bad_penalty(penalty):
    with pytest.raises(ols.InputError, match="penalty"):
        ols.ridge([1, 2], [1, 2], penalty)
    with pytest.raises(ols.InputError, match="penalties"):
        ols.ridge_path([1, 2], [1, 2], [1, penalty])


def test_columns_in_very_different_units_without_standardising():
    x, z, y = np.arange(1, 7), [2, 1, 4, 3, 6, 8], [1, 3, 2, 5, 4, 6]
    X = np.column_stack([1e18 * x, z])

    def model(X, y):
        return ols.ridge(X, y, 1, standardise=False)

    assert model(X, y).coef[2] == pytest.approx(-0.4747, abs=5e-5)
    assert model(X, y).loo_mse == pytest.approx(ols.cross_validate(X, y, model, 6).mean())
    assert model(np.column_stack([X, X[:, 0]]), y).coef[2] == pytest.approx(-0.4747, abs=5e-5)


@pytest.mark.parametrize("unit", [1, 1e9])  # the second takes the route of extra rows
@pytest.mark.parametrize("far", [1e3, 1e6, 1e8])
def test_a_leverage_near_one_is_not_one(far, unit):
    X = np.column_stack([[1, 2, 3, 4, 5, far], unit * far * np.array([2, 1, 4, 3, 6, 8])])
    y = [1, 3, 2, 5, 4, 6]
    for columns in (X[:, 0], X):
        expected = np.mean(ols.leave_one_out(ols.fit(columns, y), columns) ** 2)
        found = ols.ridge(columns, y, 0, standardise=False).loo_mse
        assert found == pytest.approx(expected, rel=1e-6)


def test_a_leverage_of_one_is_lifted_by_a_penalty():
    X, y = np.column_stack([np.arange(6), np.arange(6) == 2]), [1, 3, 2, 5, 4, 6]
    assert np.isnan(ols.ridge(X, y, 0).loo_mse)

    def model(X, y):
        return ols.ridge(X, y, 1e-3, standardise=False)

    assert model(X, y).loo_mse == pytest.approx(ols.cross_validate(X, y, model, 6).mean())


def test_leave_one_out_learns_the_scaling_afresh():
    fit = ols.ridge([1, 2, 3, 4, 5, 30], [1, 3, 2, 5, 4, 26], 1)
    assert fit.loo_mse == pytest.approx(5.60, abs=0.005)


AWKWARD = {
    "few rows": lambda rng: rng.standard_cauchy((12, 4)),
    "normal": lambda rng: rng.normal(size=(50, 5)),
    "outliers": lambda rng: rng.standard_cauchy((60, 8)),
    "rare dummies": lambda rng: 1.0 * (rng.random((70, 30)) < 0.03),
    "one odd value": lambda rng: np.column_stack([rng.normal(size=40), 5 + np.eye(40, 2)]),
    "wide": lambda rng: rng.normal(size=(35, 100)),
}


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("design", AWKWARD)
def test_standardised_leave_one_out_matches_scikit_learn_refitted(design, intercept):
    rng = np.random.default_rng(0)
    X = AWKWARD[design](rng)
    n, penalties = len(X), np.array([0.01, 3, 100])
    y, w = X[:, :3].sum(axis=1) + rng.normal(size=n), rng.lognormal(size=n)
    squares = []
    for train, test in ols.k_fold(n, n):
        average = partial(np.average, axis=0, weights=w[train])
        scale = np.sqrt(average((X[train] - intercept * average(X[train])) ** 2))
        Z = X / np.where(scale > 1e-9, scale, np.inf)
        theirs = Ridge(penalties, fit_intercept=intercept, solver="svd")
        theirs.fit(Z[train], np.tile(y[train, None], 3), w[train])
        squares.append(w[test] * (y[test] - theirs.predict(Z[test])[0]) ** 2)
    path = ols.ridge_path(X, y, penalties, weights=w, intercept=intercept)
    found = [fit.loo_mse for fit in path]
    assert_allclose(found, np.mean(squares, axis=0), rtol=1e-8 if n <= 30 else 2e-3)


@pytest.mark.parametrize("penalty", [0, 2])
@pytest.mark.parametrize("unit", [1, 1e6, 1e15])
def test_wide_data_in_any_units_is_least_squares_with_extra_rows(unit, penalty):
    X, y = problem(3, 8, 40)
    X[:, [5, 20]] *= unit
    extra = np.sqrt(penalty or 1e-12) * np.eye(40, 41, 1)
    stacked = np.vstack([np.column_stack([np.ones(8), X]), extra])
    expected = ols.fit(stacked, np.pad(y, (0, 40)), intercept=False).coef
    assert_allclose(ols.ridge(X, y, penalty, standardise=False).coef, expected, rtol=1e-7)
