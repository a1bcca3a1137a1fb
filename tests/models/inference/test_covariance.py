"""Each kind of errors against statsmodels, and its coverage by simulation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.signal import lfilter
from statsmodels.stats.stattools import durbin_watson

import ols_lib as ols
from ols_lib import datasets

KINDS = [{"errors": kind} for kind in ("classical", "HC0", "HC1", "HC2", "HC3")]
KINDS += [{"cluster": "nest", "errors": "HC1"}]
KINDS += [{"lags": lags, "time": range(344)} for lags in (0, 6)]
FORMULA = "body_mass_g ~ bill_depth_mm + species + sex"


def reference(formula, table, weights, kind):
    options = {"cov_type": kind.get("errors", "").replace("classical", "nonrobust")}
    if "cluster" in kind:
        groups = pd.factorize(table[kind["cluster"]])[0]
        options = {"cov_type": "cluster", "cov_kwds": {"groups": groups}}
    elif "lags" in kind:
        options = {"cov_type": "HAC", "cov_kwds": {"maxlags": kind["lags"]}}
    return smf.wls(formula, table, weights=weights).fit(use_t=True, **options)


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
def test_everything_matches_statsmodels(kind, weighted, intercept):
    table = datasets.penguins().assign(
        nest=[f"n{i // 8}" for i in range(344)], w=np.arange(344) % 7 / 3
    )
    formula = FORMULA if intercept else "body_mass_g ~ bill_depth_mm + flipper_length_mm - 1"
    fit = ols.fit(formula, table, weights="w" if weighted else None, **kind)
    rows = table[fit.used & ((table.w > 0) | (not weighted))]
    theirs = reference(formula, rows, rows.w if weighted else 1.0, kind)
    order = [name.replace("intercept", "Intercept") for name in fit.names]

    columns = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()]
    assert_allclose(fit.to_frame(), pd.concat(columns, axis=1).loc[order], rtol=1e-9)
    assert_allclose(fit.cov, theirs.cov_params().loc[order, order], rtol=1e-9)
    assert_allclose(
        [fit.f_statistic, fit.f_p_value, fit.aic, fit.bic, fit.durbin_watson],
        [theirs.fvalue, theirs.f_pvalue, theirs.aic, theirs.bic, durbin_watson(theirs.wresid)],
        rtol=1e-9,
    )
    # Its get_prediction would use n - p degrees of freedom even for clustered errors.
    band = theirs.t_test(theirs.model.exog[::40]).conf_int()
    assert_allclose(fit.predict_interval(rows[::40], kind="confidence"), band, rtol=1e-9)
    hypothesis = f"{fit.names[-1]} = 2 * bill_depth_mm + 5, bill_depth_mm = 90"
    found, expected = fit.test(hypothesis), theirs.f_test(hypothesis)
    assert_allclose([found.statistic, found.p_value], [expected.fvalue, expected.pvalue], 1e-9)
    assert found.df == (expected.df_num, expected.df_denom)
    name = "clustered" if "cluster" in kind else kind.get("errors", "Newey-West")
    assert f"Standard errors: {name}" in str(fit.summary())


@pytest.mark.parametrize(
    "kind", [{"errors": "HC3"}, {"cluster": np.arange(235) // 5}, {"lags": 3, "time": range(235)}]
)
def test_arrays_and_polynomials_take_the_same_keywords(kind):
    table = datasets.engel()
    expected = ols.fit_formula("food ~ income + income^2", table, **kind).se
    assert_allclose(ols.fit_polynomial(table.income, table.food, 2, **kind).se, expected)
    X = np.column_stack([table.income, table.income**2])
    assert_allclose(ols.fit(X, table.food, **kind).se, expected)


def test_grunfeld_and_engel():
    firms = sm.datasets.grunfeld.load_pandas().data
    assert ols.fit("invest ~ value + capital", firms).se[2] == pytest.approx(0.0242, abs=5e-5)
    with pytest.warns(UserWarning, match="These 11 clusters") as caught:
        fit = ols.fit("invest ~ value + capital", firms, cluster="firm", errors="HC1")
    assert caught[0].filename == __file__
    assert fit.se[2] == pytest.approx(0.0855, abs=5e-5)
    assert "These 11 clusters" in str(fit.summary())
    interval = ols.fit("food ~ income", datasets.engel(), errors="HC3").conf_int()[1]
    assert_allclose(interval, [0.354, 0.616], atol=5e-4)


def unequal(rng):
    x = rng.normal(size=200)
    return x, x * rng.normal(size=200), {"errors": "HC3"}


def grouped(rng):
    x, noise = rng.normal(size=(2, 60)).repeat(8, axis=1) + rng.normal(size=(2, 480))
    return x, noise, {"cluster": np.arange(480) // 8}


def in_time(rng):
    return *lfilter([1], [1, -0.6], rng.normal(size=(2, 1000))), {"lags": 12}


@pytest.mark.parametrize("sample", [unequal, grouped, in_time])
def test_intervals_cover_where_the_classical_ones_fail(sample):
    rng, hits = np.random.default_rng(0), []
    for _ in range(1000):
        x, noise, kind = sample(rng)
        ends = [ols.fit(x, 2 * x + noise, **each).conf_int()[1] for each in ({}, kind)]
        hits.append([low < 2 < high for low, high in ends])
    classical, honest = np.mean(hits, axis=0)
    assert classical < 0.85
    assert 0.925 < honest < 0.97


def test_what_a_few_clusters_cannot_measure_is_said():
    firms = sm.datasets.grunfeld.load_pandas().data
    with pytest.warns(UserWarning, match="These 11 clusters"):
        fit = ols.fit("invest ~ value + capital + firm", firms, cluster="firm", errors="HC1")
    assert "Each cluster has its own level" in str(fit.summary())
    theirs = reference("invest ~ value + capital + firm", firms, 1.0, {"cluster": "firm"})
    assert_allclose(fit.se[1:3], theirs.bse[["value", "capital"]], rtol=1e-9)
    assert np.isnan(fit.f_statistic) and "There is no F" in str(fit.summary())
    with pytest.raises(ols.InputError, match="too few independent"):
        fit.test("firm")


def test_a_coefficient_that_rests_on_one_cluster_has_no_error():
    firms = datasets.grunfeld()
    firms["treated"] = (firms.firm == "IBM") & (firms.year > 1944)
    for formula, blank in [
        ("invest ~ value + treated", [False, False, True]),
        ("invest ~ value + I(firm == 'IBM')", [False, False, True]),
    ]:
        with pytest.warns(UserWarning, match="rests on one cluster has no standard error"):
            fit = ols.fit(formula, firms, cluster="firm")
        assert np.isnan(fit.se).tolist() == np.isnan(fit.p_values).tolist() == blank
    assert np.isnan(ols.fit("invest ~ firm", firms, cluster="firm").se).all()


@pytest.mark.parametrize(
    "kind", [{"lags": 2}, *({"errors": f"HC{number}"} for number in range(4))], ids=str
)
def test_a_coefficient_that_rests_on_one_row_has_no_robust_error_of_any_kind(kind):
    x, y = [0, 0, 0, 1, 0, 0, 0, 0], [1, 3, 2, 4, 1, 2, 3, 1]
    with pytest.warns(UserWarning, match="leverage 1"):
        assert np.isnan(ols.fit(x, y, **kind).se).tolist() == [False, True]
    if "errors" in kind:
        with pytest.warns(UserWarning, match="leverage 1"):
            assert np.isnan(ols.robust_se(ols.fit(x, y), x, kind["errors"])[1])


@pytest.mark.parametrize("formula", ["invest ~ value", "invest ~ 1"])
def test_the_intercept_of_demeaned_data_has_no_error_and_says_why(formula):
    firms = datasets.grunfeld()
    within = firms[["invest", "value"]].groupby(firms.firm).transform(lambda v: v - v.mean())
    with pytest.warns(UserWarning) as caught:
        fit = ols.fit(formula, within, cluster=firms.firm)
    assert "mean has been taken out" in str(caught[0].message)
    assert np.isnan(fit.se[0]) and np.isfinite(fit.se[1:]).all()


def test_the_advice_on_a_baseline_of_one_row_works():
    table = datasets.engel().assign(town=["Ayr"] + ["York", "Bath"] * 117)
    with pytest.warns(UserWarning, match="row 0 of those") as caught:
        assert np.isnan(ols.fit("food ~ town", table, errors="HC3").se).all()
        advised = str(caught[0].message).split("as in ")[-1].rstrip(".")
        fit = ols.fit(f"food ~ {advised}", table, errors="HC3")
    assert np.isnan(fit.se).tolist() == [False, True, False]


def test_a_category_of_one_has_no_robust_error_and_spoils_no_other():
    table = datasets.engel().assign(odd=np.arange(235) == 7)
    with pytest.warns(UserWarning, match="leverage 1"):
        fit = ols.fit("food ~ income + odd", table, errors="HC3")
    without = ols.fit("food ~ income", table[~table.odd], errors="HC3")
    assert_allclose(fit.se, [*without.se, np.nan])


def test_a_gap_among_the_labels_drops_the_row():
    table = datasets.engel().assign(town=[None, *(np.arange(234) // 3)])
    fit = ols.fit("food ~ income", table, cluster="town")
    rest = table[1:]
    assert_allclose(fit.se, ols.fit(rest.income, rest.food, cluster=rest.town).se)
    assert "'town' (1)" in str(fit.summary())


def test_the_bootstrap_draws_whole_clusters():
    x, noise, kind = grouped(np.random.default_rng(1))
    fit = ols.fit(x, noise, **kind)
    assert_allclose(ols.bootstrap(fit, x, 500).std(axis=0), fit.se, rtol=0.12)


X, Y = np.arange(40.0), np.sin(np.arange(40))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ols.fit(X, Y, errors="robust"), "errors must be one of"),
        (lambda: ols.fit(X, Y, errors="HC3", lags=2), "only one of"),
        (lambda: ols.fit(X, Y, cluster=X, lags=0), "only one of"),
        (lambda: ols.fit(X, Y, lags=-1), "lags must be a whole number"),
        (lambda: ols.fit(X, Y, lags=40), "below the number of rows"),
        (lambda: ols.fit(X, Y, cluster="firm"), "names a column"),
        (lambda: ols.fit("y ~ x", {"x": X, "y": Y}, cluster=["x", "y"]), "takes one grouping"),
        (lambda: ols.fit(X, Y, cluster=3), "a value for each row"),
        (lambda: ols.fit(X, Y, cluster=X[1:]), "cluster has 39"),
        (lambda: ols.fit(X, Y, cluster=["a"] * 40), "same label"),
        (lambda: ols.fit(X, Y, cluster=["a", np.nan] * 20), "gap in row 1"),
        (lambda: ols.fit(X, Y, cluster=np.ones((40, 2))), "one label for each row"),
        (lambda: ols.fit(pd.Series(X), Y, cluster=pd.Series(X)[::-1]), "indexes"),
        (lambda: ols.fit("y ~ x", {"x": X, "y": Y}, cluster="X"), "Did you mean 'x'"),
        (lambda: ols.fit(X, Y, errors="HC3").predict_interval([1]), "kind='confidence'"),
        (lambda: ols.bootstrap(ols.fit(X, Y, lags=2), X), "time order"),
        (lambda: ols.f_test(ols.fit(X[:, None][:, :0], Y), ols.fit(X, Y, lags=2)), r"test\('x1'\)"),
    ],
)
def test_bad_requests(call, message):
    with pytest.raises(ols.InputError, match=message):
        call()


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("effects", ["", "+ firm", "+ firm + C(year)"])
def test_the_jackknife_equals_refitting_without_each_cluster(weights, effects):
    firms = datasets.grunfeld().assign(w=np.arange(220) % 7).sample(190, random_state=0)
    formula = f"invest ~ value + capital {effects}"
    fit = ols.fit(formula, firms, weights=weights, cluster="firm", errors="HC3")
    rests = (firms[firms.firm != name] for name in firms.firm.unique())
    moves = np.array([ols.fit(formula, rest, weights=weights).coef[1:3] for rest in rests])
    moves -= fit.coef[1:3]
    assert_allclose(fit.cov[1:3, 1:3], 10 / 11 * moves.T @ moves, rtol=1e-9)
    assert fit.test("value").df == (1, 10)
    assert np.isnan(fit.se[0]) == bool(effects)


@pytest.mark.parametrize(
    ("sizes", "advised"), [([20] * 11, True), ([400] + [5] * 59, True), ([5, 10, 15] * 20, False)]
)
def test_statas_errors_warn_of_few_or_unequal_clusters(sizes, advised, recwarn):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    x, y = np.random.default_rng(0).normal(size=(2, len(labels)))
    ols.fit(x, y, cluster=labels)
    assert not recwarn
    ols.fit(x, y, cluster=labels, errors="HC1")
    assert ["cluster= without it" in str(each.message) for each in recwarn] == [True] * advised
