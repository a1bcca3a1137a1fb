"""What chapters 14 and 17 compute and print, against statsmodels."""

import ast
import warnings
from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.diagnostic import acorr_breusch_godfrey
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.adfvalues import mackinnoncrit

import ols_lib as ols
from ols_lib import bases, datasets, losses, solvers
from ols_lib.exercises import check
from tests.book import notebooks

GROUPS, TIME = "14-related-rows", "17-time-series"
FIRMS, PLAIN = datasets.grunfeld(), "invest ~ value + capital"
LOGS = "np.log(invest) ~ np.log(value) + np.log(capital)"
SPOTS = datasets.sunspots()["sunspots"].to_numpy()  # the year 1700 is at position 0

pytestmark = pytest.mark.filterwarnings("ignore:acorr_breusch_godfrey currently returns")


@cache
def cells(page):
    return notebooks.chapter_cells(notebooks.ROOT / "book" / f"{page}.ipynb")


def shows(page, text):
    """Whether a saved output has this text, whatever its spacing."""
    return text in " ".join(" ".join(map(notebooks.printed, cells(page))).split())


@cache
def functions(page):
    """The functions that the notebook defines, without running the rest of it."""
    code = ast.parse("\n".join(cell.source for cell in cells(page) if cell.cell_type == "code"))
    code.body = [node for node in code.body if isinstance(node, ast.FunctionDef)]
    names = {"np": np, "stats": stats, "ols": ols, "bases": bases, "solvers": solvers}
    exec(compile(code, page, "exec"), names)
    return names


def clustered(model, labels):
    return model.fit(cov_type="cluster", cov_kwds={"groups": labels.factorize()[0]}, use_t=True)


def jackknife(formula, table, group, term):
    """A coefficient and its standard error, by really refitting."""
    whole, labels = smf.ols(formula, table).fit().params[term], table[group].unique()
    refits = [smf.ols(formula, table[table[group] != g]).fit().params[term] for g in labels]
    return whole, np.sqrt((len(labels) - 1) * np.mean((np.array(refits) - whole) ** 2))


def test_the_firms_standard_errors():
    model = smf.ols(PLAIN, FIRMS)
    plain, by_firm = model.fit(), clustered(model, FIRMS["firm"])
    slope, se = jackknife(PLAIN, FIRMS, "firm", "capital")
    leverage = plain.get_influence().hat_matrix_diag[FIRMS["firm"] == "General Motors"]
    assert shows(GROUPS, f"rows: {slope:.3f}, error {plain.bse['capital']:.3f}")
    low, high = by_firm.conf_int().loc["capital"]
    assert shows(GROUPS, f"{by_firm.bse['capital']:.4f}, from {low:.2f} to {high:.2f}")
    assert shows(GROUPS, f"plain jackknife: {se:.4f}")
    assert shows(GROUPS, f"leverage: {leverage.sum():.2f} of 3")


@pytest.mark.parametrize("dummies", ["", " + firm", " + firm + C(year)"])
def test_the_table_of_panel_models(dummies):
    """Hansen's two numbers by brute force, from every firm's refit to every unit vector."""
    model = smf.ols(LOGS + dummies, FIRMS)
    j, A = model.exog_names.index("np.log(capital)"), model.exog
    c = np.linalg.pinv(A)[j]
    others = [(FIRMS["firm"] != firm).to_numpy()[:, None] for firm in FIRMS["firm"].unique()]
    moves = np.array([np.linalg.pinv(A * rows, 1e-10)[j] - c for rows in others])
    L = moves @ moves.T
    se = np.linalg.norm(moves @ model.endog) * np.sqrt(c @ c / np.trace(L))
    ends = stats.t.interval(0.95, np.trace(L) ** 2 / np.trace(L @ L), c @ model.endog, se)
    assert shows(GROUPS, " ".join(f"{c @ model.endog:.2f} {np.round(ends, 2)}".split()))


def test_firms_with_more_capital_invest_more_within_a_year_too():
    fit = ols.fit(LOGS + " + C(year)", FIRMS, cluster="firm")
    assert fit.conf_int()[fit.names.index("np.log(capital)"), 0] > 0


