"""What must not matter: the order of rows and columns, the units, the chunks, the other rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import ols_lib as ols

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # of few clusters
SEEDS = st.integers(0, 2**32 - 1)
OPTIONS = st.sampled_from(
    [
        {},
        {"weights": "w"},
        {"sigma": "w"},
        {"errors": "HC3"},
        {"cluster": "firm"},
        {"lags": 2, "time": "day"},
        {"absorb": "firm", "weights": "w"},
        {"absorb": "firm", "cluster": "firm"},
    ]
)
CURVED = ["center(a)", "scale(a)", "poly(a, 2)", "bs(a, df=4)", "I(a > a.median())", "a*g", "1/w"]


def table_of(seed, n=48):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(n, 3)), columns=["a", "b", "y"])
    table["y"] += table.a
    kinds = {"g": np.array(list("pqr"))[np.arange(n) % 3], "firm": np.arange(n) // 6}
    return table.assign(w=rng.uniform(0.5, 2, n), day=np.arange(n), **kinds)


def assert_same(one, other, scale=1):
    """`scale` turns the first fit's coefficients and errors into the second's."""
    theirs = other.to_frame().loc[list(one.names)]
    assert_allclose(theirs[["coef", "se"]].T, [scale * one.coef, scale * one.se], rtol=1e-7)
    assert_allclose(theirs.p_value, one.p_values, atol=1e-8)
    assert other.r_squared == pytest.approx(one.r_squared)


@given(SEEDS, OPTIONS)
def test_the_order_of_rows_and_columns(seed, options):
    table = table_of(seed)
    mixed = table.sample(frac=1, random_state=seed).iloc[:, ::-1]
    assert_same(
        ols.fit("y ~ a + b + g", table, **options), ols.fit("y ~ g + b + a", mixed, **options)
    )


@given(SEEDS, OPTIONS, st.lists(st.integers(-30, 30), min_size=3, max_size=3))
def test_the_units(seed, options, powers):
    table, (a, b, y) = table_of(seed), 10.0 ** np.array(powers)
    other = table.assign(a=a * table.a, b=b * table.b, y=y * table.y)
    if "sigma" in options:
        other["w"] *= y
    one = ols.fit("y ~ a + b", table, **options)
    scale = np.array([y, y / a, y / b])[-len(one.coef) :]
    assert_same(one, ols.fit("y ~ a + b", other, **options), scale)


@given(SEEDS, st.sampled_from([ols.ridge, ols.lasso]), st.integers(-6, 6))
def test_the_units_and_the_order_under_a_chosen_penalty(seed, method, power):
    table = table_of(seed)
    other = table.assign(a=10.0**power * table.a)
    one, two = method("y ~ a + b", table), method("y ~ b + a", other)
    assert_allclose(two.predict(other), one.predict(table), atol=1e-6)


@given(SEEDS, st.lists(st.integers(4, 47), max_size=5, unique=True), st.sampled_from([None, "w"]))
def test_whole_and_chunked_fits_agree(seed, cuts, weights):
    table, edges = table_of(seed), [0, *sorted(cuts), 48]
    chunks = [table[start:stop] for start, stop in zip(edges, edges[1:], strict=False)]
    whole = ols.fit("y ~ a*g + b", table, weights=weights)
    assert_same(whole, ols.fit_chunks(chunks, formula="y ~ a*g + b", weights=weights))


@given(SEEDS, st.sampled_from(CURVED), st.lists(st.integers(0, 47), min_size=1, max_size=5))
def test_a_prediction_does_not_depend_on_the_rows_predicted_with_it(seed, term, rows):
    fit, new = ols.fit(f"y ~ {term} + b", table_of(seed)), table_of(seed + 1)
    assert_allclose(fit.predict(new.iloc[rows]), fit.predict(new)[rows], rtol=1e-10)
    assert_allclose(fit.predict_interval(new.iloc[rows]), fit.predict_interval(new)[rows], 1e-10)
