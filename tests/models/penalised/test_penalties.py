import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LassoCV, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ols_lib as ols
from ols_lib import losses

pytestmark = pytest.mark.parametrize("model", [ols.ridge, ols.lasso])


def sparse_problem(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, X[:, :4].sum(axis=1) + rng.normal(size=n)


@pytest.mark.parametrize("p", [40, 120])
def test_the_chosen_penalty_predicts_as_well_as_scikit_learns(model, p):
    X, y = sparse_problem(2080, p)
    peer = RidgeCV(np.geomspace(0.01, 1e4, 50)) if model is ols.ridge else LassoCV(cv=10, tol=1e-2)
    theirs = make_pipeline(StandardScaler(), peer).fit(X[:80], y[:80]).predict(X[80:])
    ours = model(X[:80], y[:80]).predict(X[80:])
    assert losses.rmse(y[80:], ours) < 1.03 * losses.rmse(y[80:], theirs)


def test_the_choice_is_kept_and_announced(model):
    X, y = sparse_problem(50, 10)
    fit = model(X, y)
    again = model(X, y, fit.penalty)
    assert_allclose(fit.coef, again.coef)
    assert f"The penalty, {fit.penalty:.3g}, was chosen by" in repr(fit)
    assert "chosen" not in repr(again)


def test_units_and_the_order_of_rows_change_nothing(model):
    X, y = sparse_problem(50, 10)
    y, units = y.round(), 10.0 ** np.arange(-5, 5)  # with ties in y
    moved = model(X[::-1] * units, 1e100 * y[::-1], weights=np.full(50, 7))
    assert_allclose(moved.predict(X * units), 1e100 * model(X, y).predict(X))


@pytest.mark.parametrize("standardise", [False, True])
def test_precise_data_is_hardly_shrunk(model, standardise):
    X = sparse_problem(40, 4)[0] * [1e5, 1, 1, 1e-2]
    slopes = [1e-5, 2, 3, 400]
    assert_allclose(model(X, X @ slopes, standardise=standardise).coef[1:], slopes, rtol=1e-4)


def test_nothing_to_choose(model):
    assert_array_equal(model([1, 2, 3], [5, 5, 5]).coef, [5, 0])
    assert_array_equal(model([4, 4, 4], [1, 2, 3]).coef, [2, 0])
    assert_array_equal(model("y ~ 1", {"y": [1, 2, 3]}).coef, [2])
    with pytest.raises(ols.InputError, match="at least 3 rows"):
        model([1, 2], [1, 2])


def test_a_dot_leaves_out_the_weights_and_only_unseen_categories_are_nan(model):
    X, y = sparse_problem(40, 4)
    table = pd.DataFrame({"x": X[:, 0], "g": list("ab") * 20, "w": np.arange(1, 41), "y": y})
    fit = model("y ~ .", table, weights="w")
    assert len(fit.names) == 3
    new = pd.DataFrame({"x": [1, 2, 3], "g": ["a", "c", "b"]})
    with pytest.warns(UserWarning, match="1 of the 3 prediction.*'c'"):
        predicted = fit.predict(new)
    assert np.isnan(predicted[1])
    assert_allclose(predicted[[0, 2]], fit.predict(new.iloc[[0, 2]]))