def test_the_simulation_counts_the_librarys_intervals():
    A = sm.add_constant(FIRMS[["value", "capital"]].to_numpy())
    firm, rng = FIRMS["firm"].to_numpy(), np.random.default_rng(0)
    noise = np.repeat(rng.normal(size=(11, 100)), 20, axis=0) * A[:, 1:2]
    shown = functions(GROUPS)["coverage"](A, firm, noise)
    for name, errors in {"HC1": "HC1", "plain jackknife": "HC3", "cluster=": None}.items():
        options = {"errors": errors} if errors else {}
        with warnings.catch_warnings(action="ignore"):
            fits = [ols.fit(A[:, 1:], y, cluster=firm, **options) for y in noise.T]
        assert shown[name] == f"{np.mean([fit.conf_int()[2].prod() < 0 for fit in fits]):.0%}"


def test_general_motors_dominates_more_within_firms_and_less_in_logarithms():
    def share(formula):
        squares = smf.ols(formula, FIRMS).fit().resid ** 2
        return squares[FIRMS["firm"] == "General Motors"].sum() / squares.sum()

    assert share("capital ~ value") < 0.5 < share("capital ~ value + firm")
    assert share("np.log(capital) ~ np.log(value) + firm") < share("capital ~ value")


def test_the_largest_three_decide_which_model_predicts_a_new_firm():
    largest, scores = FIRMS.groupby("firm")["invest"].mean().nlargest(3).index, []
    for formula in (PLAIN, "invest ~ value * capital"):
        mse = pd.Series(
            {
                name: losses.mse(
                    own["invest"], smf.ols(formula, FIRMS.drop(own.index)).fit().predict(own)
                )
                for name, own in FIRMS.groupby("firm")
            }
        )
        assert shows(GROUPS, f"{np.sqrt(mse.mean()):.0f} by firm")
        assert mse[largest].sum() > 0.9 * mse.sum()
        scores.append(mse.drop(largest))
    plain, flexible = scores
    assert np.mean(flexible < plain) > 0.5


def test_the_answers_about_galtons_families():
    children = datasets.galton()
    model, family = smf.ols("height ~ father + mother + sex", children), children["family"]
    refits = [
        sm.OLS(model.endog[family != g], model.exog[family != g]).fit().params
        for g in family.unique()
    ]
    changes = np.array(refits) - model.fit().params.to_numpy()
    errors = np.sqrt(204 * np.mean(changes**2, axis=0))
    assert check("father_se", errors[model.exog_names.index("father")])
    within = smf.ols("height ~ sex + C(family)", children).fit()
    assert check("brother_gap", within.params["sex[T.male]"])
    as_a_number = smf.ols("height ~ sex + family", children).fit()
    assert "C(family)" in check("brother_gap", as_a_number.params["sex[T.male]"]).message


def test_okuns_law():
    economy, ours = datasets.economy(), functions(TIME)
    growth = 100 * np.log(economy["gdp"]).diff(4).dropna().to_numpy()
    change = economy["unemployment"].diff(4).dropna().to_numpy()
    fit = sm.OLS(change, sm.add_constant(growth)).fit()
    assert shows(TIME, f"slope {fit.params[1]:.2f}, error {fit.bse[1]:.3f}")
    assert shows(TIME, f"Durbin–Watson {durbin_watson(fit.resid):.2f}")
    assert shows(TIME, f"p = {acorr_breusch_godfrey(fit, 4)[1]:.0e}")
    assert_allclose(ours["autocorrelations"](fit.resid, 12), sm.tsa.acf(fit.resid, nlags=12)[1:])
    for L in (0, 4, 8, 16):
        se = fit.get_robustcov_results("HAC", maxlags=L).bse[1]
        assert shows(TIME, f"{L}: {se:.3f}; ols.fit {se:.3f}")
        _, errors = ours["two_errors"](growth[:, None], change[:, None], L)
        assert_allclose(np.ravel(list(errors.values())), [fit.bse[1], se])


