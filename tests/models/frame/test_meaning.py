"""A formula means what the person who typed it would expect, or says how to spell that."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ols_lib as ols
from ols_lib import datasets

x, y, z = np.arange(1.0, 7), np.array([1.0, 3, 2, 5, 4, 6]), np.array([2.0, 1, 4, 3, 6, 8])
f, g = np.array([1, 1, 0, 1, 0, 1]) == 1, np.array([0, 1, 0, 0, 1, 0]) == 1
date = pd.to_datetime(
    ["2019-12-01", "2020-01-01", "2020-01-02", "2020-12-05", "2021-01-09", "2021-12-31"]
)
days = (date - pd.Timestamp("1970-01-01")).days.to_numpy()
TABLE = pd.DataFrame(
    {"x": x, "y": y, "z": z, "f": f, "g": g, "date": date, "k": list("abab" + "ab")}
)
b = np.arange(6) % 2

MEANINGS = {
    "x + x^2": [x, x**2],
    "x + x**2": [x, x**2],
    "x + I(x*x)": [x, x**2],
    "x^0.5": [x**0.5],
    "log(x)^2": [np.log(x) ** 2],
    "(x - 3)^2": [(x - 3) ** 2],
    "(x + z)^2": [x, z, x * z],
    "1/x": [1 / x],
    "z + 1/x": [z, 1 / x],
    "x/z": [x / z],
    "x/1e3": [x / 1000],
    "2*x": [2 * x],
    "(x - 2):z": [(x - 2) * z],
    "(x - 0)^2": [x**2],
    "(x + 1)^2": [(x + 1) ** 2],
    "1/(x + 1)": [1 / (x + 1)],
    "(3 + x + z):z": [(3 + x + z) * z],
    "100*f": [100 * f],
    "f/x": [f, ~f * x, f * x],
    "f*x": [f, x, f * x],
    "(x + z)^30": [x, z, x * z],
    "I(center(x) * center(x))": [(x - 3.5) ** 2],
    "k/x": [b, (1 - b) * x, b * x],
    "x*z - x:z": [x, z],
    "x - k": [x],
    "k^2": [b],
    "I(x^2 + 1)": [x**2 + 1],
    "{x^2}": [x**2],
    "I((x > 2) + (x > 4))": [[0, 0, 1, 1, 2, 2]],
    "I((x > 2) - (x > 4))": [[0, 0, 1, 1, 0, 0]],
    "I((2 < x) & (x < 5))": [[0, 0, 1, 1, 0, 0]],
    "I((x > 2) & ~(z > 5))": [[0, 0, 1, 1, 0, 0]],
    "I(f & ~g)": [f & ~g],
    "I(f + g)": [f * 1 + g],
    "np.where(f | g, x, 0)": [np.where(f | g, x, 0)],
    "np.where(x > 3, 'high', 'low')": [x <= 3],
    "I(x.clip(2, 5))": [x.clip(2, 5)],
    "x.clip(lower=2)": [x.clip(2)],
    "sqrt(x) + sin(x)": [np.sqrt(x), np.sin(x)],
    "cos(2*pi*x/5)": [np.cos(2 * np.pi * x / 5)],
    "exp10(x/9)": [10 ** (x / 9)],
    "C(date.dt.month)": [date.month == 12],
    "date.dt.year": [date.year],
    "I(date > '2020-01-01')": [x > 2],
    "date.between('2020-01-01', '2020-12-31')": [(x > 1) & (x < 5)],
    "I(date - '2019-12-01')": [days - days[0]],
    "I(date - date.min())": [days - days[0]],
    "I(date > 18262)": [x > 2],
    "I(x - np.mean(x))": [x - 3.5],
    "I((x - x.mean()) / x.std())": [(x - 3.5) / x.std(ddof=1)],
    "I(x / max(x)) + I(z > z.median())": [x / 6, z > 3.5],
    "np.digitize(x, np.quantile(x, [0.3, 0.7]))": [[0, 0, 1, 1, 2, 2]],
    "I(x - x.iloc[0])": [x - 1],
    "center(x) + scale(z)": [x - 3.5, (z - 4) / z.std(ddof=1)],
}


@pytest.mark.parametrize("right", MEANINGS)
def test_each_spelling_fits_its_columns_and_predicts_row_by_row(right):
    fit = pickle.loads(pickle.dumps(ols.fit(f"y ~ {right}", TABLE)))
    expected = ols.fit(np.column_stack(MEANINGS[right]), y)
    assert_allclose(fit.coef, expected.coef, rtol=1e-9, atol=1e-12)
    alone = [fit.predict(TABLE[i : i + 1])[0] for i in range(6)]
    assert_allclose(alone, expected.fitted, rtol=1e-9)


@pytest.mark.parametrize("right", ["poly(x, 2)", "bs(x, df=3)", "cr(x, df=3) - 1", "C(k, Sum)"])
def test_formulaics_own_transforms_predict_row_by_row(right):
    fit = ols.fit(f"y ~ {right}", TABLE)
    assert_allclose([fit.predict(TABLE[i : i + 1])[0] for i in range(6)], fit.fitted)


@pytest.mark.parametrize(
    ("left", "values"),
    [
        ("z - y", z - y),
        ("y/z", y / z),
        ("100*y", 100 * y),
        ("-y", -y),
        ("y^2", y**2),
        ("y + 1", y + 1),
    ],
)
def test_the_left_side_is_arithmetic(left, values):
    assert_allclose(ols.fit(f"{left} ~ x", TABLE).y, values)


@pytest.mark.parametrize(
    ("right", "names"),
    [
        ("0 + x + 1", "intercept x"),
        ("f", "intercept f"),
        ("0 + f", "f[False] f[True]"),
        ("cr(x, df=3)", "intercept cr(x,df=3)[2] cr(x,df=3)[3]"),
    ],
)
def test_the_intercept_and_the_baselines_are_as_in_r(right, names):
    assert [name.replace(" ", "") for name in ols.fit(f"y ~ {right}", TABLE).names] == names.split()


def advice(formula, pattern, table=TABLE):
    with pytest.raises(ols.InputError) as caught:
        ols.fit(formula, table)
    return re.search(pattern, str(caught.value)).groups()


@pytest.mark.parametrize(
    ("right", "arithmetic", "terms"),
    [
        ("x*x", [x * x], [x]),
        ("x:x", [x * x], [x]),
        ("log(x)*log(x)", [np.log(x) ** 2], [np.log(x)]),
        ("x*x*z", [x * x, z, x * x * z], [x, z, x * z]),
        ("z*x*x", [x * x * z], [z, x, x * z]),
        ("(x - 1):z", [(x - 1) * z], [x * z]),
        ("z:(1 + x)", [z * (1 + x)], [z, z * x]),
        ("(x - 1)*k", [x - 1, b, (x - 1) * b], [x, b, x * b]),
        ("(x*z)^2", [(x * z) ** 2], [x, z, x * z]),
        ("(x + z + 1)^2", [(x + z + 1) ** 2], [x, z, x * z]),
    ],
)
def test_what_could_mean_two_things_is_refused_and_both_spellings_work(right, arithmetic, terms):
    spellings = advice(f"y ~ {right}", "Write (.*) for the arithmetic, or (.*) for the terms")
    for spelling, columns in zip(spellings, (arithmetic, terms), strict=True):
        expected = ols.fit(np.column_stack(columns), y).coef
        assert_allclose(ols.fit(f"y ~ {spelling}", TABLE).coef, expected, atol=1e-9)


def test_a_wave_too_short_for_its_rows_is_refused_and_the_advice_works():
    month = pd.date_range("2020-01-01", periods=36, freq="MS")
    table = pd.DataFrame({"date": month, "y": np.cos(2 * np.pi * month.month / 12)})
    by_days, by_months = advice("y ~ waves(date, 12, 2)", r"write (.*) or (.*)\.$", table)
    assert ols.fit(f"y ~ {by_days}", table).r_squared > 0.999
    fit = ols.fit(f"y ~ {by_months}", table)
    assert_allclose(fit.coef, [0, 1, 0], atol=1e-12)
    assert_allclose(ols.fit(f"y ~ {by_days}", table).predict(table[::12]), table.y[::12], atol=0.02)
    with pytest.raises(ols.InputError, match="too short for rows 28 apart"):
        ols.fit_chunks([table[:20], table[20:]], formula="y ~ waves(date, 52)")


def test_the_advice_on_fixed_effects_works():
    table = datasets.grunfeld()
    right, levels = advice(
        "invest ~ value | firm + year", r"write (.*) after the ~.* absorb='(\w+)'", table
    )
    two_way = table[["invest", "value"]]
    for name in ("firm", "year"):
        two_way = two_way - two_way.groupby(table[name]).transform("mean")
    expected = ols.fit(two_way.value, two_way.invest).coef[1]
    assert ols.fit(f"invest ~ {right}", table, absorb=levels).coef[0] == pytest.approx(expected)


def test_the_advice_on_differences_works():
    table = TABLE.rename(columns={"x": "old", "z": "x"})
    exec(advice("y ~ diff(x)", r"as in (table.*)\.$", table)[0], {"table": table})
    assert_allclose(ols.fit("y ~ new", table).coef, ols.fit(np.diff(z), y[1:]).coef)


def test_a_spline_carries_on_past_its_knots():
    table = datasets.engel()
    cubic = ols.fit_polynomial(table.income, table.food, 3).predict([100, 6000])
    spline = ols.fit("food ~ bs(income, df=3)", table)
    assert_allclose(spline.predict({"income": [100, 6000]}), cubic)
    assert np.isfinite(ols.cross_validate("food ~ bs(income, df=4)", table)).all()


def test_a_fitted_mean_is_kept():
    fit = ols.fit("y ~ I(x - np.mean(x))", {"x": x, "y": 2 * x})
    assert fit.predict({"x": [10]}) == pytest.approx([20])


@pytest.mark.parametrize("term", ["x.rank()", "z.cumsum()", "I(x.groupby(k).transform('mean'))"])
def test_a_term_that_needs_the_other_rows_fits_but_does_not_predict(term):
    fit = ols.fit(f"y ~ {term}", TABLE)
    assert ols.influence(fit, TABLE).leverage.sum() == pytest.approx(2)
    with pytest.raises(ols.InputError, match=r"depends on the other rows.*center\("):
        fit.predict(TABLE)


@pytest.mark.parametrize(
    ("formula", "spelling"),
    [
        ("y ~ x - z", "I(x - z)"),
        ("y ~ -x", "I(- x)"),
        ("y ~ (x - z)*k", "I(x - z)"),
        ("y ~ x + 2", "I(x + 2)"),
        ("y + z ~ x", "I(y + z)"),
        ("y ~ log(x, z)", "log10(x)"),
        ("k ~ x", "I(answer == 'yes')"),
        ("y ~ x > 2", "I(x > 2)"),
        ("y ~ I(x > 2 & z < 5)", "(x > 2) & (z < 5)"),
        ("y ~ lag(x)", "table['x'].shift()"),
        ("y ~ x.diff()", "table['x'].shift()"),
        ("y ~ I(x - mean(x))", "np.mean"),
        ("y ~ np.mean(x)", "one value for each row"),
        ("y ~ I(date > '03/04/2020')", "'2025-04-13'"),
        ("y ~ k.map({'a': 'first'})", "no category at index 1"),
        ("y ~ `x", "never closed"),
        ("y ~ x:2", "I(2 * x)"),
        ("y ~ I(2 < x < 5)", "(x > 2) & (z < 5)"),
        ("y ~ I(x > 2 and z < 5)", "(x > 2) & (z < 5)"),
        ("y ~ k*x*x", "I(x * x)"),
        ("y ~ z + (0 + k)", "0 or - 1 outside brackets"),
        ("y ~ x + y", "'y' is on both sides"),
        ("log(y) ~ x:y", "on both sides"),
    ],
)
def test_a_doubtful_formula_is_shown_its_spelling(formula, spelling):
    with pytest.raises(ols.InputError) as caught:
        ols.fit(formula, TABLE)
    assert spelling in str(caught.value)


def test_a_pair_of_levels_that_no_row_has():
    table = {"a": list("ppqqpp"), "b": list("uuuuvv"), "y": y}
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit("y ~ a * b", table)
    with pytest.warns(ols.CollinearityWarning, match="cannot determine 1 of the 2") as caught:
        assert_allclose(fit.predict({"a": list("qp"), "b": list("vv")}), [np.nan, 5])
    assert caught[0].filename == __file__


def test_a_row_of_weight_zero_teaches_the_encoder_nothing():
    extra = pd.concat([TABLE, TABLE[:2].assign(x=99, k=["a", "rare"])], ignore_index=True)
    fit = ols.fit("y ~ center(x) + k", extra, weights=[1] * 6 + [0, 0])
    plain = ols.fit("y ~ center(x) + k", TABLE)
    assert_allclose([fit.coef, fit.se], [plain.coef, plain.se])
    assert_allclose(fit.fitted[6:], [plain.predict(extra[6:7])[0], np.nan])
    assert_allclose(
        ols.influence(fit, extra).leverage, [*ols.influence(plain, TABLE).leverage, 0, 0]
    )


def test_the_calendar_is_that_of_the_columns_own_zone():
    local = pd.date_range("2025-01-01 22:00", periods=6, freq="h", tz="Asia/Tokyo")
    fit = ols.fit("y ~ t.dt.hour + I(t >= '2025-01-02 01:00')", {"t": local, "y": y})
    assert_allclose(fit.coef, ols.fit(np.column_stack([local.hour, x > 3]), y).coef)
    assert_allclose(fit.predict({"t": local.tz_convert("UTC")}), fit.fitted)


def test_long_identity_numbers_stay_apart():
    assert ols.fit("y ~ C(id)", {"id": 10**18 + b, "y": y}).rank == 2


def test_a_very_long_formula():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 601))).add_prefix("v")
    assert ols.fit("v0 ~ " + " + ".join(table.columns[1:]), table).rank == 601


def test_every_function_reads_a_formula_by_the_same_rules():
    table = pd.concat([TABLE, TABLE.assign(y=z), TABLE[:1].assign(x=None)], ignore_index=True)
    X, y, w = np.column_stack([[*x, *x], [*b, *b]]), table.y[:12], table.z[:12].to_numpy()
    for intercept in (True, False):
        ours = ols.ridge("y ~ x + I(k == 'b')", table, 2.0, weights="z", intercept=intercept)
        assert_allclose(ours.coef, ols.ridge(X, y, 2.0, weights=w, intercept=intercept).coef)
    path = ols.ridge_path("y ~ x + k", table, [0, 2])
    assert_allclose(path[0].predict(TABLE), ols.fit(X, y).fitted[:6])
    assert ols.fit("y ~ k", table, intercept=False).names == ("k[a]", "k[b]")
    scores = ols.cross_validate("y ~ x + k", table.dropna(subset=["x"]), weights="z", folds=3)
    assert_allclose(scores, ols.cross_validate(X, y, weights=w, folds=3))


def test_a_trend_made_without_a_column():
    assert_allclose(ols.fit("y ~ np.arange(6)", TABLE).coef, ols.fit(x - 1, y).coef)


@pytest.mark.parametrize(
    "formula", ["y ~ f", "f ~ x", "y ~ I(f & ~g)", "y ~ I(x * f)", "y ~ I(f == True)"]
)
def test_true_and_false_as_a_file_spells_them(formula):
    words = TABLE.assign(f=np.where(f, "TRUE", "FALSE"), g=np.where(g, "TRUE", "FALSE"))
    fit, expected = ols.fit(formula, words), ols.fit(formula, TABLE)
    assert_allclose(fit.coef, expected.coef)
    assert_allclose(fit.predict({"x": 1.0, "f": True, "g": False}), expected.fitted[:1])
