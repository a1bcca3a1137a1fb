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
