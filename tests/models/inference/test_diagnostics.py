import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

import ols_lib as ols
from tests.reference import problem


def test_influence_matches_statsmodels(pair):
    fit, theirs, X, *_ = pair
    expected = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    found = ols.influence(fit, X)
    assert_allclose(found.leverage, expected.hat_matrix_diag, rtol=1e-9)
    assert_allclose(found.standardised, expected.resid_studentized_internal, rtol=1e-9)
    assert_allclose(found.studentised, expected.resid_studentized_external, rtol=1e-9)
    # One residual is nearly zero, and statsmodels has too few digits of it for rtol alone.
    assert_allclose(found.cooks_distance, expected.cooks_distance[0], rtol=1e-9, atol=1e-18)


def test_vif_matches_its_definition(pair):
    fit, theirs, *_ = pair
    A, w = theirs.model.exog, theirs.model.weights
    for j in range(A.shape[1] - 3, A.shape[1]):
        r_squared = sm.WLS(A[:, j], np.delete(A, j, axis=1), weights=w).fit().rsquared
        assert ols.vif(fit)[j] == pytest.approx(1 / (1 - r_squared), rel=1e-9)


def test_vif_matches_statsmodels(penguins):
    X, y, _ = penguins
    expected = [variance_inflation_factor(sm.add_constant(X).to_numpy(), j) for j in (1, 2, 3)]
    assert_allclose(ols.vif(ols.fit(X, y))[1:], expected, rtol=1e-9)


def test_leverage_of_one():
    X = np.column_stack([range(6), [0, 0, 0, 0, 0, 1]])
    fit = ols.fit(X, [1, 3, 2, 5, 4, 6])
    found = ols.influence(fit, X)
    assert found.leverage[-1] == 1
    for values in (found.studentised, found.cooks_distance, ols.leave_one_out(fit, X)):
        assert np.isnan(values).tolist() == [False] * 5 + [True]
    with pytest.warns(UserWarning, match="leverage 1.*row 5"):
        assert np.isnan(ols.robust_se(fit, X)).tolist() == [False, False, True]


def test_dependent_columns_and_offsets_change_nothing():
    X, y = problem(0, 30, 2)
    X = X.round(2) * 100 // 1
    plain, wide = ols.fit(X, y), np.column_stack([X + [1.7e9, 0], 2 * X[:, 1]])
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit(wide, y)
    assert_allclose(ols.influence(fit, wide).cooks_distance, ols.influence(plain, X).cooks_distance)
    assert_allclose(ols.vif(fit), [np.nan, ols.vif(plain)[1], np.inf, np.inf])
    assert_allclose(ols.robust_se(fit, wide)[1:], [ols.robust_se(plain, X)[1], np.nan, np.nan])


def test_tall_data_needs_no_square_matrix():
    X, y = problem(1, 200_000, 3)
    assert ols.influence(ols.fit(X, y), X).leverage.sum() == pytest.approx(4)


def test_other_data_is_refused(penguins):
    X, y, _ = penguins
    for other, message in [(X[::-1], "not the data"), (X[1:], "332 rows")]:
        with pytest.raises(ols.InputError, match=message):
            ols.influence(ols.fit(X, y), other)


@pytest.mark.parametrize("far", [999_999, 1e9])
def test_a_very_far_row_has_the_largest_cooks_distance(far):
    x, y = np.array([1, 2, 3, 4, 5, far]), np.array([1, 3, 2, 5, 4, 6])
    fit, without = ols.fit(x, y), ols.fit(x[:5], y[:5])
    expected = np.sum((fit.fitted - without.predict(x)) ** 2) / (2 * fit.residual_sd**2)
    assert ols.influence(fit, x).cooks_distance.argmax() == 5
    assert ols.influence(fit, x).cooks_distance[5] == pytest.approx(expected, rel=1e-5)
    assert ols.leave_one_out(fit, x)[5] == pytest.approx(6 - without.predict([far])[0], rel=1e-5)


@pytest.mark.parametrize("check", [ols.influence, ols.leave_one_out, ols.robust_se, ols.bootstrap])
def test_data_that_differs_in_one_cells_eighth_digit_is_refused(penguins, check):
    X, y, _ = penguins
    other = X.to_numpy(copy=True)
    other[200, 0] *= 1 + 1e-8
    with pytest.raises(ols.InputError, match="not the data"):
        check(ols.fit(X, y), other)
