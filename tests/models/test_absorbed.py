"""`absorb=` against the same model with dummy columns."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import ols_lib as ols
from ols_lib import datasets

FORMULA = "invest ~ value + capital + I(year > 1944)"
KINDS = [{}, {"errors": "HC1"}, {"errors": "HC3"}, {"cluster": "firm"}, {"cluster": "trade"}]
KINDS += [{"cluster": "firm", "errors": kind} for kind in ("HC1", "HC3")]
pytestmark = pytest.mark.filterwarnings("ignore:.*(leverage 1|count as about)")


@pytest.fixture
def firms():
    """Shuffled and unbalanced, with a gap, weights of zero, and a firm of one row."""
    table = datasets.grunfeld().sample(170, random_state=0)
    table = table[(table.firm != "IBM") | ~table.firm.duplicated()].copy()
    table.loc[table.index[3], "value"] = np.nan
    return table.assign(w=(np.arange(len(table)) + 3) % 9, trade=table.firm.str.len() % 5)


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("weights", [None, "w"])
def test_everything_equals_the_fit_with_dummies(firms, kind, weights):
    fit = ols.fit(FORMULA, firms, weights=weights, absorb="firm", **kind)
    dummies = ols.fit(f"{FORMULA} + firm", firms, weights=weights, **kind)
    assert_allclose(fit.to_frame(), dummies.to_frame().loc[list(fit.names)], rtol=1e-7)
    for name in ["r_squared", "adj_r_squared", "rank", "aic", "residuals", "fitted"]:
        assert_allclose(getattr(fit, name), getattr(dummies, name), atol=1e-9)
    rows = firms.dropna()
    assert_allclose(fit.predict(rows), dummies.predict(rows))
    assert_allclose(ols.leave_one_out(fit, firms), ols.leave_one_out(dummies, firms), atol=1e-9)
    assert fit.test("value, capital").statistic == pytest.approx(
        dummies.test("value, capital").statistic
    )


def test_intervals_influence_and_the_test_of_the_levels(firms):
    fit, dummies = ols.fit(FORMULA, firms, absorb="firm"), ols.fit(f"{FORMULA} + firm", firms)
    rows, pooled = firms.dropna(), ols.fit(FORMULA, firms)
    for kind in ("prediction", "confidence"):
        assert_allclose(*(each.predict_interval(rows, kind=kind) for each in (fit, dummies)))
    assert_allclose(*(ols.influence(each, firms).cooks_distance for each in (fit, dummies)))
    assert ols.f_test(pooled, fit).statistic == pytest.approx(dummies.test("firm").statistic)
    levels_alone = ols.fit("invest ~ firm", rows)
    assert fit.within_r_squared == pytest.approx(1 - fit.sse / levels_alone.sse)
    assert np.isnan(dummies.within_r_squared)
    value = ols.fit("value ~ capital + I(year > 1944)", rows, absorb="firm")
    assert ols.vif(fit)[0] == pytest.approx(1 / (1 - value.within_r_squared))


def test_arrays_the_dot_and_the_bootstrap():
    firms = datasets.grunfeld().drop(columns="year")
    fit = ols.fit("invest ~ .", firms, absorb="firm", cluster="firm")
    X = firms[["value", "capital"]]
    named = ols.fit(X, firms.invest, absorb=firms.firm, cluster=firms.firm)
    bare = ols.fit(X.to_numpy(), firms.invest, absorb=list(firms.firm))
    assert_allclose(named.to_frame(), fit.to_frame())
    assert_allclose(named.predict(firms), bare.fitted)
    with pytest.raises(ols.InputError, match="need their labels"):
        bare.predict(X.to_numpy())
    drawn = firms.firm.unique()[np.random.default_rng(4).integers(11, size=11)]
    rows = firms.set_index("firm").loc[drawn].reset_index()
    expected = ols.fit("invest ~ value + capital + firm", rows).coef[1:3]
    assert_allclose(ols.bootstrap(fit, firms, 1, seed=4)[0], expected)


def test_a_firm_that_the_fit_has_not_seen_has_no_prediction():
    firms = datasets.grunfeld()
    fit = ols.fit(FORMULA, firms[firms.firm != "IBM"], absorb="firm")
    with pytest.warns(UserWarning, match="20 of the 220"):
        assert np.isnan(fit.predict(firms)).tolist() == (firms.firm == "IBM").tolist()


@pytest.mark.parametrize("column", ["size", "rounded", "age"])
def test_a_column_that_the_levels_explain_has_no_error(column):
    firms = datasets.grunfeld()
    size = firms.groupby("firm").value.transform("mean")
    firms = firms.assign(size=size, rounded=size * firms.year / firms.year, age=firms.year + size)
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit(f"invest ~ value + year + {column}", firms, absorb="firm")
    without = ols.fit("invest ~ value + year", firms, absorb="firm")
    assert np.isnan(fit.se[2]) and fit.se[0] == pytest.approx(without.se[0])
    assert_allclose(fit.predict(firms), without.fitted)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: ols.fit(FORMULA, t, absorb="firm", cluster="year"), "more than one cluster"),
        (lambda t: ols.fit(FORMULA, t, absorb=["firm", "year"]), r"as C\(year\)"),
        (lambda t: ols.fit(FORMULA, t, absorb="Firm"), "Did you mean 'firm'"),
        (lambda t: ols.fit("invest ~ 1", t, absorb="firm"), "nothing to fit"),
        (lambda t: ols.bootstrap(ols.fit(FORMULA, t, absorb="firm"), t), "with cluster= as well"),
        (lambda t: ols.influence(ols.fit(FORMULA, t, absorb="firm"), t[::-1]), "not the data"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ols.InputError, match=message):
        call(datasets.grunfeld())
