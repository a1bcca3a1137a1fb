import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import ols_lib as ols


@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3"])
def test_robust_errors_match_statsmodels(pair, kind):
    fit, theirs, X, *_ = pair
    assert_allclose(ols.robust_se(fit, X, kind), getattr(theirs, f"{kind}_se"), rtol=1e-9)


def test_f_test_matches_statsmodels(pair):
    fit, theirs, X, y, options = pair
    smaller = sm.WLS(y, theirs.model.exog[:, :-2], weights=theirs.model.weights).fit()
    found = ols.f_test(ols.fit(X.iloc[:, :1], y, **options), fit)
    assert_allclose(
        [found.statistic, found.p_value, found.df[0]], theirs.compare_f_test(smaller), 1e-9
    )


def test_f_test_refuses_fits_that_cannot_be_compared(penguins):
    X, y, w = penguins
    larger, first = ols.fit(X.iloc[:, :2], y), X.iloc[:, 0]
    for smaller, message in [
        (ols.fit(X.iloc[:, 2], y), "not nested"),
        (ols.fit(X, y), "more independent columns"),
        (ols.fit(first[1:], y[1:]), "different rows"),
        (ols.fit(first, 2 * y), "different values of y"),
        (ols.fit(first, y, weights=w), "different weights"),
        (X, "result of a fit"),
    ]:
        with pytest.raises(ols.InputError, match=message):
            ols.f_test(smaller, larger)


def test_bootstrap_refits_the_rows_that_it_draws(pair):
    fit, theirs, X, y, _ = pair
    rows, model = np.random.default_rng(5).integers(len(y), size=len(y)), theirs.model
    expected = sm.OLS(model.wendog[rows], model.wexog[rows]).fit().params
    assert_allclose(ols.bootstrap(fit, X, 1, seed=5)[0], expected, rtol=1e-9)


def test_bootstrap_spread_is_near_the_robust_error(penguins):
    X, y, _ = penguins
    fit = ols.fit(X, y)
    assert_allclose(ols.bootstrap(fit, X, 600).std(axis=0), ols.robust_se(fit, X), rtol=0.1)


def test_bootstrap_marks_what_a_resample_cannot_determine_and_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr("ols_lib.models.progress.DELAY", 0)
    X = np.column_stack([range(20), np.arange(20) < 2])
    draws = ols.bootstrap(ols.fit(X, np.arange(20) % 7), X, 30)
    assert np.isnan(draws).any(axis=0).tolist() == [False, False, True]
    assert not np.isnan(draws[:, 2]).all()
    assert "30/30" in capsys.readouterr().err


def test_bootstrap_gives_no_spread_for_what_rests_on_one_row():
    x, y = [0, 0, 0, 1, 0, 0, 0, 0], [1, 3, 2, 4, 1, 2, 3, 1]
    with pytest.warns(UserWarning, match="leverage 1"):
        draws = ols.bootstrap(ols.fit(x, y), x, 20)
    assert np.isnan(draws).all(axis=0).tolist() == [False, True]
