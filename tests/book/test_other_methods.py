"""Chapter 16's own cells, against statsmodels, scikit-learn and SciPy."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import least_squares
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ols_lib as ols
from ols_lib import datasets, losses
from ols_lib.exercises import check
from tests.book.notebooks import ROOT, chapter_cells

CODE = [
    cell.source
    for cell in chapter_cells(ROOT / "book" / "16-inside-other-methods.ipynb")
    if cell.cell_type == "code"
]


def run(*marks):
    """Run the imports, and then the first cell that holds each of these texts."""
    names = {}
    with np.printoptions():
        for imports in (source for source in CODE if "import numpy" in source):
            exec(imports, names)
        for mark in marks:
            exec(next(source for source in CODE if mark in source), names)
    return names


def test_reweighting_minimises_hubers_loss():
    names = run("datasets.stack_loss", "delta, weights")
    A, y = names["A"], names["mistyped"]
    best = least_squares(lambda b: y - A @ b, [0, 1], loss="huber", f_scale=4, ftol=1e-15)
    assert names["fit"].coef == pytest.approx(best.x, rel=1e-5)


def test_newtons_method_maximises_the_likelihood():
    names = run("datasets.voters", "(vote - y_hat) / w")
    assert names["b"] == pytest.approx(sm.Logit(names["vote"], names["A"]).fit(disp=0).params)


def test_the_line_and_the_sigmoid_classify_every_voter_alike():
    names = run("datasets.voters", "(vote - y_hat) / w")
    assert np.array_equal(names["line"].fitted > 0.5, names["A"] @ names["b"] > 0)


def test_the_lasso_and_its_cross_validation():
    names = run("datasets.states", "what the other columns leave", "def validated")
    y = names["murder"]

    def lasso(penalty):
        return Lasso(alpha=penalty / (2 * len(y)), tol=1e-12, max_iter=100_000)

    assert names["b"] == pytest.approx(lasso(40).fit(names["Z"], y).coef_)
    folds = list(ols.k_fold(len(y), folds=5, seed=0))
    for penalty, rmse in zip(names["penalties"][::4], names["rmse"][::4], strict=True):
        model = make_pipeline(StandardScaler(), lasso(penalty))
        predicted = cross_val_predict(model, names["padded"], y, cv=folds)
        assert rmse == pytest.approx(losses.rmse(y, predicted))


@pytest.fixture(scope="module")
def network():
    return run("def hidden", "def contest", "def errors")


def test_the_network_wins_on_splits_that_the_chapter_does_not_show(network):
    """With standardised units, the seeds 30, 74 and 79 give an RMSE of over 800 g."""
    for seed in (30, 33, 52, 72, 74, 79, 98):
        rmse = network["contest"](seed)
        assert rmse["network"] < rmse["quadratic"] and rmse["network"] < rmse["plane"]


def test_copied_units_lower_the_norm_and_change_no_prediction(network):
    X, mass = network["X"], network["mass"]
    units = network["hidden"](X, X[::9], np.random.default_rng(0).normal(size=(4, 120)))
    twins = np.tile(units, 2)
    b, shared = (np.linalg.lstsq(M[::9], mass[::9])[0] for M in (units, twins))
    assert shared @ shared == pytest.approx(b @ b / 2)
    assert twins @ shared == pytest.approx(units @ b)
    assert np.linalg.cond(twins[::9]) == pytest.approx(np.linalg.cond(units[::9]))


@pytest.mark.parametrize("width", [8, 300])
def test_both_sides_of_the_double_descent(network, width):
    X, mass, rng = network["X"], network["mass"], np.random.default_rng(0)
    train, test = np.split(rng.permutation(len(mass)), [40])
    A = sm.add_constant(StandardScaler().fit(X[train]).transform(X))
    units = np.maximum(A @ rng.normal(size=(width, 4)).T, 0)
    predicted = LinearRegression().fit(units[train], mass[train]).predict(units[test])
    assert network["errors"](width, 0)["test"] == pytest.approx(losses.rmse(mass[test], predicted))


def test_the_answers_for_the_health_plans():
    rows = datasets.rand().query("deductible == 0 and not 0 < log_coinsurance < 4")
    pays = sm.add_constant(1.0 * (rows["log_coinsurance"] > 4).to_numpy())
    fit = sm.Logit((rows["visits"] > 0).to_numpy(), pays).fit(disp=0)
    assert check("visit_odds_ratio", round(np.exp(fit.params[1]), 3))
    assert check("visit_probability", round(fit.predict([1, 1])[0], 2))


def test_more_rows_hurt_at_the_threshold_unless_there_is_a_penalty():
    """The answer to the chapter's last question."""
    names = run("def hidden")
    X, mass, rmse = names["birds"].filter(like="_mm").to_numpy(), names["mass"], {}
    for seed, rows, penalty in product(range(9), (40, 100), (0, 100)):
        rng = np.random.default_rng(seed)
        train, test = np.split(rng.permutation(len(mass)), [rows])
        units = names["hidden"](X, X[train], rng.normal(size=(4, 100)))
        model = Ridge(penalty) if penalty else LinearRegression()
        predicted = model.fit(units[train], mass[train]).predict(units[test])
        rmse.setdefault((rows, penalty), []).append(losses.rmse(mass[test], predicted))
    assert np.median(rmse[100, 0]) > 2 * np.median(rmse[40, 0])
    assert np.median(rmse[100, 100]) < np.median(rmse[40, 100])