@pytest.mark.parametrize("order", [2, 9])
def test_an_autoregression_its_forecast_and_its_interval(order):
    ours, known = functions(TIME), SPOTS[:280]
    b, sigma = ours["autoregression"](known, order)
    model = sm.tsa.AutoReg(known, order).fit()
    ahead = model.get_prediction(280, 308)
    unbiased = np.sqrt(model.nobs / (model.nobs - order - 1))  # statsmodels divides by n
    assert_allclose(b, model.params)
    assert_allclose(ours["extend"](b, known, 29), ahead.predicted_mean)
    assert_allclose(ours["reach"](b, sigma, 29), 1.96 * unbiased * ahead.se_mean)
    assert shows(TIME, f"AR({order}): RMSE {losses.rmse(SPOTS[280:], ahead.predicted_mean):.1f}")


@pytest.mark.parametrize("order", [2, 9])
def test_the_backtests(order):
    def misses(start, steps):
        model = sm.tsa.AutoReg(SPOTS[:start], order).fit()
        return SPOTS[start : start + steps] - model.predict(start, start + steps - 1)

    score = np.sqrt(np.mean([misses(start, 1) ** 2 for start in range(100, 200)]))
    scores = np.sqrt(np.mean([misses(start, 10) ** 2 for start in range(200, 300)], axis=0))
    far = np.sqrt(np.mean([misses(start, 5)[4] ** 2 for start in range(100, 196)]))
    assert shows(TIME, f"AR({order}): {score:.1f} and {far:.1f}")
    assert shows(TIME, f"AR({order}) " + " ".join(f"{s:.0f}" for s in scores[[0, 1, 4, 9]]))


@pytest.mark.parametrize("back", [10, 11])
def test_the_forecast_that_copies_the_last_cycle(back):
    targets = [np.arange(200, 300) + ahead for ahead in (0, 1, 4, 9)]
    scores = [f"{losses.rmse(SPOTS[at], SPOTS[at - back]):.0f}" for at in targets]
    assert shows(TIME, f"{back} years back {' '.join(scores)}")


@pytest.mark.parametrize("y", [SPOTS, np.sqrt(SPOTS)], ids=["sunspots", "square roots"])
def test_the_coverage_in_quiet_and_in_active_years(y):
    def one_ahead(series, start):
        fit = sm.OLS(series[9:start], sm.add_constant(bases.lags(series[:start], 9))).fit()
        return fit.params @ [1, *series[start - 9 : start][::-1]], np.sqrt(fit.scale)

    forecast, sigma = np.transpose([one_ahead(y, start) for start in range(200, 300)])
    level = np.array([one_ahead(SPOTS, start)[0] for start in range(200, 300)])
    inside, active = abs(y[200:300] - forecast) < 1.96 * sigma, level > np.median(level)
    assert shows(TIME, f"quiet {inside[~active].mean():.0%}, active {inside[active].mean():.0%}")


def test_the_suns_shocks_are_larger_in_active_years():
    fit = sm.tsa.AutoReg(SPOTS, 9).fit()
    active = fit.fittedvalues > np.median(fit.fittedvalues)
    assert fit.resid[active].std() > 1.3 * fit.resid[~active].std()


def test_white_noise_stays_in_the_band_and_longer_walks_mislead_more():
    rng = np.random.default_rng(0)
    bars = [functions(TIME)["autocorrelations"](y, 12) for y in rng.normal(size=(500, 200))]
    assert np.mean(np.abs(bars) < 2 / np.sqrt(200)) == pytest.approx(0.95, abs=0.02)
    walks = rng.normal(size=(300, 2, 1000)).cumsum(axis=2)
    short, long = (
        np.mean([stats.linregress(*pair[:, :n]).pvalue < 0.05 for pair in walks])
        for n in (100, 1000)
    )
    assert 0.65 < short < 0.85 < long


def test_the_dickey_fuller_critical_value():
    five_percent = mackinnoncrit(regression="c", nobs=99)[1]
    assert any(f"about **−{-five_percent:.1f}**" in cell.source for cell in cells(TIME))


def test_the_answers_about_the_nile():
    river = datasets.nile()
    line = smf.ols("flow ~ year", river).fit(cov_type="HAC", cov_kwds={"maxlags": 4})
    step = smf.ols("flow ~ year + I(year >= 1899)", river).fit()
    assert check("nile_trend_se", line.bse["year"])
    assert check("nile_trend_after_step", step.params["year"])
