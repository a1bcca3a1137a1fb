import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import ols_lib as ols
from ols_lib import datasets

X, Y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]
MASS = "body_mass_g ~ flipper_length_mm + species + sex"


def test_the_penguins():
    table = datasets.penguins()
    fit = ols.fit_formula(MASS, table)
    assert (fit.n, fit.names[1]) == (333, "flipper_length_mm")
    assert (fit.coef[1], fit.r_squared) == pytest.approx((20.024915, 0.866888), abs=1e-6)
    assert "Dropped 11 of 344 rows" in str(fit.summary())
    for rows in (table, table.dropna()):
        assert ols.influence(fit, rows).leverage.sum() == pytest.approx(5)


@pytest.mark.parametrize(
    "formula",
    [
        MASS,
        "np.log(body_mass_g) ~ bill_depth_mm * species + C(year)",
        "body_mass_g ~ 0 + I(flipper_length_mm**2 / 1e4) + center(bill_depth_mm)",
        "body_mass_g ~ C(island, Treatment('Dream')) + I(species == 'Gentoo') * Q('bill_depth_mm')",
        "body_mass_g ~ 1",
    ],
)
def test_matches_statsmodels_and_encodes_new_rows_alike(formula):
    table = datasets.penguins().dropna().assign(w=lambda t: t.bill_length_mm / 40)
    fit = pickle.loads(pickle.dumps(ols.fit_formula(formula, table, weights="w")))
    theirs = smf.wls(formula, table, weights=table.w).fit()
    assert_allclose(fit.fitted, theirs.fittedvalues, rtol=1e-9)
    assert_allclose(fit.predict(table.iloc[[300], ::-1]), fit.fitted[[300]], rtol=1e-12)


@pytest.mark.parametrize(
    "name",
    [
        "Масса тела, г",
        "体重",
        "वज़न",
        "µg",
        "class",
        "C",
        "scale",
        "np",
        "Sepal.Length",
        "2020",
        "a~b",
    ]
    + ["Intercept", 'it\'s "x"', "__import__('sys').exit()", "{1/0}", "a\\nb"],
)
def test_any_header_is_just_a_name(name):
    fit = ols.fit_formula(f"y ~ `{name}` + log(`{name}`)", {name: X, "y": Y})
    assert fit.names == ("intercept", name, f"log({name})")
    assert_allclose(fit.coef, ols.fit(np.column_stack([X, np.log(X)]), Y).coef)
    assert ols.fit_formula("y ~ .", {name: X, "y": Y}).names == ("intercept", name)


@pytest.mark.parametrize("name", ["масса", "वज़न", "class", "C", "scale", "Sepal.Length"])
def test_one_word_needs_no_backticks(name):
    assert (
        ols.fit_formula(f"y~C({name})", {name: [1, 1, 1, 2, 2, 2], "y": Y})
        .names[1]
        .endswith("[T.2]")
    )


def test_integers_cannot_overflow():
    table = pd.DataFrame({"a": np.array(X) * 10**10, "b": np.array([9, 1, 100, 7, 3, 120], "i1")})
    fit = ols.fit_formula("y ~ I(a**2) + I(b*b)", table.assign(y=Y))
    assert_allclose(fit.coef, ols.fit(table.astype(float) ** 2, Y).coef)


def test_dates_count_in_days():
    fit = ols.fit_formula("y ~ day", {"day": pd.date_range("2025-03-01", periods=6), "y": Y})
    assert fit.coef[1] == pytest.approx(31 / 35)
    assert fit.predict({"day": ["2025-03-07"]}) == pytest.approx([6.6])
    assert "days since" in str(fit.summary())


def test_only_the_categories_that_are_left_count():
    group = pd.Categorical(list("aabbbc"), categories=list("dbac"))
    table = pd.DataFrame({"g": group, "y": [1, 3, 2, 5, 4, None]}, index=[7] * 6)
    assert ols.fit_formula("y ~ g", table).names == ("intercept", "g[T.a]")


def test_dependent_columns_are_explained():
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit_formula("y ~ m + cm", {"m": X, "cm": np.multiply(X, 100), "y": Y})
    assert "Column 'cm' is a multiple of 'm'" in str(fit.summary())


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ hieght", "Did you mean 'height'"),
        ("y ~ log(Height)", "Did you mean 'height'"),
        ("y ~ shoe size", "backticks: `shoe size`"),
        ("y ~ stray", "'stray', index 2 holds 'lots', which is not a number"),
        ("y ~ log(height - 1)", "infinity in column 'log.height - 1.', row 0"),
        ("y ~ nothing", "Every row has a gap"),
        ("group ~ y", "left side"),
        ("y + height ~ group", "left side"),
        ("y", "looks like"),
        ("y ~ (height", "cannot be applied"),
        ("y ~ ln(height)", "ln"),
        ("y ~ 0", "at least one term"),
    ],
)
def test_bad_formulas(formula, message):
    table = {"y": Y, "height": X, "shoe size": X, "group": list("aabbcc"), "nothing": [None] * 6}
    with pytest.raises(ols.InputError, match=message):
        ols.fit_formula(formula, table | {"stray": ["1", "2", "lots", "4", "5", "6"]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"species": "Emperor"}, "'species' has a category .* 'Emperor'"),
        ({"year": 2020}, "'year' has a category .* 2020"),
        ({"sex": None}, "'sex' has a gap"),
    ],
)
def test_a_new_row_that_cannot_be_encoded_is_nan_and_says_why(change, message):
    table = datasets.penguins()
    with pytest.warns(UserWarning, match=message):
        predicted = ols.fit_formula(f"{MASS} + C(year)", table).predict(table[:1].assign(**change))
    assert np.isnan(predicted).all()


def test_new_rows_with_text_for_a_number_are_refused():
    table = datasets.penguins()
    with pytest.raises(ols.InputError, match="must hold numbers"):
        ols.fit_formula(MASS, table).predict(table[:1].assign(flipper_length_mm="long"))


def test_used_lines_the_table_up_with_the_residuals():
    table = pd.DataFrame({"x": [1, 2, None, 4, 5], "y": [1, 3, 2, 5, 4], "spare": None})
    fit = ols.fit_formula("y ~ x", table)
    assert fit.used.tolist() == [True, True, False, True, True]
    assert np.allclose(table[fit.used]["y"], fit.fitted + fit.residuals)
    assert ols.fit([1, 2, 3], [1, 3, 2]).used.tolist() == [True] * 3
